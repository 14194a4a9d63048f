"""Making an event as the owner does."""

from datetime import UTC, datetime, timedelta

from tests.support.world import CLIENT, COLLEAGUE, address_of

AT, HOUR = datetime(2026, 3, 5, 20, tzinfo=UTC), timedelta(hours=1)
WREN, SANA = address_of(CLIENT), address_of(COLLEAGUE)


async def preview(world, button, near="", **fields):
    await world.command("calendar")
    await world.click(world.owner.modal, button, near=near)
    assert not await world.submit(fields)
    await world.advance(seconds=2)
    return world.latest


async def approve(world, shown):
    await world.click(shown, "Approve")
    await world.advance(minutes=3)


def span(event):
    return [datetime.fromisoformat(event[edge]["dateTime"]) for edge in ("start", "end")]
