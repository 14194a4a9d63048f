"""Whom a workflow is working for, and their profile as it stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, Self

from bot.domain.item import Item
from bot.domain.mailbox import Provider
from bot.domain.viewer import ANY_APP, Viewer
from bot.store.errors import Gone
from bot.store.tables import Account, Mailbox
from triage.profile import PrivateRule, Profile, build_profile
from triage.rules.rule import Rule


def overlaid(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A change to `private.topics` leaves the rest of `private` as the base has it."""
    merged = dict(base)
    for key, value in changes.items():
        name, _, part = key.partition(".")
        merged[name] = merged.get(name, {}) | {part: value} if part else value
    return merged


@dataclass(frozen=True)
class Owner:
    account: Account
    mailboxes: Sequence[Mailbox]
    providers: Mapping[str, Provider]
    profile_file: Profile | None
    """None in a team, for all but the one person whom the file describes."""
    has_model: bool
    wants_reader: bool
    undo_window: timedelta

    def afresh(self) -> Self:
        """With a profile that has the settings that were just changed."""
        return replace(self)

    @property
    def readable(self) -> list[Mailbox]:
        """The mailboxes that are in no outage."""
        return [mailbox for mailbox in self.mailboxes if not mailbox.outage]

    def mailbox(self, mailbox_id: int) -> Mailbox:
        for mailbox in self.mailboxes:
            if mailbox.id == mailbox_id:
                return mailbox
        raise Gone(f"Mailbox {mailbox_id}")

    def provider(self, mailbox_id: int) -> Provider:
        return self.providers[self.mailbox(mailbox_id).provider]

    def archives_when_done(self, item: Item) -> bool:
        is_wanted = self.profile.when_done == "archive" and item.filing.in_inbox
        return is_wanted and self.mailbox(item.mailbox_id).can_archive

    @property
    def usual_sender(self) -> str:
        """The address that mail leaves from, where that goes without saying."""
        return self.mailboxes[0].address if len(self.mailboxes) == 1 else ""

    def viewer(self, today: datetime) -> Viewer:
        apps = {self.provider(mailbox.id).name for mailbox in self.mailboxes}
        return Viewer(self.profile.zone, today, apps.pop() if len(apps) == 1 else ANY_APP)

    @property
    def base_settings(self) -> dict[str, Any]:
        """The profile before anything that the owner changed in Slack."""
        from_file = self.profile_file.model_dump(exclude_unset=True) if self.profile_file else {}
        return (self.account.slack_settings or {}) | from_file

    @property
    def file_rules(self) -> tuple[Rule, ...]:
        return self.profile_file.rules if self.profile_file else ()

    @property
    def stated_privacy(self) -> set[PrivateRule]:
        """The privacy rules of the profile file."""
        return self.profile_file.private.rules if self.profile_file else set()

    @property
    def kept_privacy(self) -> set[PrivateRule]:
        """In force whatever else is set: the file cannot drop a rule, nor Slack hide a new one."""
        account = self.account
        return {*account.private_kept, *self.stated_privacy ^ set(account.private_stated)}

    @cached_property
    def profile(self) -> Profile:
        """Worked out once. After changing a setting, use `afresh`."""
        account, mailboxes = self.account, self.mailboxes
        stated = build_profile(overlaid(self.base_settings, account.settings))
        addresses = [
            *stated.addresses,
            *(mailbox.address for mailbox in mailboxes),
            *(identity.address.email for mailbox in mailboxes for identity in mailbox.identities),
        ]
        vips = [
            v for v in (*stated.vip_senders, *account.vips_added) if v not in account.vips_removed
        ]
        rules = (rule for rule in self.file_rules if rule not in account.rules_removed)
        return stated.model_copy(
            update={
                "addresses": tuple(dict.fromkeys(addresses)),
                "vip_senders": tuple(dict.fromkeys(vips)),
                "rules": (*account.rules_added, *rules),
                "private": stated.private.widened(self.kept_privacy),
            }
        )
