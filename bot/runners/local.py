"""Jobs as tasks in this process, for SQLite.

Of two processes on one file, the one with the lock runs jobs; both take clicks. The system frees
the lock when its holder dies, so the other takes over at once.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from pathlib import Path

from filelock import Timeout

from bot.domain.jobs import Ticket
from bot.runners import Run, seconds_to_finish
from bot.store.database import EVERYONE, Database
from bot.store.leader import leader_lock, leave_note, take_note

SWEEP_SECONDS = 60.0
_LOOK_SECONDS = 0.5


class LocalRunner:
    def __init__(self, database: Database, file: Path) -> None:
        self._database, self._file, self._lock = database, file, leader_lock(file)
        self._run: Run | None = None
        self._running: dict[Ticket, asyncio.Task[None]] = {}
        self._wanted: set[Ticket] = set()

    @property
    def runs_jobs(self) -> bool:
        return self._lock.is_locked

    @asynccontextmanager
    async def working(self, run: Run) -> AsyncIterator[None]:
        self._run = run
        self._take_the_lock()
        try:
            yield
        finally:
            self._run = None
            await asyncio.gather(*(_stop(*each) for each in self._running.items()))
            self._lock.release()

    def submit(self, ticket: Ticket, *, is_pressing: bool = False) -> None:
        """Nothing waits for a slot here, so nothing needs to go first."""
        if not (self._run and self.runs_jobs):
            leave_note(self._file)
            return
        self._wanted.add(ticket)
        if ticket not in self._running:
            self._running[ticket] = asyncio.create_task(self._run_while_wanted(ticket))

    async def _run_while_wanted(self, ticket: Ticket) -> None:
        try:
            while self._run and ticket in self._wanted:
                self._wanted.remove(ticket)
                await self._run(ticket)
        finally:
            del self._running[ticket]

    async def left_behind(self) -> Mapping[Ticket, datetime]:
        """A look for the note costs far less than a query."""
        sweep_at = time.monotonic() + SWEEP_SECONDS
        while True:
            await asyncio.sleep(min(_LOOK_SECONDS, SWEEP_SECONDS))
            if not self.runs_jobs:
                if self._take_the_lock():
                    break
            elif take_note(self._file) or time.monotonic() >= sweep_at:
                break
        async with self._database.reading(EVERYONE) as tx:
            return await tx.wakeups.due_times()

    def _take_the_lock(self) -> bool:
        with suppress(Timeout):
            self._lock.acquire(blocking=False)
        return self._lock.is_locked


async def _stop(ticket: Ticket, task: asyncio.Task[None]) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(task, seconds_to_finish(ticket.job))
