"""Whether an event's time suits everyone, and events that repeat."""

from datetime import timedelta

import pytest

from bot.demo.google import Fault
from tests.support.events import AT, HOUR, SANA, WREN, approve, preview, span

DAY = timedelta(days=1)


@pytest.fixture
async def sana(world):
    """A colleague whose calendar the owner may see."""
    await world.start()
    theirs = world.mailbox.shared_calendars[SANA] = world.google.add_mailbox(SANA, calendar=True)
    return theirs


async def test_a_time_that_suits_is_said_to(world, sana):
    shown = await preview(world, "New event", Title="Tour", Starts=AT, Guests=f"{SANA}, {WREN}")

    assert f"I can't see the calendar of {WREN}." in shown.text
    assert "It is free for you and the other guests." in shown.text
    assert shown.buttons == ["Approve", "Edit", "Discard"]


async def test_a_clash_offers_times_that_suit_everyone_and_still_needs_approve(world, sana):
    sana.add_event(AT - 9 * HOUR, AT + HOUR, "Salary review")
    world.mailbox.add_event(AT + 2 * HOUR, AT + DAY)
    fields = {"Title": "Tour", "Starts": AT, "Ends": AT + HOUR * 0.75, "Guests": SANA}
    shown = await preview(world, "New event", **fields)
    assert f"It clashes for {SANA}." in shown.text
    assert "clashes with" not in shown.text
    assert "Salary" not in shown.text
    first, second, _third = shown.buttons[3:]
    assert (first, second[:9]) == ("Thu 5 Mar 15:00", "Fri 6 Mar")

    await world.click(shown, first)
    await world.advance(minutes=3)
    assert "Thu 5 Mar 15:00 – 15:45" in shown.text
    assert "It is free for you and your guests." in shown.text
    assert not world.mailbox.guests_heard

    await approve(world, shown)
    assert span([*world.mailbox.events.values()][-1]) == [AT + HOUR, AT + HOUR * 1.75]
    assert len(world.mailbox.guests_heard) == 1


async def test_a_time_on_offer_that_has_passed_gives_way_to_others(world, sana):
    sana.add_event(AT, AT + HOUR)
    shown = await preview(world, "New event", Title="Tour", Starts=AT, Guests=SANA)
    first = shown.buttons[3]
    await world.restart(days=3)
    await world.click(shown, first)
    await world.advance(seconds=2)

    assert "Thu 5 Mar 14:00 – 15:00" in shown.text
    assert not any(label.startswith("Thu 5") for label in shown.buttons)


async def test_a_clash_does_not_withhold_approve(world, sana):
    world.mailbox.add_event(AT + 5 * HOUR, AT + 6 * HOUR)
    shown = await preview(world, "New event", Title="Dinner", Starts=AT + 5 * HOUR)
    assert "It clashes with “Busy”." in shown.text
    assert shown.buttons == ["Approve", "Edit", "Discard"], "working hours are no use for a dinner"

    await approve(world, shown)
    assert len(world.mailbox.events) == 2


async def test_an_event_that_moves_a_little_does_not_clash_with_itself(world, sana):
    await approve(world, await preview(world, "New event", Title="Tour", Starts=AT, Guests=SANA))
    sana.add_event(AT, AT + HOUR)

    shown = await preview(world, "Change", Starts=AT + HOUR / 2)
    assert "It makes no new clash for you and your guests." in shown.text

    sana.add_event(AT + HOUR, AT + 2 * HOUR)
    await world.click(shown, "Edit")
    assert not await world.submit()
    await world.advance(seconds=2)
    assert f"It clashes for {SANA}." in shown.text


async def test_nor_does_it_hide_another_event_within_its_old_hours(world, sana):
    await approve(
        world, await preview(world, "New event", Title="Tour", Starts=AT, Ends=AT + 2 * HOUR)
    )
    world.mailbox.add_event(AT + HOUR, AT + 2 * HOUR, "Dentist")

    shown = await preview(world, "Change", near="Tour", Starts=AT + HOUR, Ends=AT + 2 * HOUR)
    assert "It clashes with “Dentist”." in shown.text


async def test_more_guests_than_one_query_takes_are_all_looked_up(world, sana):
    sana.add_event(AT, AT + HOUR)
    guests = ", ".join([*(f"guest{n}@fair.example" for n in range(60)), SANA])

    shown = await preview(world, "New event", Title="Fair", Starts=AT, Guests=guests)
    assert f"It clashes for {SANA}." in shown.text


async def test_a_calendar_that_fails_is_not_called_free(world, sana):
    world.google.faults.inject("events.list", Fault.ERROR_BEFORE, times=2)
    shown = await preview(world, "New event", Title="Tour", Starts=AT)

    assert "I have not looked for clashes" in shown.text
    assert "is free" not in shown.text
    assert "Approve" in shown.buttons


@pytest.mark.parametrize(
    ("rhythm", "days"),
    [
        ("Every weekday", [5, 6, *range(9, 14), *range(16, 21), *range(23, 28), 30, 31, 1, 2]),
        ("Every week", [5, 12, 19, 26, 2]),
        ("Every two weeks", [5, 19, 2]),
        ("Every month, on that weekday", [5, 2]),
        ("Every year", [5]),
    ],
)
async def test_a_series_keeps_its_hour_when_the_clocks_change(world, rhythm, days):
    await world.start()
    fields = {"Title": "1:1", "Starts": AT, "Repeats": rhythm, "Repeats until": "2026-04-02"}
    shown = await preview(world, "New event", **fields, Guests=SANA)
    await world.click(shown, "Edit")
    assert not await world.submit({"Place": "Shop"})
    await world.advance(seconds=2)
    assert f"{rhythm.lower()}, until Thu 2 Apr · Shop" in shown.text
    await approve(world, shown)

    await world.command("calendar")
    listed = []
    for _ in range(7):
        listed += [line.split() for line in world.owner.modal.text.splitlines() if "Shop" in line]
        await world.click(world.owner.modal, "Later")
    assert [(int(line[1]), line[3]) for line in listed] == [(day, "14:00") for day in days]
    assert len(world.mailbox.guests_heard) == 1


async def test_a_last_date_needs_a_rhythm_and_must_follow_the_first(world):
    await world.start()
    await world.command("calendar")
    await world.click(world.owner.modal, "New event")

    fields = {"Title": "1:1", "Starts": AT, "Repeats until": "2026-03-04"}
    assert [*await world.submit(fields)] == ["Repeats"]
    assert [*await world.submit({"Repeats": "Every week"})] == ["Repeats until"]
    saturday = {"Starts": AT + 2 * DAY, "Repeats": "Every weekday", "Repeats until": ""}
    assert [*await world.submit(saturday)] == ["Starts"]
