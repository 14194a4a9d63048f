"""The calendar changes only by the owner's click or the organizer's own invitation."""

from datetime import UTC, datetime, timedelta

import pytest
from dateutil.rrule import rrulestr

from bot.demo.google import Fault
from bot.demo.google.mailbox import GMAIL_SCOPES
from bot.mailboxes.gmail.client import Clients
from bot.store.tables import ItemRow
from tests.support.mail_kinds import receive_invitation
from tests.support.world import CLIENT, COLLEAGUE, START

THURSDAY, WEEK, HOUR = START + timedelta(days=2), timedelta(weeks=1), timedelta(hours=1)
UID = "press-check@lanternworks.example"
WEEKLY = ["RRULE:FREQ=WEEKLY;COUNT=4"]
BOOKED = "Your appointment is on Thursday, March 5 at 10am."
MEETING = "https://meet.example/j/8812345?pwd=Zx81kQp0Lm27vBn4Rt5yHc9WdA3"


def starts(world):
    """Every date on the calendar."""
    found = []
    for event in world.mailbox.events.values():
        first = datetime.fromisoformat(event["start"]["dateTime"])
        lines = "\n".join(event.get("recurrence", ()))
        found += rrulestr(lines, dtstart=first, forceset=True) if lines else [first]
    return sorted(found)


def one_date(moment):
    return [f"RECURRENCE-ID:{moment:%Y%m%dT%H%M%SZ}"]


def notices(world):
    return [message.text for message in world.owner.messages if message.text.startswith("📅")]


async def test_add_to_calendar_makes_one_private_event_that_follows_changes(world):
    receive_invitation(world, THURSDAY)
    digest = await world.start()
    assert "Thu 5 Mar 10:00 – 11:00 · Dock 4" in digest.text
    offered = digest.snapshot()
    world.google.faults.inject("events.insert", Fault.ANSWER_LOST)
    await world.click(offered, "Add to calendar")
    await world.click(offered, "Add to calendar")
    await world.advance(seconds=30)
    [event] = world.mailbox.events.values()
    assert not event.get("attendees")
    assert "on your calendar" in digest.text

    receive_invitation(world, THURSDAY + timedelta(days=1), sequence=1)
    await world.poll()
    assert starts(world) == [THURSDAY + timedelta(days=1)]

    receive_invitation(world, THURSDAY, sequence=2, cancelled=True)
    await world.poll()
    assert starts(world) == []
    assert "cancelled" in digest.text


async def test_an_invitation_with_no_zone_is_in_the_owners(world):
    receive_invitation(world, THURSDAY, zone="")
    digest = await world.start()

    assert "Thu 5 Mar 16:00" in digest.text
    assert [item.verdict.deadline.hour for item in await world.rows(ItemRow)] == [16]


async def test_an_event_is_followed_when_its_thread_turns_into_a_conversation(world):
    mail = world.receive(CLIENT, "Appointment", "Your appointment is on Thursday, March 5 at 10am.")
    await world.click(await world.start(), "Add to calendar")
    world.receive(CLIENT, text="We have moved it to Friday at 11am. Is that fine?", after=mail)
    await world.click(await world.digest(), "Move it")

    assert starts(world) == [THURSDAY + timedelta(days=1, hours=1)]


@pytest.mark.parametrize("same_thread", [False, True])
async def test_only_its_sender_can_move_an_event(world, same_thread):
    after = receive_invitation(world, THURSDAY)
    await world.click(await world.start(), "Add to calendar")
    guest, after = "guest@elsewhere.example", after if same_thread else None
    receive_invitation(world, START, sender=guest, sequence=9, cancelled=True, after=after)
    await world.poll()

    assert starts(world) == [THURSDAY]


async def test_a_clash_is_shown(world):
    world.mailbox.add_event(
        THURSDAY + timedelta(minutes=30), THURSDAY + 2 * HOUR, "Vet, PIN: 889911"
    )
    receive_invitation(world, THURSDAY)
    digest = await world.start()

    assert "at the same time as “Vet, PIN" in digest.text
    assert "889911" not in digest.text


