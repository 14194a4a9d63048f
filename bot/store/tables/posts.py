"""Our messages in Slack. Each is drawn afresh from its items whenever one of them changes."""

import secrets
from datetime import datetime
from enum import StrEnum

from sqlalchemy import Index, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column

from bot.domain.click import ResponseUrls
from bot.domain.notice import Notice
from bot.domain.report import Group, Report
from bot.domain.rules import Proposal
from bot.domain.states import Alert, Occasion, Section
from bot.domain.typed import Typed
from bot.store.columns import Document
from bot.store.tables.base import Base, Owned, reference, sparse


class PostKind(StrEnum):
    DIGEST = "digest"
    ALERT = "alert"
    CARD = "card"
    LIST = "list"
    WHY = "why"
    TODO = "todo"
    NOTICE = "notice"
    VIP_PROPOSAL = "vip_proposal"
    PREVIEW = "preview"
    DRAFT = "draft"
    SEARCH = "search"
    FOUND_CARD = "found_card"
    TALK = "talk"
    RULE = "rule"
    HELD = "held"
    """Never drawn: it keeps what was typed until we know which of our messages that is under."""


class Post(Owned, Base, kw_only=True):
    __tablename__ = "posts"
    __table_args__ = (
        Index(None, "account_id", "draw_at"),
        Index(None, "account_id", "kind"),
        Index(None, "account_id", "ts"),
        sparse("draft_id"),
        sparse("account_id", "try_at"),
    )

    token: Mapped[str] = mapped_column(unique=True, default_factory=lambda: secrets.token_hex(8))
    """Names the message in its buttons and its Slack metadata."""
    kind: Mapped[PostKind]
    created_at: Mapped[datetime]
    alert: Mapped[Alert | None] = mapped_column(default=None)
    notice: Mapped[Notice | None] = mapped_column(Document(Notice), default=None)
    report: Mapped[Report | None] = mapped_column(Document(Report), default=None)
    addresses: Mapped[tuple[str, ...]] = mapped_column(Document(tuple[str, ...]), default=())
    alarm: Mapped[str | None] = mapped_column(default=None)
    """On an Urgent alert: a digest of what it reports, by which a repeat is known."""

    draft_id: Mapped[int | None] = reference("drafts", default=None)

    thread_ts: Mapped[str | None] = mapped_column(default=None)
    """On a preview: the Slack thread that it stands in."""
    typed_ts: Mapped[str | None] = mapped_column(default=None)
    typed: Mapped[Typed | None] = mapped_column(Document(Typed), default=None)
    has_card: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Its one entry is the card that was meant. Until then, its entries are those that may be."""

    proposal: Mapped[Proposal | None] = mapped_column(Document(Proposal), default=None)
    try_at: Mapped[datetime | None] = mapped_column(default=None)
    """Set while its rule is being written or tried."""

    occasion: Mapped[Occasion | None] = mapped_column(default=None)
    checked_at: Mapped[datetime | None] = mapped_column(default=None)
    unchecked: Mapped[tuple[int, ...]] = mapped_column(
        Document(tuple[int, ...]), default=(), server_default="[]"
    )
    """The mailboxes whose newest mail it may lack."""
    unread: Mapped[int] = mapped_column(default=0)
    grown_at: Mapped[datetime | None] = mapped_column(default=None)
    """Set while mail that belongs in it is still being read."""
    showing: Mapped[Section] = mapped_column(default=Section.NEEDS_YOU)
    offset: Mapped[int] = mapped_column(default=0)
    trail: Mapped[tuple[int, ...]] = mapped_column(
        Document(tuple[int, ...]), default=(), server_default="[]"
    )
    """Where the pages before this one began. Pages differ in length."""
    worked_on: Mapped[tuple[int, ...]] = mapped_column(
        Document(tuple[int, ...]), default=(), server_default="[]"
    )
    """The items that the owner has acted on here since the page was turned, the latest last."""

    draw_at: Mapped[datetime | None]
    not_before: Mapped[datetime | None] = mapped_column(default=None)
    changes: Mapped[int] = mapped_column(default=0)
    attempted_at: Mapped[datetime | None] = mapped_column(default=None)
    """When a request left whose fate is not known."""
    ts: Mapped[str | None] = mapped_column(default=None)
    fingerprint: Mapped[str] = mapped_column(default="")
    has_news: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Mail was added that Slack does not show yet, so if it was deleted it is posted anew."""
    refusals: Mapped[int] = mapped_column(default=0)

    clicked_at: Mapped[datetime | None] = mapped_column(default=None)
    """By Slack's clock, so that a click which is heard of twice is known."""
    response_urls: Mapped[ResponseUrls | None] = mapped_column(Document(ResponseUrls), default=None)

    def good_urls(self, now: datetime) -> ResponseUrls:
        return (self.response_urls or ResponseUrls()).good_at(now)

    def work_on(self, item_id: int) -> None:
        self.worked_on = (*(one for one in self.worked_on if one != item_id), item_id)


class Entry(Owned, Base, kw_only=True):
    """An item's place in a post."""

    __tablename__ = "entries"
    __table_args__ = (
        UniqueConstraint("post_id", "item_id"),
        Index(None, "item_id"),
        {"sqlite_autoincrement": True},
    )

    post_id: Mapped[int] = reference("posts")
    item_id: Mapped[int] = reference("items")
    section: Mapped[Section] = mapped_column(default=Section.NEEDS_YOU)
    heading: Mapped[Group | None] = mapped_column(default=None)
    new: Mapped[bool] = mapped_column(default=True)
    rank: Mapped[int] = mapped_column(default=0)
    last_at: Mapped[datetime | None] = mapped_column(default=None)
    """The time of its item's newest mail when it was listed: "Archive N" leaves anything newer."""
    archived: Mapped[bool] = mapped_column(default=False)
    """It was put away with the rest of its pile, by one button of this post."""
