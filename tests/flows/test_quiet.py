"""A mailbox in which nothing happens is polled without its job, and misses nothing for that."""

import asyncio
from datetime import timedelta

import pytest

from bot import jobs
from bot.demo.google import Fault
from bot.domain.jobs import Job, Ticket
from bot.store.tables import Mailbox
from bot.workflows.requests import poll_now
from bot.workflows.sync import quiet
from tests.support.world import EMERGENCY, eventually


@pytest.fixture
async def slices(world, monkeypatch):
    """The owner's mailbox has gone quiet. Gives the runs of its sync job from then on."""
    world.receive()
    await world.start()
    await world.advance(minutes=2)
    sync, runs = jobs.WORK[Job.SYNC], []

    async def counted(services, ticket):
        runs.append(ticket)
        return await sync(services, ticket)

    monkeypatch.setitem(jobs.WORK, Job.SYNC, counted)
    world.mailbox.calls.clear()
    return runs


async def test_polls_keep_their_pace_with_no_job_until_the_hourly_check(world, slices):
    await world.advance(minutes=50)
    [mailbox] = await world.rows(Mailbox)

    assert (slices, world.mailbox.calls) == ([], ["history.list"] * 100)
    assert world.clock() - mailbox.read_at < timedelta(seconds=30)

    await world.advance(minutes=20)
    assert (len(slices), world.mailbox.calls.count("messages.list")) == (1, 1)


async def test_mail_that_ends_the_quiet_is_listed_once(world, slices):
    mail = world.receive(subject="Checkout", text=EMERGENCY)
    await world.advance(seconds=30)

    assert "Checkout" in world.latest.text
    assert "Triage/Urgent" in world.labels(mail)
    assert world.mailbox.calls.count("history.list") == 1


async def test_a_reply_is_labelled_and_the_quiet_returns(world, slices):
    await world.approve(world.latest)
    await world.advance(minutes=2)
    assert "Triage/Replied" in world.labels(world.sent[0])

    slices.clear()
    await world.advance(minutes=5)
    assert not slices


async def test_an_outage_that_begins_in_the_quiet_is_announced(world, slices):
    world.google.faults.choose = lambda call: Fault.ERROR_BEFORE
    await world.advance(minutes=6)
    assert "haven't been able to read" in world.latest.text

    world.google.faults.choose = lambda call: None
    await world.advance(minutes=1)
    assert "again" in world.latest.text


async def test_a_poll_that_is_asked_for_during_a_quiet_one_still_stands(world, slices):
    async def ring(call):
        world.receive(subject="Checkout", text=EMERGENCY)
        async with world.services.database.writing(world.account_id) as tx:
            poll_now(tx, await tx.mailboxes.all())

    world.google.faults.after("history.list", ring)
    await world.advance(seconds=30)

    assert "Checkout" in world.latest.text


async def test_a_slow_quiet_poll_does_not_turn_the_cursor_back(world, slices):
    [before] = await world.rows(Mailbox)

    async def overtake(call):
        world.receive_notification()
        await jobs.perform(world.services, Ticket(Job.SYNC, world.account_id, before.id))

    world.google.faults.after("history.list", overtake)
    await world.advance(seconds=30)

    [after] = await world.rows(Mailbox)
    assert int(after.cursor) > int(before.cursor)


async def test_a_silent_mailbox_keeps_no_other_waiting(world, slices, monkeypatch):
    monkeypatch.setattr(quiet, "GATHER_SECONDS", 0.01)
    await world.connect(world.owner, world.google.add_mailbox("ines@second.example"))
    await world.advance(minutes=2)
    tickets = [Ticket(Job.SYNC, world.account_id, one.id) for one in await world.rows(Mailbox)]
    world.clock.now += timedelta(seconds=30)
    answer, times = asyncio.Event(), {}

    async def hold(call):
        await answer.wait()

    world.google.faults.before("history.list", hold)
    polling = asyncio.create_task(
        quiet.poll_quiet_mailboxes(world.services, tickets, asyncio.Semaphore(2), times.update)
    )
    await eventually(lambda: times)
    assert len(times) == 1
    answer.set()
    await polling
    assert len(times) == 2
    assert min(times.values()) > world.clock()


async def test_a_restart_ends_the_quiet_as_the_settings_may_have_changed(world, slices):
    world.settings["inboxcue_reader"] = "/nowhere"
    await world.restart()
    await world.poll()

    assert "/nowhere" in world.latest.text
