"""Connecting Gmail from Slack, through Google's web flow.

A link can be forwarded, so consent alone proves nothing about who in Slack gave it. Unless Slack
vouches for the same address, the browser shows a code that only the link's owner can redeem.
"""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

from sqlalchemy import delete, select

from bot.errors import UserError
from bot.google.errors import GoogleError
from bot.google.oauth import consent_url, exchange_code
from bot.slack.client import SlackError
from bot.slack.views.home import Door
from bot.store.database import EVERYONE
from bot.store.tables import Account, ConnectLink
from bot.store.transaction import Transaction
from bot.workflows.accounts import connect_mailbox
from bot.workflows.review import Invalid
from bot.workflows.services import Services

LINK_LASTS = timedelta(minutes=30)
CODE_LASTS = timedelta(minutes=10)
CODE_DIGITS = 8
WRONG_CODES_ALLOWED = 3
START_PATH, CALLBACK_PATH = "google/connect", "google/callback"
_DEAD_LINK = "This link has expired or was already used. Open Inboxcue's Home tab for a new one."


@dataclass(frozen=True, slots=True)
class Consent:
    address: str
    code: str | None
    """To be entered in Slack. None when the mailbox is connected already."""


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def _redirect_uri(services: Services) -> str:
    return f"{services.settings.inboxcue_public_url}{CALLBACK_PATH}"


async def open_door(services: Services, account_id: int) -> Door | None:
    """A link for the Home tab, new unless the last one has most of its time left."""
    if not services.serves_a_team:
        return None
    async with services.database.writing(account_id) as tx:
        await tx.execute(delete(ConnectLink).where(ConnectLink.expires_at <= tx.now))
        unused = select(ConnectLink).where(
            ~ConnectLink.used, ConnectLink.expires_at > tx.now + LINK_LASTS * 2 / 3
        )
        if link := await tx.first(unused):
            state = services.vault.open(link.sealed_secrets).split()[0]
        else:
            state, verifier = secrets.token_urlsafe(32), secrets.token_urlsafe(64)
            sealed = services.vault.seal(f"{state} {verifier}")
            tx.add(
                ConnectLink(
                    state_hash=_digest(state), sealed_secrets=sealed, expires_at=tx.now + LINK_LASTS
                )
            )
        awaits_code = await tx.count(ConnectLink, ConnectLink.code_hash.is_not(None)) > 0
    return Door(f"{services.settings.inboxcue_public_url}{START_PATH}?state={state}", awaits_code)


async def _live_link(tx: Transaction, state: str) -> ConnectLink:
    live = (
        ConnectLink.state_hash == _digest(state),
        ~ConnectLink.used,
        ConnectLink.expires_at > tx.now,
    )
    if link := await tx.first(select(ConnectLink).where(*live)):
        return link
    raise UserError(_DEAD_LINK)


async def start(services: Services, state: str) -> str:
    """Google's consent page for this link."""
    async with services.database.reading(EVERYONE) as tx:
        link = await _live_link(tx, state)
    verifier = services.vault.open(link.sealed_secrets).split()[1]
    return consent_url(services.settings, _redirect_uri(services), state, verifier)


async def complete(services: Services, state: str, code: str | None) -> Consent:
    database = services.database
    async with database.reading(EVERYONE) as tx:
        account_id = (await _live_link(tx, state)).account_id
    async with database.writing(account_id) as tx:
        link, account = await _live_link(tx, state), await tx.get(Account, account_id)
        link.used, link.expires_at = True, tx.now + CODE_LASTS
        await tx.redraw()
    address, token = await _redeem(services, link, code)
    if address == await _slack_address(services, account):
        await connect_mailbox(database, services.vault, account_id, address, token)
        return Consent(address, None)
    pairing = "".join(secrets.choice("0123456789") for _ in range(CODE_DIGITS))
    async with database.writing(account_id) as tx:
        link = await tx.get(ConnectLink, link.id)
        link.address, link.code_hash = address, _digest(pairing)
        link.sealed_token = services.vault.seal(token)
        await tx.redraw()
    return Consent(address, pairing)


async def _redeem(services: Services, link: ConnectLink, code: str | None) -> tuple[str, str]:
    if code is None:
        raise UserError("Google gave no access. Open Inboxcue's Home tab to try again.")
    verifier = services.vault.open(link.sealed_secrets).split()[1]
    try:
        token = await exchange_code(services.settings, _redirect_uri(services), code, verifier)
        address = (await services.google.connect(token).gmail.profile()).address
    except GoogleError as error:
        raise UserError(f"Connecting failed: {error}") from None
    allowed = services.settings.inboxcue_allowed_domains.lower().replace(",", " ").split()
    if allowed and address.rpartition("@")[2] not in [domain.lstrip("@") for domain in allowed]:
        raise UserError(f"Only mailboxes at {', '.join(allowed)} can be connected here.")
    return address, token


async def _slack_address(services: Services, account: Account) -> str | None:
    try:
        return (await services.slack.member(account.slack_user_id)).email
    except SlackError:
        return None


async def enter_code(services: Services, account_id: int, typed: str) -> None:
    code_hash = _digest("".join(filter(str.isdigit, typed)))
    async with services.database.writing(account_id) as tx:
        awaiting = (ConnectLink.code_hash.is_not(None), ConnectLink.expires_at > tx.now)
        links = await tx.all(select(ConnectLink).where(*awaiting))
        match = next((link for link in links if link.code_hash == code_hash), None)
        for link in links:
            link.wrong_codes += link is not match
            if link is match or link.wrong_codes >= WRONG_CODES_ALLOWED:
                await tx.session.delete(link)
        await tx.redraw()
    if not (match and match.address and match.sealed_token):
        raise Invalid(code="That code is wrong or has expired. After three tries, connect afresh.")
    try:
        token = services.vault.open(match.sealed_token)
        await connect_mailbox(services.database, services.vault, account_id, match.address, token)
    except UserError as error:
        raise Invalid(code=str(error)) from None
