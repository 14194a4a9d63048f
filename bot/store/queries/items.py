from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, Select, and_, func, or_, select, text, update

from bot.domain.deeds import Deed
from bot.domain.item import Assessment, Consultation, Filing, Item, Review
from bot.domain.jobs import earliest
from bot.domain.mail import Purpose
from bot.domain.report import Group
from bot.domain.states import OPEN, Actor, Outcome, Section, State
from bot.store.sql import Queries, Sql
from bot.store.statements import LIMIT, NOW, Among, value
from bot.store.tables import Audit, ItemRow, Mail, Send
from triage.verdict import Category, Recommendation

NEEDS_YOU = (ItemRow.state == State.PENDING, ItemRow.section == Section.NEEDS_YOU)
_IS_NEWS = ItemRow.news_at.is_not(None)
_NUDGE = ItemRow.recommendation == Recommendation.NUDGE
_PUTTING_AWAY = (Deed.SKIP, Deed.DONE, Deed.MUTE, Deed.ARCHIVE, Deed.WAIT, Deed.SNOOZE)
_PUT_AWAY = (State.SKIPPED, State.CLOSED, State.WAITING, State.SNOOZED)
_BEST_FIRST = ItemRow.score.desc()
SAME_THREAD = (ItemRow.mailbox_id == Mail.mailbox_id, ItemRow.thread_id == Mail.thread_id)
# What a search alone has read is in no report.
_REPORTED = or_(
    ~ItemRow.dormant,
    select(Mail.id).where(*SAME_THREAD, Mail.purpose == Purpose.LOOK_BACK).exists(),
)


def _where(*conditions: ColumnElement[bool]) -> Select[ItemRow]:
    return select(ItemRow).where(*conditions)


_IN_MAILBOX = ItemRow.mailbox_id == value("mailbox")
_IN_THREADS = Among(ItemRow.thread_id, "threads")
_OF_THREADS = _where(_IN_MAILBOX, _IN_THREADS).order_by(ItemRow.id)
_GISTS = select(ItemRow.gist).where(Among(ItemRow.id, "ids"))
_LABELS = select(ItemRow.thread_id, ItemRow.labels).where(_IN_MAILBOX, _IN_THREADS)
_NEAR = select(ItemRow.id, ItemRow.mailbox_id, ItemRow.thread_id).where(
    Among(ItemRow.mailbox_id, "mailboxes"), _IN_THREADS
)
_DUE_FOR_FILING = (
    _where(_IN_MAILBOX, ItemRow.label_at <= NOW).order_by(ItemRow.label_at).limit(LIMIT)
)
# The outbox is short, where a search by state might read every item.
_IN_FLIGHT = select(ItemRow).join(Send).where(Send.due_at.is_not(None))
_NEWS = _where(_IS_NEWS).order_by(ItemRow.news_at, ItemRow.id)
_DUE_A_REMINDER = _where(*NEEDS_YOU, ItemRow.remind_at <= NOW)
_EARLIER_CARDS = _where(*NEEDS_YOU, ~_IS_NEWS).order_by(_BEST_FIRST).limit(LIMIT)
_ALERTING = _where(ItemRow.alert.is_not(None)).order_by(_BEST_FIRST)

_NEW_IDS = {
    "postgresql": select(
        text("nextval(pg_get_serial_sequence('items', 'id')) FROM generate_series(1, 20)")
    ),
    # It has one writer at a time, and keeps the highest id that was ever written. `last` is the
    # highest that this transaction has handed out, which may be unwritten still.
    "sqlite": select(
        text(
            "id FROM (WITH RECURSIVE ids(id) AS ("
            " SELECT max(coalesce(max(seq), 0), :last) + 1"
            " FROM sqlite_sequence WHERE name = 'items'"
            " UNION ALL SELECT id + 1 FROM ids LIMIT 20"
            ") SELECT id FROM ids)"
        )
    ),
}


