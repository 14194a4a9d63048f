"""Events that the owner makes, changes and cancels."""

from datetime import timedelta

import pytest

from bot.demo.google import Fault
from tests.support.events import AT, HOUR, SANA, WREN, approve, preview, span
from tests.support.mail_kinds import receive_invitation
from tests.support.world import OWNER
from triage.mail.parse import parse_message


@pytest.fixture
async def meeting(world):
    """On the calendar, with two guests who have been told."""
    await world.start()
    fields = {"Title": "Tour", "Starts": AT, "Guests": f"{WREN}, {SANA}", "Notes": "Gate <2>"}
    await approve(world, await preview(world, "New event", **fields))
    [event_id] = world.mailbox.events
    assert world.mailbox.guests_heard == [(SANA, event_id), (WREN, event_id)]
    world.mailbox.guests_heard.clear()
    return event_id


@pytest.mark.parametrize("fault", [None, Fault.ANSWER_LOST, Fault.DISCONNECT, Fault.RATE_LIMIT])
async def test_an_invitation_is_previewed_and_its_guest_hears_once(world, fault):
    await world.start()
    options = ["Add a video call", "Private"]
    shown = await preview(world, "New event", Title="Tour", Starts=AT, Guests=WREN, Options=options)
    assert f"Your calendar tells {WREN}" in shown.text
    assert "Thu 5 Mar 14:00 – 15:00 · private · with a video call" in shown.text
    assert not world.mailbox.events

    if fault:
        world.google.faults.inject("events.insert", fault)
    await approve(world, shown)
    [event] = world.mailbox.events.values()
    assert (span(event), event["visibility"]) == ([AT, AT + HOUR], "private")
    assert "conferenceData" in event
    assert (world.mailbox.guests_heard, world.sent) == ([(WREN, event["id"])], [])
    assert shown.text.startswith("✅ Saved")


async def test_whole_days_are_those_of_the_owners_zone_and_survive_edit(world):
    await world.start()
    evening = AT + 8 * HOUR  # Friday in UTC.
    fields = {"Title": "Trip", "Starts": evening, "Ends": evening + 24 * HOUR}
    shown = await preview(world, "New event", **fields, Options=["All day", "Show me as free"])
    await world.click(shown, "Approve")
    await world.click(shown, "Undo")
    await world.click(shown, "Edit")
    assert not await world.submit({"Place": "Chicago"})
    assert "Nobody is told" in shown.text
    assert "Thu 5 Mar – Fri 6 Mar, all day · Chicago" in shown.text

    await approve(world, shown)
    [event] = world.mailbox.events.values()
    assert (event["start"], event["end"]) == ({"date": "2026-03-05"}, {"date": "2026-03-07"})
    assert event["transparency"] == "transparent"


@pytest.mark.parametrize("fault", [None, Fault.ANSWER_LOST, Fault.DISCONNECT])
async def test_a_move_keeps_its_length_notes_and_responses(world, meeting, fault):
    world.mailbox.events[meeting]["attendees"][0]["responseStatus"] = "accepted"
    fields = {"Starts": AT + 2 * HOUR, "Add to its notes": "Bring boots", "Guests": WREN}
    shown = await preview(world, "Change", **fields)
    assert f"No longer invited: {SANA}" in shown.text
    if fault:
        world.google.faults.inject("events.patch", fault)
    await approve(world, shown)

    event = world.mailbox.events[meeting]
    assert span(event) == [AT + 2 * HOUR, AT + 3 * HOUR]
    assert event["description"] == "Gate &lt;2&gt;<br><br>Bring boots"
    assert event["attendees"] == [{"email": WREN, "responseStatus": "accepted"}]
    assert world.mailbox.guests_heard == [(SANA, meeting), (WREN, meeting)]


async def test_one_is_cancelled(world, meeting):
    await approve(world, await preview(world, "Change", Options=["Cancel this event"]))

    assert (world.mailbox.events, len(world.mailbox.guests_heard)) == ({}, 2)


async def test_nobody_hears_who_was_not_shown(world, meeting):
    shown = await preview(world, "Change", Title="Shop tour")
    world.mailbox.events[meeting]["attendees"].append({"email": "kit@press.example"})
    await approve(world, shown)

    assert not world.mailbox.guests_heard
    assert "this event was changed" in world.latest.text
    assert world.latest.buttons == ["Discard"]


async def test_a_secret_in_its_place_is_neither_shown_nor_overwritten(world, meeting):
    place = world.mailbox.events[meeting]["location"] = "Room 2, passcode: 889911"
    shown = await preview(world, "Change", Starts=AT + HOUR)
    assert "889911" not in repr([call.arguments for call in world.slack.calls])
    await approve(world, shown)

    assert world.mailbox.events[meeting]["location"] == place


async def test_a_form_says_what_is_wrong(world, meeting):
    await world.command("calendar")
    await world.click(world.owner.modal, "Change")

    assert await world.submit() == {"Title": "Nothing is changed yet."}
    assert await world.submit({"Ends": AT - HOUR}) == {"Ends": "It must end after it starts."}


