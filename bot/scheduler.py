"""Sleeps until a job is due, and hands it to the runner.

A process keeps the times that it has committed itself. They are all in the database too, so what
a process leaves behind when it stops is found by the others, or after its restart.
"""

import asyncio
import heapq
import logging
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from contextvars import Context
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.clock import system_clock
from bot.domain.jobs import Job, Ticket
from bot.jobs import perform
from bot.runners import Runner
from bot.store.database import EVERYONE
from bot.workflows.services import Services
from bot.workflows.sync.quiet import poll_quiet_mailboxes

log = logging.getLogger(__name__)

RETRY = timedelta(seconds=1)
QUIET_POLLS_AT_ONCE = 10
# They are recorded under a lock for each account, and PostgreSQL has room for only so many.
_POLLS_TOGETHER = 60


class Scheduler:
    def __init__(self, services: Services, runner: Runner) -> None:
        self._services, self._database, self._runner = services, services.database, runner
        self._alarm = AsyncIOScheduler(timezone=UTC)
        self._times: dict[Ticket, datetime] = {}
        self._soonest: list[tuple[datetime, Ticket]] = []
        """A heap. It also holds times that a sooner one has replaced."""
        self._polling: set[asyncio.Task[None]] = set()
        self._poll_slots = asyncio.Semaphore(QUIET_POLLS_AT_ONCE)
        self._is_running = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._runner.working(self._run):
            self._alarm.start()
            self._is_running, self._database.on_due = True, self._woken
            sweeping = asyncio.create_task(self._sweep())
            try:
                async with self._database.reading(EVERYONE) as tx:
                    self._expect(await tx.wakeups.due_times())
                yield
            finally:
                self._is_running = False
                self._alarm.shutdown(wait=False)
                for task in (tasks := [sweeping, *self._polling]):
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)

    def _woken(self, times: Mapping[Ticket, datetime]) -> None:
        """What a click or another job has asked for goes before what the clock brings."""
        # The tasks and alarms that this starts must not pass for part of the job that committed.
        Context().run(self._expect, times, is_pressing=True)

    def _expect(self, times: Mapping[Ticket, datetime], *, is_pressing: bool = False) -> None:
        now, first = self._database.clock(), self._soonest[:1]
        for ticket, at in times.items():
            if at <= now or not self._runner.runs_jobs:
                self._runner.submit(ticket, is_pressing=is_pressing)
            elif ticket not in self._times or at < self._times[ticket]:
                self._times[ticket] = at
                heapq.heappush(self._soonest, (at, ticket))
        if self._soonest[:1] != first:
            self._set_alarm()

    def _set_alarm(self) -> None:
        if self._soonest and self._is_running:
            # The demo's clock is not the system's.
            at = system_clock() + (self._soonest[0][0] - self._database.clock())
            self._alarm.add_job(
                self._ring,
                "date",
                run_date=at,
                id="next",
                replace_existing=True,
                misfire_grace_time=None,
                max_instances=2,  # The ring that set it may not have been signed off yet.
            )

    async def _ring(self) -> None:
        now, polls = self._database.clock(), []
        while self._is_running and self._soonest and self._soonest[0][0] <= now:
            at, ticket = heapq.heappop(self._soonest)
            if self._times.get(ticket) != at:
                continue
            del self._times[ticket]
            if ticket.job is Job.SYNC:
                polls.append(ticket)
            else:
                self._runner.submit(ticket)
        self._set_alarm()
        for start in range(0, len(polls), _POLLS_TOGETHER):
            task = asyncio.create_task(self._poll(polls[start : start + _POLLS_TOGETHER]))
            self._polling.add(task)
            task.add_done_callback(self._polling.discard)

    async def _poll(self, tickets: Collection[Ticket]) -> None:
        """Most polls find nothing, and queueing each would cost more than making it."""
        try:
            await poll_quiet_mailboxes(self._services, tickets, self._poll_slots, self._expect)
        except Exception:
            log.exception("the database failed; the polls stay due")
            self._expect(dict.fromkeys(tickets, self._database.clock() + RETRY))

    async def _run(self, ticket: Ticket) -> None:
        try:
            at = await perform(self._services, ticket)
        except Exception:
            log.exception("the database failed; the job stays due", extra={"job": ticket.job.value})
            at = self._database.clock() + RETRY
        if at:
            self._expect({ticket: at})

    async def _sweep(self) -> None:
        while self._is_running:
            try:
                self._expect(await self._runner.left_behind())
            except Exception:
                log.exception("cannot ask the database what is due")
