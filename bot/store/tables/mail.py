"""Messages, the item that stands for each strand of a thread, and what hangs from an item."""

import secrets
from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum

from sqlalchemy import Index, Integer, UniqueConstraint, false, text
from sqlalchemy.orm import Mapped, mapped_column

from bot.domain.card import Gist
from bot.domain.mail import Place, Purpose
from bot.domain.notice import Notice
from bot.domain.outgoing import Outgoing
from bot.domain.reply import Reply
from bot.domain.states import ANSWERED, OPEN, Alert, Outcome, Section, State
from bot.domain.tags import CATEGORY_TAGS, REPLIED, STATE_TAGS
from bot.store.columns import Document
from bot.store.tables.base import Base, Owned, reference
from triage.mail.message import Event, Message
from triage.model.summary import Summary
from triage.reading import Reading
from triage.verdict import Category, Recommendation, Verdict

_Ids = Document(tuple[str, ...])


def _only(condition: str) -> dict[str, object]:
    return {"sqlite_where": text(condition), "postgresql_where": text(condition)}


def _sparse(*columns: str) -> Index:
    """An index of the few rows where the last column is set."""
    return Index(None, *columns, **_only(f"{columns[-1]} IS NOT NULL"))  # type: ignore[arg-type]


class Mail(Owned, Base, kw_only=True):
    """One message, from the moment that its id is known. These rows are the fetch queue."""

    __tablename__ = "messages"
    __table_args__ = (
        UniqueConstraint("mailbox_id", "remote_id"),
        Index(None, "mailbox_id", "thread_id"),
        _sparse("mailbox_id", "purpose", "fetch_at"),
        _sparse("account_id", "stored_at"),
    )

    mailbox_id: Mapped[int] = reference("mailboxes")
    remote_id: Mapped[str]
    """The mailbox's own id for it."""
    thread_id: Mapped[str]
    purpose: Mapped[int] = mapped_column(Integer)
    fetch_at: Mapped[datetime | None] = mapped_column(default=None)
    """Set while it is still to be fetched."""
    failed_fetches: Mapped[int] = mapped_column(default=0)

    content: Mapped[Message | None] = mapped_column(Document(Message), default=None)
    error: Mapped[str] = mapped_column(default="")
    places: Mapped[frozenset[Place]] = mapped_column(
        Document(frozenset[Place]), default=frozenset(), server_default="[]"
    )
    labels: Mapped[frozenset[str]] = mapped_column(Document(frozenset[str]), default=frozenset())
    """Keys into its mailbox's `label_names`, so that they follow when a label is renamed."""
    received_at: Mapped[datetime | None] = mapped_column(default=None)
    answers_at: Mapped[datetime | None] = mapped_column(default=None)
    """On a reply that we sent: it is read as coming just after the mail that the owner saw."""
    stored_at: Mapped[datetime | None] = mapped_column(default=None)
    fresh: Mapped[bool] = mapped_column(default=False)
    """Its thread's item does not reflect it yet."""
    observed: Mapped[bool] = mapped_column(default=False)
    """Counted in the owner's relationships, which must happen once."""
    counted: Mapped[bool] = mapped_column(default=False, server_default=false())
    """A digest has accounted for it since it last entered the inbox."""

    @property
    def is_news(self) -> bool:
        return self.purpose <= Purpose.BACKLOG

    def bring_back(self, now: datetime, purpose: Purpose = Purpose.NEW) -> None:
        """Has a message that was passed over, or only learned from, judged after all."""
        self.purpose, self.fresh = purpose, self.content is not None
        self.fetch_at = None if self.content else now

    def show_as_unfetched(self, received_at: datetime, places: frozenset[Place], app: str) -> None:
        """Until the message is fetched, its thread shows that it could not be read."""
        self.error, self.fresh = f"{app} has failed to hand it over", True
        self.received_at, self.places = received_at, places


class InboxChange(StrEnum):
    ARCHIVE = "archive"
    RESTORE = "restore"


