"""The items that each of our messages in Slack lists."""

from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import ColumnElement, Integer, and_, bindparam, delete, func, or_, select, update

from bot.domain.choices import Pile
from bot.domain.item import Item
from bot.domain.report import Group
from bot.domain.rules import Effect
from bot.domain.screens import DigestCounts
from bot.domain.states import BY_RULE, Outcome, Section, State
from bot.store.queries.items import NEEDS_YOU
from bot.store.sql import Queries
from bot.store.statements import LIMIT, value
from bot.store.tables import CorrectionRow, Entry, ItemRow, Mailbox, Post, PostKind
from triage.verdict import Category

_IN_ORDER = (Entry.rank.desc(), Entry.id)
_AS_LISTED = (
    ItemRow.state == State.PENDING,
    ItemRow.last_at == Entry.last_at,
    ItemRow.news_at.is_(None),
)
_IN_PILE: dict[Pile, ColumnElement[bool]] = {
    Pile.CAN_GO: Entry.section == Section.CAN_GO,
    Pile.TO_KNOW: Entry.section == Section.TO_KNOW,
    Pile.EARLIER: and_(Entry.section == Section.NEEDS_YOU, ~Entry.new),
}
_CLEARABLE = {
    Pile.CAN_GO: and_(
        ItemRow.section == Section.CAN_GO,
        ItemRow.mailbox_id.in_(select(Mailbox.id).where(Mailbox.can_archive)),
    ),
    Pile.TO_KNOW: ItemRow.section != Section.NEEDS_YOU,
    # What is Urgent, or a reply that came back, is put away only by itself.
    Pile.EARLIER: and_(
        ItemRow.category.is_distinct_from(Category.URGENT), ItemRow.notice.is_(None)
    ),
}
_CLEARED = {
    Pile.CAN_GO: ItemRow.outcome == Outcome.ARCHIVED,
    Pile.TO_KNOW: ItemRow.outcome == Outcome.DONE,
    Pile.EARLIER: ItemRow.state == State.SKIPPED,
}
# What `auto_archive` took is still to be read in the digest.
_DEALT_WITH = and_(
    ItemRow.state != State.PENDING, ItemRow.outcome.is_distinct_from(Outcome.AUTO_ARCHIVED)
)


_AS_COUNTED = (Entry.new.is_(True), ItemRow.last_at == Entry.last_at)
_TO_LABEL = ItemRow.rule_effects.contains(Effect.LABELLED)
_BY_RULES: dict[Effect, ColumnElement[bool]] = {
    Effect.ARCHIVED: ItemRow.outcome == Outcome.RULE_ARCHIVED,
    Effect.MUTED: ItemRow.outcome == Outcome.RULE_MUTED,
    Effect.SNOOZED: ItemRow.outcome == Outcome.RULE_SNOOZED,
    Effect.LABELLED: _TO_LABEL & (ItemRow.rule_labels != ()) & (ItemRow.relabel == ()),
    Effect.NOT_LABELLED: _TO_LABEL & ItemRow.refuses_label,
    Effect.RANKED: ItemRow.rule_effects.contains(Effect.RANKED),
    Effect.RAISED: ItemRow.rule_effects.contains(Effect.RAISED),
}
_OPEN_TO_A_RULE = (
    Entry.heading != Group.HELD_BACK,
    ItemRow.last_at == Entry.last_at,
    ItemRow.state == State.PENDING,
    ItemRow.in_inbox.is_(True),
    ~ItemRow.dormant,
    ~ItemRow.pinned,
    ItemRow.id.not_in(select(CorrectionRow.item_id)),
)


def _clearable(pile: Pile) -> list[ColumnElement[bool]]:
    return [_IN_PILE[pile], _CLEARABLE[pile], *_AS_LISTED]


def _cleared(pile: Pile) -> list[ColumnElement[bool]]:
    return [_IN_PILE[pile], _CLEARED[pile], Entry.archived.is_(True)]


