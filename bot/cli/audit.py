import asyncio
from datetime import timedelta

from sqlalchemy import select

from bot.config import Settings, load_settings
from bot.errors import UserError
from bot.store.database import EVERYONE, Database
from bot.store.health import open_store, require_a_store
from bot.store.tables import Account, Audit, ItemRow
from bot.terminal import print_json

ROWS_AT_ONCE = 1000


def main(user: str | None, days: int | None) -> None:
    settings = load_settings()
    require_a_store(settings)
    asyncio.run(_export(settings, user and user.strip().upper(), days))


async def _export(settings: Settings, user: str | None, days: int | None) -> None:
    async with open_store(settings) as (database, _):
        account_id = await _account(database, user) if user else EVERYONE
        query = (
            select(Audit, Account.slack_user_id, ItemRow.mailbox_id, ItemRow.thread_id)
            .join(Account, Account.id == Audit.account_id)
            .outerjoin(ItemRow, ItemRow.id == Audit.item_id)
            .order_by(Audit.id)
            .limit(ROWS_AT_ONCE)
        )
        if days:
            query = query.where(Audit.at >= database.clock() - timedelta(days=days))
        last_id = 0
        # A transaction for each page, so that a slow reader keeps none open.
        while True:
            async with database.reading(account_id) as tx:
                rows = await tx.sql.rows(query.where(Audit.id > last_id))
            if not rows:
                return
            for entry, slack_user_id, mailbox_id, thread_id in rows:
                last_id = entry.id
                print_json(
                    {
                        "id": entry.id,
                        "at": entry.at.isoformat(),
                        "slack_user_id": slack_user_id,
                        "actor": entry.actor,
                        "action": entry.action,
                        "mailbox_id": mailbox_id or entry.detail.get("mailbox_id"),
                        "item_id": entry.item_id,
                        "thread_id": thread_id,
                        "detail": entry.detail,
                    }
                )


async def _account(database: Database, user: str) -> int:
    async with database.reading(EVERYONE) as tx:
        if found := await tx.accounts.id_of(user):
            return found
    raise UserError("That user has no account here. Give a Slack member ID, like U012AB3CD.")
