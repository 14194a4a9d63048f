"""An SQLite file: whether its disk lasts, whether a bot is using it, and getting word to that."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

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


def leader_lock(file: Path) -> BaseFileLock:
    """Held by the process that runs jobs. The system frees it when its holder dies."""
    return FileLock(file.with_suffix(".lock"), thread_local=False)


def leave_note(file: Path) -> None:
    """Tells the process that runs jobs that one was woken. Or else its sweep finds the job."""
    with suppress(OSError):
        file.with_suffix(".due").touch()


def take_note(file: Path) -> bool:
    with suppress(OSError):
        file.with_suffix(".due").unlink()
        return True
    return False


@contextmanager
def with_the_bot_stopped(file: Path) -> Iterator[None]:
    try:
        held = leader_lock(file).acquire(blocking=False)
    except Timeout:
        raise UserError(f"Inboxcue is running on {file}. Stop it first.") from None
    with held:
        yield
