"""What a card offers to send. The view draws these very values, and Approve sends one of them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.domain.outgoing import Outgoing
from bot.domain.reply import IN_PREVIEW, SUGGESTED, Answer, Reply, Source
from triage.verdict import Verdict

# For the offers that are shown together, in serialized bytes, as Slack's limit counts.
LONGEST_SHOWN = 3000


class Obstacle(Enum):
    """Why an offer has no Approve, and must go through Edit."""

    TOO_LONG = auto()
    WARNING = auto()
    DOUBTFUL_RECIPIENT = auto()
    BLANK = auto()


@dataclass(frozen=True, slots=True)
class Offer:
    number: int
    """Of its answer. With the card's id and revision, this is all that Approve carries."""
    outgoing: Outgoing
    answer: Answer
    obstacle: Obstacle | None


@dataclass(frozen=True, slots=True)
class Offers:
    """By where they are shown."""

    on_card: Sequence[Offer] = ()
    in_preview: Sequence[Offer] = ()
    in_details: Sequence[Offer] = ()

    def numbered(self, number: int) -> Offer | None:
        every = (*self.on_card, *self.in_preview, *self.in_details)
        return next((offer for offer in every if offer.number == number), None)


def offers_of(reply: Reply | None, verdict: Verdict, thread_id: str) -> Offers:
    if reply is None:
        return Offers()
    # What the owner wrote in Edit has no rival on the card.
    on_card = (Source.EDITED,) if reply.is_edited else SUGGESTED
    groups = (on_card, IN_PREVIEW if reply.typed_ts else (), (Source.HOLDING,))
    return Offers(*([*_together(reply, sources, verdict, thread_id)] for sources in groups))


def outgoing_of(reply: Reply, answer: Answer, thread_id: str) -> Outgoing:
    return Outgoing(reply.envelope_of(answer), answer.text, thread_id)


def _together(
    reply: Reply, sources: Sequence[Source], verdict: Verdict, thread_id: str
) -> Iterator[Offer]:
    shown: set[object] = set()
    for number, answer in enumerate(reply.answers):
        if answer.source in sources:
            envelope, frame = reply.envelope_of(answer), answer.frame
            parts = {answer.words, (envelope.recipients, frame.greeting, frame.ending)}
            size = len(json.dumps([*(shown | parts)], ensure_ascii=False).encode(errors="replace"))
            fits = size <= LONGEST_SHOWN
            shown |= parts if fits else set()
            obstacle = _obstacle(reply, answer, verdict) if fits else Obstacle.TOO_LONG
            yield Offer(number, outgoing_of(reply, answer, thread_id), answer, obstacle)


def _obstacle(reply: Reply, answer: Answer, verdict: Verdict) -> Obstacle | None:
    if verdict.warnings:
        return Obstacle.WARNING
    if reply.envelope_of(answer).caution:
        return Obstacle.DOUBTFUL_RECIPIENT
    return Obstacle.BLANK if reply.blanks_in(answer.words) else None
