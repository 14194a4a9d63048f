"""Where jobs run: in this process on SQLite, or on procrastinate's queue on PostgreSQL."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from datetime import datetime
from typing import Protocol

from bot.domain.jobs import Job, Ticket

Run = Callable[[Ticket], Awaitable[None]]

# A host kills a process 30 seconds after SIGTERM, and a send may take 15.
DRAIN_SECONDS = 19
# The rest get a moment, as a post that is cut off takes half a minute to sort out.
MOMENT_SECONDS = 1


class Runner(Protocol):
    @property
    def runs_jobs(self) -> bool:
        """If not, `submit` tells the process that does, which then keeps the times too."""

    def working(self, run: Run) -> AbstractAsyncContextManager[None]:
        """On leaving, each job in progress gets its `seconds_to_finish`."""

    def submit(self, ticket: Ticket, *, is_pressing: bool = False) -> None:
        """Have the job run soon, and never beside itself. Submitting twice is harmless."""

    async def left_behind(self) -> Mapping[Ticket, datetime]:
        """Waits a while. Returns what another process may have made due and not seen through."""


def seconds_to_finish(job: Job) -> float:
    """A send in progress may finish. Anything else is as good taken up after the restart."""
    return DRAIN_SECONDS if job is Job.SEND else MOMENT_SECONDS
