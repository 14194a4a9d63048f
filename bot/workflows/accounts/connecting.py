"""Connecting a mailbox from Slack, in a browser: by consent, or by what `by_password` takes.

A link can be forwarded, so consent alone proves nothing about who in Slack gave it. Unless Slack
vouches for the same address, the browser shows a code that only the link's owner can redeem.
"""

import logging
import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from hashlib import sha256

from bot.domain.jobs import Job, earliest
from bot.domain.mailbox import Login
from bot.domain.mailbox_errors import MailboxError
from bot.domain.notice import InvalidForm, Notice, NoticeKind
from bot.domain.screens import ConnectOffer
from bot.errors import UserError
from bot.slack.client import Member
from bot.slack.errors import SlackError
from bot.store.database import EVERYONE
from bot.store.tables import Account, ConnectLink, Mailbox
from bot.store.transaction import Transaction
from bot.store.vault import WrongKey
from bot.workflows.accounts.mailboxes import connect_mailbox, holds_mailbox
from bot.workflows.services import Services

log = logging.getLogger(__name__)

LINK_LASTS = timedelta(minutes=30)
CODE_LASTS = timedelta(minutes=10)
CODE_DIGITS = 8
WRONG_CODES_ALLOWED = 3
PASSWORD_PATH = "mail/connect"


class DeadLink(UserError):
    def __init__(self, why: str = "This link has expired or was already used.") -> None:
        super().__init__(f"{why} Open Inboxcue's Home tab for a new link.")


@dataclass(frozen=True, slots=True)
class Consent:
    address: str
    slack_user_id: str
    slack_name: str
    code: str | None = None
    """To be entered in Slack. None when the mailbox is connected already."""


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def _redirect_uri(services: Services) -> str:
    return f"{services.settings.inboxcue_public_url}{services.sign_in.path}/callback"


async def offer_link(services: Services, account_id: int) -> ConnectOffer | None:
    """A link for the Home tab, new unless the last one has most of its time left."""
    if not services.serves_a_team:
        return None
    async with services.database.writing(account_id) as tx:
        await tx.links.erase_spent()
        if link := await tx.links.unused(lasting_past=tx.now + LINK_LASTS * 2 / 3):
            state = services.vault.open(link.sealed_secrets).split()[0]
        else:
            state, verifier = secrets.token_urlsafe(32), secrets.token_urlsafe(64)
            sealed = services.vault.seal(f"{state} {verifier}")
            tx.add(
                ConnectLink(
                    state_hash=_digest(state), sealed_secrets=sealed, expires_at=tx.now + LINK_LASTS
                )
            )
        awaits_code = bool(await tx.links.awaiting_a_code())
    root, by_consent = services.settings.inboxcue_public_url, services.settings.team_uses_google
    return ConnectOffer(
        f"{root}{services.sign_in.path}/connect?state={state}" if by_consent else "",
        f"{root}{PASSWORD_PATH}?state={state}" if services.passwords.hosts else "",
        awaits_code,
    )


async def live_link(tx: Transaction, state: str) -> ConnectLink:
    if link := await tx.links.live(_digest(state)):
        return link
    raise DeadLink


async def start(services: Services, state: str) -> str:
    """The consent page for this link."""
    async with services.database.reading(EVERYONE) as tx:
        link = await live_link(tx, state)
    verifier = services.vault.open(link.sealed_secrets).split()[1]
    return services.sign_in.consent_url(_redirect_uri(services), state, verifier)


async def complete(services: Services, state: str, code: str | None) -> Consent:
    link = await use_link(services, state)
    return await claim(services, link, await _redeem(services, link, code))


async def use_link(services: Services, state: str) -> ConnectLink:
    async with services.database.reading(EVERYONE) as tx:
        account_id = (await live_link(tx, state)).account_id
    async with services.database.writing(account_id) as tx:
        link = await live_link(tx, state)
        link.used, link.expires_at = True, tx.now + CODE_LASTS
        await tx.redraw_home()
    return link


