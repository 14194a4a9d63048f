"""What a card offers to send. The view draws these very values, and Approve sends one of them."""

import json
from dataclasses import dataclass
from enum import Enum, auto

from bot.domain.outgoing import Outgoing
from bot.domain.reply import Answer, Reply
from triage.drafting.drafts import LOW_CONFIDENCE
from triage.verdict import Verdict

# For all of a card's offers, in serialized characters, as Slack's limit on a message counts.
LONGEST_SHOWN = 3000


class Obstacle(Enum):
    """Why an offer has no Approve, and must go through Edit."""

    TOO_LONG = auto()
    WARNING = auto()
    DOUBTFUL_RECIPIENT = auto()
    BLANK = auto()
    LOW_CONFIDENCE = auto()


@dataclass(frozen=True, slots=True)
class Offer:
    number: int
    """Of its answer. With the card's id and revision, this is all that Approve carries."""
    outgoing: Outgoing
    answer: Answer | None
    """None for the owner's own words."""
    obstacle: Obstacle | None


def offers_of(reply: Reply | None, verdict: Verdict, thread_id: str) -> list[Offer]:
    """One that the card has no room for is left out, unless it is the first."""
    offers: list[Offer] = []
    shown: list[str] = []
    for one in reply.alternatives if reply else ():
        fits = len(json.dumps([*shown, one.text, one.envelope.recipients])) <= LONGEST_SHOWN
        if one.text and (fits or not offers):
            outgoing = Outgoing(one.envelope, one.text, thread_id)
            obstacle = _obstacle(one, verdict) if fits else Obstacle.TOO_LONG
            offers.append(Offer(one.picked, outgoing, one.answer, obstacle))
            shown += [one.text] * fits
    return offers


def _obstacle(reply: Reply, verdict: Verdict) -> Obstacle | None:
    if verdict.warnings:
        return Obstacle.WARNING
    if reply.envelope.caution:
        return Obstacle.DOUBTFUL_RECIPIENT
    if reply.blanks:
        return Obstacle.BLANK
    if (answer := reply.answer) and answer.draft and answer.drafts.source == "model":
        return Obstacle.LOW_CONFIDENCE if answer.draft.confidence < LOW_CONFIDENCE else None
    return None
