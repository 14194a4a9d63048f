"""Listening to each mailbox that can say when mail comes. A ring only makes it poll at once."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta

from bot.domain.backoff import Backoff
from bot.domain.mailbox_errors import MailboxError
from bot.store.database import EVERYONE
from bot.store.errors import DatabaseFailed
from bot.store.tables import Mailbox
from bot.workflows.mailbox_session import MailboxSession
from bot.workflows.requests import poll_now
from bot.workflows.services import Services

log = logging.getLogger(__name__)

LOOK_FOR_MAILBOXES = timedelta(minutes=1)
"""For what another process has connected or disconnected. Of our own changes we hear at once."""
RETRY = Backoff(longest=timedelta(minutes=1))


async def answer_doorbells(services: Services) -> None:
    """Follows the mailboxes as they are connected, given a new password and disconnected."""
    listeners: dict[tuple[int, int, str], asyncio.Task[None]] = {}
    changed = services.database.mailboxes_changed
    async with asyncio.TaskGroup() as tasks:
        while True:
            changed.clear()
            try:
                async with services.database.reading(EVERYONE) as tx:
                    wanted = set(await tx.mailboxes.credentials())
            except DatabaseFailed:
                wanted = set(listeners)
            for key in listeners.keys() - wanted:
                listeners.pop(key).cancel()
            for key in wanted - listeners.keys():
                listeners[key] = tasks.create_task(_listen(services, *key[:2]))
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), LOOK_FOR_MAILBOXES.total_seconds())


async def _listen(services: Services, account_id: int, mailbox_id: int) -> None:
    """Its failures are not announced: polling goes on, and speaks for itself."""
    failures = 0

    async def ring() -> None:
        nonlocal failures
        async with services.database.writing(account_id) as tx:
            poll_now(tx, [await tx.mailboxes.get(mailbox_id)])
        failures = 0

    while True:
        try:
            mailbox = await _mailbox(services, account_id, mailbox_id)
            if doorbell := MailboxSession(services, mailbox).doorbell:
                await doorbell.listen(ring)
            return
        except Exception as error:
            cause = str(error) if isinstance(error, MailboxError) else type(error).__name__
            log.warning("cannot listen for mail", extra={"mailbox_id": mailbox_id, "cause": cause})
        await asyncio.sleep(RETRY.after(failures).total_seconds())
        failures += 1


async def _mailbox(services: Services, account_id: int, mailbox_id: int) -> Mailbox:
    async with services.database.reading(account_id) as tx:
        return await tx.mailboxes.get(mailbox_id)
