"""Opening the store, and what `doctor` reads from it."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.clock import Clock, system_clock
from bot.config import Settings
from bot.domain.mailbox import Login
from bot.errors import UserError
from bot.store.confinement import UNCONFINED, confine
from bot.store.database import EVERYONE, Database, database_url, sqlite_file
from bot.store.migrate import migrate
from bot.store.vault import Vault, open_vault

log = logging.getLogger(__name__)


@asynccontextmanager
async def open_store(
    settings: Settings, clock: Clock = system_clock
) -> AsyncIterator[tuple[Database, Vault]]:
    database = Database(database_url(settings), clock)
    try:
        vault = open_vault(settings, database.file)
        await migrate(database)
        if not await confine(database):
            log.error(UNCONFINED)
        yield database, vault
    finally:
        await database.close()


def require_a_store(settings: Settings) -> None:
    """For commands that would otherwise make an empty database, and report success."""
    if (file := sqlite_file(database_url(settings))) and not file.exists():
        raise UserError(f"There is no database at {file}. Check DATABASE_URL.")


async def check_confinement(settings: Settings) -> str:
    async with open_store(settings) as (database, _):
        if not await confine(database):
            raise UserError(UNCONFINED)
        return f"binds, through the role {database.role}" if database.role else "binds"


async def inspect_store(settings: Settings) -> list[Login]:
    async with open_store(settings) as (database, vault), database.reading(EVERYONE) as tx:
        mailboxes = await tx.mailboxes.all()
        return [Login(one.provider, one.address, vault.open(one.sealed_token)) for one in mailboxes]
