"""The digest: the cards that need the owner, then everything else by line or by count."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

from bot.domain.card import Card
from bot.domain.states import Occasion, Section
from bot.slack.blocks import (
    DIVIDER,
    Block,
    Message,
    actions,
    button,
    context,
    header,
    markup,
    message,
)
from bot.slack.controls import Action
from bot.slack.views.cards import glance_blocks, line_blocks
from bot.slack.views.paging import Page, card_list, first_that_fits, pager
from bot.slack.views.wording import Calendar, needing_you

GLANCES = 6
_OPENINGS = {Occasion.FIRST: "Your last three days", Occasion.CATCH_UP: "Catching up"}
_LIST_TITLES = {
    Section.TO_KNOW: "To know",
    Section.CAN_GO: "Can go",
    Section.HANDLED: "Already handled",
}


@dataclass(frozen=True, slots=True)
class Digest:
    occasion: Occasion | None
    checked_at: datetime | None
    new: Mapping[Section, int]
    earlier: int
    """Cards that an earlier digest has counted, and that still need the owner."""
    open_cards: int
    unread: int
    page: Page
    glances: list[Card]
    archivable: int
    archived: int
    last_entry_id: int


def digest_message(digest: Digest, calendar: Calendar, room: int) -> Message:
    if digest.page.section is Section.NEEDS_YOU:
        layouts = _overviews(digest, calendar)
    else:
        layouts = _lists(digest, calendar)
    return message(f"{_headline(digest)}. {_sum(digest)}", first_that_fits(layouts, room))


def _headline(digest: Digest) -> str:
    if digest.open_cards:
        return needing_you(digest.open_cards)
    return "All done" if digest.new[Section.NEEDS_YOU] + digest.earlier else "Nothing needs you"


def _sum(digest: Digest) -> str:
    new = digest.new
    if not any(new.values()):
        return "0 new"
    parts = [
        needing_you(new[Section.NEEDS_YOU]),
        f"{new[Section.TO_KNOW]:,} to know",
        f"{new[Section.CAN_GO]:,} can go",
    ]
    if new[Section.HANDLED]:
        parts.append(f"{new[Section.HANDLED]:,} already handled")
    return f"{sum(new.values()):,} new = {' + '.join(parts)}"


def _top(digest: Digest, calendar: Calendar) -> list[Block]:
    return [
        header(_headline(digest)),
        context(
            _OPENINGS.get(digest.occasion, "") if digest.occasion else "",
            _sum(digest),
            f"{digest.earlier:,} from earlier" if digest.earlier else "",
            f"{digest.unread:,} more still being read" if digest.unread else "",
            f"checked {calendar.time(digest.checked_at)}"
            if digest.checked_at
            else "not checked yet",
        ),
    ]


def _overviews(digest: Digest, calendar: Calendar) -> Iterator[list[Block]]:
    """From the fullest to the barest."""
    page = digest.page
    for cards, lines in ((5, GLANCES), (4, GLANCES), (3, GLANCES), (3, 3), (2, 3), (1, 3), (1, 0)):
        shown = page.cards[:cards]
        yield [
            *_top(digest, calendar),
            *card_list(shown, calendar),
            *pager(page, len(shown)),
            *_to_know(digest, digest.glances[:lines], calendar),
            *_can_go(digest),
        ]
    # One card can be too much by itself. As a line, it can still be opened.
    lone = page.cards[:1]
    lines_only = [block for card in lone for block in line_blocks(card, calendar)[:1]]
    rest = [*pager(page, len(lone)), *_to_know(digest, [], calendar), *_can_go(digest)]
    yield [*_top(digest, calendar), *lines_only, *rest]


def _show(label: str, digest: Digest, section: Section) -> Block:
    return button(label, Action.PAGE, digest.page.token, section, 0)


def _to_know(digest: Digest, glances: list[Card], calendar: Calendar) -> list[Block]:
    if not (count := digest.new[Section.TO_KNOW]):
        return []
    title = markup(f"*To know ({count:,})*", _show("Show all", digest, Section.TO_KNOW))
    rest = [context(f"and {count - len(glances):,} more")] if 0 < len(glances) < count else []
    return [DIVIDER, title, *glance_blocks(glances, calendar), *rest]


def _can_go(digest: Digest) -> list[Block]:
    blocks = []
    if count := digest.new[Section.CAN_GO]:
        archived = f" · {digest.archived:,} archived" if digest.archived else ""
        review = _show("Review", digest, Section.CAN_GO)
        blocks += [DIVIDER, markup(f"*Can go ({count:,})*{archived}")]
        blocks += actions(review, *_archiving(digest))
    if count := digest.new[Section.HANDLED]:
        blocks.append(
            markup(f"Already handled ({count:,})", _show("Show", digest, Section.HANDLED))
        )
    return blocks


def _archiving(digest: Digest) -> list[Block]:
    token, buttons = digest.page.token, []
    if digest.archivable:
        label = f"Archive {digest.archivable:,}"
        buttons.append(button(label, Action.ARCHIVE_ALL, token, digest.last_entry_id))
    if digest.archived:
        buttons.append(button("Undo", Action.RESTORE_ALL, token))
    return buttons


def _lists(digest: Digest, calendar: Calendar) -> Iterator[list[Block]]:
    page = digest.page
    back = _show("Back to the digest", digest, Section.NEEDS_YOU)
    for count in range(len(page.cards), -1, -1):
        yield [
            header(f"{_LIST_TITLES[page.section]} ({page.total:,})"),
            context(_sum(digest)),
            *(block for card in page.cards[:count] for block in line_blocks(card, calendar)),
            *pager(page, count),
            *actions(back, *(_archiving(digest) if page.section is Section.CAN_GO else ())),
        ]