async def test_an_invitation_that_google_filed_itself_is_not_added_again(world):
    uid = "press-check@lanternworks.example"
    world.mailbox.add_event(THURSDAY, THURSDAY + timedelta(hours=1), uid=uid)
    receive_invitation(world, THURSDAY)
    digest = await world.start()

    assert "on your calendar" in digest.text
    assert "Add to calendar" not in digest.buttons


async def test_without_the_calendar_scopes_the_button_is_a_link(world):
    world.mailbox.refresh_token = world.mailbox.grant(GMAIL_SCOPES)
    receive_invitation(world, THURSDAY)

    url = (await world.start()).control("Add to calendar").element["url"]
    assert "20260305T160000Z" in url


@pytest.mark.parametrize(
    "words",
    ["Skerry cancelled their old support plan. See you then.", "Our first sailing is now at 8am."],
)
@pytest.mark.parametrize("invited", [False, True])
async def test_prose_alone_never_changes_the_calendar(world, words, invited):
    mail = (
        receive_invitation(world, THURSDAY) if invited else world.receive(CLIENT, "Visit", BOOKED)
    )
    await world.click(await world.start(), "Add to calendar")
    world.receive(CLIENT, text=words, after=mail)
    digest = await world.digest()

    assert starts(world) == [THURSDAY]
    assert "Thu 5 Mar 10:00" in digest.text
    assert "I have changed nothing" in digest.text


async def test_a_click_on_an_older_offer_applies_nothing(world):
    mail = world.receive(CLIENT, "Visit", BOOKED)
    await world.click(await world.start(), "Add to calendar")
    mail = world.receive(CLIENT, text="We have moved it to Friday at 11am.", after=mail)
    offered = (await world.digest()).snapshot()
    world.receive(CLIENT, text="Sorry, the appointment is cancelled.", after=mail)
    await world.poll()
    await world.click(offered, "Move it")
    assert starts(world) == [THURSDAY]

    await world.click(world.latest, "Remove from calendar")
    assert (starts(world), notices(world)) == ([], [])


async def test_what_the_organizer_changes_is_announced_once(world):
    receive_invitation(world, THURSDAY)
    await world.click(await world.start(), "Add to calendar")
    for sequence, start in ((1, THURSDAY), (2, THURSDAY + HOUR), (2, THURSDAY + HOUR)):
        receive_invitation(world, start, sequence=sequence)
        await world.poll()
    receive_invitation(world, THURSDAY, sequence=3, cancelled=True)
    await world.poll()

    moved, cancelled = notices(world)
    assert "Your calendar now has Thu 5 Mar 11:00 – 12:00" in moved
    assert "cancelled “Press check”" in cancelled


@pytest.mark.parametrize("reverse", [False, True])
async def test_the_highest_sequence_wins_in_any_order(world, reverse):
    await world.start()
    for sequence in sorted([1, 2], reverse=reverse):
        receive_invitation(world, THURSDAY + sequence * HOUR, sequence=sequence)
        await world.poll()
    await world.click(await world.digest(), "Add to calendar")

    assert starts(world) == [THURSDAY + 2 * HOUR]


@pytest.mark.parametrize("added_first", [True, False])
async def test_one_date_of_a_series_is_moved_or_cancelled_alone(world, added_first):
    receive_invitation(world, THURSDAY, more=WEEKLY)
    digest = await world.start()
    if added_first:
        await world.click(digest, "Add to calendar")
    second, third = THURSDAY + WEEK, THURSDAY + 2 * WEEK
    receive_invitation(world, second, sequence=1, cancelled=True, more=one_date(second))
    receive_invitation(world, third + 25 * HOUR, sequence=1, more=one_date(third))
    await world.poll()
    if not added_first:
        await world.click(digest, "Add to calendar")

    assert starts(world) == [THURSDAY, third + 25 * HOUR, THURSDAY + 3 * WEEK]
    assert len(notices(world)) == 2 * added_first

    receive_invitation(world, THURSDAY, sequence=2, cancelled=True, more=WEEKLY)
    await world.poll()
    assert starts(world) == []


