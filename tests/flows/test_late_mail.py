"""A digest has the newest mail, or says that it may not."""

from datetime import timedelta

import pytest

from bot.demo.google import Fault
from bot.domain.jobs import Job
from tests.support.jobs import due_times, work_on
from tests.support.world import CLIENT, COLLEAGUE, EMERGENCY, OWNER, address_of

NOT_CHECKED = f"I couldn't finish checking {address_of(OWNER)}"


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


async def run_only(world, job):
    for ticket in await due_times(world.services.database):
        if ticket.job is job:
            await work_on(world.services, ticket)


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
    digest = world.latest
    world.receive(COLLEAGUE, "Later")
    await world.advance(minutes=10)
    assert world.latest is digest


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

    assert "I couldn't finish checking ines@home.example." in digest.text
    assert "checked 10:12" in digest.text


async def test_asking_again_does_not_prolong_the_wait(world):
    limit_rate(world, "history.list", 3, times=2)

    assert await seconds_to_a_digest(world, asked_at=(0, 3)) == 3


async def test_asking_again_polls_again(world):
    await world.owner.command()
    await world.clicks_taken()
    await run_only(world, Job.SYNC)
    world.receive(COLLEAGUE, "Just in")
    await world.owner.command()
    await world.clicks_taken()
    await run_only(world, Job.SYNC)
    await world.settle()

    assert "Just in" in world.latest.text


async def test_asking_again_does_not_hide_a_poll_that_has_not_come(world):
    for _ in range(2):
        await world.owner.command()
        await world.clicks_taken()
        world.clock.now += timedelta(seconds=3)
    await run_only(world, Job.PRESENT)

    assert NOT_CHECKED in world.latest.text


@pytest.mark.parametrize("method", ["history.list", "messages.get"])
async def test_another_digest_follows_with_the_mail_that_was_late(world, method):
    world.receive(COLLEAGUE, "Just in")
    limit_rate(world, method, 120)
    assert await seconds_to_a_digest(world) == 0
    await world.advance(minutes=20)

    _, first, second = world.owner.messages
    assert NOT_CHECKED in first.text
    assert "Just in" not in first.text
    assert "Just in" in second.text
    assert "⚠️" not in second.text


async def test_none_follows_if_nothing_was_missed(world):
    limit_rate(world, "history.list", 120)
    digest = await world.digest()
    await world.advance(minutes=20)

    assert world.latest is digest


async def test_none_follows_for_what_can_go(world):
    world.receive_notification()
    limit_rate(world, "messages.get", 120)
    digest = await world.digest()
    await world.advance(minutes=20)

    assert world.latest is digest


def present_while_labelling(world):
    """As the scheduler may, since a slice of the sync job goes on after it has stored its mail."""
    world.google.faults.before("messages.modify", lambda _: run_only(world, Job.PRESENT))


async def test_a_retry_that_has_succeeded_leaves_no_warning(world):
    world.receive(COLLEAGUE, "Just in")
    limit_rate(world, "history.list", 3)
    present_while_labelling(world)

    assert await seconds_to_a_digest(world) == 3
    assert "Just in" in world.latest.text
    assert "⚠️" not in world.latest.text


@pytest.mark.parametrize("seconds", [120, 900])
@pytest.mark.parametrize("is_concurrent", [False, True])
async def test_each_emergency_that_was_late_makes_one_sound(world, seconds, is_concurrent):
    world.receive(subject="Site down", text=EMERGENCY)
    world.receive(CLIENT, "Checkout down", EMERGENCY)
    world.receive(COLLEAGUE, "Just in")
    world.google.faults.down = True
    await world.digest()
    await world.advance(seconds=seconds)
    await world.google.faults.heal()
    if is_concurrent:
        present_while_labelling(world)
    await world.advance(minutes=20)

    sounds = [one.fallback for one in world.owner.messages if "Urgent" in one.fallback]
    assert sorted(one.split(": ")[1] for one in sounds) == ["Checkout down", "Site down"]
    assert any("Just in" in one.text for one in world.owner.messages)


async def test_an_emergency_alone_brings_no_digest_besides_its_alert(world):
    world.receive(subject="Site down", text=EMERGENCY)
    limit_rate(world, "messages.get", 120)
    await world.digest()
    await world.advance(minutes=20)

    [alert] = world.owner.messages[2:]
    assert alert.fallback.startswith("Urgent")


async def pause(world):
    await world.command("pause")


async def stay_up_late(world):
    world.profile["quiet_hours"] = "22:00-07:00"
    await world.restart(hours=12, minutes=20)
    await world.poll()


async def resume(world):
    await world.command("resume")


async def sleep_until_morning(world):
    await world.restart(hours=9)
    await world.poll()


@pytest.mark.parametrize(("hold", "end"), [(pause, resume), (stay_up_late, sleep_until_morning)])
async def test_late_mail_is_held_as_any_digest_is(world, hold, end):
    await hold(world)
    world.receive(COLLEAGUE, "Just in")
    limit_rate(world, "history.list", 60)
    digest = await world.digest()
    await world.advance(minutes=10)
    assert world.latest is digest

    await end(world)
    assert "Just in" in world.latest.text


@pytest.mark.parametrize("is_digest_time", [False, True])
async def test_a_digest_follows_an_outage_only_if_one_was_missed(world, is_digest_time):
    await world.restart(hours=5, minutes=47 * is_digest_time)
    await world.advance(seconds=5)
    world.receive(COLLEAGUE, "Just in")
    world.google.faults.down = True
    await world.advance(minutes=10)
    await world.google.faults.heal()
    await world.advance(minutes=2)

    assert ("Just in" in world.latest.text) == is_digest_time


async def test_a_catch_up_names_a_failing_mailbox_and_is_followed_too(world):
    await pause(world)
    world.receive(COLLEAGUE, "Just in")
    world.google.faults.down = True
    await world.advance(minutes=2)
    await resume(world)
    assert NOT_CHECKED in world.latest.text

    await world.google.faults.heal()
    await world.advance(minutes=1)
    assert "Just in" in world.latest.text


async def test_the_notification_has_the_warning_beside_other_cards(world):
    world.receive(COLLEAGUE, "Seen")
    await world.poll()
    limit_rate(world, "history.list", 60)
    digest = await world.digest()

    assert digest.fallback.startswith("1 needs you")
    assert digest.fallback.endswith("Some mail could not be checked")


async def until_just_before_four(world):
    await world.restart(hours=5, minutes=47)
    await world.advance(seconds=5)
    world.receive(COLLEAGUE, "Just in")


@pytest.mark.parametrize("method", ["history.list", "messages.get"])
async def test_a_scheduled_digest_waits_for_mail_that_is_late(world, method):
    await until_just_before_four(world)
    limit_rate(world, method, 240)
    await world.advance(minutes=6)

    assert "Just in" in world.latest.text
    assert "⚠️" not in world.latest.text


async def test_a_scheduled_digest_does_not_wait_out_an_outage(world):
    await until_just_before_four(world)
    await world.poll()
    world.google.faults.down = True
    await world.advance(minutes=7)

    [digest] = (one for one in world.owner.messages if "Just in" in one.text)
    assert NOT_CHECKED in digest.text


async def test_nor_does_it_wait_for_ever_for_a_poll_that_never_comes(world):
    await until_just_before_four(world)
    await world.poll()
    for minutes, is_posted in [(3, False), (4, False), (2, True)]:
        world.clock.now += timedelta(minutes=minutes)
        await run_only(world, Job.PRESENT)
        assert ("Just in" in world.latest.text) == is_posted
