"""Where jobs run: in this process on SQLite, or on procrastinate's queue on PostgreSQL."""

import asyncio
from collections.abc import Mapping
from typing import Protocol

from bot.domain.jobs import Job, Ticket

# A host kills a process 30 seconds after SIGTERM, and a send may take 15.
DRAIN_SECONDS = 19
# The rest get a moment, as a post that is cut off takes half a minute to sort out.
MOMENT_SECONDS = 1


class Runner(Protocol):
    def submit(self, ticket: Ticket) -> None:
        """Have the job run soon, and never beside itself. Submitting twice is harmless."""

    async def submit_due(self) -> None:
        """The same for every job that is due."""


async def drain(running: Mapping[Ticket, asyncio.Task[None]]) -> None:
    """Sends in progress may finish. Anything else is as good taken up after the restart."""
    tasks = list(running.values())
    sends = [task for ticket, task in running.items() if ticket.job is Job.SEND]
    for some, seconds in ((sends, DRAIN_SECONDS), (tasks, MOMENT_SECONDS)):
        if some:
            await asyncio.wait(some, timeout=seconds)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
