"""What would be sent: the frame once, and then each answer in full beside its button."""

from collections.abc import Sequence

from bot.domain.card import Card
from bot.domain.offer import Obstacle, Offer
from bot.domain.reply import Source
from bot.slack import controls
from bot.slack.blocks import TEXT_CHARACTERS, Block, button, clip, context, whole
from triage.drafting.commitments import Flag
from triage.drafting.frame import Frame
from triage.envelope import Envelope

OBSTACLES = {
    Obstacle.TOO_LONG: "Too long to show here: read it in Edit",
    Obstacle.WARNING: "Because of the warning, this can be sent only from Edit",
    Obstacle.DOUBTFUL_RECIPIENT: "Check the recipients in Edit",
    Obstacle.BLANK: "Fill in the blanks in Edit",
}
_ORIGINS = {Source.EDITED: "Your own words", Source.WRITTEN_OUT: "Written out by the model"}
_FLAGS_SHOWN = 4
_BEGINNING = 80


def offer_blocks(card: Card, offers: Sequence[Offer]) -> list[Block]:
    blocks, framed, told = [], None, set()
    for offer in offers:
        if offer.obstacle is Obstacle.TOO_LONG:
            words = clip(offer.answer.words, _BEGINNING)
        else:
            words, frame = offer.answer.words, frame_block(card, offer)
            blocks += [frame] * (frame != framed)
            framed = frame
        blocks.append(whole(words, _way_on(card, offer)))
        notes = [*flag_notes(offer.answer.flags), _ORIGINS.get(offer.answer.source, "")]
        notes += ["The card stays open"] * offer.answer.puts_off
        if offer.obstacle and offer.obstacle not in told:
            notes.append(OBSTACLES[offer.obstacle])
            told.add(offer.obstacle)
        # Between two answers, a note must say which one it is about.
        blocks += [context(f"↑ {' · '.join(filter(None, notes))}")] * any(notes)
    return blocks


def on_its_way(card: Card) -> list[Block]:
    offer = card.offers.numbered(card.reply.picked) if card.reply else None
    if offer is None or offer.obstacle is Obstacle.TOO_LONG:
        return []
    return [frame_block(card, offer), whole(offer.answer.words)]


def _way_on(card: Card, offer: Offer) -> Block:
    if offer.obstacle:
        return edit_button(card, offer.number)
    return button("Approve", controls.Approve(*card.ref, offer.number), style="primary")


def edit_button(card: Card, number: int) -> Block:
    return button("Edit", controls.Edit(*card.ref, number))


def frame_block(card: Card, offer: Offer) -> Block:
    parts = (*route(card, offer.outgoing.envelope), *_around(offer.answer.frame))
    return context(*parts, limit=TEXT_CHARACTERS)


def route(card: Card, envelope: Envelope) -> list[str]:
    sender = envelope.sender.email
    fields = {"To": envelope.to, "Cc": envelope.cc, "Bcc": envelope.bcc}
    return [
        *[f"From {sender}"] * (sender != card.usual_sender),
        *(
            f"{name} {', '.join(p.email for p in people)}"
            for name, people in fields.items()
            if people
        ),
    ]


def _around(frame: Frame) -> list[str]:
    ending = " / ".join(filter(None, frame.ending.splitlines()))
    return [frame.greeting and f"opens “{frame.greeting}”", ending and f"ends “{ending}”"]


def flag_notes(flags: Sequence[Flag]) -> list[str]:
    notes = [
        clip(flag.label, 80) if flag.supported else f"⚠️ {clip(flag.label, 80)}, not in the thread"
        for flag in flags[:_FLAGS_SHOWN]
    ]
    return notes + [f"and {len(flags) - _FLAGS_SHOWN} more"] * (len(flags) > _FLAGS_SHOWN)
