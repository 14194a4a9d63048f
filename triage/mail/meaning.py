"""What the reader understood of one message. training/labels.md defines each label and kind.

The bot stores this as JSON with its message, so a new field needs a default.
"""

from dataclasses import dataclass
from enum import StrEnum

LIKELY = 0.5
"""Training calibrates every label so that it holds from here up."""
POSSIBLE = 0.1
"""From here up, a label is not ruled out."""


class Label(StrEnum):
    ASKS = "asks"
    EMERGENCY = "emergency"
    PERIL = "peril"
    PRESSING = "pressing"
    RELAXED = "relaxed"
    UPSET = "upset"
    GRAVE = "grave"
    STOP = "stop"
    CLOSING = "closing"
    OVER = "over"
    HANDLED = "handled"
    PROMISE = "promise"
    VAGUE = "vague"
    FAMILY = "family"
    HEALTH = "health"
    PITCH = "pitch"
    ADVERT = "advert"
    MACHINE = "machine"
    ALERT = "alert"
    PHISH = "phish"
    BOOKED = "booked"
    CANCELLED = "cancelled"


class AskKind(StrEnum):
    CONFIRM = "confirm"
    APPROVE = "approve"
    OFFER = "offer"
    INVITE = "invite"
    CHOICE = "choice"
    TIME = "time"
    WHEN = "when"
    INTRO = "intro"
    TASK = "task"
    OPEN = "open"
    CHASE = "chase"


@dataclass(frozen=True, slots=True)
class Request:
    """A sentence that asks something."""

    sentence: str
    kind: AskKind


@dataclass(frozen=True, slots=True)
class Meaning:
    chances: dict[Label, float]
    """Each label's probability. Those near zero are left out."""
    requests: tuple[Request, ...] = ()
    """From the subject and the writer's own words, in order. What they forward asks nothing."""
    whole: bool = True
    """False where the text went on past what was read, or is in an unknown script."""

    def chance(self, label: Label) -> float:
        return self.chances.get(label, 0.0)

    def says(self, *labels: Label) -> bool:
        """One or another of them. Torn between two, the reader may give neither a half."""
        return self._chance_of_any(labels) >= LIKELY

    def allows(self, *labels: Label) -> bool:
        return self._chance_of_any(labels) >= POSSIBLE

    def _chance_of_any(self, labels: tuple[Label, ...]) -> float:
        total = 0.0
        for label in labels:
            total += self.chances.get(label, 0.0)
        return total
