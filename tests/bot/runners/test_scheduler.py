"""What holds on both databases."""

import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import event

from bot import jobs, runners, scheduler
from bot.domain.jobs import Job
from bot.runners import local
from bot.store.leader import with_the_bot_stopped
from bot.store.transaction import running_job
from tests.support import postgres
from tests.support.world import eventually


def sweep_every(monkeypatch, seconds):
    monkeypatch.setattr(local, "SWEEP_SECONDS", seconds)
    if postgres.SERVER_URL:
        monkeypatch.setattr("bot.runners.postgres.SWEEP_SECONDS", seconds)
        monkeypatch.setattr("bot.runners.postgres.OVERDUE_AFTER", timedelta())


@pytest.fixture(autouse=True)
def no_sweep(monkeypatch):
    """It would make up for an alarm that was never set."""
    sweep_every(monkeypatch, 3600)


async def test_nothing_is_asked_of_the_database_until_a_job_is_due(work):
    async with work.process() as database:
        await work.wake(Job.SEND, 1, by=database, seconds=3600)
        await work.wake(Job.SEND, 2, by=database, seconds=0.6)
        due_at, asked_at = database.clock() + timedelta(seconds=0.3), []
        event.listen(
            database.engine.sync_engine, "checkout", lambda *_: asked_at.append(database.clock())
        )
        await eventually(lambda: work.finished)
    assert work.started == [(Job.SEND, 2)]
    assert min(asked_at) >= due_at


async def test_each_time_that_a_job_names_is_kept(work):
    work.again = {1: timedelta(seconds=0.05), 2: timedelta(hours=1)}
    async with work.process() as database:
        await work.wake(Job.UPKEEP, 1, 2, by=database)
        await eventually(lambda: work.finished.count((Job.UPKEEP, 1)) >= 3)
    assert work.started.count((Job.UPKEEP, 2)) == 1


async def test_a_start_takes_up_what_is_overdue_and_what_is_still_to_come(work):
    work.database.on_due = lambda times: None
    await work.wake(Job.SEND, 1)
    await work.wake(Job.SYNC, 2, seconds=0.5)
    async with work.process():
        await eventually(lambda: len(work.finished) == 2)


async def test_what_a_stopped_process_had_made_due_is_found(work, monkeypatch):
    sweep_every(monkeypatch, 0.1)
    work.database.on_due = lambda times: None  # It stopped before it could say so.
    async with work.process():
        await work.wake(Job.SEND, 1, seconds=0.2)
        await eventually(lambda: work.finished)


async def test_a_clock_that_is_set_back_holds_nothing_up(work, monkeypatch):
    sweep_every(monkeypatch, 0.1)
    work.again = {1: timedelta(minutes=1)}
    async with work.process() as database:
        await work.wake(Job.CALENDAR, 1, by=database)
        await eventually(lambda: work.finished)
        await asyncio.sleep(0.3)
        database.clock.ahead = -timedelta(hours=3)
        await eventually(lambda: work.finished.count((Job.CALENDAR, 1)) == 2)


async def test_a_wake_in_another_process_runs_a_job_again_but_never_beside_itself(work):
    work.hanging = {Job.PRESENT}
    async with work.process() as first, work.process() as second:
        await work.wake(Job.PRESENT, 1, by=first)
        await eventually(lambda: work.started)
        for database in (first, second):
            await work.wake(Job.PRESENT, 1, by=database)
        await asyncio.sleep(0.7)
        assert len(work.started) == 1
        work.release.set()
        await eventually(lambda: len(work.finished) == 2)


async def test_stopping_lets_a_send_finish_and_cuts_the_rest_off(work, monkeypatch):
    monkeypatch.setattr(runners, "MOMENT_SECONDS", 0)
    work.hanging = {Job.SEND, Job.SYNC}
    async with work.process() as database:
        for job in work.hanging:
            await work.wake(job, 1, by=database)
        await eventually(lambda: len(work.started) == 2)

        async def release_once_the_sync_is_gone():
            await eventually(lambda: work.at_once.total() == 1)
            work.release.set()

        releasing = asyncio.create_task(release_once_the_sync_is_gone())
    await releasing
    assert work.finished == [(Job.SEND, 1)]

    async with work.process():
        await eventually(lambda: (Job.SYNC, 1) in work.finished)


@pytest.mark.sqlite
async def test_a_second_process_takes_over_as_soon_as_the_first_has_gone(work):
    first = work.process()
    database = await first.__aenter__()
    async with work.process():
        await work.wake(Job.SEND, 1, by=database, seconds=0.5)
        await first.__aexit__(None, None, None)
        await eventually(lambda: work.finished)


@pytest.mark.sqlite
async def test_the_first_process_runs_what_a_second_made_due_before_it_stopped(work):
    async with work.process():
        async with work.process() as second:
            await work.wake(Job.SEND, 1, by=second, seconds=1)
        await eventually(lambda: work.finished)


@pytest.mark.sqlite
async def test_what_a_command_makes_due_beside_the_bot_waits_for_no_sweep(work):
    async with work.process():
        await work.wake(Job.SYNC, 1)
        await eventually(lambda: work.finished)


@pytest.mark.sqlite
async def test_no_job_runs_while_a_command_has_the_file_to_itself(work):
    async def run():
        async with work.process():
            await eventually(lambda: work.finished)

    await work.wake(Job.SEND, 1)
    with with_the_bot_stopped(work.database.file):
        running = asyncio.create_task(run())
        await asyncio.sleep(0.3)
        assert not work.started
    await running


async def test_what_a_job_sets_going_is_not_taken_for_part_of_it(work, monkeypatch):
    """A transaction does not wake the job that it belongs to, so a poll's notice would be lost."""
    belongs_to = []

    async def present(services, ticket):
        await work.wake(Job.SYNC, 1, by=services.database, seconds=0.1)

    async def poll(*_):
        belongs_to.append(running_job.get())

    monkeypatch.setitem(jobs.WORK, Job.PRESENT, present)
    monkeypatch.setattr(scheduler, "poll_quiet_mailboxes", poll)
    async with work.process() as database:
        await work.wake(Job.PRESENT, 1, by=database)
        await eventually(lambda: belongs_to)
    assert belongs_to == [None]
