"""The reply that stands on a card: whom it goes to, and the answers to choose from."""

from dataclasses import dataclass, replace

from triage.drafting.commitments import Flag, placeholders
from triage.drafting.drafts import Draft, Drafts
from triage.envelope import Envelope


@dataclass(frozen=True, slots=True)
class Answer:
    """One thing that the owner might say, in each style in which it was drafted."""

    drafts: Drafts
    chosen: int = 0
    flags: tuple[Flag, ...] = ()
    """What the chosen style commits them to."""

    @property
    def draft(self) -> Draft | None:
        return self.drafts.options[self.chosen] if self.drafts.options else None


@dataclass(frozen=True, slots=True)
class Reply:
    envelope: Envelope
    signature: str = ""
    answers: tuple[Answer, ...] = ()
    picked: int = 0
    """The answer at hand: the first, or the last that was approved or restyled."""
    edit: str | None = None
    """What the owner typed, signature and all. With its recipients, it outlives new mail."""
    model_asked: bool = False
    instruction: str = ""
    earlier_blanks: tuple[str, ...] = ()
    """Those of drafts that were replaced, which a form that is still open may hold."""

    @property
    def drafts(self) -> Drafts | None:
        """Those of the picked answer."""
        return self.answers[self.picked].drafts if self.answers else None

    @property
    def answer(self) -> Answer | None:
        """The picked one, unless the owner's own words have taken its place."""
        return self.answers[self.picked] if self.answers and self.edit is None else None

    @property
    def text(self) -> str:
        """Exactly what would be sent."""
        draft = self.answer and self.answer.draft
        return self._signed(draft) if draft else self.edit or ""

    @property
    def words(self) -> str:
        """The text without its signature, which is the owner's own and needs no checking."""
        draft = self.answer and self.answer.draft
        return draft.text if draft else self.text.removesuffix(self.signature).strip()

    @property
    def alternatives(self) -> list["Reply"]:
        """Itself with each answer picked in turn. The owner's own words have no rival."""
        if self.answer is None:
            return [self]
        return [replace(self, picked=number) for number in range(len(self.answers))]

    def has_drafted(self, text: str) -> bool:
        return any(self._signed(draft) == text for draft in self._every_draft)

    @property
    def drafted_blanks(self) -> tuple[str, ...]:
        found = (blank for draft in self._every_draft for blank in placeholders(draft.text))
        return tuple(dict.fromkeys((*self.earlier_blanks, *found)))

    @property
    def blanks(self) -> list[str]:
        """What a draft left to be filled in. Brackets that the owner typed are their own words."""
        return [blank for blank in self.drafted_blanks if blank in self.words]

    @property
    def _every_draft(self) -> list[Draft]:
        return [draft for answer in self.answers for draft in answer.drafts.options]

    def _signed(self, draft: Draft) -> str:
        above, _, name = draft.text.rpartition("\n")
        if above and self.signature.startswith((f"{name} ", f"{name}\n")):
            return f"{above}\n{self.signature}"  # Or else the name would stand twice.
        return f"{draft.text}\n\n{self.signature}".strip()