class Item(Owned, Base, kw_only=True):
    """One strand of a thread under review. Most threads have just one."""

    __tablename__ = "items"
    __table_args__ = (
        Index(None, "mailbox_id", "thread_id"),
        Index(None, "account_id", "state", "section", "score"),
        Index(None, "account_id", "last_at"),
        _sparse("account_id", "news_at"),
        _sparse("account_id", "alert"),
        _sparse("account_id", "revisit_at"),
        _sparse("account_id", "reading_at"),
        _sparse("account_id", "draft_at"),
        _sparse("mailbox_id", "label_at"),
        _sparse("mailbox_id", "event_key"),
        {"sqlite_autoincrement": True},
    )

    mailbox_id: Mapped[int] = reference("mailboxes")
    thread_id: Mapped[str]

    state: Mapped[State] = mapped_column(default=State.CLOSED)
    outcome: Mapped[Outcome | None] = mapped_column(default=None)
    # It starts at random so that a button left over from another database matches nothing.
    revision: Mapped[int] = mapped_column(default_factory=lambda: secrets.randbelow(10**6))
    """Rises with every change of state, thread or reply. Approve must name it exactly."""
    floor: Mapped[int] = mapped_column(default=0)
    """The revision of the last change of state or thread. Other clicks need only be this new."""

    verdict: Mapped[Verdict] = mapped_column(Document(Verdict))
    gist: Mapped[Gist] = mapped_column(Document(Gist))
    reply: Mapped[Reply | None] = mapped_column(Document(Reply), default=None)
    notice: Mapped[Notice | None] = mapped_column(Document(Notice), default=None)
    section: Mapped[Section] = mapped_column(default=Section.HANDLED)
    needs_reply: Mapped[bool] = mapped_column(default=False)
    recommendation: Mapped[Recommendation] = mapped_column(default=Recommendation.NONE)
    score: Mapped[int] = mapped_column(default=0)
    category: Mapped[Category | None] = mapped_column(default=None)
    """Of the last mail received; None while only the owner has written."""
    search_text: Mapped[str] = mapped_column(default="")
    event_key: Mapped[str | None] = mapped_column(default=None)

    seen: Mapped[tuple[str, ...]] = mapped_column(_Ids, default=())
    """The remote ids of the whole thread as the card knows it. Any other holds a reply back."""
    strand: Mapped[tuple[str, ...]] = mapped_column(_Ids, default=(), server_default="[]")
    """Those of its own messages, oldest first."""
    last_at: Mapped[datetime]
    in_inbox: Mapped[bool] = mapped_column(default=False)
    pinned: Mapped[bool] = mapped_column(default=False)
    """The owner took it up, by approving or snoozing, so it needs them whatever its score."""
    muted: Mapped[bool] = mapped_column(default=False)
    expired: Mapped[bool] = mapped_column(default=False)
    dormant: Mapped[bool] = mapped_column(default=False, server_default=false())
    """It was read only for a report, so it gets no label and joins no digest."""

    news_at: Mapped[datetime | None] = mapped_column(default=None)
    """Set from a mail's arrival until a digest has counted it."""
    remind_at: Mapped[datetime | None] = mapped_column(default=None)
    alert: Mapped[Alert | None] = mapped_column(default=None)
    arrived_at: Mapped[datetime | None] = mapped_column(default=None)
    """When we read the last mail that it received."""
    sounded: Mapped[tuple[Alert, str] | None] = mapped_column(
        Document(tuple[Alert, str]), default=None
    )
    """Its last alert and the message that raised it, so that none is raised twice."""
    wake_at: Mapped[datetime | None] = mapped_column(default=None)
    revisit_at: Mapped[datetime | None] = mapped_column(default=None)

    labels: Mapped[frozenset[str]] = mapped_column(Document(frozenset[str]), default=frozenset())
    """Our labels that are, or after an unclear answer may be, on the thread. Its items agree."""
    label_at: Mapped[datetime | None] = mapped_column(default=None)
    inbox_change: Mapped[InboxChange | None] = mapped_column(default=None)
    archived_ids: Mapped[tuple[str, ...]] = mapped_column(_Ids, default=())

    reading: Mapped[Reading | None] = mapped_column(Document(Reading), default=None)
    reading_at: Mapped[datetime | None] = mapped_column(default=None)
    failed_readings: Mapped[int] = mapped_column(default=0, server_default="0")
    classified_at: Mapped[datetime | None] = mapped_column(default=None)
    classified_id: Mapped[str] = mapped_column(default="")
    draft_at: Mapped[datetime | None] = mapped_column(default=None)
    model_note: Mapped[str] = mapped_column(default="")
    summary: Mapped[Summary | None] = mapped_column(Document(Summary), default=None)

    @property
    def is_open(self) -> bool:
        return self.state in OPEN

    @property
    def is_answered(self) -> bool:
        return self.outcome in ANSWERED or self.gist.owner_wrote_last


