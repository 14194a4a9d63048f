"""The queue. The last tests show where procrastinate's worker needs code of our own."""

import asyncio
from datetime import timedelta

import pytest

from bot.domain.jobs import Job
from bot.mailboxes.gmail.transport import THREADS_PER_LANE
from bot.scheduler import QUIET_POLLS_AT_ONCE
from bot.store.database import POOL_SIZE
from tests.support import postgres
from tests.support.world import eventually

pytestmark = pytest.mark.postgres
runner = pytest.importorskip("bot.runners.postgres")
conninfo_to_dict = pytest.importorskip("psycopg.conninfo").conninfo_to_dict
JobManager = pytest.importorskip("procrastinate.manager").JobManager


@pytest.fixture
def sql(database_url):
    return lambda *statements: postgres.sql(database_url, *statements)


@pytest.fixture
def queued(sql):
    return lambda: sql("SELECT id, status FROM procrastinate_jobs ORDER BY id")


@pytest.fixture(autouse=True)
def no_sweep(monkeypatch):
    monkeypatch.setattr(runner, "SWEEP_SECONDS", 3600)


@pytest.fixture
def sweeps(monkeypatch, no_sweep):
    """Makes them frequent. Gives a way to wait for a few."""
    monkeypatch.setattr(runner, "SWEEP_SECONDS", 0.1)
    monkeypatch.setattr(runner, "OVERDUE_AFTER", timedelta())
    left_behind, done = runner.PostgresRunner.left_behind, []

    async def counted(self):
        done.append(await left_behind(self))
        return done[-1]

    async def wait():
        until = len(done) + 4
        await eventually(lambda: len(done) >= until)

    monkeypatch.setattr(runner.PostgresRunner, "left_behind", counted)
    return wait


@pytest.fixture
def impatient(monkeypatch):
    """Or the pool would sit out an outage as short as a test's."""
    monkeypatch.setattr("bot.runners.connector.CONNECT_SECONDS", 0.2)


def forgive(work, *allowed):
    assert all(any(words in error for words in allowed) for error in work.world.errors)
    work.world.errors.clear()


def test_a_process_runs_fewer_jobs_than_there_are_threads_for_google():
    assert runner.SLOTS.keys() == set(Job)
    assert sum(runner.SLOTS.values()) + QUIET_POLLS_AT_ONCE < THREADS_PER_LANE


async def test_workers_run_each_job_once_and_leave_nothing_in_the_queue(work, sql, queued):
    async with work.process() as first, work.process() as second:
        await work.wake(Job.SYNC, *range(1, 41), by=first)
        await work.wake(Job.SYNC, *range(41, 61), by=second)
        await eventually(lambda: len(work.finished) >= 60 and not queued())
    assert sorted(work.started) == [(Job.SYNC, n) for n in range(1, 61)]
    assert sql("SELECT count(*) FROM procrastinate_events") == [(0,)]
    assert sql("SELECT count(*) FROM procrastinate_workers") == [(0,)]


async def test_backlogs_and_hung_models_hold_up_no_send_or_redraw(work, queued, sweeps):
    work.hanging = {Job.SYNC, Job.CONSULT}
    async with work.process() as database:
        for job in work.hanging:
            await work.wake(job, *range(1, 101), by=database)
        await eventually(lambda: len(work.started) == sum(map(runner.SLOTS.get, work.hanging)))
        await sweeps()
        waiting = queued()
        for job in (Job.SEND, Job.PRESENT):
            await work.wake(job, 1, by=database)
        await eventually(lambda: len(work.finished) == 2 and queued() == waiting)
        await sweeps()
        assert queued() == waiting


async def test_flooded_mailboxes_take_turns_with_the_others(work):
    work.again = dict.fromkeys(range(1, 2 * runner.SLOTS[Job.SYNC]), timedelta())
    async with work.process() as database:
        await work.wake(Job.SYNC, *work.again, by=database)
        await eventually(lambda: work.finished.count((Job.SYNC, 1)) > 1)
        await work.wake(Job.SYNC, 99, by=database, seconds=0.1)
        await eventually(lambda: (Job.SYNC, 99) in work.finished)