async def test_the_week_lists_anothers_event_with_no_way_to_change_it(world):
    mail = receive_invitation(world, AT + timedelta(weeks=1), guests=[OWNER])
    world.mailbox.add_invitation(parse_message(mail.raw).invitation)
    await world.start()
    await world.click(await world.home(), "Calendar")
    assert "Nothing is on it" in world.owner.modal.text

    await world.click(world.owner.modal, "Later")
    assert "Press check" in world.owner.modal.text
    assert "Change" not in world.owner.modal.buttons


async def test_a_calendar_that_fails_says_so(world):
    await world.start()
    world.google.faults.inject("events.list", Fault.ERROR_BEFORE)
    await world.command("calendar")

    assert "I can't read the calendar of ines@quarry.example" in world.owner.modal.text


async def test_a_card_fills_the_form_in(world):
    world.receive()
    await world.details(await world.start(), "New event")
    assert not await world.submit({"Starts": AT})
    await world.advance(seconds=2)
    await approve(world, world.latest)

    assert [event["summary"] for event in world.mailbox.events.values()] == ["Layouts"]


async def doubted(world, shown, method):
    """The calendar takes the change, nothing shows it, and the owner says that it is not there."""
    faults = world.google.faults
    faults.inject(method, Fault.ANSWER_LOST)
    faults.choose = lambda call: (
        Fault.ERROR_BEFORE if call.method == "events.get" and world.mailbox.guests_heard else None
    )
    await world.click(shown, "Approve")
    await world.advance(minutes=11)
    await world.click(asked := world.latest, "It is not there")
    faults.choose = lambda call: None
    return asked


async def test_a_change_that_was_made_after_all_is_not_made_again(world, meeting):
    shown = await preview(world, "Change", **{"Add to its notes": "Bring boots"})
    await approve(world, await doubted(world, shown, "events.patch"))

    assert world.mailbox.events[meeting]["description"].count("boots") == 1
    assert len(world.mailbox.guests_heard) == 2


async def test_an_edit_of_an_event_that_was_made_after_all_is_not_called_saved(world):
    await world.start()
    shown = await preview(world, "New event", Title="Tour", Starts=AT, Guests=WREN)
    await world.click(asked := await doubted(world, shown, "events.insert"), "Edit")
    assert not await world.submit({"Starts": AT + 3 * HOUR, "Ends": AT + 4 * HOUR})
    await approve(world, asked)

    [event] = world.mailbox.events.values()
    assert (span(event)[0], "Saved" in asked.text) == (AT, False)


async def test_two_changes_at_once_are_each_made_once(world, meeting):
    first = await preview(world, "Change", **{"Add to its notes": "Bring boots"})
    second = await preview(world, "Change", Title="Shop tour")
    world.google.faults.inject("events.patch", Fault.ANSWER_LOST)
    await world.click(first, "Approve")
    await approve(world, second)

    event = world.mailbox.events[meeting]
    assert (event["summary"], event["description"].count("boots")) == ("Shop tour", 1)
    assert len(world.mailbox.guests_heard) == 4


@pytest.mark.parametrize("place", ["Room 2, passcode: 889911", "Room 2, " + "then left " * 40])
async def test_what_is_masked_or_cut_off_is_never_written_back(world, meeting, place):
    world.mailbox.events[meeting]["location"] = place
    await world.command("calendar")
    await world.click(world.owner.modal, "Change")
    shown = world.owner.modal.inputs["Place"]["element"]["initial_value"]

    errors = await world.submit({"Place": shown.replace("Room 2", "Room 3")})
    assert "masked or cut off" in str(errors)


async def test_nobody_is_invited_to_an_event_that_is_over(world):
    await world.start()
    soon = world.clock() + HOUR
    shown = await preview(world, "New event", Title="Tour", Starts=soon, Guests=WREN)
    await world.restart(days=1)
    await approve(world, shown)

    assert (world.mailbox.events, world.mailbox.guests_heard) == ({}, [])


async def test_a_guest_without_an_address_does_not_hide_the_week(world, meeting):
    world.mailbox.events[meeting]["attendees"].append({"displayName": "Kit"})
    await world.command("calendar")
    assert "Tour" in world.owner.modal.text


async def test_a_passcode_in_the_notes_is_masked_in_the_place_too(world, meeting):
    world.mailbox.events[meeting] |= {"location": "Line 889911", "description": "Passcode: 889911"}
    await world.command("calendar")
    assert "Line" in world.owner.modal.text
    assert "889911" not in world.owner.modal.text


async def test_a_declined_invitation_is_not_listed(world):
    mail = receive_invitation(world, AT, guests=[OWNER])
    world.mailbox.add_invitation(parse_message(mail.raw).invitation, status="declined")
    world.mailbox.add_event(AT, AT + HOUR, "Dentist")
    await world.start()
    await world.command("calendar")
    assert "Dentist" in world.owner.modal.text
    assert "Press check" not in world.owner.modal.text
