"""Mail on its way out: drafts, approvals, and the files that go with them."""

import secrets
from datetime import datetime

from sqlalchemy import Index, LargeBinary, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from bot.domain.draft import Draft
from bot.domain.files import File, Trouble
from bot.domain.notice import Notice
from bot.domain.outgoing import Outgoing
from bot.store.columns import Document
from bot.store.tables.base import Base, Owned, only, reference, sparse


class DraftRow(Owned, Base, kw_only=True):
    """How far it has got is told by its sends."""

    __tablename__ = "drafts"
    __table_args__ = (Index(None, "account_id", "changed_at"), {"sqlite_autoincrement": True})

    mailbox_id: Mapped[int] = reference("mailboxes")
    key: Mapped[str]
    """Names the form or command that made it, which Slack may deliver twice."""
    draft: Mapped[Draft] = mapped_column(Document(Draft))
    changed_at: Mapped[datetime]
    # It starts at random so that a button left over from another database matches nothing.
    revision: Mapped[int] = mapped_column(default_factory=lambda: secrets.randbelow(10**6))
    seen: Mapped[tuple[str, ...]] = mapped_column(Document(tuple[str, ...]), default=())
    """The ids of its thread when it was last approved."""
    notice: Mapped[Notice | None] = mapped_column(Document(Notice), default=None)
    discarded: Mapped[bool] = mapped_column(default=False)


class Send(Owned, Base, kw_only=True):
    """One approval: the outbox's record of exactly what was approved, and how far it got."""

    __tablename__ = "sends"
    __table_args__ = (
        Index("uq_sends_live", "item_id", unique=True, **only("due_at IS NOT NULL")),
        Index("uq_sends_live_draft", "draft_id", unique=True, **only("due_at IS NOT NULL")),
        Index(None, "item_id"),
        sparse("draft_id"),
        Index(None, "account_id", "approved_at"),
        sparse("mailbox_id", "due_at"),
    )

    mailbox_id: Mapped[int] = reference("mailboxes")
    item_id: Mapped[int | None] = reference("items")
    """The card that it was approved on, if any."""
    draft_id: Mapped[int | None] = reference("drafts", default=None)
    outgoing: Mapped[Outgoing | None] = mapped_column(Document(Outgoing))
    """None once its text has expired."""
    edited: Mapped[bool]
    key: Mapped[str | None] = mapped_column(default=None)
    """Tells a submission that comes twice. From Edit: the form's id, and a digest of its text."""
    typed_ts: Mapped[str | None] = mapped_column(default=None)
    """The Slack message that its words began as."""
    approved_at: Mapped[datetime]
    due_at: Mapped[datetime | None]
    """When the next step is due; None once it is over, sent or not."""

    claim: Mapped[int] = mapped_column(default=0)
    """Rises whenever a worker takes the send up, so an earlier worker can write nothing more."""
    setbacks: Mapped[int] = mapped_column(default=0)
    staging_began: Mapped[bool] = mapped_column(default=False)
    staged: Mapped[str | None] = mapped_column(default=None)
    """What the mailbox's sender knows it by."""
    attempted_at: Mapped[datetime | None] = mapped_column(default=None)
    """Set before it is sent, and cleared only by a clear refusal."""
    owner_asked: Mapped[bool] = mapped_column(default=False)
    sent: Mapped[bool] = mapped_column(default=False)
    """If it is still due, then only to have its copy filed."""
    remote_id: Mapped[str | None] = mapped_column(default=None)
    """Of the message that it became."""

    def came_from(self, typed_ts: str) -> bool:
        files = self.outgoing.files if self.outgoing else ()
        return typed_ts in (self.typed_ts, *(file.typed_ts for file in files))

    @property
    def scheduled_for(self) -> datetime | None:
        """The time that the owner chose, for as long as they can change it."""
        is_waiting = self.due_at and not self.claim
        return self.outgoing.not_before if self.outgoing and is_waiting else None


class FileRow(Owned, Base, kw_only=True):
    """Our copy of a file, for a card's reply or for a draft. Its bytes are in its pieces."""

    __tablename__ = "files"
    __table_args__ = (
        sparse("item_id"),
        sparse("draft_id"),
        sparse("account_id", "due_at"),
        {"sqlite_autoincrement": True},
    )

    item_id: Mapped[int | None] = reference("items")
    draft_id: Mapped[int | None] = reference("drafts")
    file: Mapped[File] = mapped_column(Document(File))
    added_at: Mapped[datetime]
    due_at: Mapped[datetime | None]
    """Set while it is still to be fetched. Once it is whole, its bytes never change."""
    claim: Mapped[int] = mapped_column(default=0)
    """Rises whenever a worker takes it up, so an earlier worker can write nothing more."""
    failures: Mapped[int] = mapped_column(default=0)
    trouble: Mapped[Trouble | None] = mapped_column(default=None)
    cause: Mapped[str] = mapped_column(default="")
    name: Mapped[str] = mapped_column(default="")
    """What it goes out as, where `file` has what Slack may show."""
    content_type: Mapped[str] = mapped_column(default="")
    size: Mapped[int] = mapped_column(default=0)


class FilePiece(Owned, Base, kw_only=True):
    """A database driver holds a value several times over, so none is larger than a megabyte."""

    __tablename__ = "file_pieces"
    __table_args__ = (UniqueConstraint("file_id", "start"),)

    file_id: Mapped[int] = reference("files")
    start: Mapped[int]
    data: Mapped[bytes] = mapped_column(LargeBinary)
