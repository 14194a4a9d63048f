"""Showing as much of a long list as fits in one message."""

from collections.abc import Iterable, Iterator

from bot.domain.card import Card
from bot.domain.screens import Page
from bot.domain.states import IN_FLIGHT, State
from bot.domain.viewer import Viewer
from bot.slack import controls
from bot.slack.blocks import DIVIDER, Block, actions, button, context, fits
from bot.slack.views.cards import brief_blocks, card_blocks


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
    """Ever smaller, each with how many cards it has. What the owner is working on stays on it."""
    cards = page.cards
    fewest = fewest_cards(page)
    drawn = [
        card_blocks(card, viewer, number if page.total > 1 else 0)
        for number, card in enumerate(cards, page.offset + 1)
    ]
    for count in range(len(cards), fewest - 1, -1):
        yield count, _divided(drawn[:count])
    del drawn[fewest:]
    at_hand = [at for at in range(len(drawn)) if _is_at_hand(cards[at])]
    least_important_first = [at for at in reversed(range(len(drawn))) if at not in at_hand]
    for at in (*least_important_first, *at_hand):
        drawn[at] = brief_blocks(cards[at], viewer)
        yield len(drawn), _divided(drawn)
    if not cards:
        yield 0, []


def fewest_cards(page: Page) -> int:
    return max((at for at, card in enumerate(page.cards, 1) if _is_at_hand(card)), default=1)


def _is_at_hand(card: Card) -> bool:
    is_edited = card.state is State.PENDING and card.reply and card.reply.is_edited
    return card.state in IN_FLIGHT or bool(is_edited)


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