def _counted() -> dict[str, list[ColumnElement[bool]]]:
    is_card, is_new = Entry.section == Section.NEEDS_YOU, Entry.new.is_(True)
    moving = ItemRow.inbox_change.is_not(None)
    return {
        "earlier": [~Entry.new],
        "open_cards": [is_card, or_(and_(*NEEDS_YOU), ItemRow.state == State.UNKNOWN)],
        "urgent": [is_card, is_new, *NEEDS_YOU, ItemRow.category == Category.URGENT],
        "known": [Entry.section == Section.TO_KNOW, _DEALT_WITH],
        "archiving": [*_cleared(Pile.CAN_GO), moving],
        **{f"clearable {pile}": _clearable(pile) for pile in Pile},
        **{f"cleared {pile}": _cleared(pile) for pile in Pile},
        "stuck": [Entry.section == Section.CAN_GO, moving, ItemRow.notice.is_not(None)],
        **{f"rule {one}": [*_AS_COUNTED, was_done] for one, was_done in _BY_RULES.items()},
        **{section.value: [is_new, Entry.section == section] for section in Section},
    }


_IN_POST = Entry.post_id == value("post")
_IN_SECTION = (_IN_POST, Entry.section == value("section"))
_OF_POST = select(Entry).where(_IN_POST)
_COUNTED = _counted()
_DIGEST_COUNTS = (
    select(func.max(Entry.id), *(func.count().filter(*each) for each in _COUNTED.values()))
    .select_from(Entry)
    .join(ItemRow)
    .where(_IN_POST)
)
_COUNT_SHOWING = select(func.count(Entry.id)).where(*_IN_SECTION)
_PAGE = (
    select(Entry, ItemRow)
    .join(ItemRow)
    .where(*_IN_SECTION)
    .order_by(*_IN_ORDER)
    .offset(bindparam("offset", type_=Integer))
    .limit(LIMIT)
)
_OPEN_FIRST = (
    select(ItemRow).join(Entry).where(*_IN_SECTION).order_by(_DEALT_WITH, *_IN_ORDER).limit(LIMIT)
)


