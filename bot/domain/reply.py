"""The reply that stands on a card: whom it goes to, and the answers to choose from.

It is stored as JSON, so a new field needs a default.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum, auto
from hashlib import sha256
from typing import Self

from bot.domain.files import File
from bot.domain.outgoing import Outgoing, Quoted, Rsvp
from triage.answers import only_puts_off
from triage.availability import Availability, Slot
from triage.drafting.commitments import Flag, placeholders
from triage.drafting.drafts import Manner
from triage.drafting.frame import Frame
from triage.envelope import Envelope


class Source(StrEnum):
    RULES = auto()
    MODEL = auto()
    HOLDING = auto()
    """The promise to answer later, under ⋯."""
    EDITED = auto()
    """The owner's words from Edit. With their recipients, they outlive new mail."""
    TYPED = auto()
    """The owner's words from the Slack thread under the card."""
    WRITTEN_OUT = auto()
    """What a model made of those."""
    RSVP = auto()
    SNIPPET = auto()
    """A saved answer, which one of the owner's rules offers."""


SUGGESTED = (Source.RULES, Source.MODEL)
IN_PREVIEW = (Source.TYPED, Source.WRITTEN_OUT)
OWN_WORDS = (Source.EDITED, Source.TYPED)


class Quoting(StrEnum):
    """When the answered message is quoted below a reply."""

    IF_SEEN = auto()
    """By everyone whom the reply goes to."""
    ALWAYS = auto()
    NEVER = auto()


class Times(StrEnum):
    """How it stands with the calendar, where the mail is about a time to meet."""

    ASKED = auto()
    CHECKED = auto()
    UNCHECKED = auto()
    """There is no calendar, or it did not answer."""


@dataclass(frozen=True, slots=True)
class Answer:
    """One thing that the owner might say."""

    words: str
    source: Source
    frame: Frame
    flags: tuple[Flag, ...] = ()
    """What it commits them to."""
    settles: bool = True
    """False where they only undertake what was asked, so that its to-do stays."""
    puts_off: bool = False
    """It only promises an answer, so the ask stays open."""
    envelope: Envelope | None = None
    """Set where it goes to others than the rest do, as with an introduction."""
    typed_ts: str = ""
    """Set where it began as that Slack message, and went through Edit."""
    quoting: Quoting = Quoting.IF_SEEN
    rsvp: Rsvp | None = None
    slots: tuple[Slot, ...] = ()
    """The times that it accepts or offers, and that the calendar had free."""
    clashes: tuple[Slot, ...] = ()
    """Those that it had busy."""
    accepts: Slot | None = None
    is_unchecked: bool = False
    """It accepts a time of which the calendar has said nothing."""
    not_before: datetime | None = None
    """Chosen in Edit, and kept here while its files are fetched."""

    @property
    def text(self) -> str:
        """Exactly what would be sent."""
        return self.frame.around(self.words)

    def for_another_message(self) -> Self:
        """That the owner would quote one message to anyone says nothing of another."""
        return replace(self, quoting=Quoting.IF_SEEN) if self.quoting is Quoting.ALWAYS else self


@dataclass(frozen=True, slots=True)
class Wish:
    """What the owner has asked the model for, and not got yet."""

    answer: Answer | None = None
    """The one to rewrite. With none, all are written anew."""
    manner: Manner | None = None
    instruction: str = ""

    @property
    def is_for_preview(self) -> bool:
        return self.answer is not None and self.answer.source is Source.TYPED


