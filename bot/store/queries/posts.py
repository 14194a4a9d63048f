"""Our messages in Slack, and the items that each lists."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, and_, delete, func, or_, select, update

from bot.domain.choices import Pile
from bot.domain.item import Item
from bot.domain.notice import Notice
from bot.domain.report import Group
from bot.domain.screens import DigestCounts
from bot.domain.states import Alert, Outcome, Section, State
from bot.store.errors import Gone
from bot.store.queries.items import NEEDS_YOU
from bot.store.sql import Queries
from bot.store.tables import DraftRow, Entry, ItemRow, Mailbox, Post, PostKind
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
# What a rule archived is still to be read in the digest.
_DEALT_WITH = and_(
    ItemRow.state != State.PENDING, ItemRow.outcome.is_distinct_from(Outcome.AUTO_ARCHIVED)
)


def _clearable(pile: Pile) -> list[ColumnElement[bool]]:
    return [_IN_PILE[pile], _CLEARABLE[pile], *_AS_LISTED]


def _cleared(pile: Pile) -> list[ColumnElement[bool]]:
    return [_IN_PILE[pile], _CLEARED[pile], Entry.archived.is_(True)]


class Posts(Queries):
    async def get(self, post_id: int) -> Post:
        return await self._sql.get(Post, post_id)

    async def with_token(self, token: str) -> Post:
        if post := await self._sql.first(select(Post).where(Post.token == token)):
            return post
        raise Gone("Post")

    async def add(self, post: Post) -> Post:
        self._sql.add(post)
        await self._sql.session.flush()
        return post

    async def latest_digests(self, limit: int) -> Sequence[Post]:
        digests = select(Post).where(Post.kind == PostKind.DIGEST).order_by(Post.id.desc())
        return await self._sql.all(digests.limit(limit))

    async def latest_alert(self, alarm: str) -> Post | None:
        same = select(Post).where(Post.kind == PostKind.ALERT, Post.alarm == alarm)
        return await self._sql.first(same.order_by(Post.id.desc()))

    async def posted_at(self, ts: str) -> Post | None:
        return await self._sql.first(select(Post).where(Post.ts == ts))

    async def preview_of(self, typed_ts: str) -> Post | None:
        its = (Post.kind == PostKind.PREVIEW, Post.typed_ts == typed_ts)
        return await self._sql.first(select(Post).where(*its))

    async def last_preview_in(self, thread_ts: str) -> Post | None:
        its = select(Post).where(Post.kind == PostKind.PREVIEW, Post.thread_ts == thread_ts)
        return await self._sql.first(its.order_by(Post.id.desc()))

    async def forget_typed(self, mailbox_id: int) -> None:
        """In every preview but those for another mailbox's card."""
        others = select(Entry.post_id).join(ItemRow).where(ItemRow.mailbox_id != mailbox_id)
        previews = update(Post).where(Post.kind == PostKind.PREVIEW, Post.id.not_in(others))
        await self._sql.execute(previews.values(typed=None, has_card=False))

    async def forget_drafts(self, mailbox_id: int, notice: Notice) -> None:
        """Their previews say this instead."""
        its = Post.draft_id.in_(select(DraftRow.id).where(DraftRow.mailbox_id == mailbox_id))
        said = {"kind": PostKind.NOTICE, "notice": notice, "draw_at": self._sql.now}
        await self._sql.execute(update(Post).where(its).values(draft_id=None, **said))

    async def growing_lists(self) -> Sequence[Post]:
        growing = (Post.kind == PostKind.LIST, Post.grown_at.is_not(None))
        return await self._sql.all(select(Post).where(*growing))

    async def ids_to_draw(self, limit: int) -> Sequence[int]:
        """Redraws come first: one of them may be the Undo button."""
        due = select(Post.id).where(Post.draw_at <= self._sql.now)
        return await self._sql.all(due.order_by(Post.ts.is_(None), Post.id).limit(limit))

    async def next_draw_at(self) -> datetime | None:
        return await self._sql.first(select(func.min(Post.draw_at)))

    async def any_notice_in_doubt(self, before: Post) -> bool:
        in_doubt = (Post.kind == PostKind.NOTICE, Post.ts.is_(None), Post.attempted_at.is_not(None))
        return await self._sql.count(Post, *in_doubt, Post.id < before.id) > 0

    async def in_doubt_since(self, moment: datetime) -> Sequence[Post]:
        """Those at the top level that Slack may have shown by then, though it has not said so."""
        unconfirmed = (Post.ts.is_(None), Post.attempted_at <= moment)
        return await self._sql.all(select(Post).where(*unconfirmed, Post.thread_ts.is_(None)))

    async def held(self) -> Sequence[Post]:
        return await self._sql.all(select(Post).where(Post.kind == PostKind.HELD).order_by(Post.id))

    async def remove(self, post: Post) -> None:
        await self._sql.execute(delete(Post).where(Post.id == post.id))

    async def any_unposted_alert(self, item: Item, alert: Alert) -> bool:
        listing = select(Entry.post_id).where(Entry.item_id == item.id)
        waiting = (Post.alert == alert, Post.ts.is_(None), Post.id.in_(listing))
        return await self._sql.count(Post, *waiting) > 0

    async def claim(self, as_seen: Post) -> bool:
        """Notes an attempt to post it. False if another worker was quicker, or has added to it.

        Only the first drawing makes a sound, so that one must hold everything.
        """
        unposted = update(Post).where(
            Post.id == as_seen.id,
            Post.ts.is_(None),
            Post.attempted_at.is_not_distinct_from(as_seen.attempted_at),
            Post.changes == as_seen.changes,
        )
        return await self._sql.execute(unposted.values(attempted_at=self._sql.now)) == 1

    async def save(self, post_id: int, **values: Any) -> None:
        await self._sql.execute(update(Post).where(Post.id == post_id).values(**values))

    async def replace_all(self, kind: PostKind, notice: Notice) -> None:
        replaced = {"kind": PostKind.NOTICE, "notice": notice, "draw_at": self._sql.now}
        await self._sql.execute(update(Post).where(Post.kind == kind).values(**replaced))

    async def erase(self, *kinds: PostKind) -> None:
        await self._sql.execute(delete(Post).where(Post.kind.in_(kinds)))

    # Each of these returns whether there was any. The transaction's `redraw_…` call them.

    async def outdate(self, post_id: int) -> bool:
        return await self._outdate(Post.id == post_id)

    async def outdate_all(self, kind: PostKind) -> bool:
        return await self._outdate(Post.kind == kind)

    async def outdate_draft(self, draft_id: int) -> bool:
        return await self._outdate(Post.draft_id == draft_id)

    async def outdate_showing(self, item_ids: Sequence[int]) -> bool:
        return await self._outdate(
            Post.id.in_(select(Entry.post_id).where(Entry.item_id.in_(item_ids)))
        )

    async def outdate_showing_mailbox(self, mailbox_id: int, since: datetime) -> bool:
        showing = select(Entry.post_id).join(ItemRow).where(ItemRow.mailbox_id == mailbox_id)
        return await self._outdate(Post.id.in_(showing), Post.created_at > since)

    async def _outdate(self, *which: ColumnElement[bool]) -> bool:
        stale = update(Post).where(*which).values(changes=Post.changes + 1, draw_at=self._sql.now)
        return await self._sql.execute(stale.execution_options(synchronize_session=False)) > 0


