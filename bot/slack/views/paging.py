"""Showing as much of a long list as fits in one message."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.domain.card import Card
from bot.domain.states import Section
from bot.slack.blocks import DIVIDER, Block, actions, button, context, fits
from bot.slack.controls import Action
from bot.slack.views.cards import card_blocks
from bot.slack.views.wording import Calendar

CARDS_A_PAGE = 5
LINES_A_PAGE = 15


@dataclass(frozen=True, slots=True)
class Page:
    token: str
    section: Section
    offset: int
    total: int
    cards: list[Card]
    headings: list[str]
    """For each card, the group that it is listed under."""


def first_that_fits(layouts: Iterable[list[Block]], room: int) -> list[Block]:
    layout: list[Block] = []
    for layout in layouts:
        if fits(layout, room):
            break
    return layout


def card_list(cards: Iterable[Card], calendar: Calendar) -> list[Block]:
    return [block for card in cards for block in (DIVIDER, *card_blocks(card, calendar))]


def pager(page: Page, shown: int) -> list[Block]:
    end = page.offset + shown
    if page.offset == 0 and end >= page.total:
        return []

    def turn(label: str, offset: int) -> Block:
        return button(label, Action.PAGE, page.token, page.section, offset)

    return [
        DIVIDER,
        context(f"{min(page.offset + 1, end):,}–{end:,} of {page.total:,}"),
        *actions(
            turn("Previous", max(0, page.offset - max(shown, 3))) if page.offset else None,
            turn(f"Next ({page.total - end:,} more)", end) if end < page.total else None,
        ),
    ]
