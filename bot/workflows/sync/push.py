"""Pushed notifications. They carry no mail: each only makes its mailbox poll at once."""

import asyncio
import logging
from collections.abc import Collection
from datetime import timedelta

from bot.domain.backoff import Backoff
from bot.domain.mailbox import Notifications
from bot.errors import UserError
from bot.store.database import EVERYONE, Database
from bot.workflows.requests import poll_now

log = logging.getLogger(__name__)

# A pull may come back empty at once, and a short wait gathers a mailbox's notifications into one.
BETWEEN_PULLS = Backoff(first=timedelta(seconds=0.2), longest=timedelta(minutes=1))


async def follow_notifications(database: Database, subscription: Notifications) -> None:
    failures = 0
    while True:
        try:
            await relay_once(database, subscription)
            failures = 0
        except Exception as error:
            cause = str(error) if isinstance(error, UserError) else type(error).__name__
            log.warning("push failed; slow polling goes on", extra={"cause": cause})
            failures += 1
        await asyncio.sleep(BETWEEN_PULLS.after(failures).total_seconds())


async def relay_once(database: Database, subscription: Notifications) -> None:
    """Acknowledges last, so that what a crash kept us from recording comes again."""
    if notifications := await subscription.pull():
        await _poll(
            database, {each.address for each in notifications if each.address.isprintable()}
        )
        await subscription.acknowledge(each.ack_id for each in notifications)


async def _poll(database: Database, addresses: Collection[str]) -> None:
    async with database.reading(EVERYONE) as tx:
        account_ids = {mailbox.account_id for mailbox in await tx.mailboxes.at(addresses)}
    for account_id in account_ids:
        async with database.writing(account_id) as tx:
            poll_now(tx, await tx.mailboxes.at(addresses))
