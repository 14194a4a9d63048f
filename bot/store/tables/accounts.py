"""Who uses the bot, and the mailboxes that they connected."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Index, false, true
from sqlalchemy.orm import Mapped, mapped_column

from bot.domain.mail import Identity
from bot.domain.states import Occasion, Outage
from bot.store.columns import Document, Id, LongLivedDocument
from bot.store.tables.base import Base, Owned
from triage.history import Tuning
from triage.rules.rule import Rule

# Slack tells us when Home is opened, but not when it is left.
HOME_STAYS_OPEN = timedelta(hours=12)

_RULES = LongLivedDocument(tuple[Rule, ...])
_PrivateRules = tuple[tuple[str, str], ...]
"""Each is a key of the profile's `private` and one of its values."""


class Account(Base, kw_only=True):
    """One person in Slack."""

    __tablename__ = "accounts"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(Id, primary_key=True, init=False)
    slack_user_id: Mapped[str] = mapped_column(unique=True)
    channel_id: Mapped[str | None] = mapped_column(default=None)

    # The profile is these layers in order, with the profile file between the first two.
    slack_settings: Mapped[dict[str, Any] | None] = mapped_column(
        Document(dict[str, Any]), default=None
    )
    settings: Mapped[dict[str, Any]] = mapped_column(Document(dict[str, Any]), default_factory=dict)
    vips_added: Mapped[tuple[str, ...]] = mapped_column(Document(tuple[str, ...]), default=())
    vips_removed: Mapped[tuple[str, ...]] = mapped_column(Document(tuple[str, ...]), default=())
    rules_added: Mapped[tuple[Rule, ...]] = mapped_column(_RULES, default=(), server_default="[]")
    rules_removed: Mapped[tuple[Rule, ...]] = mapped_column(_RULES, default=(), server_default="[]")
    private_stated: Mapped[_PrivateRules] = mapped_column(
        Document(_PrivateRules), default=(), server_default="[]"
    )
    """The profile file's privacy rules, when we last looked."""
    private_kept: Mapped[_PrivateRules] = mapped_column(
        Document(_PrivateRules), default=(), server_default="[]"
    )
    """Privacy rules that are in force though the layers above no longer give them."""
    read_in_zone: Mapped[str | None] = mapped_column(default=None)
    """The time zone in which the times in stored mail were read."""

    paused: Mapped[bool] = mapped_column(default=False)
    paused_until: Mapped[datetime | None] = mapped_column(default=None)
    active_at: Mapped[datetime]
    """The owner's last click, command or sent mail."""
    last_slot: Mapped[datetime]
    """Scheduled digests up to here are dealt with."""
    digest_wanted: Mapped[Occasion | None] = mapped_column(default=None)
    digest_wanted_at: Mapped[datetime | None] = mapped_column(default=None)
    digest_drafting_since: Mapped[datetime | None] = mapped_column(default=None)
    tidied_at: Mapped[datetime]
    reader_missed_at: Mapped[datetime | None] = mapped_column(default=None)
    """When the reader was last found missing. While it is set, the owner has been told."""

    home_opened_at: Mapped[datetime | None] = mapped_column(default=None)
    home_changes: Mapped[int] = mapped_column(default=0)
    home_drawn: Mapped[int] = mapped_column(default=0)

    def home_is_open(self, now: datetime) -> bool:
        return self.home_opened_at is not None and now - self.home_opened_at < HOME_STAYS_OPEN


class Mailbox(Owned, Base, kw_only=True):
    __tablename__ = "mailboxes"
    __table_args__ = (Index(None, "account_id"), {"sqlite_autoincrement": True})

    provider: Mapped[str] = mapped_column(server_default="gmail")
    address: Mapped[str] = mapped_column(unique=True)
    sealed_token: Mapped[str]
    connected_at: Mapped[datetime]

    identities: Mapped[tuple[Identity, ...]] = mapped_column(
        Document(tuple[Identity, ...]), default=()
    )
    """The addresses that it may send from, the default first."""
    label_names: Mapped[dict[str, str]] = mapped_column(
        Document(dict[str, str]), default_factory=dict
    )
    has_calendar: Mapped[bool] = mapped_column(default=False)
    can_archive: Mapped[bool] = mapped_column(default=True, server_default=true())
    has_folders: Mapped[bool] = mapped_column(default=False, server_default=false())
    described_at: Mapped[datetime | None] = mapped_column(default=None)

    cursor: Mapped[str | None] = mapped_column(default=None)
    read_at: Mapped[datetime | None] = mapped_column(default=None)
    changed_at: Mapped[datetime | None] = mapped_column(default=None)
    poll_at: Mapped[datetime]
    checked_at: Mapped[datetime | None] = mapped_column(default=None)
    """When the inbox was last compared with what the digests have counted."""
    quiet_until: Mapped[datetime | None] = mapped_column(default=None)
    """Until then its sync job would only poll, unless something wakes it."""
    watched: Mapped[bool] = mapped_column(default=False)
    watch_renews_at: Mapped[datetime | None] = mapped_column(default=None)

    catching_up: Mapped[Occasion | None] = mapped_column(default=None)
    """Set until enough of a backlog is read to post its digest."""
    backlog_read: Mapped[int] = mapped_column(default=0)
    look_back_to: Mapped[datetime | None] = mapped_column(default=None)
    """How far back a report wants the mail to be read."""
    listed_from: Mapped[datetime | None] = mapped_column(default=None)
    """How far back it has been queued for that."""
    history_listed: Mapped[bool] = mapped_column(default=False)
    learned: Mapped[bool] = mapped_column(default=False)
    tuning: Mapped[Tuning] = mapped_column(Document(Tuning), default_factory=Tuning)

    failures: Mapped[int] = mapped_column(default=0)
    retry_at: Mapped[datetime | None] = mapped_column(default=None)
    failing_since: Mapped[datetime | None] = mapped_column(default=None)
    outage: Mapped[Outage | None] = mapped_column(default=None)
    """Set once the owner has been told that it cannot be read."""


class ConnectLink(Owned, Base, kw_only=True):
    """One attempt to connect a mailbox from Slack."""

    __tablename__ = "connect_links"

    state_hash: Mapped[str] = mapped_column(unique=True)
    sealed_secrets: Mapped[str]
    """The OAuth state and the PKCE verifier."""
    expires_at: Mapped[datetime]
    used: Mapped[bool] = mapped_column(default=False)
    password_tries: Mapped[int] = mapped_column(default=0, server_default="0")
    provider: Mapped[str | None] = mapped_column(default=None)
    """None stands for the one that is connected by consent."""
    address: Mapped[str | None] = mapped_column(default=None)
    sealed_token: Mapped[str | None] = mapped_column(default=None)
    code_hash: Mapped[str | None] = mapped_column(default=None)
    wrong_codes: Mapped[int] = mapped_column(default=0)
