"""Bringing the schema up to date, safely when two processes start at once."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect
from sqlalchemy.exc import DBAPIError

from bot.errors import UserError
from bot.store.database import Database

if TYPE_CHECKING:
    from alembic.config import Config

_FOLDER = Path(__file__).with_name("migrations")


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    return config


async def migrate(database: Database, named_by: str = "DATABASE_URL") -> None:
    try:
        async with database.altering() as connection:
            if not await connection.run_sync(_is_current):
                await connection.run_sync(_upgrade)
            if database.file:
                await connection.exec_driver_sql("ANALYZE")
    except DBAPIError as error:
        cause = str(error.orig).strip().splitlines()[0]
        raise UserError(f"Cannot open the database: {cause}. Check {named_by}.") from None


def newest_revision() -> str:
    """A migration's file is named for its revision."""
    return max(file.name[:4] for file in _FOLDER.glob("versions/[0-9]*.py"))


def _is_current(connection: Connection) -> bool:
    if not inspect(connection).has_table("alembic_version"):
        return False
    stored = connection.exec_driver_sql("SELECT version_num FROM alembic_version")
    return stored.scalars().all() == [newest_revision()]


def _upgrade(connection: Connection) -> None:
    # Alembic takes 8 MB, and only the first start of a release needs it.
    from alembic import command
    from alembic.util import CommandError

    try:
        command.upgrade(alembic_config(connection), "head")
    except CommandError:
        raise UserError("The database was written by a newer Inboxcue. Upgrade this one.") from None