async def test_a_click_goes_before_what_the_clock_has_brought(work, queued):
    work.hanging = {Job.TALK}
    await work.wake(Job.TALK, *range(1, 6))
    async with work.process() as database:
        await eventually(lambda: work.started)
        await work.wake(Job.TALK, 99, by=database)
        await eventually(lambda: len(queued()) == 6)
        work.release.set()
        await eventually(lambda: len(work.finished) == 6)
    assert work.started[1] == (Job.TALK, 99)


async def test_a_job_that_waits_already_keeps_no_other_from_being_queued(work, queued):
    work.hanging = {Job.TALK}
    async with work.process() as database:
        await work.wake(Job.TALK, 1, 2, by=database)
        await eventually(lambda: work.started)
        await work.wake(Job.TALK, 2, 3, by=database)
        await eventually(lambda: len(queued()) == 3)


async def test_a_dead_workers_job_is_taken_over_even_with_a_twin_waiting(work, sql, queued, sweeps):
    await work.wake(Job.SEND, 1)
    job = """INSERT INTO procrastinate_jobs
        (queue_name, task_name, lock, queueing_lock, args, status, worker_id)
        VALUES ('send', 'send', 'send:1', 'send:1', '{"account_id": 1, "subject_id": 1}', """
    sql(
        "INSERT INTO procrastinate_workers DEFAULT VALUES",
        job + "'doing', 1)",
        job + "'todo', NULL)",
    )
    async with work.process():
        await sweeps()
        assert not work.started
        sql(
            "UPDATE procrastinate_workers SET last_heartbeat = now() - '31s'::interval WHERE id = 1"
        )
        await eventually(lambda: work.finished and not queued())
    assert work.started == [(Job.SEND, 1)]


async def test_a_worker_that_was_taken_for_dead_rejoins(work, sql):
    async with work.process() as database:
        await eventually(lambda: len(sql("SELECT id FROM procrastinate_workers")) == len(Job))
        sql("DELETE FROM procrastinate_workers")
        await work.wake(Job.SYNC, 1, by=database)
        await eventually(lambda: work.finished)
    forgive(work, "job queue")


async def test_a_late_heartbeat_does_not_start_a_job_beside_itself(work, sql, sweeps):
    work.hanging = {Job.PRESENT}
    async with work.process() as database:
        await work.wake(Job.PRESENT, 1, by=database)
        await eventually(lambda: work.started)
        sql("UPDATE procrastinate_workers SET last_heartbeat = now() - '31s'::interval")
        await sweeps()
        assert len(work.started) == 1

        sql("DELETE FROM procrastinate_jobs")  # As another process would.
        await eventually(lambda: len(work.started) == 2)
        assert work.at_once.total() == 1
        work.release.set()
        await eventually(lambda: work.finished)


async def test_a_dropped_connection_cuts_no_job_off(work, sql, monkeypatch):
    monkeypatch.setattr("bot.runners.MOMENT_SECONDS", 0)
    work.hanging = {Job.ASK}
    async with work.process() as database:
        await work.wake(Job.ASK, 1, by=database)
        await eventually(lambda: work.started)
        await asyncio.sleep(0.4)
        sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid != pg_backend_pid()"
            " AND query NOT IN ('COMMIT', 'ROLLBACK') AND query NOT LIKE 'LISTEN%'"
        )
        await work.wake(Job.ASK, 2, by=database)
        await eventually(lambda: work.at_once.total() == 2)
        work.release.set()
        await eventually(lambda: len(work.finished) == 2)
    assert len(work.started) == 2


async def test_jobs_run_where_no_notification_arrives(work, monkeypatch):
    monkeypatch.setattr(runner.Connector, "listen", lambda *_: asyncio.Event().wait())
    async with work.process() as database:
        for subject in range(1, 1000):  # A steady stream, with no gap in which to catch up.
            await work.wake(Job.SEND, subject, by=database)
            await asyncio.sleep(0.01)
            if (Job.SEND, 20) in work.finished:
                break
        assert (Job.SEND, 20) in work.finished