class Entries(Queries):
    def add(self, post: Post, items: Iterable[Item], heading: Group | None = None) -> None:
        for item in items:
            self._sql.add(Entry(post_id=post.id, item_id=item.id, heading=heading))

    async def of(self, post: Post) -> Sequence[Entry]:
        return await self._sql.all(select(Entry).where(Entry.post_id == post.id))

    async def items_of(self, post: Post) -> Sequence[Item]:
        return await self._sql.all(select(ItemRow).join(Entry).where(Entry.post_id == post.id))

    async def cards_of(self, post: Post) -> Sequence[Item]:
        """In the order in which they are shown and numbered."""
        cards = (Entry.post_id == post.id, Entry.section == Section.NEEDS_YOU)
        return await self._sql.all(select(ItemRow).join(Entry).where(*cards).order_by(*_IN_ORDER))

    async def latest_card_of(self, item: Item) -> Entry | None:
        its = (Entry.item_id == item.id, Entry.section == Section.NEEDS_YOU)
        cards = select(Entry).join(Post).where(*its, Post.kind != PostKind.PREVIEW)
        return await self._sql.first(cards.order_by(Entry.id.desc()))

    async def count_showing(self, post: Post) -> int:
        return await self._sql.count(Entry, Entry.post_id == post.id, Entry.section == post.showing)

    async def page(self, post: Post, offset: int, size: int) -> list[tuple[Entry, Item]]:
        """Of the section that the post is turned to."""
        listed = (
            select(Entry, ItemRow)
            .join(ItemRow)
            .where(Entry.post_id == post.id, Entry.section == post.showing)
        )
        rows = await self._sql.session.execute(
            listed.order_by(*_IN_ORDER).offset(offset).limit(size)
        )
        return [(entry, item) for entry, item in rows]

    async def first_to_know(self, post: Post, limit: int) -> Sequence[Item]:
        listed = (Entry.post_id == post.id, Entry.section == Section.TO_KNOW)
        query = select(ItemRow).join(Entry).where(*listed).order_by(_DEALT_WITH, *_IN_ORDER)
        return await self._sql.all(query.limit(limit))

    async def clearable(
        self, post: Post, pile: Pile, last_entry_id: int
    ) -> list[tuple[Entry, Item]]:
        return await self._with_items(post, Entry.id <= last_entry_id, *_clearable(pile))

    async def cleared(self, post: Post, pile: Pile) -> list[tuple[Entry, Item]]:
        return await self._with_items(post, *_cleared(pile))

    async def _with_items(
        self, post: Post, *which: ColumnElement[bool]
    ) -> list[tuple[Entry, Item]]:
        query = select(Entry, ItemRow).join(ItemRow).where(Entry.post_id == post.id, *which)
        return [(entry, item) for entry, item in await self._sql.session.execute(query)]

    async def digest_counts(self, post: Post) -> DigestCounts:
        is_card, is_new = Entry.section == Section.NEEDS_YOU, Entry.new.is_(True)
        moving = ItemRow.inbox_change.is_not(None)
        conditions: dict[str, list[ColumnElement[bool]]] = {
            "earlier": [~Entry.new],
            "open_cards": [is_card, or_(and_(*NEEDS_YOU), ItemRow.state == State.UNKNOWN)],
            "urgent": [is_card, is_new, *NEEDS_YOU, ItemRow.category == Category.URGENT],
            "known": [Entry.section == Section.TO_KNOW, _DEALT_WITH],
            "archiving": [*_cleared(Pile.CAN_GO), moving],
            **{f"clearable {pile}": _clearable(pile) for pile in Pile},
            **{f"cleared {pile}": _cleared(pile) for pile in Pile},
            "stuck": [Entry.section == Section.CAN_GO, moving, ItemRow.notice.is_not(None)],
            **{section.value: [is_new, Entry.section == section] for section in Section},
        }
        totals = select(func.max(Entry.id), *(func.count().filter(*c) for c in conditions.values()))
        totals = totals.select_from(Entry).join(ItemRow).where(Entry.post_id == post.id)
        last_id, *numbers = (await self._sql.session.execute(totals)).one()
        counts = dict(zip(conditions, numbers, strict=True))
        new = {section: counts.pop(section) for section in Section}
        clearable = {pile: counts.pop(f"clearable {pile}") for pile in Pile}
        cleared = {pile: counts.pop(f"cleared {pile}") for pile in Pile}
        return DigestCounts(new, clearable, cleared, last_entry_id=last_id or 0, **counts)

    async def promote(self, item: Item) -> None:
        """Moves it up to its section, in the digests that count its present mail."""
        order, section = list(Section), item.review.section
        listed = (Entry.item_id == item.id, Entry.last_at == item.assessment.last_at)
        lower = update(Entry).where(*listed, Entry.section.in_(order[order.index(section) + 1 :]))
        await self._sql.execute(lower.values(section=section))

    async def clear(self, post: Post) -> None:
        await self._sql.execute(delete(Entry).where(Entry.post_id == post.id))

    async def drop_carried_over(self, post: Post) -> bool:
        """Takes out the cards that an earlier digest counted. Returns whether there was any."""
        return (
            await self._sql.execute(delete(Entry).where(Entry.post_id == post.id, ~Entry.new)) > 0
        )
