"""Accept, Maybe and Decline."""

import asyncio
from datetime import timedelta

import pytest
from icalendar import Calendar

from bot.demo.google import Fault
from tests.support.mail_kinds import receive_invitation
from tests.support.world import CLIENT, COLLEAGUE, OWNER, START, address_of, recipients_of
from triage.mail.parse import parse_message

AT, WEEK, HOUR = START + timedelta(days=2), timedelta(weeks=1), timedelta(hours=1)
WEEKLY = ["RRULE:FREQ=WEEKLY;COUNT=5"]


def invite(world, at=AT, *, filed=True, **options):
    mail = receive_invitation(world, at, guests=[OWNER, COLLEAGUE], **options)
    if filed:
        world.mailbox.add_invitation(parse_message(mail.raw).invitation)
    return mail


async def respond(world, surface, words):
    await world.click(surface, "Approve", near=words)
    await world.advance(seconds=11)


def heard(world):
    """By whichever way: each response, with the date that it is for."""
    by_mail = (
        Calendar.from_ical(part.get_content()).events[0]
        for mail in world.sent
        for part in mail.parsed.walk()
        if part.get_content_type() == "text/calendar"
    )
    return [
        *((one.status, one.occurrence) for one in world.mailbox.organizers_heard),
        *((one["attendee"].params["partstat"].lower(), one.RECURRENCE_ID) for one in by_mail),
    ]


@pytest.mark.parametrize("filed", [True, False])
@pytest.mark.parametrize(
    ("words", "status"), [("Accept", "accepted"), ("Maybe", "tentative"), ("Decline", "declined")]
)
async def test_the_organizer_hears_once_by_calendar_or_else_by_mail(world, filed, words, status):
    invite(world, filed=filed)
    digest = await world.start()
    shown = digest.snapshot()
    await asyncio.gather(*(world.owner.click(shown, "Approve", near=words) for _ in range(3)))
    await world.advance(minutes=3)

    assert heard(world) == [(status, None)]
    assert [recipients_of(mail) for mail in world.sent] == [[address_of(CLIENT)]] * (not filed)
    assert [len(event["attendees"]) for event in world.mailbox.events.values()] == [2] * filed
    assert "✅ Sent" in digest.text
    assert "0 need you" in await world.command("status")


@pytest.mark.parametrize("fault", [Fault.ANSWER_LOST, Fault.DISCONNECT, Fault.RATE_LIMIT])
async def test_an_unclear_answer_of_the_calendar_never_turns_into_a_mail(world, fault):
    invite(world)
    digest = await world.start()
    world.google.faults.inject("events.patch", fault)
    await respond(world, digest, "Accept")
    await world.advance(minutes=5)

    assert (heard(world), world.sent) == ([("accepted", None)], [])
    assert "you accepted" in digest.text


async def test_a_clash_in_the_calendar_of_another_mailbox_is_shown(world):
    await world.start()
    other = world.google.add_mailbox("ines@home.example", calendar=True)
    await world.connect(world.owner, other)
    other.add_event(AT, AT + HOUR, "Dentist")
    invite(world)
    await world.poll()

    assert "at the same time as “Dentist”" in (await world.digest()).text


async def test_a_clash_is_shown_and_undo_tells_nobody(world):
    world.mailbox.add_event(AT, AT + HOUR)
    invite(world)
    digest = await world.start()
    await world.advance(seconds=2)
    assert "at the same time as “Busy”" in digest.text

    await world.click(digest, "Approve", near="Accept")
    await world.click(digest, "Undo")
    await respond(world, digest, "Decline")
    assert heard(world) == [("declined", None)]


@pytest.mark.parametrize("filed", [True, False])
async def test_a_series_is_accepted_and_the_date_that_clashes_declined(world, filed):
    world.mailbox.add_event(AT + 2 * WEEK, AT + 2 * WEEK + HOUR)
    invite(world, more=WEEKLY, filed=filed)
    digest = await world.start()
    await world.advance(seconds=2)
    assert "clashes with your calendar on Thu 19 Mar" in digest.text
    assert "for the whole series" in digest.text
    await respond(world, digest, "Accept")

    await world.details(digest, "Change response")
    await world.submit({"For": "Thu 19 Mar 11:00 – 12:00 ⚠️ clashes", "Response": "Decline"})
    await world.advance(seconds=2)
    assert "for this date only" in world.latest.text
    await respond(world, world.latest, "")

    assert heard(world) == [("accepted", None), ("declined", AT + 2 * WEEK)]
    assert "you accepted" in digest.text


@pytest.mark.parametrize("filed", [True, False])
async def test_the_same_response_again_is_not_heard_again(world, filed):
    invite(world, filed=filed)
    digest = await world.start()
    await respond(world, digest, "Accept")
    for words in ("Accept", "Decline"):
        await world.details(digest, "Change response")
        await world.submit({"Response": words})
        await world.advance(seconds=2)
        await respond(world, world.latest, "")

    assert heard(world) == [("accepted", None), ("declined", None)]