async def claim(services: Services, link: ConnectLink, login: Login) -> Consent:
    """Connects it for the link's owner, or holds it until they enter a code."""
    database, account_id, address = services.database, link.account_id, login.address
    async with database.reading(account_id) as tx:
        account = await tx.accounts.own()
    member = await _member(services, account)
    consent = Consent(address, account.slack_user_id, member.name)
    try:
        check_domain(services, address)
        if await holds_mailbox(database, account_id, address) or address == member.email:
            await connect_mailbox(database, services.vault, account_id, login)
            return consent
    except UserError:
        await _give_up(services, login)
        raise
    pairing = "".join(secrets.choice("0123456789") for _ in range(CODE_DIGITS))
    async with database.writing(account_id) as tx:
        link = await tx.links.get(link.id)
        link.provider, link.address, link.code_hash = login.provider, address, _digest(pairing)
        link.sealed_token, link.expires_at = (
            services.vault.seal(login.credential),
            tx.now + CODE_LASTS,
        )
        tx.wake(Job.UPKEEP, at=link.expires_at)
        await tx.redraw_home()
    return replace(consent, code=pairing)


async def _redeem(services: Services, link: ConnectLink, code: str | None) -> Login:
    if not code:
        raise UserError(
            f"{services.sign_in.name} gave no access. Open Inboxcue's Home tab to try again."
        )
    verifier = services.vault.open(link.sealed_secrets).split()[1]
    try:
        return await services.sign_in.redeem(_redirect_uri(services), code, verifier)
    except MailboxError as error:
        cause = str(error).rstrip(".")
        raise UserError(f"{cause}. Inboxcue's Home tab has a new link.") from None


def check_domain(services: Services, address: str) -> None:
    listed = services.settings.inboxcue_allowed_domains.lower().replace(",", " ").split()
    allowed = [entry.rpartition("@")[2] for entry in listed]
    if allowed and address.rpartition("@")[2] not in allowed:
        raise UserError(f"Only mailboxes at {', '.join(allowed)} can be connected here.")


async def _member(services: Services, account: Account) -> Member:
    try:
        return await services.slack.member(account.slack_user_id)
    except SlackError:
        return Member(name=(account.slack_settings or {}).get("name", ""), timezone="", email="")


async def enter_code(services: Services, account_id: int, typed: str) -> None:
    code_hash = _digest("".join(filter(str.isdigit, typed)))
    async with services.database.writing(account_id) as tx:
        links = await tx.links.awaiting_a_code()
        match = next((link for link in links if link.code_hash == code_hash), None)
        if match:
            await tx.links.erase(match)
        else:
            for link in links:
                link.wrong_codes += 1
                if link.wrong_codes >= WRONG_CODES_ALLOWED:
                    link.expires_at = tx.now
                    tx.wake(Job.UPKEEP)
        await tx.redraw_home()
    if not match:
        raise InvalidForm(code=Notice(NoticeKind.WRONG_CODE))
    login = _login(services, match)
    try:
        await connect_mailbox(services.database, services.vault, account_id, login)
    except UserError as error:
        await _give_up(services, login)
        raise InvalidForm(code=Notice(NoticeKind.VERBATIM, cause=str(error))) from None


async def discard_unredeemed(services: Services, account_id: int) -> datetime | None:
    """Ends the access behind each code that was never entered. Returns when the next expires."""
    async with services.database.reading(account_id) as tx:
        links = await tx.links.holding_a_token()
    now = tx.now
    for link in links:
        if link.expires_at <= now:
            with suppress(WrongKey):
                await _give_up(services, _login(services, link))
            async with services.database.writing(account_id) as tx:
                await tx.links.erase(link)
                await tx.redraw_home()
    return earliest(*(link.expires_at for link in links if link.expires_at > now))


def _login(services: Services, link: ConnectLink) -> Login:
    assert link.address
    assert link.sealed_token
    provider = link.provider or services.sign_in.key
    return Login(provider, link.address, services.vault.open(link.sealed_token))


async def _give_up(services: Services, login: Login) -> None:
    """Revoking one token ends all that the mailbox gave us, so any that is in use forbids it."""
    if login.provider != services.sign_in.key:  # A password can only be erased.
        return
    async with services.database.reading(EVERYONE) as tx:
        holders: list[ConnectLink | Mailbox] = [*await tx.links.awaiting_a_code()]
        holders += await tx.mailboxes.at([login.address])
    if any(
        one.address == login.address and one.provider in (login.provider, None) for one in holders
    ):
        return
    try:
        await services.sign_in.revoke(login.credential)
    except MailboxError as error:
        log.warning("an unused token is erased, but not revoked", extra={"cause": str(error)})
