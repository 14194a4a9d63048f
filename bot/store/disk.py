"""Whether an SQLite file's disk outlasts a restart."""

import os
from pathlib import Path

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
