"""Jobs on procrastinate, shared by every process on the database: a worker for each kind.

The queue only decides who runs a job. That it is due stays in `wakeups`, so a job that was cut off
is deleted, never retried, and is then queued afresh.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from functools import partial

from procrastinate import App, JobContext
from procrastinate.exceptions import AlreadyEnqueued, ConnectorException
from procrastinate.jobs import Job as Queued
from procrastinate.jobs import Status

from bot.domain.jobs import Job, Ticket
from bot.runners import Run, seconds_to_finish
from bot.runners.connector import RETRY_SECONDS, Connector
from bot.store.database import EVERYONE, Database

log = logging.getLogger(__name__)

# Each kind has slots of its own, so no backlog or hung model holds up a send or a redraw.
# Together they stay below the number of threads that carry requests to Google.
SLOTS = {
    Job.SEND: 6,
    Job.PRESENT: 5,
    Job.CONSULT: 6,
    Job.SYNC: 10,
    Job.CALENDAR: 2,
    Job.FILES: 2,
    Job.SEARCH: 8,
    Job.OPEN: 4,
    Job.ASK: 3,
    Job.TALK: 1,
    Job.UPKEEP: 2,
}
HEARTBEAT_SECONDS = 8.0
DEAD_AFTER_SECONDS = 30.0
"""Longer than a heartbeat and then a stop, during which a worker sends none."""
SWEEP_SECONDS = 5.0
OVERDUE_AFTER = timedelta(seconds=3)
# Workers are told of new jobs, and we abort none, so they have nothing to keep asking for.
_SELDOM_SECONDS = 3600.0
_BETWEEN_LOGS_SECONDS = 30

_Loop = Callable[[], Awaitable[None]]


class PostgresRunner:
    runs_jobs = True

    def __init__(self, database: Database) -> None:
        _, arguments = database.engine.dialect.create_connect_args(database.url)
        self._database, self._connector = database, Connector(dict(arguments))
        self._app = App(connector=self._connector)
        self._queue = self._app.job_manager
        self._running: dict[int | None, asyncio.Task[object]] = {}
        """By the queue's id."""
        self._to_defer: dict[Ticket, Queued] = {}
        self._has_some_to_defer = asyncio.Event()
        self._log_again_at = 0.0

    @asynccontextmanager
    async def working(self, run: Run) -> AsyncIterator[None]:
        for job in Job:
            self._add_task(job, run)
        async with self._connector.opened():
            listen = partial(self._connector.listen, [job.value for job in Job])
            loops: list[_Loop] = [self._defer, listen, self._connector.keep_ringing]
            loops += [partial(self._work, job) for job in Job]
            tasks = [asyncio.create_task(self._keep_up(loop)) for loop in loops]
            try:
                yield
            finally:
                self._connector.is_stopping = True
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)

    def _add_task(self, job: Job, run: Run) -> None:
        @self._app.task(name=job.value, queue=job.value, pass_context=True)
        async def task(context: JobContext, account_id: int, subject_id: int) -> None:
            processing = asyncio.current_task()
            assert processing
            processing.add_done_callback(partial(self._ended, job))
            self._running[context.job.id] = processing
            try:
                await run(Ticket(job, account_id, subject_id))
            finally:
                del self._running[context.job.id]

    def _ended(self, job: Job, processing: asyncio.Task[object]) -> None:
        if not processing.cancelled() and processing.exception():
            log.warning("the queue had given a job up already", extra={"job": job.value})
        # Nothing tells a worker that the next job with this lock is free to start.
        self._connector.ring(job.value)

    async def _work(self, job: Job) -> None:
        await self._app.run_worker_async(
            name=job.value,
            queues=[job.value],
            concurrency=SLOTS[job],
            delete_jobs="always",
            fetch_job_polling_interval=_SELDOM_SECONDS,
            abort_job_polling_interval=_SELDOM_SECONDS,
            update_heartbeat_interval=HEARTBEAT_SECONDS,
            stalled_worker_timeout=DEAD_AFTER_SECONDS,
            shutdown_graceful_timeout=seconds_to_finish(job),
            install_signal_handlers=False,
        )

    async def _keep_up(self, loop: _Loop) -> None:
        """Each ends when the database is out of reach, and a worker if it was taken for dead."""
        while not self._connector.is_stopping:
            try:
                await loop()
            except Exception:
                if time.monotonic() >= self._log_again_at:
                    self._log_again_at = time.monotonic() + _BETWEEN_LOGS_SECONDS
                    log.exception("lost the job queue; joining it again")
            if not self._connector.is_stopping:
                await asyncio.sleep(RETRY_SECONDS)

    def submit(self, ticket: Ticket, *, is_pressing: bool = False) -> None:
        if is_pressing or ticket not in self._to_defer:
            deferrer = self._app.configure_task(
                ticket.job.value,
                lock=ticket.name,
                queueing_lock=ticket.name,
                priority=int(is_pressing),
            )
            self._to_defer[ticket] = deferrer.make_new_job(
                account_id=ticket.account_id, subject_id=ticket.subject_id
            )
        self._has_some_to_defer.set()

    async def _defer(self) -> None:
        while await self._has_some_to_defer.wait():
            self._has_some_to_defer.clear()
            waiting, self._to_defer = self._to_defer, {}
            # In one order everywhere, or two processes could deadlock on the queueing locks.
            jobs = [waiting[ticket] for ticket in sorted(waiting)]
            try:
                await self._queue.batch_defer_jobs_async(jobs)
            except AlreadyEnqueued:
                for job in jobs if len(jobs) > 1 else ():
                    with suppress(AlreadyEnqueued):
                        await self._queue.defer_job_async(job)
            # Behind a connection pooler, no notification arrives.
            for queue in {job.queue for job in jobs}:
                self._connector.ring(queue)

    async def left_behind(self) -> Mapping[Ticket, datetime]:
        """What is overdue and not queued: its process has stopped, or could not reach the queue."""
        await asyncio.sleep(SWEEP_SECONDS)
        async with self._database.reading(EVERYONE) as tx:
            overdue = await tx.wakeups.due_times(by=tx.now - OVERDUE_AFTER)
        if not overdue:
            return {}
        await self._free_jobs_of_the_dead()
        running = set(self._running)
        queued = await self._queue.list_jobs_async()
        # We were taken for dead, as after a long pause, and another has these now.
        for job_id in running.difference(job.id for job in queued).intersection(self._running):
            self._running[job_id].cancel()
        # These may have waited for a dead worker's lock, or for a notification that was lost.
        for queue in {job.queue for job in queued if job.status == Status.TODO.value}:
            self._connector.ring(queue)
        locks = {job.lock for job in queued}
        return {ticket: at for ticket, at in overdue.items() if ticket.name not in locks}

    async def _free_jobs_of_the_dead(self) -> None:
        for job in await self._queue.get_stalled_jobs(seconds_since_heartbeat=DEAD_AFTER_SECONDS):
            if job.id in self._running:
                continue
            log.info("freeing a stopped worker's job", extra={"job": job.task_name})
            with suppress(ConnectorException):  # Another process may have been quicker.
                await self._queue.finish_job(job, Status.ABORTED, delete_job=True)
