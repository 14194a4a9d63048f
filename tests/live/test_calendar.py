"""The calendar's calls, on one event a year ahead that has no guests and is deleted afterwards."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.domain.engagement import CalendarChange, Engagement
from tests.live.guard import event_id_of
from triage.availability import Slot
from triage.mail.message import Event, Series

HOUR, WEEK = timedelta(hours=1), timedelta(weeks=1)


@pytest.fixture
def key(live_scene):
    return event_id_of(live_scene)


@pytest.fixture
def event(live_scene):
    start = live_scene.now.replace(minute=0, second=0) + 52 * WEEK
    return Event(live_scene.subject("Review"), start, start + HOUR, uid=live_scene.mark)


@pytest.fixture
async def calendar(live_rig, key):
    box = live_rig.provider.connect(live_rig.credential, {})
    if not (await box.source.describe()).has_calendar:
        pytest.skip("it has no calendar")
    yield box.calendar
    await box.calendar.cancel_event(key)


async def starts(calendar, event):
    found = await calendar.engagements(event.start - WEEK, event.start + 3 * WEEK)
    return [one.event.start for one in found if one.event.title == event.title]


async def test_an_event_is_put_once_moved_cancelled_and_restored(calendar, key, event):
    moved = replace(event, start=event.start + HOUR, end=event.end + HOUR)
    for one in (event, event, moved):
        await calendar.put_event(key, one)
        assert await starts(calendar, event) == [one.start]

    await calendar.cancel_event(key)
    assert not await calendar.has_event(key)
    await calendar.put_event(key, event)
    assert await calendar.has_event(key)


async def test_an_event_takes_up_its_time(calendar, key, event, live_scene):
    await calendar.put_event(key, event)
    span, owner = Slot(event.start - WEEK, event.start + WEEK), live_scene.owner

    for busy in (await calendar.busy(span), (await calendar.guests_busy([owner], span))[owner]):
        assert any(one.start <= event.start and event.end <= one.end for one in busy)
    assert key in [one.id for one in await calendar.clashes(event, "another")]
    assert key not in [one.id for one in await calendar.clashes(event, key)]


async def test_a_series_has_its_dates(calendar, key, event):
    await calendar.put_event(key, replace(event, series=Series("FREQ=WEEKLY;COUNT=2", "UTC")))

    assert await starts(calendar, event) == [event.start, event.start + WEEK]


async def test_the_owners_event_is_made_changed_and_cancelled_once(calendar, key, event):
    made = Engagement(key, event, is_private=True)
    changed = replace(made, event=replace(event, location="Room 2"), is_free=True)

    for number, (before, after) in enumerate([(None, made), (made, changed), (changed, None)]):
        change = CalendarChange(str(number), before, after)
        assert not await calendar.was_made(change)
        for _ in range(2):
            await calendar.make(change)
        assert await calendar.was_made(change)
        assert shown(await calendar.engagement(key)) == shown(after)


def shown(one):
    return one and (one.when_and_who, one.event.location, one.is_private, one.is_free)
