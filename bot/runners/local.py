"""Jobs as tasks in this process."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from filelock import Timeout

from bot.domain.jobs import Ticket
from bot.jobs import due_tickets, perform
from bot.runners import drain
from bot.store.disk import leader_lock
from bot.workflows.services import Services

log = logging.getLogger(__name__)


class LocalRunner:
    """Of two processes on one SQLite file, the one with the lock runs jobs; both take clicks.

    The system frees the lock when its holder dies, so a restart takes over at once.
    """

    def __init__(self, services: Services, database_file: Path) -> None:
        self._services = services
        self._lock = leader_lock(database_file)
        self._running: dict[Ticket, asyncio.Task[None]] = {}
        self._asked_again: set[Ticket] = set()
        self._stopping = False

    def submit(self, ticket: Ticket) -> None:
        if ticket in self._running:
            self._asked_again.add(ticket)
        elif not self._stopping and self._leads():
            self._running[ticket] = asyncio.create_task(self._run(ticket))

    async def submit_due(self) -> None:
        if not self._stopping and self._leads():
            for ticket in await due_tickets(self._services.database):
                self.submit(ticket)

    def _leads(self) -> bool:
        if not self._lock.is_locked:
            with suppress(Timeout):
                self._lock.acquire(blocking=False)
        return self._lock.is_locked

    async def _run(self, ticket: Ticket) -> None:
        try:
            while not self._stopping:
                self._asked_again.discard(ticket)
                if not await perform(self._services, ticket) and ticket not in self._asked_again:
                    break
        except Exception:
            log.exception("the database failed; the job stays due", extra={"job": ticket.job.value})
        finally:
            del self._running[ticket]

    async def stop(self) -> None:
        self._stopping = True
        await drain(self._running)
        self._lock.release()


@asynccontextmanager
async def local_runner(services: Services, database_file: Path) -> AsyncIterator[LocalRunner]:
    runner = LocalRunner(services, database_file)
    try:
        await runner.submit_due()
        yield runner
    finally:
        await runner.stop()
