"""The digest: the cards that need the owner, then everything else by line or by count."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

from bot.domain.card import Card
from bot.domain.states import Occasion, Section
from bot.slack import controls
from bot.slack.blocks import (
    DIVIDER,
    Block,
    Message,
    actions,
    button,
    clip,
    context,
    header,
    markup,
    message,
)
from bot.slack.views.cards import glance_blocks, line_blocks, title
from bot.slack.views.paging import Page, card_layouts, fewest_cards, first_that_fits, pager
from bot.slack.views.wording import Calendar, needing_you
from triage.verdict import Category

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
    urgent: int
    known: int
    """How many of To know the owner has dealt with."""
    unread: int
    page: Page
    glances: list[Card]
    archivable: int
    archived: int
    archiving: int
    stuck: int
    """How many Gmail has failed to archive or restore so far."""
    last_entry_id: int


def digest_message(digest: Digest, calendar: Calendar, room: int) -> Message:
    if digest.page.section is Section.NEEDS_YOU:
        layouts = _overviews(digest, calendar)
    else:
        layouts = _lists(digest, calendar)
    text = f"{_alarm(digest)}{_headline(digest)}. {_sum(digest)}"
    return message(text, first_that_fits(layouts, room))


def _alarm(digest: Digest) -> str:
    """A digest can stand in for an alert, so its notification leads with what is Urgent."""
    first = next((c for c in digest.page.cards if c.verdict.category is Category.URGENT), None)
    if not (digest.urgent and first):
        return ""
    others = f" (and {digest.urgent - 1} more)" if digest.urgent > 1 else ""
    return f"Urgent · {clip(title(first), 70)}{others}. "


def _headline(digest: Digest) -> str:
    if digest.open_cards:
        return needing_you(digest.open_cards)
    if digest.unread:
        return "Still reading your mail"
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
    top, can_go, fewest = _top(digest, calendar), _can_go(digest), fewest_cards(digest.page)
    for count, cards in card_layouts(digest.page, calendar):
        for lines in _glances_to_try(count, fewest):
            to_know = _to_know(digest, digest.glances[:lines], calendar)
            yield [*top, *cards, *pager(digest.page, count), *to_know, *can_go]


def _glances_to_try(cards: int, fewest: int) -> tuple[int, ...]:
    """The lines give way too, once few cards are left or none can leave the page."""
    if cards <= fewest:
        return GLANCES, 3, 0
    return (GLANCES, 3) if cards <= 3 else (GLANCES,)


def _show(label: str, digest: Digest, section: Section) -> Block:
    return button(label, controls.TurnPage(digest.page.token, section, 0))


def _to_know(digest: Digest, glances: list[Card], calendar: Calendar) -> list[Block]:
    if not (count := digest.new[Section.TO_KNOW]):
        return []
    done = f" · {'all' if digest.known == count else digest.known} done" if digest.known else ""
    top = markup(f"*To know ({count:,})*{done}", _show("Show all", digest, Section.TO_KNOW))
    rest = [context(f"and {count - len(glances):,} more")] if 0 < len(glances) < count else []
    return [DIVIDER, top, *glance_blocks(glances, calendar), *rest]


def _can_go(digest: Digest) -> list[Block]:
    blocks = []
    if count := digest.new[Section.CAN_GO]:
        review = _show("Review", digest, Section.CAN_GO)
        blocks += [DIVIDER, markup(f"*Can go ({count:,})*{_archived(digest)}")]
        blocks += actions(review, *_archiving(digest))
    if count := digest.new[Section.HANDLED]:
        blocks.append(
            markup(f"Already handled ({count:,})", _show("Show", digest, Section.HANDLED))
        )
    return blocks


def _archived(digest: Digest) -> str:
    parts = (
        (digest.archived, f"{digest.archived:,} archived"),
        (digest.archiving, f"archiving {digest.archiving:,}…"),
        (digest.stuck, "⚠️ Gmail is not moving them yet. I keep trying."),
    )
    return "".join(f" · {text}" for count, text in parts if count)


def _archiving(digest: Digest) -> list[Block]:
    token, buttons = digest.page.token, []
    if digest.archivable:
        label = f"Archive {digest.archivable:,}"
        buttons.append(button(label, controls.ArchiveAll(token, digest.last_entry_id)))
    if digest.archived or digest.archiving:
        buttons.append(button("Undo", controls.RestoreAll(token)))
    return buttons


def _lists(digest: Digest, calendar: Calendar) -> Iterator[list[Block]]:
    page = digest.page
    back = _show("Back to the digest", digest, Section.NEEDS_YOU)
    for count in range(len(page.cards), -1, -1):
        yield [
            header(f"{_LIST_TITLES[page.section]} ({page.total:,})"),
            context(_sum(digest) + _archived(digest) * (page.section is Section.CAN_GO)),
            *(block for card in page.cards[:count] for block in line_blocks(card, calendar)),
            *pager(page, count),
            *actions(back, *(_archiving(digest) if page.section is Section.CAN_GO else ())),
        ]