def leading(items: Iterable[Item]) -> Item | None:
    """Of one thread's items, the one whose labels the thread carries."""

    def claim(item: Item) -> tuple[object, ...]:
        owed = item.needs_reply and item.outcome is None
        needs_you = item.state is not State.WAITING and item.section is Section.NEEDS_YOU
        waits = item.is_open and needs_you
        return waits, waits and item.score, owed, item.is_answered, item.last_at, item.id

    return max((i for i in items if i.category and not i.dormant), key=claim, default=None)


def wanted_labels(items: Iterable[Item]) -> frozenset[str]:
    """For the thread that these items share."""
    if (item := leading(items)) is None or item.category is None:
        return frozenset()
    tags = (CATEGORY_TAGS[item.category], STATE_TAGS.get(item.state), item.is_answered and REPLIED)
    return frozenset(tag for tag in tags if tag)


class Send(Owned, Base, kw_only=True):
    """One approval: the outbox's record of exactly what was approved, and how far it got."""

    __tablename__ = "sends"
    __table_args__ = (
        Index("uq_sends_live", "item_id", unique=True, **_only("due_at IS NOT NULL")),  # type: ignore[arg-type]
        Index(None, "item_id"),
        Index(None, "account_id", "approved_at"),
        _sparse("mailbox_id", "due_at"),
    )

    mailbox_id: Mapped[int] = reference("mailboxes")
    item_id: Mapped[int | None] = reference("items")
    """The card that it was approved on, if any."""
    outgoing: Mapped[Outgoing | None] = mapped_column(Document(Outgoing))
    """None once its text has expired."""
    edited: Mapped[bool]
    form_id: Mapped[str | None] = mapped_column(default=None)
    """The Edit modal that it came from, and a digest of what that held."""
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


class TodoRow(Owned, Base, kw_only=True):
    __tablename__ = "todos"
    __table_args__ = (Index(None, "item_id"), Index(None, "account_id", "done_at"))

    item_id: Mapped[int] = reference("items")
    remote_id: Mapped[str]
    text: Mapped[str]
    person: Mapped[str]
    due: Mapped[datetime | None]
    promised: Mapped[bool]
    done_at: Mapped[datetime | None] = mapped_column(default=None)
    ticked: Mapped[bool] = mapped_column(default=False)
    """The owner pressed Done, as opposed to its thread moving on."""


class Appointment(Owned, Base, kw_only=True):
    """An event found in mail. Updates often come in new threads, so it has a key of its own."""

    __tablename__ = "appointments"
    __table_args__ = (UniqueConstraint("mailbox_id", "key"), _sparse("mailbox_id", "due_at"))

    mailbox_id: Mapped[int] = reference("mailboxes")
    key: Mapped[str]
    """Also its id in the calendar, so that adding it twice makes one event."""
    series_key: Mapped[str | None] = mapped_column(default=None)
    """Set where it is one date of a series, which was moved or cancelled by itself."""
    organizer: Mapped[str]
    event: Mapped[Event] = mapped_column(Document(Event))
    told_at: Mapped[datetime]
    proposed: Mapped[Event | None] = mapped_column(Document(Event), default=None)
    """What later mail seems to make of it. Only the owner's click applies that."""
    announce: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Its organizer changed it, which the owner hears once the calendar has followed."""
    unwritten: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Without this, the calendar is only looked at, so that the owner's own changes stay."""
    wanted: Mapped[bool] = mapped_column(default=False)
    on_calendar: Mapped[bool] = mapped_column(default=False)
    clashes: Mapped[bool] = mapped_column(default=False)
    due_at: Mapped[datetime | None] = mapped_column(default=None)
