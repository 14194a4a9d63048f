import asyncio
import shlex
from pathlib import Path

from sqlalchemy import URL

from bot.config import Settings, load_settings
from bot.errors import UserError
from bot.store.database import Database, database_url, parse_url, sqlite_file
from bot.store.health import open_store, require_a_store
from bot.store.leader import with_the_bot_stopped
from bot.store.move import copy_everything
from bot.store.vault import Vault, key_file


def main(url: str) -> None:
    settings = load_settings()
    if not url.strip().startswith("postgres"):
        raise UserError("Name the new database like postgres://user@host/name.")
    target = parse_url(url.strip())
    if (file := sqlite_file(database_url(settings))) is None:
        raise UserError(
            "DATABASE_URL names PostgreSQL already. Point it at the SQLite file to be moved, or"
            " unset it for the default one."
        )
    require_a_store(settings)
    with with_the_bot_stopped(file):
        counts = asyncio.run(_move(settings, target, key_file(file)))
    print(f"Copied {sum(counts.values()):,} rows; mailboxes: {counts['mailboxes']:,}.")
    print("Now set DATABASE_URL to the new database.")
    if not settings.inboxcue_secret_key:
        print(f"Set INBOXCUE_SECRET_KEY to the output of: cat {shlex.quote(str(key_file(file)))}")
    print(f"{file} still holds your mail. Delete it once the bot runs on PostgreSQL.")


async def _move(settings: Settings, url: URL, keys: Path) -> dict[str, int]:
    target = Database(url)
    try:
        async with open_store(settings) as (source, vault):
            return await copy_everything(source, target, _with_both(settings, keys) or vault)
    finally:
        await target.close()


def _with_both(settings: Settings, keys: Path) -> Vault | None:
    """A key may have been made for PostgreSQL while the tokens are still under the file's."""
    if settings.inboxcue_secret_key and keys.exists():
        return Vault(f"{settings.require('inboxcue_secret_key')},{keys.read_text('ascii')}")
    return None
