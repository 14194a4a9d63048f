"""Bringing the schema up to date, safely when two processes start at once."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from bot.errors import UserError
from bot.store.database import Database


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


async def migrate(database: Database, named_by: str = "DATABASE_URL") -> None:
    try:
        async with database.altering() as connection:
            await connection.run_sync(lambda sync: command.upgrade(alembic_config(sync), "head"))
            if database.file:
                await connection.exec_driver_sql("ANALYZE")
    except DBAPIError as error:
        cause = str(error.orig).strip().splitlines()[0]
        raise UserError(f"Cannot open the database: {cause}. Check {named_by}.") from None
    except CommandError:
        raise UserError("The database was written by a newer Inboxcue. Upgrade this one.") from None
