"""The mailboxes that an installation has already, in its settings or in its database."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from bot.config import Settings, load_settings
from bot.domain.mailbox import Login
from bot.errors import UserError
from bot.mailboxes.gmail.provider import GmailProvider
from bot.mailboxes.imap.account import Account, configured_account
from bot.setup.questions import say
from bot.store.health import inspect_store, open_store
from bot.store.vault import WrongKey
from bot.workflows.accounts.mailboxes import connect_mailbox, ensure_account


@dataclass(frozen=True, slots=True)
class Connected:
    at_google: list[Login]
    """Those in the database."""
    uses_google: bool
    by_imap: list[Account]
    unusable: str
    """Why the variables of an IMAP mailbox give none."""

    @classmethod
    def of(cls, settings: Settings, stored: Sequence[Login]) -> Self:
        at_google = [one for one in stored if one.provider == GmailProvider.key]
        by_imap = {
            one.address: Account.of(one.credential) for one in stored if one not in at_google
        }
        unusable = ""
        try:
            if account := configured_account(settings):
                by_imap[account.address] = account  # As it will at the next start.
        except UserError as error:
            unusable = str(error)
        if (address := settings.inboxcue_mail_address) in [one.address for one in at_google]:
            by_imap.pop(address, None)
            unusable = (
                f"{address} is connected through Gmail's API. Disconnect it on the Home tab, or"
                " remove INBOXCUE_MAIL_ADDRESS and INBOXCUE_MAIL_PASSWORD."
            )
        uses_google = bool(at_google or settings.google_refresh_token)
        return cls(at_google, uses_google, list(by_imap.values()), unusable)

    @property
    def is_empty(self) -> bool:
        return not (self.uses_google or self.by_imap or self.unusable)

    @property
    def addresses(self) -> list[str]:
        return [one.address for one in self.at_google] + [one.address for one in self.by_imap]


def connected(settings: Settings) -> Connected:
    """For `init`, which must neither ask for a team member's password nor take their address."""
    try:
        stored = asyncio.run(inspect_store(settings))
    except WrongKey as error:
        say(str(error))
        stored = []
    if settings.inboxcue_public_url:
        stored = [one for one in stored if one.provider == GmailProvider.key]
    return Connected.of(settings, stored)


def store(login: Login) -> None:
    async def connect(settings: Settings) -> None:
        async with open_store(settings) as (database, vault):
            account_id = await ensure_account(database, settings.require("slack_user_id"))
            await connect_mailbox(database, vault, account_id, login)

    asyncio.run(connect(load_settings()))
