"""Which process runs the jobs of an SQLite file, and how the others get word to it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot.errors import UserError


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