async def test_a_series_shows_its_next_date_and_keeps_its_hour_in_its_own_zone(world):
    last_year = datetime(2025, 9, 4, 10, tzinfo=UTC)
    mail = receive_invitation(world, last_year, zone="", sequence=3, more=["RRULE:FREQ=WEEKLY"])
    digest = await world.start()
    assert "Thu 5 Mar 10:00 – 11:00 · repeats" in digest.text
    assert (await world.item(mail)).verdict.deadline == THURSDAY

    await world.click(digest, "Add to calendar")
    [event] = world.mailbox.events.values()
    assert event["recurrence"] == ["RRULE:FREQ=WEEKLY"]
    assert event["start"] == {
        "dateTime": "2025-09-04T10:00:00-05:00",
        "timeZone": "America/Chicago",
    }


@pytest.mark.parametrize("invited", [False, True])
async def test_a_reminder_in_a_new_thread_is_the_same_event(world, invited):
    receive_invitation(world, THURSDAY) if invited else world.receive(CLIENT, "Visit", BOOKED)
    await world.click(await world.start(), "Add to calendar")
    world.receive("desk@lanternworks.example", "Reminder", BOOKED)
    digest = await world.digest()

    assert "on your calendar" in digest.text
    assert "Add to calendar" not in digest.buttons


@pytest.mark.parametrize("other", [None, "opaque", "transparent"])
async def test_an_invitation_that_google_filed_shows_its_clash(world, other):
    world.mailbox.add_event(THURSDAY, THURSDAY + HOUR, uid=UID)
    if other:
        world.mailbox.add_event(THURSDAY + HOUR / 2, THURSDAY + 2 * HOUR)
        [*world.mailbox.events.values()][-1]["transparency"] = other
    receive_invitation(world, THURSDAY)

    assert ("same time as" in (await world.start()).text) == (other == "opaque")


async def test_a_calendar_error_does_not_stop_the_mail(world, monkeypatch):
    async def unknown(connection):
        return None

    # A token server that names no scopes makes the bot ask Calendar itself.
    monkeypatch.setattr(Clients, "granted_scopes", unknown)
    world.mailbox.calendar_has_errors = True
    world.receive()

    assert "Approve" in (await world.start()).buttons


async def test_a_meetings_password_goes_to_the_calendar_and_not_to_slack(world):
    receive_invitation(world, THURSDAY, place=MEETING)
    await world.click(await world.start(), "Add to calendar")
    receive_invitation(world, THURSDAY + HOUR, sequence=1, place=MEETING)
    await world.poll()

    assert [event["location"] for event in world.mailbox.events.values()] == [MEETING]
    assert MEETING[-20:] not in str([call.arguments for call in world.slack.calls])


async def test_a_prefilled_link_with_a_password_is_only_in_a_modal(world):
    world.mailbox.refresh_token = world.mailbox.grant(GMAIL_SCOPES)
    receive_invitation(world, THURSDAY, place=MEETING)
    digest = await world.start()
    assert MEETING[-20:] not in str(digest.blocks)

    await world.click(digest, "Add to calendar")
    assert MEETING[-20:] in world.owner.modal.control("Add to calendar").element["url"]


async def test_someone_elses_invitation_for_the_same_hour_leaves_an_added_event_alone(world):
    world.receive("Kit Lowe <kit@lanternworks.example>", "Contract signing", BOOKED)
    await world.click(await world.start(), "Add to calendar")
    for cancelled in (False, True):
        receive_invitation(world, THURSDAY, sequence=int(cancelled), cancelled=cancelled)
        await world.advance(minutes=2)

    assert starts(world) == [THURSDAY]


async def test_two_colleagues_who_want_the_same_hour_clash(world):
    world.receive(COLLEAGUE, "Budget review", BOOKED)
    await world.click(await world.start(), "Add to calendar")
    world.receive("Kit Lowe <kit@quarry.example>", "Fire training", BOOKED)

    assert "same time as" in (await world.digest()).text


async def test_a_change_that_is_told_to_more_people_is_offered(world):
    mail = world.receive(CLIENT, "Appointment", f"{BOOKED} Ines, can you bring the proofs?")
    await world.click(await world.start(), "Add to calendar")
    moved = "Your appointment has moved to Friday, March 6 at 11am. Ines, does Sana need parking?"
    world.receive(CLIENT, text=moved, after=mail, Cc=COLLEAGUE)

    assert "Move it" in (await world.digest()).buttons
    assert starts(world) == [THURSDAY]


