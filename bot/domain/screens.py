"""What each message, and the Home tab, has to show. The views turn these into Block Kit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.domain.card import Card, Task
from bot.domain.choices import LessonKind, Pile
from bot.domain.commands import Spoken
from bot.domain.draft import DraftPreview
from bot.domain.engagement import Engagement
from bot.domain.notice import Notice
from bot.domain.outgoing import Outgoing
from bot.domain.question import Question
from bot.domain.report import Group, Report
from bot.domain.rules import Effect, Proposal
from bot.domain.search import Hit, Opening, Source, Terms
from bot.domain.states import Alert, Occasion, Section
from bot.domain.status import Inbox, Schedule
from bot.domain.typed import Typed
from triage.verdict import Category


@dataclass(frozen=True, slots=True)
class Page:
    token: str
    section: Section
    offset: int
    previous: int
    """Where the page before it began."""
    total: int
    cards: list[Card]
    headings: list[Group | None]
    """For each card, the group that it is listed under."""
    worked_on: tuple[int, ...] = ()
    """The items that the owner has acted on in it, the latest last."""


EARLIER_CARDS = 50
"""The most that a digest carries over, besides reminders and sends in doubt."""


@dataclass(frozen=True, slots=True)
class DigestCounts:
    new: Mapping[Section, int]
    clearable: Mapping[Pile, int]
    cleared: Mapping[Pile, int]
    earlier: int
    """Cards that an earlier digest has counted, and that still need the owner."""
    open_cards: int
    urgent: int
    known: int
    """How many of To know the owner has dealt with."""
    archiving: int
    """How many of the cleared Can go have yet to leave the inbox."""
    stuck: int
    """How many the mailbox has failed to archive or restore so far."""
    by_rules: Mapping[Effect, int]
    last_entry_id: int


@dataclass(frozen=True, slots=True)
class Digest:
    occasion: Occasion | None
    checked_at: datetime | None
    unchecked: tuple[str, ...]
    """The addresses of the mailboxes whose newest mail it may lack."""
    unread: int
    counts: DigestCounts
    page: Page
    glances: list[Card]
    """The first of To know, shown a line each."""


@dataclass(frozen=True, slots=True)
class Cards:
    """An alert, or a card that the owner opened."""

    alert: Alert | None
    page: Page


@dataclass(frozen=True, slots=True)
class ThreadList:
    report: Report
    page: Page


@dataclass(frozen=True, slots=True)
class Results:
    terms: Terms
    page: Page
    """It has `hits` in place of cards."""
    hits: Sequence[Hit]
    sources: Mapping[str, Source]
    """By the mailbox's address."""
    opening: Sequence[Opening]
    is_searching: bool
    awaits_quota: bool
    model_note: str
    is_typed: bool
    """It answers a message, whose words may have been meant for a card."""
    question: Question | None


@dataclass(frozen=True, slots=True)
class FoundCard:
    card: Card
    outsiders: Sequence[str] = ()
    """Those whom its reply reaches, and who did not get the message that was opened."""


@dataclass(frozen=True, slots=True)
class RulePreview:
    proposal: Proposal
    page: Page
    counts: Mapping[Group, int]
    open: int
    """How many of those listed it could be applied to now."""
    is_in_force: bool
    has_model: bool
    has_folders: bool
    can_archive: bool


@dataclass(frozen=True, slots=True)
class Story:
    card: Card
    deeds: Sequence[tuple[datetime, str]]
    """When, and the audit log's name for what was done."""


@dataclass(frozen=True, slots=True)
class Why:
    stories: Sequence[Story]


@dataclass(frozen=True, slots=True)
class Tasks:
    shown: Sequence[Task]
    open: int


@dataclass(frozen=True, slots=True)
class VipProposal:
    token: str
    people: Sequence[tuple[str, bool]]
    """Addresses, each with whether it is a VIP by now."""


@dataclass(frozen=True, slots=True)
class WhichCard:
    """Typed words that could be meant for any of these."""

    token: str
    typed: Typed
    cards: Sequence[Card]


@dataclass(frozen=True, slots=True)
class Preview:
    """Typed words as the reply that they would make."""

    token: str
    typed: Typed
    card: Card
    approved: Outgoing | None
    """What came of them, once it is on its way or sent."""
    is_sent: bool


Content = (
    Digest
    | Cards
    | Preview
    | WhichCard
    | DraftPreview
    | ThreadList
    | Results
    | FoundCard
    | Spoken
    | RulePreview
    | Why
    | Tasks
    | VipProposal
    | Notice
)
"""Of one message."""


@dataclass(frozen=True, slots=True)
class Queue:
    total: int
    cards: Sequence[Card]


@dataclass(frozen=True, slots=True)
class Scheduled:
    """Mail that was approved for a later time."""

    send_id: int
    at: datetime
    mail: Card | DraftPreview


@dataclass(frozen=True, slots=True)
class Outbound:
    drafts: Sequence[DraftPreview]
    """The newest that are open or on their way."""
    scheduled: Sequence[Scheduled]
    """The soonest."""
    total_scheduled: int


@dataclass(frozen=True, slots=True)
class Agenda:
    week: int
    """0 for the seven days from today."""
    start: datetime
    listed: Sequence[tuple[int, Engagement]]
    """Each with the id of its mailbox."""
    troubles: Sequence[tuple[str, str]]
    """The addresses whose calendars could not be read, each with the cause."""


@dataclass(frozen=True, slots=True)
class ConnectOffer:
    """Where connecting a mailbox from Slack stands."""

    consent_url: str
    password_url: str
    """Either is empty where that way is closed."""
    awaits_code: bool


@dataclass(frozen=True, slots=True)
class Welcome:
    """The Home tab of someone with no mailbox."""

    connect: ConnectOffer | None = None


@dataclass(frozen=True, slots=True)
class Home:
    inboxes: Sequence[Inbox]
    schedule: Schedule
    needs_you: Queue
    outbound: Outbound
    waiting: Queue
    snoozed: Queue
    tasks: Tasks
    connect: ConnectOffer | None
    has_calendar: bool


@dataclass(frozen=True, slots=True)
class Lesson:
    kind: LessonKind
    key: str = ""
    """Empty when it stands for everything of its kind."""
    subject: str = ""
    count: int = 0
    category: Category | None = None
