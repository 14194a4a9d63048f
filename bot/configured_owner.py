"""The one owner whom SLACK_USER_ID and GOOGLE_REFRESH_TOKEN name."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

from bot.domain.mailbox import Login
from bot.domain.mailbox_errors import AccessRevoked, MailboxError
from bot.domain.notice import Notice, NoticeKind
from bot.errors import UserError
from bot.store.database import EVERYONE
from bot.store.tables import Mailbox
from bot.store.vault import WrongKey
from bot.workflows.accounts.mailboxes import connect_mailbox, ensure_account
from bot.workflows.posting import tell
from bot.workflows.services import Services
from bot.workflows.sync import outages

log = logging.getLogger(__name__)


async def check_configured_owner(services: Services) -> None:
    settings = services.settings
    if settings.google_refresh_token:
        settings.require("slack_user_id")
        if len(settings.require("google_refresh_token").replace(",", " ").split()) > 1:
            raise UserError(
                "GOOGLE_REFRESH_TOKEN takes one token. A mailbox stays connected once it was, so"
                " give them one at a time, with a restart between."
            )
    if services.serves_a_team:
        return
    async with services.database.reading(EVERYONE) as tx:
        holders = await tx.accounts.users_with_mail()
    if not holders and not settings.google_refresh_token:
        raise UserError(
            "No mailbox is connected. Run `inboxcue init`, or set SLACK_USER_ID and"
            " GOOGLE_REFRESH_TOKEN."
        )
    if holders and (named := settings.slack_user_id) and named not in holders:
        raise UserError(
            f"SLACK_USER_ID is {named}, but the mail here belongs to {holders[0]}. Set it back, or"
            f" give that mail to {named} with `inboxcue hand-over {holders[0]} {named}`."
        )


async def connect_configured_owner(services: Services, user_id: str, token: str) -> None:
    account_id = await ensure_account(services.database, user_id)
    async with services.database.reading(account_id) as tx:
        mailboxes = await tx.mailboxes.all()
    for mailbox in mailboxes:
        with suppress(WrongKey):
            if services.vault.open(mailbox.sealed_token) == token:
                return
    login = await _identify(services, account_id, token, mailboxes)
    try:
        await connect_mailbox(services.database, services.vault, account_id, login)
    except UserError as error:
        log.error("the mailbox of GOOGLE_REFRESH_TOKEN cannot be connected for SLACK_USER_ID")
        await _tell(services, account_id, Notice(NoticeKind.TOKEN_NOT_IN_USE, cause=str(error)))
        return
    if (others := [mailbox.address for mailbox in mailboxes]) and login.address not in others:
        await _tell(
            services,
            account_id,
            Notice(NoticeKind.TOKEN_OPENS_ANOTHER, login.address, tuple(others)),
        )


async def _identify(
    services: Services, account_id: int, token: str, mailboxes: Sequence[Mailbox]
) -> Login:
    """The mailbox may be down at start, so this keeps trying, and the owner hears if it lasts."""
    clock = services.database.clock
    started, told, failures = clock(), False, 0
    while True:
        try:
            return await services.sign_in.identify(token)
        except MailboxError as error:
            log.warning("cannot use GOOGLE_REFRESH_TOKEN", extra={"cause": str(error)})
            hopeless = isinstance(error, AccessRevoked)
            # A mailbox that is connected already speaks for itself.
            if not (told or mailboxes) and (hopeless or clock() - started > outages.PATIENCE):
                await _tell(services, account_id, outages.announcement(error))
                told = True
            await asyncio.sleep(outages.wait_after(error, failures).total_seconds())
            failures += 1


async def _tell(services: Services, account_id: int, notice: Notice) -> None:
    async with services.database.writing(account_id) as tx:
        await tell(tx, notice)
