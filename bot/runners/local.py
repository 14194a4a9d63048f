"""Jobs as tasks in this process, for SQLite.

Two processes may share the file for a while, as in a restart. Each runs what it makes due, under
the job's own lock, which the system frees when its holder dies.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from pathlib import Path

from filelock import BaseFileLock, Timeout

from bot.domain.jobs import Ticket
from bot.runners import Run, seconds_to_finish
from bot.store.database import EVERYONE, Database
from bot.store.disk import in_use_lock, job_lock, repair_lock

log = logging.getLogger(__name__)

SWEEP_SECONDS = 60.0
_BETWEEN_TRIES_SECONDS = 0.25


class LocalRunner:
    def __init__(self, database: Database, file: Path) -> None:
        self._database, self._file = database, file
        self._in_use = in_use_lock(file)
        self._run: Run | None = None
        self._running: dict[Ticket, asyncio.Task[None]] = {}
        self._wanted: set[Ticket] = set()

    @asynccontextmanager
    async def working(self, run: Run) -> AsyncIterator[None]:
        await _wait_for(repair := repair_lock(self._file))
        _take(self._in_use)
        repair.release()
        self._run = run
        try:
            yield
        finally:
            self._run = None
            await asyncio.gather(*(_stop(*each) for each in self._running.items()))
            self._in_use.release()

    def submit(self, ticket: Ticket, *, is_pressing: bool = False) -> None:
        """Nothing waits for a slot here, so nothing needs to go first."""
        self._wanted.add(ticket)
        if self._run and ticket not in self._running:
            self._running[ticket] = asyncio.create_task(self._run_while_wanted(ticket))

    async def _run_while_wanted(self, ticket: Ticket) -> None:
        lock = job_lock(self._file, ticket)
        try:
            while self._run and ticket in self._wanted:
                if lock.is_locked or _take(lock):
                    self._wanted.remove(ticket)
                    await self._run(ticket)
                else:
                    await asyncio.sleep(_BETWEEN_TRIES_SECONDS)
        except OSError:
            log.exception("cannot lock a job; it stays due", extra={"job": ticket.job.value})
        finally:
            lock.release()
            del self._running[ticket]

    async def left_behind(self) -> Mapping[Ticket, datetime]:
        """The later of two processes looks as soon as the other has gone."""
        if self._in_use.is_locked:
            await asyncio.sleep(SWEEP_SECONDS)
        else:
            with suppress(TimeoutError):
                await asyncio.wait_for(_wait_for(self._in_use), SWEEP_SECONDS)
        async with self._database.reading(EVERYONE) as tx:
            due = await tx.wakeups.due_times()
        return {ticket: at for ticket, at in due.items() if ticket not in self._running}


def _take(lock: BaseFileLock) -> bool:
    with suppress(Timeout):
        lock.acquire(blocking=False)
    return lock.is_locked


async def _wait_for(lock: BaseFileLock) -> None:
    while not _take(lock):  # noqa: ASYNC110
        await asyncio.sleep(_BETWEEN_TRIES_SECONDS)


async def _stop(ticket: Ticket, task: asyncio.Task[None]) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(task, seconds_to_finish(ticket.job))
