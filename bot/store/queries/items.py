from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, Select, func, or_, select

from bot.domain.jobs import earliest
from bot.domain.report import Group
from bot.domain.states import OPEN, Section, State
from bot.store.sql import Queries, in_lots
from bot.store.tables import Item, Send
from triage.verdict import Category, Recommendation

NEEDS_YOU = (Item.state == State.PENDING, Item.section == Section.NEEDS_YOU)
_IS_NEWS = Item.news_at.is_not(None)
_NUDGE = Item.recommendation == Recommendation.NUDGE
_BEST_FIRST = Item.score.desc()


def _where(*conditions: ColumnElement[bool]) -> Select[Item]:
    return select(Item).where(*conditions)


class Items(Queries):
    async def get(self, item_id: int) -> Item:
        return await self._sql.get(Item, item_id)

    async def with_ids(self, item_ids: Collection[int]) -> Sequence[Item]:
        return await self._sql.all(_where(Item.id.in_(item_ids)))

    async def of_threads(self, mailbox_id: int, thread_ids: Collection[str]) -> Sequence[Item]:
        theirs = _where(Item.mailbox_id == mailbox_id, Item.thread_id.in_(thread_ids))
        return await self._sql.all(theirs.order_by(Item.id))

    async def threads_of(self, items: Collection[Item]) -> list[list[Item]]:
        """These items and the others of their threads, thread by thread."""
        threads = defaultdict(list)
        for item in items:
            threads[item.mailbox_id, item.thread_id].append(item)
        known = {item.id for item in items}
        for some in in_lots(list(threads)):
            mailbox_ids, thread_ids = map(set, zip(*some, strict=True))
            near = select(Item.id, Item.mailbox_id, Item.thread_id).where(
                Item.mailbox_id.in_(mailbox_ids), Item.thread_id.in_(thread_ids)
            )
            for item_id, mailbox_id, thread_id in await self._sql.session.execute(near):
                if item_id not in known and (mailbox_id, thread_id) in threads:
                    known.add(item_id)
                    threads[mailbox_id, thread_id].append(await self.get(item_id))
        return list(threads.values())

    # What the owner is shown.

    async def needing_you(self, limit: int) -> Sequence[Item]:
        return await self._sql.all(_where(*NEEDS_YOU).order_by(_BEST_FIRST, Item.id).limit(limit))

    async def count_needing_you(self) -> int:
        return await self._sql.count(Item, *NEEDS_YOU)

    async def in_state(self, state: State, limit: int) -> Sequence[Item]:
        """Whichever comes back soonest is first."""
        found = _where(Item.state == state).order_by(Item.wake_at, Item.id.desc())
        return await self._sql.all(found.limit(limit))

    async def count_in_state(self, state: State) -> int:
        return await self._sql.count(Item, Item.state == state)

    async def in_flight(self) -> Sequence[Item]:
        # The outbox is short, where a search by state might read every item.
        return await self._sql.all(select(Item).join(Send).where(Send.due_at.is_not(None)))

    async def news(self) -> Sequence[Item]:
        """Those with mail that no digest has counted, oldest first."""
        return await self._sql.all(_where(_IS_NEWS).order_by(Item.news_at))

    async def urgent_news(self) -> Sequence[Item]:
        return await self._sql.all(_where(*NEEDS_YOU, _IS_NEWS, Item.category == Category.URGENT))

    async def due_a_reminder(self) -> Sequence[Item]:
        return await self._sql.all(_where(*NEEDS_YOU, Item.remind_at <= self._sql.now))

    async def earlier_cards(self, limit: int) -> Sequence[Item]:
        return await self._sql.all(_where(*NEEDS_YOU, ~_IS_NEWS).order_by(_BEST_FIRST).limit(limit))

    async def next_digests_cards(self, limit: int) -> Sequence[Item]:
        cards = _where(*NEEDS_YOU).order_by(~_IS_NEWS, _BEST_FIRST)
        return await self._sql.all(cards.limit(limit))

    async def alerting(self) -> Sequence[Item]:
        return await self._sql.all(_where(Item.alert.is_not(None)).order_by(_BEST_FIRST))

    # Reports.

    async def group(
        self, group: Group, owed_since: datetime, limit: int
    ) -> tuple[Sequence[Item], int]:
        """Its oldest items, and how many it has."""
        which: tuple[ColumnElement[bool], ...] = {
            Group.OWED: (*NEEDS_YOU, Item.needs_reply.is_(True), Item.last_at < owed_since),
            Group.WORTH_A_NUDGE: (*NEEDS_YOU, _NUDGE),
            Group.WAITING: (Item.state == State.WAITING,),
            Group.SNOOZED: (Item.state == State.SNOOZED,),
        }[group]
        oldest = await self._sql.all(_where(*which).order_by(Item.last_at).limit(limit))
        return oldest, await self._sql.count(Item, *which)

    async def worth_reviewing(self, since: datetime) -> Sequence[Item]:
        """Open items that are pressing, or await something of the owner. Oldest first."""
        matters = or_(
            Item.category.in_([Category.URGENT, Category.IMPORTANT]),
            Item.recommendation.in_([Recommendation.ESCALATE, Recommendation.NUDGE]),
            Item.needs_reply,
        )
        is_open = Item.state.in_([State.PENDING, State.SNOOZED])
        found = _where(Item.last_at >= since, is_open, matters)
        return await self._sql.all(found.order_by(Item.last_at))

    async def count_since(self, since: datetime) -> int:
        return await self._sql.count(Item, Item.last_at >= since)

    async def received_since(self, since: datetime) -> dict[Category, int]:
        counts = select(Item.category, func.count()).where(Item.last_at >= since)
        rows = await self._sql.session.execute(counts.group_by(Item.category))
        return {category: count for category, count in rows if category}

    async def search(self, words: Sequence[str], limit: int) -> Sequence[Item]:
        """By subject and correspondent. Newest first."""
        matches = (Item.search_text.contains(word.casefold(), autoescape=True) for word in words)
        return await self._sql.all(_where(*matches).order_by(Item.last_at.desc()).limit(limit))

    async def muted(self, limit: int) -> Sequence[Item]:
        return await self._sql.all(
            _where(Item.muted.is_(True)).order_by(Item.id.desc()).limit(limit)
        )

    # What is to be judged again.

    async def latest_open(self, limit: int) -> Sequence[Item]:
        found = _where(Item.state.in_(OPEN)).order_by(Item.last_at.desc())
        return await self._sql.all(found.limit(limit))

    async def open_and_shown(self) -> Sequence[Item]:
        return await self._sql.all(_where(Item.state.in_(OPEN), Item.section != Section.CAN_GO))

    async def unhandled(self, mailbox_id: int) -> Sequence[Item]:
        pending = (Item.mailbox_id == mailbox_id, Item.state == State.PENDING)
        return await self._sql.all(_where(*pending, Item.section != Section.HANDLED))

    async def about_events(self, mailbox_id: int, keys: Collection[str]) -> Sequence[Item]:
        return await self._sql.all(_where(Item.mailbox_id == mailbox_id, Item.event_key.in_(keys)))

    async def due_a_revisit(self, limit: int) -> Sequence[Item]:
        return await self._sql.all(_where(Item.revisit_at <= self._sql.now).limit(limit))

    async def next_revisit_at(self) -> datetime | None:
        soonest = select(func.min(Item.revisit_at)).where(Item.revisit_at.is_not(None))
        return await self._sql.first(soonest)

    # What waits for the mailbox or the model.

    async def due_for_filing(self, mailbox_id: int, limit: int | None = None) -> Sequence[Item]:
        due = _where(Item.mailbox_id == mailbox_id, Item.label_at <= self._sql.now)
        return await self._sql.all(due.order_by(Item.label_at).limit(limit))

    async def next_filing_at(self, mailbox_id: int) -> datetime | None:
        its = (Item.mailbox_id == mailbox_id, Item.label_at.is_not(None))
        return await self._sql.first(select(func.min(Item.label_at)).where(*its))

    async def ids_due_for_the_model(self, limit: int) -> Sequence[int]:
        now = self._sql.now
        due = select(Item.id).where(or_(Item.reading_at <= now, Item.draft_at <= now))
        return await self._sql.all(due.order_by(_BEST_FIRST).limit(limit))

    async def any_due_for_reading(self) -> bool:
        return await self._sql.count(Item, Item.reading_at <= self._sql.now) > 0

    async def next_for_the_model_at(self) -> datetime | None:
        soonest = [
            await self._sql.first(select(func.min(column)).where(column.is_not(None)))
            for column in (Item.reading_at, Item.draft_at)
        ]
        return earliest(*soonest)
