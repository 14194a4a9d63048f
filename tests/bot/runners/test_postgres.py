"""The PostgreSQL runner, with jobs that do only what a test tells them to."""

import asyncio
from collections import Counter

import pytest

from bot import jobs
from bot.app import running_jobs
from bot.domain.jobs import Job
from bot.workflows.accounts.mailboxes import ensure_account
from tests.support import postgres
from tests.support.world import eventually

pytestmark = pytest.mark.postgres
runner = pytest.importorskip("bot.runners.postgres")


class Work:
    def __init__(self, world):
        self.world = world
        self.started, self.finished, self.at_once = [], [], Counter()
        self.heartbeats = 0
        self.hanging, self.endless, self.release = set(), set(), asyncio.Event()

    async def __call__(self, services, ticket):
        self.started.append((ticket.job, ticket.subject_id))
        self.at_once[ticket] += 1
        try:
            assert self.at_once[ticket] == 1
            await (self.release.wait() if ticket.job in self.hanging else asyncio.sleep(0))
        finally:
            self.at_once[ticket] -= 1
        self.finished.append((ticket.job, ticket.subject_id))
        return services.database.clock() if ticket.subject_id in self.endless else None

    async def wake(self, job, *subjects):
        database = self.world.services.database
        async with database.writing(await ensure_account(database, "U1")) as tx:
            for subject in subjects:
                tx.wake(job, subject)

    async def rounds(self, count=4):
        """Each heartbeat follows a look at what is due, and at who has died."""
        until = self.heartbeats + count
        await eventually(lambda: self.heartbeats >= until)

    def sql(self, *statements):
        return postgres.sql(self.world.settings["database_url"], *statements)

    def queued(self):
        return self.sql("SELECT id, status FROM procrastinate_jobs ORDER BY id")


@pytest.fixture
async def work(world, monkeypatch):
    monkeypatch.setattr(runner, "HEARTBEAT_SECONDS", 0.3)
    work = Work(world)
    free_jobs = runner.PostgresRunner._free_jobs_of_the_dead

    async def counted(self):
        await free_jobs(self)
        work.heartbeats += 1

    monkeypatch.setattr(runner.PostgresRunner, "_free_jobs_of_the_dead", counted)
    for job in Job:
        monkeypatch.setitem(jobs.WORK, job, work)
    await world.boot()
    return work


def test_a_process_runs_fewer_jobs_than_there_are_threads_for_google():
    from bot.mailboxes.gmail.transport import THREADS_PER_LANE

    assert runner.SLOTS.keys() == set(Job)
    assert sum(runner.SLOTS.values()) < THREADS_PER_LANE


async def test_workers_run_each_job_once_and_leave_nothing_in_the_queue(world, work):
    async with running_jobs(world.services), running_jobs(world.services):
        await work.wake(Job.SYNC, *range(1, 61))
        await eventually(lambda: len(work.finished) >= 60 and not work.queued())
    assert sorted(work.started) == [(Job.SYNC, n) for n in range(1, 61)]
    assert work.sql("SELECT count(*) FROM procrastinate_events") == [(0,)]
    assert work.sql("SELECT count(*) FROM procrastinate_workers") == [(0,)]


async def test_backlogs_and_hung_models_hold_up_no_send_or_redraw(world, work):
    work.hanging = {Job.SYNC, Job.CONSULT}
    async with running_jobs(world.services):
        for job in work.hanging:
            await work.wake(job, *range(1, 101))
        await eventually(lambda: len(work.started) == sum(map(runner.SLOTS.get, work.hanging)))
        waiting = work.queued()
        for job in (Job.SEND, Job.PRESENT):
            await work.wake(job, 1)
        await eventually(lambda: len(work.finished) == 2 and work.queued() == waiting)
        await work.rounds()
    # Several ticks have passed, and none queued a waiting job again.
    assert work.sql("SELECT last_value FROM procrastinate_jobs_id_seq") == [(202,)]


async def test_flooded_mailboxes_take_turns_with_the_others(world, work):
    work.endless = set(range(1, 2 * runner.SLOTS[Job.SYNC]))
    async with running_jobs(world.services):
        await work.wake(Job.SYNC, *work.endless)
        await eventually(lambda: work.finished.count((Job.SYNC, 1)) > 1)
        await work.wake(Job.SYNC, 99)
        await eventually(lambda: (Job.SYNC, 99) in work.finished)


async def test_a_wake_during_a_job_runs_it_again_afterwards(world, work):
    work.hanging = {Job.PRESENT}
    async with running_jobs(world.services), running_jobs(world.services):
        await work.wake(Job.PRESENT, 1)
        await eventually(lambda: work.started)
        await work.wake(Job.PRESENT, 1)
        await work.rounds()
        work.release.set()
        await eventually(lambda: len(work.finished) == 2)


async def test_a_dead_workers_job_is_taken_over_even_with_a_twin_waiting(world, work):
    await work.wake(Job.SEND, 1)
    job = """INSERT INTO procrastinate_jobs
        (queue_name, task_name, lock, queueing_lock, args, status, worker_id)
        VALUES ('send', 'send', 'send:1', 'send:1', '{"account_id": 1, "subject_id": 1}', """
    work.sql(
        "INSERT INTO procrastinate_workers DEFAULT VALUES",
        job + "'doing', 1)",
        job + "'todo', NULL)",
    )
    async with running_jobs(world.services):
        await work.rounds()
        assert not work.started
        work.sql(
            "UPDATE procrastinate_workers SET last_heartbeat = now() - '31s'::interval WHERE id = 1"
        )
        await eventually(lambda: work.finished and not work.queued())
    assert work.started == [(Job.SEND, 1)]


async def test_a_worker_that_was_taken_for_dead_drops_its_jobs_and_rejoins(world, work):
    work.hanging = {Job.SYNC}
    async with running_jobs(world.services):
        await work.wake(Job.SYNC, 1)
        await eventually(lambda: work.started)
        work.sql("DELETE FROM procrastinate_workers")
        await eventually(lambda: len(work.started) == 2)
        work.release.set()
        await eventually(lambda: work.finished)
    assert all("job queue" in error for error in world.errors)
    world.errors.clear()


async def test_a_job_that_ends_during_an_outage_is_not_locked_for_ever(world, work, database_url):
    work.hanging = {Job.SYNC}
    async with running_jobs(world.services):
        await work.wake(Job.SYNC, 1)
        await eventually(lambda: work.started)
        with postgres.outage(database_url):
            work.release.set()
            await eventually(lambda: any("stays due" in error for error in world.errors))
            await eventually(lambda: any("job queue" in error for error in world.errors))
        await eventually(lambda: len(work.finished) == 2 and not work.queued())
    assert not any("AssertionError" in error for error in world.errors)
    world.errors.clear()


async def test_stopping_lets_a_send_finish_and_frees_the_rest(world, work):
    work.hanging = {Job.SEND}
    async with running_jobs(world.services):
        await work.wake(Job.SEND, 1)
        await eventually(lambda: work.started)
        asyncio.get_running_loop().call_later(2, work.release.set)
    assert work.finished == [(Job.SEND, 1)]

    work.hanging, work.release = {Job.SYNC}, asyncio.Event()
    async with running_jobs(world.services):
        await work.wake(Job.SYNC, 1)
        await eventually(lambda: len(work.started) == 2)
    assert not work.queued()
