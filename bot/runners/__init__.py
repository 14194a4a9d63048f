"""Where jobs run: in this process on SQLite, or on procrastinate's workers on PostgreSQL."""

from typing import Protocol

from bot.domain.jobs import Ticket

# A host kills a process 30 seconds after SIGTERM, and a send may take 15.
DRAIN_SECONDS = 20


class Runner(Protocol):
    def submit(self, ticket: Ticket) -> None:
        """Have the job run soon, and never beside itself. Submitting twice is harmless."""