async def test_a_job_that_ends_during_an_outage_is_not_locked_for_ever(
    work, database_url, queued, impatient
):
    work.hanging = {Job.SYNC}
    async with work.process() as database:
        await work.wake(Job.SYNC, 1, by=database)
        await eventually(lambda: work.started)
        await asyncio.sleep(0.3)  # Its worker has stopped asking for more.
        with postgres.outage(database_url):
            work.release.set()
            await eventually(lambda: any("stays due" in error for error in work.world.errors))
            await eventually(lambda: any("job queue" in error for error in work.world.errors))
        await eventually(lambda: len(work.finished) == 2 and not queued())
    forgive(work, "job queue", "stay")


async def test_heartbeats_go_on_after_an_outage(work, database_url, sql, monkeypatch, impatient):
    monkeypatch.setattr(runner, "HEARTBEAT_SECONDS", 0.1)
    async with work.process():
        await eventually(lambda: len(sql("SELECT id FROM procrastinate_workers")) == len(Job))
        await asyncio.sleep(0.3)
        with postgres.outage(database_url):
            await asyncio.sleep(0.6)
        [[back_at]] = sql("SELECT now()")
        beating = f"SELECT id FROM procrastinate_workers WHERE last_heartbeat > '{back_at}'"
        await eventually(lambda: len(sql(beating)) == len(Job))
    forgive(work, "job queue")


async def test_a_process_keeps_to_ten_connections(work, sql):
    await work.database.close()
    connections = "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
    async with work.process() as database:
        for job in Job:
            await work.wake(job, *range(1, 11), by=database)
        await eventually(lambda: len(work.finished) == 10 * len(Job))
        assert POOL_SIZE < len(sql(f"{connections} AND pid != pg_backend_pid()")) <= 10


async def test_a_job_that_comes_while_a_worker_asks_for_one_is_not_missed(work, sql, monkeypatch):
    fetch_job, is_late = JobManager.fetch_job, []

    async def queue_from_elsewhere(subject):
        await work.wake(Job.SEND, subject)
        sql(
            "INSERT INTO procrastinate_jobs (queue_name, task_name, args) VALUES"
            f""" ('send', 'send', '{{"account_id": 1, "subject_id": {subject}}}')"""
        )

    async def slow_to_say_none(self, queues, worker_id):
        job = await fetch_job(self, queues, worker_id)
        if job is None and queues == ["send"] and is_late:
            is_late.clear()
            await queue_from_elsewhere(2)
            await asyncio.sleep(0.05)
        return job

    monkeypatch.setattr(JobManager, "fetch_job", slow_to_say_none)
    work.hanging = {Job.SEND}
    async with work.process():
        await asyncio.sleep(0.3)
        await queue_from_elsewhere(1)
        is_late.append(True)
        await eventually(lambda: len(work.started) == 2)
        work.release.set()


async def test_a_job_that_waited_for_its_lock_starts_once_that_is_free(work, monkeypatch):
    finish_job = JobManager.finish_job

    async def slowly(self, **arguments):
        await asyncio.sleep(0.5)
        await finish_job(self, **arguments)

    monkeypatch.setattr(JobManager, "finish_job", slowly)
    work.again = {1: timedelta()}
    async with work.process() as database:
        await work.wake(Job.PRESENT, 1, by=database)
        await eventually(lambda: len(work.finished) >= 2)


async def test_a_stop_is_not_lost_as_a_connection_is_handed_over(database_url):
    connector = runner.Connector(conninfo_to_dict(database_url))
    async with connector.opened():
        pool = connector.pool
        for turns in range(8):  # Of the event loop, between the handing over and the stop.
            held = [await pool.getconn() for _ in range(pool.max_size)]

            async def work_for_ever(pool=pool):
                async with pool.connection():
                    await asyncio.Event().wait()

            working = asyncio.create_task(work_for_ever())
            await asyncio.sleep(0.01)
            await pool.putconn(held.pop())
            for _ in range(turns):
                await asyncio.sleep(0)
            working.cancel()
            await eventually(working.cancelled, within=5)
            await pool.putconn(held.pop())
