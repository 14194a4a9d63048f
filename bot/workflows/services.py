"""What a workflow may use."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta

from bot.config import Settings
from bot.domain.mailbox import PasswordSignIn, Provider, SignIn
from bot.reader import ReaderSlot
from bot.slack.client import Slack
from bot.store.database import Database
from bot.store.tables import Account
from bot.store.transaction import Transaction
from bot.store.vault import Vault
from bot.workflows.owner import Owner
from triage.model.call import Model
from triage.profile import Profile


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    database: Database
    vault: Vault
    providers: Mapping[str, Provider]
    sign_in: SignIn
    passwords: PasswordSignIn
    slack: Slack
    reader: ReaderSlot
    model: Model | None
    profile_file: Profile
    large_mail: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Taken to hold a whole message with its files, so that a process holds one at a time."""

    @property
    def serves_a_team(self) -> bool:
        return self.settings.inboxcue_public_url is not None

    @property
    def undo_window(self) -> timedelta:
        return timedelta(seconds=self.settings.inboxcue_undo_seconds)

    def has_profile_file(self, account: Account) -> bool:
        """The file describes one person, so in a team it is not everyone's."""
        return not self.serves_a_team or account.slack_user_id == self.settings.slack_user_id

    async def owner(self, tx: Transaction) -> Owner:
        account, mailboxes = await tx.accounts.own_with_mailboxes()
        return Owner(
            account,
            mailboxes,
            self.providers,
            self.profile_file if self.has_profile_file(account) else None,
            has_model=self.model is not None,
            wants_reader=self.reader.is_wanted,
            undo_window=self.undo_window,
        )
