"""The one owner whom SLACK_USER_ID names, and the mailboxes that the settings give them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from bot.domain.mailbox import Login
from bot.domain.mailbox_errors import AccessRevoked, MailboxError
from bot.domain.notice import Notice, NoticeKind
from bot.errors import UserError
from bot.mailboxes.imap.account import configured_account
from bot.store.database import EVERYONE
from bot.store.vault import WrongKey
from bot.workflows.accounts.mailboxes import connect_mailbox, ensure_account
from bot.workflows.posting import tell
from bot.workflows.services import Services
from bot.workflows.sync import outages

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Configured:
    variable: str
    credential: str
    identify: Callable[[str], Awaitable[Login]]
    address: str = ""
    """Empty where only the mailbox can say."""


def _configured(services: Services) -> Iterator[_Configured]:
    if services.settings.google_refresh_token:
        token = services.settings.require("google_refresh_token")
        yield _Configured("GOOGLE_REFRESH_TOKEN", token, services.sign_in.identify)
    if account := configured_account(services.settings):
        login = account.login

        async def tried(credential: str) -> Login:
            await services.providers[login.provider].connect(credential, {}).source.describe()
            return login

        yield _Configured("INBOXCUE_MAIL_PASSWORD", login.credential, tried, login.address)


async def check_configured_owner(services: Services) -> None:
    settings = services.settings
    if is_configured := any(_configured(services)):
        settings.require("slack_user_id")
    token = settings.require("google_refresh_token") if settings.google_refresh_token else ""
    if len(token.replace(",", " ").split()) > 1:
        raise UserError(
            "GOOGLE_REFRESH_TOKEN takes one token. A mailbox stays connected once it was, so"
            " give them one at a time, with a restart between."
        )
    async with services.database.reading(EVERYONE) as tx:
        holders = await tx.accounts.users_with_mail()
        kinds = {mailbox.provider for mailbox in await tx.mailboxes.all()}
    if token or services.sign_in.key in kinds or settings.team_uses_google:
        settings.require("google_client_id")
        settings.require("google_client_secret")
    if services.serves_a_team:
        return
    if not (holders or is_configured):
        raise UserError(
            "No mailbox is connected. Run `inboxcue init`, or set SLACK_USER_ID with"
            " INBOXCUE_MAIL_ADDRESS and INBOXCUE_MAIL_PASSWORD, or with GOOGLE_REFRESH_TOKEN."
        )
    if holders and (named := settings.slack_user_id) and named not in holders:
        raise UserError(
            f"SLACK_USER_ID is {named}, but the mail here belongs to {holders[0]}. Set it back, or"
            f" give that mail to {named} with `inboxcue hand-over {holders[0]} {named}`."
        )


async def connect_configured_owner(services: Services) -> None:
    """One that is down does not keep the other waiting."""
    if not (configured := {one.credential: one for one in _configured(services)}):
        return
    account_id = await ensure_account(services.database, services.settings.require("slack_user_id"))
    async with services.database.reading(account_id) as tx:
        mailboxes = await tx.mailboxes.all()
    for mailbox in mailboxes:
        with suppress(WrongKey):
            configured.pop(services.vault.open(mailbox.sealed_token), None)
    known = tuple(mailbox.address for mailbox in mailboxes)
    await asyncio.gather(
        *(_connect(services, account_id, one, known) for one in configured.values())
    )


async def _connect(
    services: Services, account_id: int, configured: _Configured, known: tuple[str, ...]
) -> None:
    login = await _identified(services, account_id, configured, known)
    try:
        await connect_mailbox(services.database, services.vault, account_id, login)
    except UserError as error:
        log.error("the mailbox of %s cannot be connected for SLACK_USER_ID", configured.variable)
        await _tell(services, account_id, Notice(NoticeKind.TOKEN_NOT_IN_USE, cause=str(error)))
        return
    if known and login.address not in known:
        notice = Notice(NoticeKind.TOKEN_OPENS_ANOTHER, login.address, known)
        await _tell(services, account_id, notice)


async def _identified(
    services: Services, account_id: int, configured: _Configured, known: tuple[str, ...]
) -> Login:
    """The mailbox may be down at start, so this keeps trying, and the owner hears if it lasts."""
    clock, address = services.database.clock, configured.address
    # A mailbox that is connected already speaks for itself, and a token may be for any of them.
    started, told, failures = clock(), address in known if address else bool(known), 0
    while True:
        try:
            return await configured.identify(configured.credential)
        except MailboxError as error:
            log.warning("cannot use %s", configured.variable, extra={"cause": str(error)})
            hopeless = isinstance(error, AccessRevoked)
            if not told and (hopeless or clock() - started > outages.PATIENCE):
                await _tell(services, account_id, outages.announcement(error, address))
                told = True
            await asyncio.sleep(outages.wait_after(error, failures).total_seconds())
            failures += 1


async def _tell(services: Services, account_id: int, notice: Notice) -> None:
    async with services.database.writing(account_id) as tx:
        await tell(tx, notice)
