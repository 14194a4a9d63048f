"""The part of a card that shows what would be sent."""

from bot.domain.card import Card
from bot.domain.offer import Obstacle, Offer
from bot.domain.reply import Reply
from bot.slack import controls
from bot.slack.blocks import (
    Block,
    actions,
    button,
    clip,
    context,
    paragraph,
    quote,
    rich,
    run,
    section,
    short_links,
)
from triage.envelope import Envelope

OBSTACLES = {
    Obstacle.TOO_LONG: "Too long to show here: read it in Edit",
    Obstacle.WARNING: "Because of the warning, this can be sent only from Edit",
    Obstacle.DOUBTFUL_RECIPIENT: "Check the recipients in Edit",
    Obstacle.BLANK: "Fill in the blanks in Edit",
    Obstacle.LOW_CONFIDENCE: "Low confidence: check it in Edit",
}
_FLAGS_SHOWN = 4


def offer_blocks(card: Card) -> list[Block]:
    """A lone offer's buttons share a row with the card's own, so they are not among these."""
    if (reply := card.reply) is None:
        return []
    blocks, routed = [], None
    for offer in card.offers:
        if offer.obstacle is not Obstacle.TOO_LONG:
            envelope = offer.outgoing.envelope
            route = [] if envelope == routed else [_route(envelope)]
            blocks.append(rich(*route, quote(offer.outgoing.text)))
            routed = envelope
        blocks += _notes(card, offer)
        if len(card.offers) > 1:
            blocks += actions(
                approve_button(card, offer),
                edit_button(card, offer.number),
                *style_buttons(card, offer.number),
            )
    return [*(blocks or _notes(card, None)), *_question(card, reply)]


def on_its_way(card: Card) -> list[Block]:
    return [
        rich(_route(offer.outgoing.envelope), quote(offer.outgoing.text))
        for offer in card.offers
        if card.reply and offer.number == card.reply.picked
        if offer.obstacle is not Obstacle.TOO_LONG
    ]


def approve_button(card: Card, offer: Offer) -> Block | None:
    if offer.obstacle:
        return None
    return button("Approve", controls.Approve(*card.ref, offer.number), style="primary")


def edit_button(card: Card, number: int) -> Block:
    return button("Edit", controls.Edit(*card.ref, number))


def style_buttons(card: Card, number: int) -> list[Block]:
    reply = card.reply
    if not (reply and reply.answers and (answer := reply.answers[number]).drafts.source == "model"):
        return []
    others = [
        button(draft.style.title(), controls.ChooseStyle(*card.ref, style, number))
        for style, draft in enumerate(answer.drafts.options)
        if style != answer.chosen and reply.edit is None
    ]
    return [*others, button("Redraft", controls.Redraft(*card.ref))]


def _route(envelope: Envelope) -> Block:
    route = f"From {envelope.sender.email}\nTo {', '.join(p.email for p in envelope.to)}"
    if envelope.cc:
        route += f"\nCc {', '.join(person.email for person in envelope.cc)}"
    return paragraph(run(route, "italic"))


def _notes(card: Card, offer: Offer | None) -> list[Block]:
    flags = offer.answer.flags if offer and offer.answer else ()
    notes = [
        f"⚠️ {clip(flag.label, 80)}{'' if flag.supported else ', not in the thread'}"
        for flag in sorted(flags, key=lambda flag: flag.supported)[:_FLAGS_SHOWN]
    ]
    if len(flags) > _FLAGS_SHOWN:
        notes.append(f"and {len(flags) - _FLAGS_SHOWN} more")
    if offer and offer.obstacle:
        notes.append(OBSTACLES[offer.obstacle])
    notes.append("Drafting…" if card.drafting else _origin(card, offer))
    return [context(*notes)] if any(notes) else []


def _origin(card: Card, offer: Offer | None) -> str:
    if offer and offer.answer is None:
        return "Your own words"
    answer = offer.answer if offer else card.reply.answer if card.reply else None
    if answer is None:
        return ""
    drafts, draft = answer.drafts, answer.draft
    if draft and drafts.source == "model":
        return f"{draft.style.title()}, {draft.confidence:.0%} sure: {short_links(draft.reason)}"
    why = drafts.note if card.has_model else "no model: scored by rules"
    if draft:
        return f"Template ({why})" if why else "Template"
    return f"No draft: {why}" if drafts.note else ""


def _question(card: Card, reply: Reply) -> list[Block]:
    if not (reply.answer and (question := reply.answer.drafts.question)):
        return []
    return [section(f"❓ {question}", button("Answer", controls.Redraft(*card.ref)))]
