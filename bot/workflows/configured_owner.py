"""Connecting the one owner whom SLACK_USER_ID and GOOGLE_REFRESH_TOKEN name."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import select

from bot.google.errors import GoogleError
from bot.store.tables import Mailbox
from bot.store.vault import WrongKey
from bot.workflows.accounts import connect_mailbox, ensure_account
from bot.workflows.posting import tell
from bot.workflows.services import Services
from bot.workflows.sync import blindness

log = logging.getLogger(__name__)


async def connect_configured_owner(services: Services, user_id: str, token: str) -> None:
    """Gmail may be down at start, so this keeps trying, and the owner hears if it lasts."""
    database = services.database
    account_id = await ensure_account(database, user_id)
    async with database.reading(account_id) as tx:
        mailboxes = await tx.all(select(Mailbox))
    for mailbox in mailboxes:
        with suppress(WrongKey):
            if services.vault.open(mailbox.sealed_token) == token:
                return None
    started, told, wait = database.clock(), False, timedelta(seconds=1)
    while True:
        try:
            address = (await services.google.connect(token).gmail.profile()).address
            return await connect_mailbox(database, services.vault, account_id, address, token)
        except GoogleError as error:
            log.warning("cannot use GOOGLE_REFRESH_TOKEN", extra={"cause": str(error)})
            hopeless = blindness.needs_a_person(error)
            # A mailbox that is connected already speaks for itself.
            if not (told or mailboxes) and (
                hopeless or database.clock() - started > blindness.PATIENCE
            ):
                async with database.writing(account_id) as tx:
                    await tell(tx, blindness.announcement("your Gmail", error))
                told = True
            await asyncio.sleep(
                (blindness.RETRY_WHEN_REVOKED if hopeless else wait).total_seconds()
            )
            wait = min(wait * 2, timedelta(seconds=blindness.LONGEST_BACKOFF))