@dataclass(frozen=True, slots=True)
class Reply:
    envelope: Envelope
    frame: Frame
    answers: tuple[Answer, ...] = ()
    """An answer's place here is the number that its buttons carry."""
    picked: int = 0
    """The one that was last approved."""
    typed_ts: str = ""
    """Names the Slack message that its typed answer comes from."""
    model_asked: bool = False
    wishes: tuple[Wish, ...] = ()
    """In turn: at most one for the card, and one for its preview."""
    question: str = ""
    """The model's: a fact that the reply needs, and only the owner has."""
    needs_no_reply: bool = False
    """In the model's view."""
    note: str = ""
    """Why the model wrote nothing."""
    earlier_blanks: tuple[str, ...] = ()
    """Those of answers that were replaced, which a form that is still open may hold."""
    files: tuple[File, ...] = ()
    """They go with whichever answer is approved."""
    quoted: Quoted | None = None
    readers: tuple[str, ...] = ()
    """Everyone who is known to have seen what is `quoted`."""
    times: Times | None = None
    availability: Availability | None = None

    def by(self, *sources: Source) -> list[Answer]:
        return [answer for answer in self.answers if answer.source in sources]

    @property
    def answered(self) -> str:
        """Stands for the message that it answers, and is short enough for a form to carry."""
        return sha256(ascii(self.envelope.in_reply_to).encode()).hexdigest()[:16]

    @property
    def is_edited(self) -> bool:
        return bool(self.by(Source.EDITED))

    @property
    def offered(self) -> list[Slot]:
        """The free times that it suggests. Once one has passed or is taken, it needs others."""
        return [slot for answer in self.by(*SUGGESTED) for slot in answer.slots]

    def envelope_of(self, answer: Answer) -> Envelope:
        return answer.envelope or self.envelope

    def new_to_the_quote(self, answer: Answer) -> list[str]:
        """The recipients who have not seen the message that it would quote."""
        if self.quoted is None or answer.quoting is Quoting.NEVER:
            return []
        return [one for one in self.envelope_of(answer).recipients if one not in self.readers]

    def outgoing(self, answer: Answer, thread_id: str | None) -> Outgoing:
        is_safe = answer.quoting is Quoting.IF_SEEN and not self.new_to_the_quote(answer)
        return Outgoing(
            self.envelope_of(answer),
            answer.text,
            thread_id,
            not_before=answer.not_before,
            quoted=self.quoted if is_safe or answer.quoting is Quoting.ALWAYS else None,
            files=() if answer.rsvp else self.files,
            rsvp=answer.rsvp,
            slots=answer.slots,
        )

    def typed_in(self, answer: Answer) -> str:
        """The Slack message, if any, whose preview tells what becomes of it."""
        return self.typed_ts if answer.source in IN_PREVIEW else answer.typed_ts

    def framed(self, words: str, source: Source, frame: Frame | None = None) -> Answer:
        envelope = self.envelope
        fitted = (frame or self.frame).fitted_to(words, envelope.sender, envelope.people)
        return Answer(words, source, fitted, puts_off=only_puts_off(words))

    def framed_like(self, other: Answer | None, words: str, source: Source) -> Answer:
        """With its recipients and frame, if it has recipients of its own."""
        if not (other and other.envelope):
            return self.framed(words, source)
        answer = replace(self, envelope=other.envelope).framed(words, source, other.frame)
        return replace(answer, envelope=other.envelope)

    def with_answers(self, answers: Iterable[Answer]) -> Self:
        """A wish to rewrite an answer goes with that answer, and a preview with its words."""
        kept = tuple(answers)
        return replace(
            self,
            answers=kept,
            picked=0,
            typed_ts=self.typed_ts * any(one.source is Source.TYPED for one in kept),
            wishes=tuple(one for one in self.wishes if one.answer is None or one.answer in kept),
            earlier_blanks=self.drafted_blanks,
        )

    def replacing(self, sources: Iterable[Source], answers: Iterable[Answer] = ()) -> Self:
        gone = self.by(*sources)
        return self.with_answers([*(one for one in self.answers if one not in gone), *answers])

    def with_times_unknown(self) -> Self:
        """The calendar is to be asked again. The owner's own words stay, and now go unchecked."""
        stale = (*SUGGESTED, Source.HOLDING, Source.WRITTEN_OUT)
        kept = (replace(one, slots=()) for one in self.answers if one.source not in stale)
        return replace(self.with_answers(kept), times=None, availability=None, model_asked=False)

    def has_drafted(self, words: str) -> bool:
        return any(one.words == words for one in self.answers if one.source not in OWN_WORDS)

    @property
    def drafted_blanks(self) -> tuple[str, ...]:
        drafts = (one.words for one in self.answers if one.source not in OWN_WORDS)
        found = (blank for words in drafts for blank in placeholders(words))
        return tuple(dict.fromkeys((*self.earlier_blanks, *found)))

    def blanks_in(self, words: str) -> list[str]:
        """What a draft left to be filled in. Brackets that the owner typed are their own words."""
        return [blank for blank in self.drafted_blanks if blank in words]
