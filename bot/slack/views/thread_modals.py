"""The modals that open from a card."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.domain.card import Card
from bot.domain.choices import SnoozeFor
from bot.domain.reply import Reply
from bot.domain.states import IN_FLIGHT, State
from bot.domain.viewer import Viewer
from bot.slack import controls
from bot.slack.blocks import (
    DIVIDER,
    TEXT_CHARACTERS,
    Block,
    actions,
    button,
    clip,
    context,
    form,
    markup,
    modal,
    paragraph,
    quote,
    rich,
    run,
    section,
    text_input,
)
from bot.slack.views.cards import WARNINGS, heading, open_in_app, status, unsubscribe
from bot.slack.views.events import calendar_link
from bot.slack.views.posts import breakdown
from bot.slack.views.wording import counted, in_full, name_of, subject_of, time_of
from triage.mail.message import Address
from triage.verdict import Category, Risk

# A view may take 250 kB, and JSON can spend twelve bytes on one character.
THREAD_CHARACTERS = 18_000
THREAD_MESSAGES = 30
SNOOZES = {SnoozeFor.HOURS: "3 hours", SnoozeFor.TOMORROW: "Tomorrow", SnoozeFor.WEEK: "Next week"}


@dataclass(frozen=True, slots=True)
class Letter:
    sender: Address
    recipients: Sequence[Address]
    at: datetime
    text: str
    attachments: Sequence[str]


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


def details_modal(card: Card, viewer: Viewer, is_vip: bool | None) -> Block:
    blocks = [
        *heading(card, viewer)[:2],
        *actions(
            button("Read thread", controls.ReadThread(*card.ref)),
            open_in_app(card),
            _draft_button(card),
            calendar_link(card),
            unsubscribe(card),
        ),
        DIVIDER,
    ]
    if card.state is State.PENDING:
        blocks += [
            markup("*Snooze*"),
            *actions(
                *(button(label, controls.Snooze(*card.ref, key)) for key, label in SNOOZES.items())
            ),
            markup("*Put away*"),
            *actions(
                button("Archive", controls.Archive(*card.ref)),
                button("Waiting on someone", controls.Wait(*card.ref)),
                button("Mute thread", controls.Mute(*card.ref)),
            ),
        ]
    else:
        reopen = None if card.state in IN_FLIGHT else button("Reopen", controls.Reopen(*card.ref))
        blocks.append(section(status(card, viewer), reopen))
    if not (card.gist.owner_wrote_last or card.gist.unreadable):
        blocks += [DIVIDER, *_teaching(card, is_vip)]
    return modal("Details", blocks)


def _draft_button(card: Card) -> Block | None:
    reply = card.reply
    if card.state is not State.PENDING or not reply or Risk.IMPERSONATION in card.verdict.warnings:
        return None
    if card.has_model:
        return button("Redraft" if reply.text else "Draft a reply", controls.Redraft(*card.ref))
    return (
        None
        if reply.drafts or reply.text
        else button("Draft a reply", controls.DraftReply(*card.ref))
    )


def _teaching(card: Card, is_vip: bool | None) -> list[Block]:
    others = [category for category in Category if category is not card.verdict.category]
    doubted = Risk.IMPERSONATION in card.verdict.warnings
    vip = button(
        "Remove VIP" if is_vip else "Make sender a VIP", controls.SetVip(*card.ref, not is_vip)
    )
    return [
        markup("*Why this score*"),
        breakdown(card.verdict),
        markup("*Wrong? It should be*"),
        *actions(*(button(_correction(c), controls.Correct(*card.ref, c)) for c in others)),
        *actions(None if doubted or is_vip is None else vip),
    ]


def _correction(category: Category) -> str:
    return "Lowest" if category is Category.ARCHIVE else category.title()


def thread_modal(card: Card, letters: Sequence[Letter], viewer: Viewer) -> Block:
    shown: list[Block] = []
    room, count = THREAD_CHARACTERS, 0
    for letter in reversed(letters[-THREAD_MESSAGES:]):
        if room < 200:
            break
        text = clip(letter.text, room) or "(no text)"
        files = [f"📎 {clip(name, 40)}" for name in letter.attachments[:5]]
        to = clip(f"to {', '.join(map(name_of, letter.recipients))}", 120)
        byline = context(
            in_full(letter.sender), to * bool(letter.recipients), time_of(letter.at, viewer), *files
        )
        shown[:0] = [DIVIDER, byline, rich(paragraph(run(text)))]
        room, count = room - len(text) - len(byline["elements"][0]["text"]), count + 1
    left = len(letters) - count
    note = f"{counted(left, 'earlier message')} and " if left else ""
    blocks = [
        rich(paragraph(run(clip(subject_of(card.gist), 300), "bold"))),
        *shown,
        DIVIDER,
        context(
            f"{card.app} has {note}quoted text, attachments and any mail that I did not fetch."
        ),
        *actions(open_in_app(card), button("Back", controls.Details(*card.ref))),
    ]
    return modal("Thread", blocks)