class Entries(Queries):
    def add(self, post: Post, items: Iterable[Item], heading: Group | None = None) -> None:
        for item in items:
            self._sql.add(Entry(post_id=post.id, item_id=item.id, heading=heading))

    async def of(self, post: Post) -> Sequence[Entry]:
        return await self._sql.all(_OF_POST, post=post.id)

    async def items_of(self, post: Post) -> Sequence[Item]:
        return await self._sql.all(select(ItemRow).join(Entry).where(Entry.post_id == post.id))

    async def cards_of(self, post: Post) -> Sequence[Item]:
        """In the order in which they are shown and numbered."""
        cards = (Entry.post_id == post.id, Entry.section == Section.NEEDS_YOU)
        return await self._sql.all(select(ItemRow).join(Entry).where(*cards).order_by(*_IN_ORDER))

    async def latest_card_of(self, item: Item) -> Entry | None:
        its = (Entry.item_id == item.id, Entry.section == Section.NEEDS_YOU)
        cards = (
            select(Entry)
            .join(Post)
            .where(*its, Post.kind.not_in([PostKind.PREVIEW, PostKind.RULE]))
        )
        return await self._sql.first(cards.order_by(Entry.id.desc()))

    async def count_showing(self, post: Post) -> int:
        return await self._sql.first(_COUNT_SHOWING, post=post.id, section=post.showing) or 0

    async def page(self, post: Post, offset: int, size: int) -> Sequence[tuple[Entry, Item]]:
        """Of the section that the post is turned to."""
        listed = {"post": post.id, "section": post.showing}
        return await self._sql.rows(_PAGE, offset=offset, limit=size, **listed)

    async def first_to_know(self, post: Post, limit: int) -> Sequence[Item]:
        return await self._sql.all(_OPEN_FIRST, post=post.id, section=Section.TO_KNOW, limit=limit)

    async def clearable(
        self, post: Post, pile: Pile, last_entry_id: int
    ) -> Sequence[tuple[Entry, Item]]:
        return await self._with_items(post, Entry.id <= last_entry_id, *_clearable(pile))

    async def cleared(self, post: Post, pile: Pile) -> Sequence[tuple[Entry, Item]]:
        return await self._with_items(post, *_cleared(pile))

    async def ruled(self, post: Post, last_entry_id: int) -> Sequence[tuple[Entry, Item]]:
        """What rules have acted on, among the mail that a digest counts."""
        ruled = or_(ItemRow.outcome.in_(BY_RULE), ItemRow.rule_effects != "")
        return await self._with_items(post, Entry.id <= last_entry_id, *_AS_COUNTED, ruled)

    async def open_to_a_rule(self, post: Post, limit: int) -> Sequence[Item]:
        listed = select(ItemRow).join(Entry).where(Entry.post_id == post.id, *_OPEN_TO_A_RULE)
        return await self._sql.all(listed.order_by(ItemRow.last_at.desc()).limit(limit))

    async def as_listed(self, post: Post, item_ids: Collection[int]) -> list[Item]:
        """Those of them that have had no mail since."""
        listed = await self._with_items(post, Entry.item_id.in_(item_ids), *_AS_COUNTED)
        return [item for _, item in listed]

    async def trial_counts(self, post: Post) -> tuple[dict[Group, int], int]:
        """How many it lists in each group, and how many are open to its rule."""
        totals = select(Entry.heading, func.count(), func.count().filter(*_OPEN_TO_A_RULE))
        totals = totals.join(ItemRow).where(Entry.post_id == post.id).group_by(Entry.heading)
        rows = await self._sql.rows(totals)
        return {group: count for group, count, _ in rows if group}, sum(row[2] for row in rows)

    async def _with_items(
        self, post: Post, *which: ColumnElement[bool]
    ) -> Sequence[tuple[Entry, Item]]:
        query = select(Entry, ItemRow).join(ItemRow).where(Entry.post_id == post.id, *which)
        return await self._sql.rows(query)

    async def digest_counts(self, post: Post) -> DigestCounts:
        [[last_id, *numbers]] = await self._sql.rows(_DIGEST_COUNTS, post=post.id)
        counts = dict(zip(_COUNTED, numbers, strict=True))
        new = {section: counts.pop(section) for section in Section}
        clearable = {pile: counts.pop(f"clearable {pile}") for pile in Pile}
        cleared = {pile: counts.pop(f"cleared {pile}") for pile in Pile}
        by_rules = {effect: counts.pop(f"rule {effect}") for effect in Effect}
        return DigestCounts(
            new, clearable, cleared, by_rules=by_rules, last_entry_id=last_id or 0, **counts
        )

    async def promote(self, item: Item) -> None:
        """Moves it up to its section, in the digests that count its present mail."""
        order, section = list(Section), item.review.section
        listed = (Entry.item_id == item.id, Entry.last_at == item.assessment.last_at)
        lower = update(Entry).where(*listed, Entry.section.in_(order[order.index(section) + 1 :]))
        await self._sql.execute(lower.values(section=section))

    async def clear(self, post: Post) -> None:
        await self._sql.execute(delete(Entry).where(Entry.post_id == post.id))

    async def take_out(self, post: Post, item_ids: Sequence[int]) -> None:
        listed = (Entry.post_id == post.id, Entry.item_id.in_(item_ids))
        await self._sql.execute(delete(Entry).where(*listed))

    async def drop_carried_over(self, post: Post) -> bool:
        """Takes out the cards that an earlier digest counted. Returns whether there was any."""
        return (
            await self._sql.execute(delete(Entry).where(Entry.post_id == post.id, ~Entry.new)) > 0
        )
