"""One unit of work, and the bookkeeping that must be committed with it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextvars import ContextVar
from dataclasses import asdict
from datetime import datetime
from functools import cache
from itertools import islice
from typing import Any, TypeVar, cast

from sqlalchemy import ColumnElement, CursorResult, Executable, Select, case, func, select, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncSession

from bot.domain.jobs import Job, Ticket
from bot.domain.states import TRANSITIONS, Actor, Alert, Outcome, State
from bot.store.errors import Gone
from bot.store.queries.accounts import Accounts, ConnectLinks, Mailboxes
from bot.store.queries.appointments import Appointments
from bot.store.queries.expiry import Expiry
from bot.store.queries.items import Items
from bot.store.queries.learning import Corrections, Examples, Judgements, People
from bot.store.queries.ledger import Ledger
from bot.store.queries.mail import Messages
from bot.store.queries.posts import Entries, Posts
from bot.store.queries.sends import Sends
from bot.store.queries.todos import Todos
from bot.store.queries.wakeups import Wakeups
from bot.store.sql import Sql
from bot.store.tables import Account, Audit, Base, Entry, Item, Owned, Post, Wakeup, wanted_labels

Row = TypeVar("Row", bound=Base)
OwnedRow = TypeVar("OwnedRow", bound=Owned)
T = TypeVar("T")

_THREADS_AT_ONCE = 1000

job_at_hand: ContextVar[Ticket | None] = ContextVar("job_at_hand", default=None)
"""It will say itself when it is next due, so waking it would only run it once more for nothing."""


class Conflict(Exception):
    """Someone else changed the item first. The transaction is rolled back."""


def _posts_showing(item_ids: Sequence[int]) -> Select[int]:
    return select(Entry.post_id).where(Entry.item_id.in_(item_ids))


class Transaction:
    def __init__(self, session: AsyncSession, account_id: int, now: datetime) -> None:
        self.session = session
        self.account_id = account_id
        self.now = now
        self.wakes: dict[Ticket, datetime] = {}
        self._changed: set[Item] = set()
        self.sql = sql = Sql(session, account_id, now)
        self._added = sql.added
        self.accounts, self.mailboxes, self.links = Accounts(sql), Mailboxes(sql), ConnectLinks(sql)
        self.mail, self.items, self.sends = Messages(sql), Items(sql), Sends(sql)
        self.posts, self.entries = Posts(sql), Entries(sql)
        self.todos, self.appointments = Todos(sql), Appointments(sql)
        self.people, self.examples = People(sql), Examples(sql)
        self.corrections, self.judgements = Corrections(sql), Judgements(sql)
        self.ledger, self.wakeups, self.expiry = Ledger(sql), Wakeups(sql), Expiry(sql)

    async def get(self, table: type[Row], row_id: int) -> Row:
        if row := await self.session.get(table, row_id):
            return row
        raise Gone(f"{table.__name__} {row_id}")

    async def all(self, query: Select[T]) -> Sequence[T]:
        return (await self.session.scalars(query)).all()

    async def first(self, query: Select[T]) -> T | None:
        return await self.session.scalar(query.limit(1))

    async def count(self, table: type[Base], *conditions: ColumnElement[bool]) -> int:
        return await self.first(select(func.count()).select_from(table).where(*conditions)) or 0

    async def execute(self, statement: Executable) -> int:
        """Returns the number of rows changed."""
        return cast(CursorResult[Any], await self.session.execute(statement)).rowcount

    def add(self, row: OwnedRow) -> OwnedRow:
        row.account_id = self.account_id
        self.session.add(row)
        self._added.add(row)
        return row

    async def flush(self) -> None:
        await self.session.flush()

    def audit(
        self, actor: Actor, action: str, item: Item | None = None, **detail: str | int | bool
    ) -> None:
        item_id = item.id if item else None
        self.add(Audit(at=self.now, actor=actor, action=action, item_id=item_id, detail=detail))

    def wake(self, job: Job, mailbox_id: int | None = None, at: datetime | None = None) -> None:
        """Have the job run no later than `at`."""
        ticket = Ticket(job, self.account_id, mailbox_id or self.account_id)
        due = at or self.now
        self.wakes[ticket] = min(due, self.wakes.get(ticket, due))

    def changed(self, item: Item) -> None:
        """Have Slack and Gmail's labels brought in line with the item."""
        self._changed.add(item)

    async def move(
        self, item: Item, state: State, actor: Actor, action: str, outcome: Outcome | None = None
    ) -> None:
        """The one way to change an item's state: a conditional update with its audit entry."""
        before, revision = item.state, item.revision + 1
        if state not in TRANSITIONS[before]:
            raise Conflict(f"item {item.id} cannot go from {before} to {state}")
        if item in self._added:  # Nobody else can see it yet.
            item.state, item.outcome, item.wake_at = state, outcome, None
            item.revision = item.floor = revision
        elif not await self.execute(
            update(Item)
            .where(Item.id == item.id, Item.state == before, Item.revision == item.revision)
            .values(state=state, outcome=outcome, revision=revision, floor=revision, wake_at=None)
        ):
            raise Conflict(f"item {item.id} changed")
        if state is not State.PENDING:
            item.reading_at, item.draft_at, item.pinned = None, None, False
            # The owner hears that a reply was not sent, whatever becomes of its thread.
            if item.alert is not Alert.NOT_SENT or state is State.SENT:
                item.alert = None
        self.audit(actor, action, item, was=before.value, now=state.value)
        self.changed(item)

    async def redraw(self, *conditions: ColumnElement[bool]) -> None:
        """Have the matching posts, and the Home tab, drawn again."""
        if conditions:
            await self._mark_stale(*conditions)
        (await self.get(Account, self.account_id)).home_changes += 1
        self.wake(Job.PRESENT)

    async def redraw_if_any(self, *conditions: ColumnElement[bool]) -> None:
        """Spares waking the job that draws, when nothing matches."""
        if await self._mark_stale(*conditions):
            await self.redraw()

    async def _mark_stale(self, *conditions: ColumnElement[bool]) -> int:
        stale = update(Post).where(*conditions).values(changes=Post.changes + 1, draw_at=self.now)
        return await self.execute(stale.execution_options(synchronize_session=False))

    async def threads_of(self, items: Collection[Item]) -> list[list[Item]]:
        """These items and the others of their threads, thread by thread."""
        threads = defaultdict(list)
        for item in items:
            threads[item.mailbox_id, item.thread_id].append(item)
        known = {item.id for item in items}
        keys = iter(list(threads))
        while some := list(islice(keys, _THREADS_AT_ONCE)):
            mailbox_ids, thread_ids = map(set, zip(*some, strict=True))
            near = select(Item.id, Item.mailbox_id, Item.thread_id).where(
                Item.mailbox_id.in_(mailbox_ids), Item.thread_id.in_(thread_ids)
            )
            for item_id, mailbox_id, thread_id in await self.session.execute(near):
                if item_id not in known and (mailbox_id, thread_id) in threads:
                    known.add(item_id)
                    threads[mailbox_id, thread_id].append(await self.get(Item, item_id))
        return list(threads.values())

    async def _show_changes(self, items: Sequence[Item]) -> None:
        """Most new mail is shown nowhere until the next digest, and so needs no drawing."""
        account = await self.get(Account, self.account_id)
        ids = [item.id for item in items if item not in self._added]
        if (
            (ids and await self._mark_stale(Post.id.in_(_posts_showing(ids))))
            or any(item.alert for item in items)
            or account.digest_wanted
            or account.home_is_open(self.now)
        ):
            await self.redraw()

    async def finish(self) -> None:
        # A thread's items share its labels, and each one's card mentions the others.
        threads = await self.threads_of(self._changed)
        for items in threads:
            wanted = wanted_labels(items)
            for item in items:
                if item.inbox_change or item.labels != wanted:
                    item.label_at = item.label_at or self.now
                    self.wake(Job.SYNC, item.mailbox_id)
        if threads:
            await self._show_changes([item for items in threads for item in items])
        if own := job_at_hand.get():
            self.wakes.pop(own, None)
        if self.wakes:
            connection = await self.session.connection()
            rows = [{**asdict(ticket), "due_at": due} for ticket, due in self.wakes.items()]
            await connection.execute(_wake(connection.dialect.name), rows)


@cache
def _wake(dialect: str) -> Executable:
    insert = (postgresql if dialect == "postgresql" else sqlite).insert(Wakeup)
    asked = insert.excluded.due_at
    sooner = case((Wakeup.due_at < asked, Wakeup.due_at), else_=asked)
    upsert: Executable = insert.on_conflict_do_update(
        index_elements=["job", "subject_id"], set_={"due_at": sooner, "calls": Wakeup.calls + 1}
    )
    return upsert
