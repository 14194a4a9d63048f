"""The digest: the cards that need the owner, then everything else by line or by count."""

from collections.abc import Iterator

from bot.domain.card import Card
from bot.domain.choices import Pile
from bot.domain.screens import EARLIER_CARDS, Digest
from bot.domain.states import Occasion, Section
from bot.domain.viewer import Viewer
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
from bot.slack.views.cards import glance_blocks, line_blocks
from bot.slack.views.heading import title
from bot.slack.views.paging import card_layouts, fewest_cards, first_that_fits, pager
from bot.slack.views.wording import capitalized, needing_you, time_of
from triage.verdict import Category

_OPENINGS = {
    Occasion.FIRST: "Your last three days",
    Occasion.CATCH_UP: "Catching up",
    Occasion.LATE_MAIL: "Mail that I could not read earlier",
}
_HOW_TO_TYPE = {
    False: "you can type your answer in this thread",
    True: "you can type a card's number and your answer in this thread",
}
_NOT_ALL = "Some mail could not be checked"
_UNCHECKED = "⚠️ I couldn't finish checking {}. Anything that I missed will be in a later digest."
_LIST_TITLES = {
    Section.TO_KNOW: "To know",
    Section.CAN_GO: "Can go",
    Section.HANDLED: "Already handled",
}
_PILES = {Section.TO_KNOW: Pile.TO_KNOW, Section.CAN_GO: Pile.CAN_GO}
# What clears each pile, and what brings it back.
_CLEARING = {
    Pile.CAN_GO: ("Archive {:,}", "Undo"),
    Pile.TO_KNOW: ("Clear {:,}", "Bring back {:,}"),
    Pile.EARLIER: ("Skip {:,} from earlier", "Bring back {:,} skipped"),
}


def digest_message(digest: Digest, viewer: Viewer, room: int) -> Message:
    if digest.page.section is Section.NEEDS_YOU:
        layouts = _overviews(digest, viewer)
    else:
        layouts = _lists(digest, viewer)
    headline = _headline(digest)
    text = f"{_alarm(digest)}{headline}. {_sum(digest)}"
    if digest.unchecked and headline != _NOT_ALL:
        text += f". {_NOT_ALL}"
    return message(text, first_that_fits(layouts, room))


def _alarm(digest: Digest) -> str:
    """A digest can stand in for an alert, so its notification leads with what is Urgent."""
    first = next((c for c in digest.page.cards if c.verdict.category is Category.URGENT), None)
    if not (digest.counts.urgent and first) or digest.occasion is Occasion.LATE_MAIL:
        return ""
    others = f" (and {digest.counts.urgent - 1} more)" if digest.counts.urgent > 1 else ""
    return f"Urgent · {clip(title(first), 70)}{others}. "


def _headline(digest: Digest) -> str:
    if digest.counts.open_cards:
        return needing_you(digest.counts.open_cards)
    if digest.unread:
        return "Still reading your mail"
    if digest.counts.new[Section.NEEDS_YOU] + digest.counts.earlier:
        return "All done"
    return _NOT_ALL if digest.unchecked else "Nothing needs you"


def _sum(digest: Digest) -> str:
    new = digest.counts.new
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


def _top(digest: Digest, viewer: Viewer) -> list[Block]:
    unchecked = ", ".join(digest.unchecked)
    return [
        header(_headline(digest)),
        context(
            _OPENINGS.get(digest.occasion, "") if digest.occasion else "",
            _sum(digest),
            _from_earlier(digest.counts.earlier),
            f"{digest.unread:,} more still being read" if digest.unread else "",
            f"checked {time_of(digest.checked_at, viewer)}"
            if digest.checked_at
            else "not checked yet",
            _HOW_TO_TYPE[digest.page.total > 1] * bool(digest.counts.open_cards),
        ),
        *([context(_UNCHECKED.format(unchecked))] if unchecked else []),
    ]


def _from_earlier(count: int) -> str:
    if count >= EARLIER_CARDS:
        return f"{count:,} from earlier, and any others wait for a later digest"
    return f"{count:,} from earlier" if count else ""