@pytest.mark.parametrize("filed", [True, False])
@pytest.mark.parametrize("change", [{"cancelled": True}, {"at": AT + HOUR}])
async def test_a_change_in_the_undo_window_holds_the_response_back(world, filed, change):
    world.settings["inboxcue_undo_seconds"] = 60
    invite(world, filed=filed)
    digest = await world.start()
    await world.click(digest, "Approve", near="Accept")
    invite(world, sequence=1, filed=filed, **change)
    await world.advance(minutes=2)

    assert not heard(world)
    assert "this event was changed" in digest.text
    assert "Accept" not in digest.text


async def test_only_the_newest_version_offers_responses(world):
    invite(world)
    digest = await world.start()
    invite(world, AT + HOUR, sequence=1)
    await world.poll()
    assert "Approve" not in digest.buttons

    await respond(world, await world.digest(), "Maybe")
    assert heard(world) == [("tentative", None)]


async def test_nobody_else_can_borrow_an_events_id_to_have_it_declined(world):
    real = receive_invitation(world, AT, guests=[OWNER])
    world.mailbox.add_invitation(parse_message(real.raw).invitation)
    world.mailbox.delete(real.id)
    invite(world, sender=COLLEAGUE, filed=False)
    await respond(world, await world.start(), "Decline")

    assert not world.mailbox.organizers_heard
    assert recipients_of(world.sent[0]) == [address_of(COLLEAGUE)]


async def test_a_strangers_invitation_is_no_card_but_can_be_answered(world):
    invite(world, sender="Kit Aldous <kit@press.example>")
    digest = await world.start()
    assert "Approve" not in digest.buttons

    await world.click(digest, "Respond")
    await world.advance(seconds=2)
    await respond(world, world.latest, "Accept")
    assert heard(world) == [("accepted", None)]


async def test_one_from_a_robot_is_answered_to_its_organizer(world):
    invite(world, sender="Calendar <no-reply@calendar.example>", organizer=CLIENT, filed=False)
    await respond(world, await world.start(), "Accept")

    assert recipients_of(world.sent[0]) == [address_of(CLIENT)]


async def test_one_that_is_over_offers_no_response(world):
    invite(world, START - 2 * HOUR)

    assert "Accept" not in (await world.start()).text


async def test_a_date_of_a_series_with_no_zone_is_named_by_the_wall_clock(world):
    invite(world, more=WEEKLY, zone="", filed=False)
    await world.details(await world.start(), "Respond to one date")
    await world.submit({"For": "Thu 12 Mar 16:00 – 17:00", "Response": "Decline"})
    await world.advance(seconds=2)
    await respond(world, world.latest, "")

    assert heard(world) == [("declined", (AT + WEEK).replace(tzinfo=None))]


async def test_a_response_to_one_date_is_held_back_when_the_series_was_moved(world):
    invite(world, more=WEEKLY)
    digest = await world.start()
    await world.details(digest, "Respond to one date")
    date = world.owner.modal.inputs["For"]["element"]["options"][2]
    await world.submit({"For": date, "Response": "Accept"})
    await world.advance(seconds=2)
    await world.click(world.latest, "Approve")
    invite(world, AT + HOUR, more=WEEKLY, sequence=1)  # In the calendar, but not yet polled.
    await world.advance(seconds=11)

    assert (heard(world), len(world.sent)) == ([], 0)


async def test_a_passcode_that_only_its_description_explains_never_reaches_slack(world):
    invite(world, place="Line 771204", more=[*WEEKLY, "DESCRIPTION:Dial in. Passcode: 771204"])
    digest = await world.start()
    await world.details(digest, "Respond to one date")
    date = world.owner.modal.inputs["For"]["element"]["options"][1]
    await world.submit({"For": date, "Response": "Accept"})
    await world.advance(seconds=2)

    assert "Line" in digest.text
    assert "771204" not in repr([call.arguments for call in world.slack.calls])


async def respond_from_the_calendar(world, response, **options):
    """To an event whose invitation came before the mailbox was connected."""
    world.mailbox.delete(invite(world, **options).id)
    await world.start()
    await world.command("calendar")
    await world.click(world.owner.modal, "Respond")
    assert not await world.submit({"Response": response})
    await world.advance(seconds=2)
    return world.latest


@pytest.mark.parametrize("fault", [None, Fault.ANSWER_LOST])
@pytest.mark.parametrize(("rule", "date"), [((), None), (WEEKLY, AT)])
async def test_an_event_on_the_calendar_is_declined_without_its_mail(world, rule, date, fault):
    preview = await respond_from_the_calendar(world, "Decline", more=rule)
    assert f"To {address_of(CLIENT)}" in preview.text
    assert ("for this date only" in preview.text) == bool(date)
    assert heard(world) == []
    if fault:
        world.google.faults.inject("events.patch", fault)
    await world.click(preview, "Approve")
    await world.advance(minutes=3)

    assert (heard(world), world.sent) == ([("declined", date)], [])
    assert all(len(event["attendees"]) == 2 for event in world.mailbox.events.values())


async def test_nor_does_that_go_once_the_organizer_has_moved_it(world):
    preview = await respond_from_the_calendar(world, "Accept")
    world.mailbox.delete(invite(world, AT + HOUR, sequence=1).id)
    await world.click(preview, "Approve")
    await world.advance(minutes=1)

    assert heard(world) == []
    assert "this event was changed" in world.latest.text
