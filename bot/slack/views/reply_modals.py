"""The forms in which a reply is written."""

from collections.abc import Sequence

from bot.domain.card import Card
from bot.domain.reply import Reply
from bot.domain.viewer import Viewer
from bot.slack import controls
from bot.slack.blocks import (
    TEXT_CHARACTERS,
    Block,
    context,
    form,
    modal,
    paragraph,
    quote,
    rich,
    run,
    section,
    text_input,
)
from bot.slack.views.cards import WARNINGS, heading
from triage.mail.message import Address


def gone() -> Block:
    return modal("Inboxcue", [section("This has been dealt with since the card was drawn.")])


def edit_modal(card: Card, reply: Reply, viewer: Viewer) -> Block:
    text, envelope = reply.text or f"\n\n{reply.signature}".rstrip(), reply.envelope
    # A field holds only so much, and a draft is never cut, so the signature stands apart.
    apart = len(text) > TEXT_CHARACTERS
    if apart:
        text = reply.words
    cautions = [*(WARNINGS[risk] for risk in card.verdict.warnings), envelope.caution]
    flags = reply.answer.flags if reply.answer else ()
    cautions += [flag.label for flag in flags if not flag.supported]
    blocks = [
        *heading(card, viewer)[:2],
        *(context(f"⚠️ {caution}") for caution in cautions if caution),
        text_input("text", "Reply", text, multiline=True),
        *([rich(paragraph(run("Followed by:")), quote(reply.signature))] if apart else []),
        text_input("to", "To", _addresses(envelope.to), hint=f"From {envelope.sender.email}"),
        text_input("cc", "Cc", _addresses(envelope.cc), optional=True),
    ]
    return form("Edit reply", controls.EditForm(*card.ref, apart), "Send", blocks)


def _addresses(people: Sequence[Address]) -> str:
    return ", ".join(person.email for person in people)


def redraft_modal(card: Card, viewer: Viewer) -> Block:
    question = card.reply.drafts.question if card.reply and card.reply.drafts else ""
    hint = "A few words will do, like “say yes, but Thursday”. Nothing is sent until you approve."
    field = text_input("instruction", question or "What should it say?", hint=hint, optional=True)
    blocks = [*heading(card, viewer)[:2], field]
    return form("Redraft", controls.RedraftForm(*card.ref), "Draft", blocks)
