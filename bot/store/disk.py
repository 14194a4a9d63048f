"""An SQLite file: whether its disk lasts, and whether a bot is using it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot.errors import UserError

# Each host is known by a variable that it sets.
_NO_LASTING_DISK = {"DYNO": "Heroku", "K_SERVICE": "Cloud Run", "GAE_ENV": "App Engine"}
_VOLUMES_LAST = {
    "RENDER": "Render",
    "FLY_APP_NAME": "Fly.io",
    "RAILWAY_PROJECT_ID": "Railway",
    "INBOXCUE_IN_CONTAINER": "A container",
}


def refuse_a_wiped_disk(file: Path) -> None:
    folder = next(parent for parent in file.parents if parent.exists())
    on_a_volume = folder.stat().st_dev != Path(file.anchor).stat().st_dev
    for name, host in (_NO_LASTING_DISK | ({} if on_a_volume else _VOLUMES_LAST)).items():
        if os.environ.get(name):
            volume = f", or mount a volume at {file.parent}" if name in _VOLUMES_LAST else ""
            raise UserError(
                f"{host} wipes its disk, so SQLite would forget what was sent. Set DATABASE_URL to"
                f" a PostgreSQL database{volume}."
            )


def leader_lock(file: Path) -> BaseFileLock:
    """Held by the process that runs jobs. The system frees it when its holder dies."""
    return FileLock(file.with_suffix(".lock"), thread_local=False)


@contextmanager
def with_the_bot_stopped(file: Path) -> Iterator[None]:
    try:
        held = leader_lock(file).acquire(blocking=False)
    except Timeout:
        raise UserError(f"Inboxcue is running on {file}. Stop it first.") from None
    with held:
        yield
