"""One unit of work, and the bookkeeping that must be committed with it."""

from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import replace
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from bot.domain.item import Item, wanted_labels
from bot.domain.jobs import Job, Ticket
from bot.domain.reply import Times
from bot.domain.states import Actor, State
from bot.domain.transitions import Transition
from bot.store.queries.accounts import Accounts, ConnectLinks, Mailboxes
from bot.store.queries.appointments import Appointments
from bot.store.queries.drafts import Drafts
from bot.store.queries.entries import Entries
from bot.store.queries.expiry import Expiry
from bot.store.queries.files import Files
from bot.store.queries.items import Items
from bot.store.queries.learning import Corrections, Examples, Judgements, People
from bot.store.queries.ledger import Ledger
from bot.store.queries.mail import Messages
from bot.store.queries.posts import Posts
from bot.store.queries.quiet import QuietMailboxes
from bot.store.queries.searches import FoundMessages, Searches
from bot.store.queries.sends import Sends
from bot.store.queries.talks import Talks
from bot.store.queries.todos import Todos
from bot.store.queries.wakeups import Wakeups
from bot.store.sql import OwnedRow, Sql
from bot.store.tables import Audit, FileRow, ItemRow, Post, PostKind, Send

running_job: ContextVar[Ticket | None] = ContextVar("running_job", default=None)
"""A job returns its own next time when it ends, so its transactions need not wake it."""


class Transaction:
    def __init__(self, session: AsyncSession, account_id: int, now: datetime) -> None:
        self.account_id, self.now = account_id, now
        self.sql = sql = Sql(session, account_id, now)
        self.accounts, self.mailboxes, self.links = Accounts(sql), Mailboxes(sql), ConnectLinks(sql)
        self.mail, self.items, self.sends = Messages(sql), Items(sql), Sends(sql)
        self.drafts, self.files = Drafts(sql), Files(sql)
        self.posts, self.entries = Posts(sql), Entries(sql)
        self.todos, self.appointments = Todos(sql), Appointments(sql)
        self.people, self.examples = People(sql), Examples(sql)
        self.corrections, self.judgements = Corrections(sql), Judgements(sql)
        self.searches, self.found, self.talks = Searches(sql), FoundMessages(sql), Talks(sql)
        self.ledger, self.wakeups, self.expiry = Ledger(sql), Wakeups(sql), Expiry(sql)
        self.quiet = QuietMailboxes(sql)
        self.wakes: dict[Ticket, datetime] = {}
        self._changed: set[Item] = set()
        self._changed_kinds: set[PostKind] = set()

    def add(self, row: OwnedRow) -> OwnedRow:
        return self.sql.add(row)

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
        """Have Slack and the mailbox's labels brought in line with the item."""
        self._changed.add(item)

    async def apply(self, item: Item, transition: Transition) -> None:
        """The one place where a review is written, with all that follows from it."""
        row = await self.sql.get(ItemRow, item.id)
        assert row is item, "an item belongs to the transaction that loaded it"
        before, review = row.review, transition.review
        if review != before:  # Setting it sets each of its columns.
            row.review = review
        if transition.deed:
            self.audit(
                transition.actor,
                transition.deed,
                item,
                was=before.state.value,
                now=review.state.value,
            )
            if review.state is not State.PENDING:
                item.consultation = item.consultation.called_off()
        if review.wake_at and review.wake_at != before.wake_at:
            item.assessment = replace(item.assessment, revisit_at=review.wake_at)
            self.wake(Job.UPKEEP, at=review.wake_at)
        if review.reply and review.reply.times is Times.ASKED:
            self.wake(Job.CALENDAR, item.mailbox_id)
        if transition.inbox or transition.leaves_in_place:
            item.filing = replace(item.filing, inbox_change=transition.inbox)
        if ruling := transition.back_to:
            item.assessment = replace(item.assessment, verdict=replace(item.verdict, ruling=ruling))
            item.filing = item.filing.unlabelled(but_for=ruling.labels)
        if transition.settles_asks and await self.todos.settle_asks(item.id):
            self.redraw_all(PostKind.TODO)
        if (since := transition.revives_asks_since) and await self.todos.revive_asks(
            item.id, since
        ):
            self.redraw_all(PostKind.TODO)
        if transition.redraws:
            self.changed(item)

    async def redraw_home(self) -> None:
        (await self.accounts.own()).home_changes += 1
        self.wake(Job.PRESENT)

    async def redraw(self, post: Post) -> None:
        """The Home tab too, which may show the same things."""
        await self.posts.outdate(post.id)
        await self.redraw_home()

    async def redraw_draft(self, draft_id: int) -> None:
        await self.posts.outdate_draft(draft_id)
        await self.redraw_home()

    async def redraw_holder(self, row: Send | FileRow) -> None:
        """The draft that it belongs to, or else the card."""
        if row.draft_id:
            await self.redraw_draft(row.draft_id)
        elif row.item_id:
            self.changed(await self.items.get(row.item_id))

    def redraw_all(self, kind: PostKind) -> None:
        self._changed_kinds.add(kind)

    async def _show_changes_to(self, kind: PostKind) -> None:
        is_shown = await self.posts.outdate_all(kind)
        if is_shown or (await self.accounts.own()).home_is_open(self.now):
            await self.redraw_home()

    async def _show_changes(self, items: Sequence[Item]) -> None:
        """Most new mail is shown nowhere until the next digest, and so needs no drawing."""
        account = await self.accounts.own()
        ids = [item.id for item in items if item not in self.sql.added]
        if (
            (ids and await self.posts.outdate_showing(ids))
            or any(item.review.alert for item in items)
            or account.digest_wanted
            or account.home_is_open(self.now)
        ):
            await self.redraw_home()

    async def follow_changes(self) -> None:
        """Marks the posts and labels that are outdated by now. A commit does so by itself."""
        # A thread's items share its labels, and each one's card mentions the others.
        threads, self._changed = await self.items.threads_of(self._changed), set()
        for items in threads:
            wanted = wanted_labels(items)
            for item in items:
                if (filing := item.filing).has_errands or filing.labels != wanted:
                    item.filing = replace(filing, label_at=filing.label_at or self.now)
                    self.wake(Job.SYNC, item.mailbox_id)
        if threads:
            await self._show_changes([item for items in threads for item in items])
        while self._changed_kinds:
            await self._show_changes_to(self._changed_kinds.pop())

    async def finish(self) -> None:
        await self.follow_changes()
        if own := running_job.get():
            self.wakes.pop(own, None)
        if stirred := [ticket.subject_id for ticket in self.wakes if ticket.job is Job.SYNC]:
            await self.quiet.end(stirred)
        if self.wakes:
            await self.wakeups.wake(self.wakes)