def _overviews(digest: Digest, viewer: Viewer) -> Iterator[list[Block]]:
    """From the fullest to the barest."""
    top, can_go, fewest = _top(digest, viewer), _can_go(digest, viewer), fewest_cards(digest.page)
    earlier = actions(*_clearing(digest, Pile.EARLIER))
    for count, cards in card_layouts(digest.page, viewer):
        for lines in _glances_to_try(count, fewest, digest.page.offset):
            to_know = _to_know(digest, digest.glances[:lines], viewer)
            yield [*top, *cards, *pager(digest.page, count), *earlier, *to_know, *can_go]


def _glances_to_try(cards: int, fewest: int, offset: int) -> tuple[int | None, ...]:
    """How many lines of To know may stand below that many cards. None is all."""
    if offset:
        return (0,)  # They were read on the first page.
    if cards <= fewest:
        return None, 3, 0
    return (None, 3) if cards <= 4 else (None,)


def _show(label: str, digest: Digest, section: Section) -> Block:
    return button(label, controls.TurnPage(digest.page.token, section, 0))


def _to_know(digest: Digest, glances: list[Card], viewer: Viewer) -> list[Block]:
    if not (count := digest.counts.new[Section.TO_KNOW]):
        return []
    done = (
        f" · {'all' if digest.counts.known == count else digest.counts.known} done"
        if digest.counts.known
        else ""
    )
    top = markup(f"*To know ({count:,})*{done}")
    buttons = actions(_show("Show all", digest, Section.TO_KNOW), *_clearing(digest, Pile.TO_KNOW))
    rest = [context(f"and {count - len(glances):,} more")] if 0 < len(glances) < count else []
    return [DIVIDER, top, *glance_blocks(glances, viewer), *rest, *buttons]


def _can_go(digest: Digest, viewer: Viewer) -> list[Block]:
    blocks = []
    if count := digest.counts.new[Section.CAN_GO]:
        review = _show("Review", digest, Section.CAN_GO)
        blocks += [DIVIDER, markup(f"*Can go ({count:,})*{_archived(digest, viewer)}")]
        blocks += actions(review, *_clearing(digest, Pile.CAN_GO))
    if count := digest.counts.new[Section.HANDLED]:
        blocks.append(
            markup(f"Already handled ({count:,})", _show("Show", digest, Section.HANDLED))
        )
    if done := [f"{count:,} {effect}" for effect, count in digest.counts.by_rules.items() if count]:
        undo = controls.OverruleAll(digest.page.token, digest.counts.last_entry_id)
        blocks.append(markup(f"*By your rules:* {' · '.join(done)}", button("Undo these", undo)))
    return blocks


def _archived(digest: Digest, viewer: Viewer) -> str:
    archived = digest.counts.cleared[Pile.CAN_GO] - digest.counts.archiving
    app = capitalized(viewer.app)
    parts = (
        (archived, f"{archived:,} archived"),
        (digest.counts.archiving, f"archiving {digest.counts.archiving:,}…"),
        (digest.counts.stuck, f"⚠️ {app} is not moving them yet. I keep trying."),
    )
    return "".join(f" · {text}" for count, text in parts if count)


def _clearing(digest: Digest, pile: Pile) -> Iterator[Block]:
    token, counts, (clear, restore) = digest.page.token, digest.counts, _CLEARING[pile]
    if count := counts.clearable[pile]:
        yield button(clear.format(count), controls.ClearPile(token, counts.last_entry_id, pile))
    if count := counts.cleared[pile]:
        yield button(restore.format(count), controls.RestorePile(token, pile))


def _lists(digest: Digest, viewer: Viewer) -> Iterator[list[Block]]:
    page = digest.page
    back = _show("Back to the digest", digest, Section.NEEDS_YOU)
    pile = _PILES.get(page.section)
    for count in range(len(page.cards), -1, -1):
        yield [
            header(f"{_LIST_TITLES[page.section]} ({page.total:,})"),
            context(_sum(digest) + _archived(digest, viewer) * (page.section is Section.CAN_GO)),
            *(block for card in page.cards[:count] for block in line_blocks(card, viewer)),
            *pager(page, count),
            *actions(back, *(_clearing(digest, pile) if pile else ())),
        ]
