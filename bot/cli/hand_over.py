import asyncio
import re

from bot.config import Settings, load_settings
from bot.errors import UserError
from bot.store.health import open_store, require_a_store
from bot.workflows.accounts.mailboxes import hand_over


def main(old: str, new: str) -> None:
    old, new = old.strip().upper(), new.strip().upper()
    if not re.fullmatch(r"[UW][A-Z0-9_]+", new):
        raise UserError("A Slack member ID looks like U012AB3CD. Copy it from the user's profile.")
    settings = load_settings()
    require_a_store(settings)
    addresses = asyncio.run(_hand_over(settings, old, new))
    print(f"{new} now has: {', '.join(addresses) or 'an account with no mailbox'}")


async def _hand_over(settings: Settings, old: str, new: str) -> list[str]:
    async with open_store(settings) as (database, _):
        return await hand_over(database, old, new)
