"""One unit of work, and the bookkeeping that must be committed with it."""

from collections.abc import Sequence
from contextvars import ContextVar
from datetime import datetime

from sqlalchemy import update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.domain.jobs import Job, Ticket
from bot.domain.states import TRANSITIONS, Actor, Alert, Outcome, State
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
from bot.store.sql import OwnedRow, Sql
from bot.store.tables import Audit, Item, Post, PostKind, wanted_labels

running_job: ContextVar[Ticket | None] = ContextVar("running_job", default=None)
"""A job returns its own next time when it ends, so its transactions need not wake it."""


class Conflict(Exception):
    """Someone else changed the item first. The transaction is rolled back."""


class Transaction:
    def __init__(self, session: AsyncSession, account_id: int, now: datetime) -> None:
        self.account_id, self.now = account_id, now
        self.sql = sql = Sql(session, account_id, now)
        self.accounts, self.mailboxes, self.links = Accounts(sql), Mailboxes(sql), ConnectLinks(sql)
        self.mail, self.items, self.sends = Messages(sql), Items(sql), Sends(sql)
        self.posts, self.entries = Posts(sql), Entries(sql)
        self.todos, self.appointments = Todos(sql), Appointments(sql)
        self.people, self.examples = People(sql), Examples(sql)
        self.corrections, self.judgements = Corrections(sql), Judgements(sql)
        self.ledger, self.wakeups, self.expiry = Ledger(sql), Wakeups(sql), Expiry(sql)
        self.wakes: dict[Ticket, datetime] = {}
        self._changed: set[Item] = set()

    def add(self, row: OwnedRow) -> OwnedRow:
        return self.sql.add(row)

    async def flush(self) -> None:
        await self.sql.session.flush()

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
        if item in self.sql.added:  # Nobody else can see it yet.
            item.state, item.outcome, item.wake_at = state, outcome, None
            item.revision = item.floor = revision
        elif not await self.sql.execute(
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

    async def redraw_home(self) -> None:
        (await self.accounts.own()).home_changes += 1
        self.wake(Job.PRESENT)

    async def redraw(self, post: Post) -> None:
        """The Home tab too, which may show the same things."""
        await self.posts.outdate(post.id)
        await self.redraw_home()

    async def redraw_all(self, kind: PostKind) -> None:
        is_shown = await self.posts.outdate_all(kind)
        if is_shown or (await self.accounts.own()).home_is_open(self.now):
            await self.redraw_home()

    async def _show_changes(self, items: Sequence[Item]) -> None:
        """Most new mail is shown nowhere until the next digest, and so needs no drawing."""
        account = await self.accounts.own()
        ids = [item.id for item in items if item not in self.sql.added]
        if (
            (ids and await self.posts.outdate_showing(ids))
            or any(item.alert for item in items)
            or account.digest_wanted
            or account.home_is_open(self.now)
        ):
            await self.redraw_home()

    async def finish(self) -> None:
        # A thread's items share its labels, and each one's card mentions the others.
        threads = await self.items.threads_of(self._changed)
        for items in threads:
            wanted = wanted_labels(items)
            for item in items:
                if item.inbox_change or item.labels != wanted:
                    item.label_at = item.label_at or self.now
                    self.wake(Job.SYNC, item.mailbox_id)
        if threads:
            await self._show_changes([item for items in threads for item in items])
        if own := running_job.get():
            self.wakes.pop(own, None)
        if self.wakes:
            await self.wakeups.wake(self.wakes)