class Items(Queries):
    def __init__(self, sql: Sql) -> None:
        super().__init__(sql)
        self._new_ids: list[int] = []
        self._last_id = 0
        self._threads: dict[tuple[int, str], list[Item]] = {}
        """Those that this transaction has loaded whole, by mailbox and thread."""

    async def get(self, item_id: int) -> Item:
        return await self._sql.get(ItemRow, item_id)

    async def add(
        self, mailbox_id: int, thread_id: str, assessment: Assessment, filing: Filing
    ) -> Item:
        """It is closed, and so shown nowhere, until a transition opens it."""
        row = ItemRow(
            mailbox_id=mailbox_id,
            thread_id=thread_id,
            review=Review(),
            assessment=assessment,
            filing=filing,
            consultation=Consultation(),
        )
        # With its id taken beforehand, it is written once, whole, and together with the others.
        # A flush goes by the names of the tables' modules: what refers to items must sort later.
        if not self._new_ids:
            ids = await self._sql.all(_NEW_IDS[self._sql.dialect], last=self._last_id)
            self._new_ids = sorted(ids, reverse=True)
        row.id = self._last_id = self._new_ids.pop()
        self._sql.hold(row, row.id)
        self._threads.get((mailbox_id, thread_id), []).append(row)
        return self._sql.add(row)

    async def with_ids(self, item_ids: Collection[int]) -> Sequence[Item]:
        return await self._sql.all(_where(ItemRow.id.in_(item_ids)))

    async def subjects_of(self, item_ids: Sequence[int]) -> list[str]:
        return [gist.subject for gist in await self._sql.all(_GISTS, ids=item_ids)]

    async def of_threads(self, mailbox_id: int, thread_ids: Collection[str]) -> Sequence[Item]:
        return await self._sql.all(_OF_THREADS, mailbox=mailbox_id, threads=[*thread_ids])

    async def by_thread(
        self, mailbox_id: int, thread_ids: Collection[str]
    ) -> dict[str, list[Item]]:
        threads: dict[str, list[Item]] = {thread_id: [] for thread_id in thread_ids}
        for item in await self.of_threads(mailbox_id, thread_ids):
            threads[item.thread_id].append(item)
        self._threads |= {(mailbox_id, key): [*items] for key, items in threads.items()}
        return threads

    async def labels_on(
        self, mailbox_id: int, thread_ids: Collection[str]
    ) -> Sequence[tuple[str, frozenset[str]]]:
        """For each item of these threads, its thread and the labels that we keep there."""
        return await self._sql.rows(_LABELS, mailbox=mailbox_id, threads=[*thread_ids])

    async def threads_of(self, items: Collection[Item]) -> list[list[Item]]:
        """These items and the others of their threads, thread by thread."""
        threads = defaultdict(list)
        for item in items:
            threads[item.mailbox_id, item.thread_id].append(item)
        await self._load_threads(threads.keys() - self._threads.keys())
        return [[*dict.fromkeys([*given, *self._threads[key]])] for key, given in threads.items()]

    async def _load_threads(self, keys: Collection[tuple[int, str]]) -> None:
        """Most have one item, which is at hand already, so only ids are asked for."""
        if not keys:
            return
        threads: dict[tuple[int, str], list[Item]] = {key: [] for key in keys}
        mailbox_ids, thread_ids = ([*set(some)] for some in zip(*keys, strict=True))
        near = await self._sql.rows(_NEAR, mailboxes=mailbox_ids, threads=thread_ids)
        for item_id, mailbox_id, thread_id in near:
            if (mailbox_id, thread_id) in threads:
                threads[mailbox_id, thread_id].append(await self.get(item_id))
        self._threads |= threads

    # What the owner is shown.

    async def needing_you(self, limit: int) -> Sequence[Item]:
        return await self._sql.all(
            _where(*NEEDS_YOU).order_by(_BEST_FIRST, ItemRow.id).limit(limit)
        )

    async def put_away_since(self, since: datetime, limit: int) -> Sequence[Item]:
        """Cards that the owner has put away, the last first."""
        by_owner = (Audit.at > since, Audit.actor == Actor.OWNER, Audit.action.in_(_PUTTING_AWAY))
        gone = (ItemRow.section == Section.NEEDS_YOU, ItemRow.state.in_(_PUT_AWAY))
        last = select(Audit.item_id).join(ItemRow, ItemRow.id == Audit.item_id)
        ids = await self._sql.all(
            last.where(*by_owner, *gone).order_by(Audit.id.desc()).limit(limit)
        )
        return await self._sql.all(_where(ItemRow.id.in_(ids)))

    async def open_with(self, email: str, limit: int) -> Sequence[Item]:
        """What is open between the owner and this correspondent. Newest first."""
        theirs = ItemRow.correspondent == email
        is_open = or_(ItemRow.state.in_([State.SNOOZED, State.WAITING]), and_(*NEEDS_YOU))
        return await self._sql.all(
            _where(theirs, is_open).order_by(ItemRow.last_at.desc()).limit(limit)
        )

    async def count_needing_you(self) -> int:
        return await self._sql.count(ItemRow, *NEEDS_YOU)

    async def in_state(self, state: State, limit: int) -> Sequence[Item]:
        """Whichever comes back soonest is first."""
        found = _where(ItemRow.state == state).order_by(ItemRow.wake_at, ItemRow.id.desc())
        return await self._sql.all(found.limit(limit))

    async def count_in_state(self, state: State) -> int:
        return await self._sql.count(ItemRow, ItemRow.state == state)

    async def in_flight(self) -> Sequence[Item]:
        return await self._sql.all(_IN_FLIGHT)

    async def news(self) -> Sequence[Item]:
        """Those with mail that no digest has counted, oldest first."""
        return await self._sql.all(_NEWS)

    async def urgent_news(self) -> Sequence[Item]:
        return await self._sql.all(
            _where(*NEEDS_YOU, _IS_NEWS, ItemRow.category == Category.URGENT)
        )

    async def due_a_reminder(self) -> Sequence[Item]:
        return await self._sql.all(_DUE_A_REMINDER)

    async def earlier_cards(self, limit: int) -> Sequence[Item]:
        return await self._sql.all(_EARLIER_CARDS, limit=limit)

    async def next_digests_cards(self, limit: int) -> Sequence[Item]:
        cards = _where(*NEEDS_YOU).order_by(~_IS_NEWS, _BEST_FIRST)
        return await self._sql.all(cards.limit(limit))

    async def alerting(self) -> Sequence[Item]:
        return await self._sql.all(_ALERTING)

    # Reports.

    async def group(
        self, group: Group, owed_since: datetime, limit: int
    ) -> tuple[Sequence[Item], int]:
        """Its oldest items, and how many it has."""
        which: tuple[ColumnElement[bool], ...] = {
            Group.OWED: (*NEEDS_YOU, ItemRow.needs_reply.is_(True), ItemRow.last_at < owed_since),
            Group.WORTH_A_NUDGE: (*NEEDS_YOU, _NUDGE),
            Group.WAITING: (ItemRow.state == State.WAITING,),
            Group.SNOOZED: (ItemRow.state == State.SNOOZED,),
        }[group]
        oldest = await self._sql.all(_where(*which).order_by(ItemRow.last_at).limit(limit))
        return oldest, await self._sql.count(ItemRow, *which)

    async def worth_reviewing(self, since: datetime) -> Sequence[Item]:
        """Open items that are pressing, or await something of the owner. Oldest first."""
        matters = or_(
            ItemRow.category.in_([Category.URGENT, Category.IMPORTANT]),
            ItemRow.recommendation.in_([Recommendation.ESCALATE, Recommendation.NUDGE]),
            ItemRow.needs_reply,
        )
        is_open = ItemRow.state.in_([State.PENDING, State.SNOOZED])
        found = _where(ItemRow.last_at >= since, is_open, matters, _REPORTED)
        return await self._sql.all(found.order_by(ItemRow.last_at))

    async def newest_since(
        self, since: datetime, after: tuple[datetime, int] | None, limit: int
    ) -> Sequence[Item]:
        """`after` is the time and id of the last one that an earlier call gave."""
        found = _where(ItemRow.last_at >= since, ItemRow.outcome.is_distinct_from(Outcome.MERGED))
        if after:
            at, item_id = after
            found = found.where(
                ItemRow.last_at <= at, or_(ItemRow.last_at < at, ItemRow.id < item_id)
            )
        return await self._sql.all(
            found.order_by(ItemRow.last_at.desc(), ItemRow.id.desc()).limit(limit)
        )

    async def count_since(self, since: datetime) -> int:
        return await self._sql.count(ItemRow, ItemRow.last_at >= since, _REPORTED)

    async def received_since(self, since: datetime) -> dict[Category, int]:
        counts = select(ItemRow.category, func.count()).where(ItemRow.last_at >= since, _REPORTED)
        rows = await self._sql.rows(counts.group_by(ItemRow.category))
        return {category: count for category, count in rows if category}

    async def search(self, words: Sequence[str], limit: int) -> Sequence[Item]:
        """By the words on their cards. Newest first."""
        matches = (ItemRow.search_text.contains(word.casefold(), autoescape=True) for word in words)
        return await self._sql.all(_where(*matches).order_by(ItemRow.last_at.desc()).limit(limit))

    async def muted(self, limit: int) -> Sequence[Item]:
        return await self._sql.all(
            _where(ItemRow.muted.is_(True)).order_by(ItemRow.id.desc()).limit(limit)
        )

    # What is to be judged again.

    async def latest_open(self, limit: int) -> Sequence[Item]:
        found = _where(ItemRow.state.in_(OPEN)).order_by(ItemRow.last_at.desc())
        return await self._sql.all(found.limit(limit))

    async def open_and_shown(self) -> Sequence[Item]:
        return await self._sql.all(
            _where(ItemRow.state.in_(OPEN), ItemRow.section != Section.CAN_GO)
        )

    async def unhandled(self, mailbox_id: int) -> Sequence[Item]:
        pending = (ItemRow.mailbox_id == mailbox_id, ItemRow.state == State.PENDING)
        return await self._sql.all(_where(*pending, ItemRow.section != Section.HANDLED))

    async def about_events(self, mailbox_id: int, keys: Collection[str]) -> Sequence[Item]:
        return await self._sql.all(
            _where(ItemRow.mailbox_id == mailbox_id, ItemRow.event_key.in_(keys))
        )

    async def due_a_revisit(self, limit: int) -> Sequence[Item]:
        return await self._sql.all(_where(ItemRow.revisit_at <= self._sql.now).limit(limit))

    async def next_revisit_at(self) -> datetime | None:
        soonest = select(func.min(ItemRow.revisit_at)).where(ItemRow.revisit_at.is_not(None))
        return await self._sql.first(soonest)

    # What waits for the mailbox, the calendar or the model.

    async def awaiting_calendar(self, mailbox_id: int, limit: int) -> Sequence[Item]:
        its = (ItemRow.mailbox_id == mailbox_id, ItemRow.awaits_calendar.expression)
        return await self._sql.all(_where(*its).order_by(_BEST_FIRST).limit(limit))

    async def due_for_filing(self, mailbox_id: int, limit: int) -> Sequence[Item]:
        return await self._sql.all(_DUE_FOR_FILING, mailbox=mailbox_id, limit=limit)

    async def postpone_filing(self, mailbox_id: int, until: datetime) -> None:
        due = (ItemRow.mailbox_id == mailbox_id, ItemRow.label_at <= self._sql.now)
        await self._sql.execute(update(ItemRow).where(*due).values(label_at=until))

    async def ids_due_for_the_model(self, limit: int) -> Sequence[int]:
        now = self._sql.now
        due = select(ItemRow.id).where(or_(ItemRow.reading_at <= now, ItemRow.draft_at <= now))
        return await self._sql.all(due.order_by(_BEST_FIRST).limit(limit))

    async def any_due_for_reading(self) -> bool:
        return await self._sql.count(ItemRow, ItemRow.reading_at <= self._sql.now) > 0

    async def next_for_the_model_at(self) -> datetime | None:
        soonest = [
            await self._sql.first(select(func.min(column)).where(column.is_not(None)))
            for column in (ItemRow.reading_at, ItemRow.draft_at)
        ]
        return earliest(*soonest)
