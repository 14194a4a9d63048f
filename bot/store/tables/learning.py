"""What the bot has learned about an owner."""

from datetime import datetime

from sqlalchemy import Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.columns import Document
from bot.store.tables.base import Base, Owned, reference
from triage.drafting.voice import Example
from triage.history import Correction, Relationship
from triage.verdict import Category


class Person(Owned, Base, kw_only=True):
    __tablename__ = "people"
    __table_args__ = (
        UniqueConstraint("mailbox_id", "address"),
        Index(None, "mailbox_id", "written_to"),
    )

    mailbox_id: Mapped[int] = reference("mailboxes")
    address: Mapped[str]
    written_to: Mapped[bool]
    relationship: Mapped[Relationship] = mapped_column(Document(Relationship))


class ExampleRow(Owned, Base, kw_only=True):
    """A reply that the owner wrote, to learn their voice from."""

    __tablename__ = "examples"
    __table_args__ = (
        UniqueConstraint("mailbox_id", "remote_id"),
        Index(None, "mailbox_id", "written_at"),
        Index(None, "mailbox_id", "recipient"),
    )

    mailbox_id: Mapped[int] = reference("mailboxes")
    remote_id: Mapped[str]
    recipient: Mapped[str]
    written_at: Mapped[datetime]
    example: Mapped[Example] = mapped_column(Document(Example))
    stored_at: Mapped[datetime | None]
    """None once its text has expired."""


class CorrectionRow(Owned, Base, kw_only=True):
    __tablename__ = "corrections"
    __table_args__ = (Index(None, "mailbox_id"), Index(None, "item_id"))

    mailbox_id: Mapped[int] = reference("mailboxes")
    item_id: Mapped[int] = reference("items")
    correction: Mapped[Correction] = mapped_column(Document(Correction))


class Judgement(Owned, Base, kw_only=True):
    """How one received message was filed, and what became of it."""

    __tablename__ = "judgements"
    __table_args__ = (Index(None, "item_id"), Index(None, "account_id", "received_at"))

    item_id: Mapped[int] = reference("items")
    remote_id: Mapped[str]
    received_at: Mapped[datetime]
    category: Mapped[Category]
    surfaced: Mapped[bool]
    attended: Mapped[bool]
    features: Mapped[dict[str, float] | None] = mapped_column(Document(dict[str, float]))
    """None once the ranker has learned from it."""
    answered: Mapped[bool] = mapped_column(default=False)
    answered_by_another: Mapped[bool] = mapped_column(default=False)
    reported: Mapped[bool] = mapped_column(default=False)