async def test_a_place_is_masked_as_its_message_is(world):
    text = f"{BOOKED}\nYour door code is 739154.\nLocation: Dock 4 (739154)"
    world.receive(CLIENT, "Appointment", text)
    digest = await world.start()
    assert "Dock 4 ([masked code])" in digest.text

    await world.click(digest, "Add to calendar")
    assert [event["location"] for event in world.mailbox.events.values()] == ["Dock 4 (739154)"]


async def test_a_subject_of_one_word_does_not_make_two_firms_appointments_one(world):
    world.receive("service@kingsgarage.example", "Appointment", BOOKED)
    await world.click(await world.start(), "Add to calendar")
    world.receive("jo@hairbyjo.example", "Appointment confirmation", BOOKED)

    assert "same time as" in (await world.digest()).text


async def test_an_invitation_that_is_only_sent_again_does_not_restore_a_deleted_event(world):
    receive_invitation(world, THURSDAY)
    await world.click(await world.start(), "Add to calendar")
    [key] = world.mailbox.events
    world.mailbox.deleted_events[key] = world.mailbox.events.pop(key) | {"status": "cancelled"}
    receive_invitation(world, THURSDAY, sequence=1)
    digest = await world.digest()
    assert (starts(world), "on your calendar" in digest.text) == ([], False)

    await world.click(digest, "Add to calendar")
    assert starts(world) == [THURSDAY]


async def test_the_organizer_moves_an_invitation_that_a_colleague_forwarded(world):
    receive_invitation(world, THURSDAY, sender=COLLEAGUE, organizer=CLIENT)
    await world.click(await world.start(), "Add to calendar")
    receive_invitation(world, THURSDAY + HOUR, sequence=1)
    await world.poll()

    assert (starts(world), len(notices(world))) == ([THURSDAY + HOUR], 1)


@pytest.mark.parametrize("kept", [0, 2])
async def test_a_series_can_be_cancelled_from_one_date_on(world, kept):
    receive_invitation(world, THURSDAY, more=WEEKLY)
    await world.click(await world.start(), "Add to calendar")
    date = THURSDAY + kept * WEEK
    onwards = [f"RECURRENCE-ID;RANGE=THISANDFUTURE:{date:%Y%m%dT%H%M%SZ}"]
    receive_invitation(world, date, sequence=1, cancelled=True, more=onwards)
    await world.poll()

    assert starts(world) == [THURSDAY + week * WEEK for week in range(kept)]
    [notice] = notices(world)
    assert ("repeats until Thu 12 Mar" if kept else "cancelled") in notice


async def test_a_second_meeting_in_an_aside_is_an_event_of_its_own(world):
    mail = world.receive(CLIENT, "Mill tour", BOOKED, Cc=COLLEAGUE)
    await world.click(await world.start(), "Add to calendar")
    world.receive(COLLEAGUE, text="Our meeting is on Wednesday, March 4 at 3pm.", after=mail)
    await world.click(await world.digest(), "Add to calendar")

    assert starts(world) == [THURSDAY - 19 * HOUR, THURSDAY]


async def test_a_move_that_is_told_in_a_new_thread_is_offered_as_a_move(world):
    world.receive("service@kingsgarage.example", "Your booking", BOOKED)
    await world.click(await world.start(), "Add to calendar")
    moved = "Your appointment has been moved to Friday, March 6 at 2pm."
    world.receive("service@kingsgarage.example", "Booking moved", moved)
    await world.click(await world.digest(), "Move it")

    assert starts(world) == [THURSDAY + 28 * HOUR]


async def test_a_move_of_all_later_dates_is_not_called_a_move_of_one(world):
    receive_invitation(world, THURSDAY, more=WEEKLY)
    await world.click(await world.start(), "Add to calendar")
    onwards = [f"RECURRENCE-ID;RANGE=THISANDFUTURE:{THURSDAY + WEEK:%Y%m%dT%H%M%SZ}"]
    receive_invitation(world, THURSDAY + WEEK + HOUR, sequence=1, more=onwards)
    await world.poll()

    assert "later dates, which you must move yourself" in notices(world)[0]
