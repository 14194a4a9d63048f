"""An SQLite file: whether its disk lasts, and whether a bot is using it."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot.domain.jobs import Ticket
from bot.errors import UserError

_WOULD_FORGET = (
    "wipes its disk, so SQLite would forget what was sent. Set DATABASE_URL to a PostgreSQL"
    " database"
)


def refuse_a_wiped_disk(file: Path) -> None:
    """For the two ways of hosting that we ship: the Procfile and the image."""
    if os.environ.get("DYNO"):
        raise UserError(f"Heroku {_WOULD_FORGET}.")
    folder = next(parent for parent in file.parents if parent.exists())
    is_on_a_volume = folder.stat().st_dev != Path(file.anchor).stat().st_dev
    if os.environ.get("INBOXCUE_IN_CONTAINER") and not is_on_a_volume:
        raise UserError(f"A container {_WOULD_FORGET}, or mount a volume at {file.parent}.")


def in_use_lock(file: Path) -> BaseFileLock:
    """Held by a process that runs jobs. The system frees it when its holder dies."""
    return FileLock(file.with_suffix(".lock"), thread_local=False)


def repair_lock(file: Path) -> BaseFileLock:
    """Held by a command beside which no job may run."""
    return FileLock(file.with_suffix(".locks") / "repair", thread_local=False)


def job_lock(file: Path, ticket: Ticket) -> BaseFileLock:
    name = f"{ticket.job}-{ticket.subject_id}"
    return FileLock(file.with_suffix(".locks") / name, thread_local=False)


@contextmanager
def with_the_bot_stopped(file: Path) -> Iterator[None]:
    with ExitStack() as held:
        try:
            held.enter_context(repair_lock(file).acquire(blocking=False))
            held.enter_context(in_use_lock(file).acquire(blocking=False))
        except Timeout:
            raise UserError(f"Inboxcue is running on {file}. Stop it first.") from None
        yield
