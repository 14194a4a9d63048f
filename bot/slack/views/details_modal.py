"""What opens from a card's ⋯."""

from bot.domain.card import Card
from bot.domain.choices import SnoozeFor
from bot.domain.states import IN_FLIGHT, State
from bot.domain.viewer import Viewer
from bot.slack import controls
from bot.slack.blocks import (
    DIVIDER,
    Block,
    actions,
    button,
    markup,
    modal,
    section,
)
from bot.slack.views.cards import heading, open_in_app, status, unsubscribe
from bot.slack.views.events import calendar_link
from bot.slack.views.posts import breakdown
from triage.verdict import Category, Risk

SNOOZES = {SnoozeFor.HOURS: "3 hours", SnoozeFor.TOMORROW: "Tomorrow", SnoozeFor.WEEK: "Next week"}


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
