"""A digest that the owner asks for comes at once, with the newest mail or a word on why not."""

from datetime import timedelta

import pytest

from bot.demo.google import Fault
from tests.support.world import COLLEAGUE, EMERGENCY, OWNER, address_of

NOT_CHECKED = f"I couldn't check {address_of(OWNER)}"


@pytest.fixture(autouse=True)
async def started(world):
    world.receive(subject="Long read")
    await world.click(await world.start(), "Skip")
    await world.advance(minutes=10)


async def seconds_to_a_digest(world, asked_at=(0,)):
    before = world.latest
    for second in range(10):
        if second in asked_at:
            await world.owner.command()
        await world.settle()
        if world.latest is not before:
            return second
        world.clock.now += timedelta(seconds=1)
    raise AssertionError("No digest came.")


def limit_rate(world, method, seconds, times=1):
    world.google.faults.retry_after = seconds
    world.google.faults.inject(method, Fault.RATE_LIMIT, times)


@pytest.mark.parametrize("method", ["history.list", "messages.get"])
@pytest.mark.parametrize(("times", "seconds"), [(0, 0), (1, 1), (2, 3)])
async def test_it_waits_out_a_short_fault(world, method, times, seconds):
    world.receive(COLLEAGUE, "Just in")
    limit_rate(world, method, None, times)

    assert await seconds_to_a_digest(world) == seconds
    assert "Just in" in world.latest.text
    assert "⚠️" not in world.latest.text
    assert "still being read" not in world.latest.text


@pytest.mark.parametrize(("down_for", "seconds"), [(0, 3), (70, 0), (3600, 0)])
async def test_it_names_a_mailbox_that_cannot_be_checked_in_time(world, down_for, seconds):
    world.google.faults.down = True
    await world.advance(seconds=down_for)

    assert await seconds_to_a_digest(world) == seconds
    assert NOT_CHECKED in world.latest.text
    assert world.latest.fallback.startswith("Some mail could not be checked")


async def test_it_names_only_the_mailbox_that_fails(world):
    other = world.google.add_mailbox("ines@home.example")
    await world.connect(world.owner, other)
    await world.advance(minutes=2)
    other.revoke()
    world.receive(COLLEAGUE, "Just in")
    await world.digest()
    [digest] = (one for one in world.owner.messages if "Just in" in one.text)

    assert "I couldn't check ines@home.example for" in digest.text


async def test_asking_again_does_not_prolong_the_wait(world):
    limit_rate(world, "history.list", 3, times=2)

    assert await seconds_to_a_digest(world, asked_at=(0, 3)) == 3


async def test_mail_that_is_not_yet_fetched_is_counted_and_then_added(world):
    world.receive(subject="Site down", text=EMERGENCY)
    limit_rate(world, "messages.get", 120)
    assert await seconds_to_a_digest(world) == 0
    digest = world.latest
    assert digest.fallback.startswith("Still reading your mail")
    assert "1 more still being read" in digest.text

    await world.advance(seconds=130)
    assert "Site down" in digest.text
    assert "still being read" not in digest.text
    assert world.latest is not digest
    assert world.latest.fallback.startswith("Urgent")


async def test_mail_behind_an_outage_is_left_to_the_next_digest(world):
    world.receive(COLLEAGUE, "Just in")
    limit_rate(world, "messages.get", 120)
    await seconds_to_a_digest(world)
    digest = world.latest
    world.google.faults.down = True
    await world.advance(minutes=30)
    assert NOT_CHECKED in digest.text

    await world.google.faults.heal()
    await world.advance(minutes=2)
    assert "Just in" not in digest.text
    assert "1 new" in (await world.digest()).text
