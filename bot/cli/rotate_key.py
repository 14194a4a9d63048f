import asyncio

from bot.config import Settings, load_settings
from bot.store.health import open_store, require_a_store
from bot.store.leader import with_the_bot_stopped
from bot.store.rekey import replace_key_file, reseal
from bot.store.vault import key_file


def main() -> None:
    settings = load_settings()
    require_a_store(settings)
    print(asyncio.run(_rotate(settings)))


async def _rotate(settings: Settings) -> str:
    async with open_store(settings) as (database, vault):
        if database.file and not settings.inboxcue_secret_key:
            path = key_file(database.file)
            with with_the_bot_stopped(database.file):
                done = await replace_key_file(database, path)
            return f"Tokens encrypted afresh: {done:,}. The new key is in {path}; back it up."
        done = await reseal(database, vault)
    if "," in settings.require("inboxcue_secret_key"):
        return f"Tokens encrypted afresh: {done:,}. Now keep only the first key."
    return (
        f"Tokens under your only key: {done:,}. To change the key, set"
        " INBOXCUE_SECRET_KEY=NEW,OLD, restart the bot, and run this again."
    )
