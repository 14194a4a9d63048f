"""What triage concludes about a thread.

The bot stores verdicts as JSON, so a new field needs a default.
"""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from itertools import zip_longest
from typing import TypeVar

T = TypeVar("T")


class Category(StrEnum):
    URGENT = "urgent"
    IMPORTANT = "important"
    ROUTINE = "routine"
    LOW = "low"
    ARCHIVE = "archive"

    @property
    def scores(self) -> range:
        return _SCORES[self]

    @classmethod
    def of(cls, score: int) -> "Category":
        return _BY_SCORE[score]


_SCORES = {
    Category.URGENT: range(85, 101),
    Category.IMPORTANT: range(65, 85),
    Category.ROUTINE: range(40, 65),
    Category.LOW: range(20, 40),
    Category.ARCHIVE: range(20),
}
_BY_SCORE = {score: category for category, scores in _SCORES.items() for score in scores}


class Kind(StrEnum):
    CONVERSATION = "conversation"
    APPOINTMENT = "appointment"
    FAMILY = "family"
    NEWSLETTER = "newsletter"
    NOTIFICATION = "notification"
    OTHER = "other"


class Recommendation(StrEnum):
    REPLY = "reply"
    WAIT = "wait"
    NUDGE = "nudge"
    REPAIR = "repair"
    STOP = "stop"
    NEED_CONTEXT = "need_context"
    ESCALATE = "escalate"
    NONE = "none"


class Risk(StrEnum):
    IMPERSONATION = "impersonation"
    PAYMENT_CHANGE = "payment_change"
    PROMPT_INJECTION = "prompt_injection"


class ReasonKind(StrEnum):
    """What a reason is about, so that no code has to read its wording."""

    WARNING = "warning"
    SENDER = "sender"
    MODEL = "model"
    URGENCY = "urgency"
    SITUATION = "situation"
    DEADLINE = "deadline"
    APPOINTMENT = "appointment"
    TURN = "turn"
    """Whom the mail is for, and who has to write next."""
    CORRECTION = "correction"
    OTHER = "other"


class PutAway(StrEnum):
    ARCHIVE = "archive"
    MUTE = "mute"
    SNOOZE = "snooze"


@dataclass(frozen=True, slots=True)
class Ruling:
    """What the owner's own rules call for. Rules go by their titles, and messages by their keys."""

    rules: tuple[str, ...] = ()
    held_back: tuple[str, ...] = ()
    """Those that match, and gave way to safety or to another rule."""
    priority: Category | None = None
    ranked_by: str = ""
    alerts_for: str = ""
    labels: tuple[str, ...] = ()
    put_away: PutAway | None = None
    wake_at: datetime | None = None
    snippets: tuple[str, ...] = ()
    forwards: tuple[tuple[str, str], ...] = ()
    """Each is an address, and the message that might go there."""
    was_in_hand: bool = False
    """When the message came. Kept for as long as the rules have not had their last word."""

    @property
    def wants_a_card(self) -> bool:
        return bool(self.alerts_for or self.snippets or self.forwards)

    def joined_by(self, new: "Ruling") -> "Ruling":
        """With what a rule adds that was made after this mail was ruled on."""
        return Ruling(
            rules=_both(self.rules, new.rules),
            held_back=_both(self.held_back, new.held_back),
            priority=new.priority or self.priority,
            ranked_by=new.ranked_by or self.ranked_by,
            alerts_for=new.alerts_for or self.alerts_for,
            labels=_both(new.labels, self.labels),
            put_away=new.put_away,
            wake_at=new.wake_at,
            snippets=_both(self.snippets, new.snippets),
            forwards=_both(self.forwards, new.forwards),
        )


def _both(some: tuple[T, ...], others: tuple[T, ...]) -> tuple[T, ...]:
    return tuple(dict.fromkeys((*some, *others)))


@dataclass(frozen=True, slots=True)
class Points:
    """One line of a score's breakdown: a signal or an adjustment."""

    name: str
    points: int
    why: str


@dataclass(frozen=True, slots=True)
class OpenAsk:
    about: str
    """Its message's key."""
    text: str
    due: datetime | None


@dataclass(frozen=True, slots=True)
class Verdict:
    signals: tuple[Points, ...]
    """The rubric: sender, urgency, relevance, thread, time."""
    adjustments: tuple[Points, ...]
    """Learning, floors, caps and corrections. With the signals they add up to 0-100."""
    kind: Kind
    needs_reply: bool
    can_reply: bool
    recommendation: Recommendation
    reasons: tuple[str, ...]
    deadline: datetime | None = None
    warnings: tuple[Risk, ...] = ()
    vip: bool = False
    """The sender is a VIP and nothing casts doubt on who they are."""
    ask: str = ""
    """The sentence that asks something of the owner, or the owner's own open question."""
    about: str = ""
    """The key of the message that it rests on, which later ones may have added nothing to."""
    other_asks: tuple[OpenAsk, ...] = ()
    """What other messages in its strand still ask of the owner."""
    review_at: datetime | None = None
    """When time alone will next change this verdict: a nudge falls due, a deadline nears."""
    features: dict[str, float] = field(default_factory=dict)
    """What the ranker saw, kept so that it can learn from what the owner then did."""
    open_to_reading: bool = False
    """A model may find something here that rules cannot."""
    reason_kinds: tuple[ReasonKind, ...] = ()
    """One for each of `reasons`. A stored verdict may have none."""
    awaited: tuple[str, ...] = ()
    """The addresses of those who have yet to answer, where the owner asked each of several."""
    personal_emergency: bool = False
    """A person's word that it cannot wait is unanswered, however long ago it came."""
    ruling: Ruling = Ruling()

    def reasons_except(self, unwanted: ReasonKind) -> tuple[str, ...]:
        pairs = zip_longest(self.reasons, self.reason_kinds[: len(self.reasons)])
        return tuple(reason for reason, kind in pairs if kind is not unwanted)

    @property
    def score(self) -> int:
        return sum([line.points for line in (*self.signals, *self.adjustments)])

    @property
    def category(self) -> Category:
        return Category.of(self.score)

    @property
    def asks(self) -> tuple[OpenAsk, ...]:
        """Its own first, whose text and date may both be empty."""
        return OpenAsk(self.about, self.ask, self.deadline), *self.other_asks

    @property
    def is_suspect(self) -> bool:
        """Also what only looks like phishing, which is a reason and none of its `warnings`."""
        return bool(self.warnings) or ReasonKind.WARNING in self.reason_kinds

    @property
    def is_critical(self) -> bool:
        if self.category is Category.URGENT or self.recommendation is Recommendation.ESCALATE:
            return True
        # A failed payment or a bounce cannot be answered, and still needs doing.
        return self.category is Category.IMPORTANT and not self.can_reply
