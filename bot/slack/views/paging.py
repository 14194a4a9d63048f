"""Showing as much of a long list as fits in one message."""

from collections.abc import Iterable, Iterator

from bot.domain.card import Card
from bot.domain.screens import Page
from bot.domain.viewer import Viewer
from bot.slack import controls
from bot.slack.blocks import DIVIDER, Block, actions, button, context, fits
from bot.slack.views.cards import brief_block, card_blocks


def first_that_fits(layouts: Iterable[list[Block]], room: int) -> list[Block]:
    layout: list[Block] = []
    for layout in layouts:
        if fits(layout, room):
            break
    return layout


def card_list(cards: Iterable[Card], viewer: Viewer) -> list[Block]:
    return _divided(card_blocks(card, viewer) for card in cards)


def _divided(cards: Iterable[list[Block]]) -> list[Block]:
    return [block for blocks in cards for block in (DIVIDER, *blocks)]


def card_layouts(page: Page, viewer: Viewer) -> Iterator[tuple[int, list[Block]]]:
    """Ever smaller, each with how many cards it has. What the owner has worked on stays on it."""
    cards, fewest = page.cards, fewest_cards(page)
    numbers = [page.offset + at + 1 if page.total > 1 else 0 for at in range(len(cards))]
    drawn = [card_blocks(card, viewer, numbers[at]) for at, card in enumerate(cards)]
    for count in range(len(cards), fewest - 1, -1):
        yield count, _divided(drawn[:count])
    del drawn[fewest:]
    # The least important shrinks first, and the one that was just worked on last.
    latest = page.worked_on[-1:]
    for at in sorted(range(len(drawn)), key=lambda at: (cards[at].ref.item_id in latest, -at)):
        drawn[at] = [brief_block(cards[at], viewer, numbers[at])]
        yield len(drawn), _divided(drawn)
    if not cards:
        yield 0, []


def fewest_cards(page: Page) -> int:
    kept = (at for at, card in enumerate(page.cards, 1) if card.ref.item_id in page.worked_on)
    return max(kept, default=1)


def pager(page: Page, shown: int) -> list[Block]:
    end = page.offset + shown
    if page.offset == 0 and end >= page.total:
        return []

    def turn(label: str, offset: int) -> Block:
        return button(label, controls.TurnPage(page.token, page.section, offset))

    return [
        DIVIDER,
        context(f"{min(page.offset + 1, end):,}–{end:,} of {page.total:,}"),
        *actions(
            turn("Previous", page.previous) if page.offset else None,
            turn(f"Next ({page.total - end:,} more)", end) if end < page.total else None,
        ),
    ]
