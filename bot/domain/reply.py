"""The reply that stands on a card, and whether one tap may send it."""

import json
from dataclasses import dataclass
from enum import Enum, auto

from triage.drafting.commitments import Flag, placeholders
from triage.drafting.drafts import LOW_CONFIDENCE, Draft, Drafts
from triage.envelope import Envelope
from triage.verdict import Verdict

# In serialized characters, which is what Slack's limit on a whole message counts.
LONGEST_SHOWN_REPLY = 3000


class Obstacle(Enum):
    """Why a card offers Edit in place of Approve."""

    NO_TEXT = auto()
    TOO_LONG = auto()
    WARNING = auto()
    DOUBTFUL_RECIPIENT = auto()
    BLANK = auto()
    LOW_CONFIDENCE = auto()


@dataclass(frozen=True, slots=True)
class Reply:
    envelope: Envelope
    signature: str = ""
    drafts: Drafts | None = None
    chosen: int = 0
    edit: str | None = None
    """What the owner typed, signature and all. With its recipients, it outlives new mail."""
    flags: tuple[Flag, ...] = ()
    model_asked: bool = False
    instruction: str = ""
    earlier_blanks: tuple[str, ...] = ()
    """Those of drafts that were replaced, which a form that is still open may hold."""

    @property
    def options(self) -> tuple[Draft, ...]:
        return self.drafts.options if self.drafts else ()

    @property
    def draft(self) -> Draft | None:
        return self.options[self.chosen] if self.edit is None and self.options else None

    @property
    def text(self) -> str:
        """Exactly what would be sent."""
        if self.draft is None:
            return self.edit or ""
        above, _, name = self.draft.text.rpartition("\n")
        if above and self.signature.startswith((f"{name} ", f"{name}\n")):
            return f"{above}\n{self.signature}"  # Or else the name would stand twice.
        return f"{self.draft.text}\n\n{self.signature}".strip()

    @property
    def words(self) -> str:
        """The text without its signature, which is the owner's own and needs no checking."""
        return self.draft.text if self.draft else self.text.removesuffix(self.signature).strip()

    @property
    def drafted_blanks(self) -> tuple[str, ...]:
        found = (blank for draft in self.options for blank in placeholders(draft.text))
        return tuple(dict.fromkeys((*self.earlier_blanks, *found)))

    @property
    def blanks(self) -> list[str]:
        """What a draft left to be filled in. Brackets that the owner typed are their own words."""
        return [blank for blank in self.drafted_blanks if blank in self.words]

    @property
    def fits_on_a_card(self) -> bool:
        return len(json.dumps([self.text, self.envelope.recipients])) <= LONGEST_SHOWN_REPLY

    def obstacle(self, verdict: Verdict) -> Obstacle | None:
        if not self.text:
            return Obstacle.NO_TEXT
        if not self.fits_on_a_card:
            return Obstacle.TOO_LONG
        if verdict.warnings:
            return Obstacle.WARNING
        if self.envelope.caution:
            return Obstacle.DOUBTFUL_RECIPIENT
        if self.blanks:
            return Obstacle.BLANK
        from_model = self.drafts is not None and self.drafts.source == "model"
        if from_model and self.draft and self.draft.confidence < LOW_CONFIDENCE:
            return Obstacle.LOW_CONFIDENCE
        return None
