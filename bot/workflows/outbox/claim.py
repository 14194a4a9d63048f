"""A worker's hold on one approval, and each of the ways in which it can end."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from bot.compose import compose
from bot.domain.backoff import Backoff
from bot.domain.jobs import Job
from bot.domain.notice import Notice, NoticeKind
from bot.domain.states import Actor, Alert, Outcome, State
from bot.mailboxes.gmail.resources import MessageRef, ThreadEntry
from bot.store.tables import Item, Mail, Mailbox, Purpose, Send
from bot.store.transaction import Conflict, Transaction
from bot.workflows.assessment.assessor import reassess
from bot.workflows.assessment.conversation import conversation_of
from bot.workflows.assessment.lifecycle import pin
from bot.workflows.assessment.memory import keep_example
from bot.workflows.assessment.todos import finish_asks
from bot.workflows.owner import Owner
from bot.workflows.services import Services
from bot.workflows.sync import queue
from triage.drafting.voice import example_from
from triage.envelope import Envelope
from triage.mail.parse import parse_message

RETRY = Backoff(longest=timedelta(seconds=30))
RECHECK_WHEN_ASKED = timedelta(minutes=2)
HELD_UP = Notice(NoticeKind.HELD_UP)


@dataclass(slots=True)
class Claim:
    services: Services
    mailbox: Mailbox
    item: Item
    send: Send
    settled: frozenset[str]
    """Messages of the thread that were read long ago, and whose text has since expired."""
    ours: frozenset[str]
    """Replies that were approved on the thread's other cards."""

    @classmethod
    async def take(cls, services: Services, account_id: int, send_id: int) -> "Claim | None":
        """None if the approval was undone, or is no longer due."""
        async with services.database.writing(account_id) as tx:
            send = await tx.get(Send, send_id)
            if send.due_at is None or send.due_at > tx.now:
                return None
            item = await tx.get(Item, send.item_id)
            send.claim += 1
            if item.state is State.APPROVED:
                await tx.move(item, State.SENDING, Actor.BOT, "claim")
            elif item.state is State.SENDING and send.attempted_at:
                await tx.move(item, State.UNKNOWN, Actor.BOT, "interrupted")
            ids = select(Mail.gmail_id).where(
                Mail.mailbox_id == item.mailbox_id, Mail.thread_id == item.thread_id
            )
            old = ids.where(Mail.observed & Mail.content.is_(None) & Mail.fetch_at.is_(None))
            return cls(
                services,
                await tx.get(Mailbox, send.mailbox_id),
                item,
                send,
                settled=frozenset(await tx.all(old)),
                ours=frozenset(await tx.all(ids.where(Mail.answers_at.is_not(None)))),
            )

    @property
    def now(self) -> datetime:
        return self.services.database.clock()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Transaction]:
        """Raises Conflict if another worker, or the owner, has taken the send over."""
        async with self.services.database.writing(self.send.account_id) as tx:
            send = await tx.get(Send, self.send.id)
            if send.claim != self.send.claim or send.due_at is None:
                raise Conflict(f"send {send.id} was taken over")
            self.send, self.item = send, await tx.get(Item, send.item_id)
            yield tx

    async def confirm(self) -> None:
        async with self.writing():
            pass

    @property
    def envelope(self) -> Envelope:
        assert self.send.envelope, "only a finished send loses its envelope"
        return self.send.envelope

    def raw(self) -> bytes:
        return compose(self.envelope, self.send.text, self.now)

    async def retry(
        self, after: float | None = None, no_later_than: datetime | None = None
    ) -> None:
        async with self.writing() as tx:
            due = tx.now + max(RETRY.after(self.send.setbacks), timedelta(seconds=after or 0))
            self.send.due_at = min(due, no_later_than or due)
            self.send.setbacks += 1
            if not self.send.attempted_at:
                self.item.notice = HELD_UP
                tx.changed(self.item)
            elif self.item.state is State.SENDING:
                await tx.move(self.item, State.UNKNOWN, Actor.BOT, "no_clear_answer")

    async def ask_owner(self) -> None:
        """The thread is still looked at from time to time, in case the answer turns up."""
        async with self.writing() as tx:
            self.send.due_at = tx.now + RECHECK_WHEN_ASKED
            if not self.send.owner_asked:
                self.send.owner_asked, self.item.alert = True, Alert.NOT_SENT
                tx.audit(Actor.BOT, "ask_whether_sent", self.item)
                tx.changed(self.item)

    async def give_back(self, notice: Notice, unseen: Sequence[ThreadEntry] = ()) -> None:
        async with self.writing() as tx:
            await queue.insist_on(tx, self.mailbox.id, self.item.thread_id, unseen)
            tx.wake(Job.SYNC, self.mailbox.id)
            owner = await self.services.owner(tx)
            await hand_back(tx, owner, self.item, self.send, Actor.BOT, notice)
            self.item.alert = Alert.NOT_SENT

    async def finish(self, gmail_id: str) -> None:
        async with self.writing() as tx:
            owner, item = await self.services.owner(tx), self.item
            await queue.enqueue(
                tx, item.mailbox_id, [MessageRef(gmail_id, item.thread_id)], Purpose.NEW
            )
            row = (await queue.find(tx, item.mailbox_id, [gmail_id]))[gmail_id]
            # Mail that crossed with our reply must not look answered.
            seen = (await queue.find(tx, item.mailbox_id, item.seen)).values()
            times = filter(None, (one.answers_at or one.received_at for one in seen))
            row.answers_at = max(times, default=item.last_at) + timedelta(microseconds=1)
            if row.content is None:
                row.content = parse_message(self.raw(), received_at=tx.now, labels=["sent"])
                row.received_at, row.stored_at, row.label_ids = tx.now, tx.now, frozenset({"SENT"})
                row.fresh = True
            # A draft that went out untouched is our voice, not the owner's.
            others = [one.content for one in seen if one.content]
            example = example_from(row.content, None, owner.profile, edited=True, thread=others)
            await keep_example(tx, item.mailbox_id, gmail_id, example if self.send.edited else None)
            await mark_sent(tx, owner, item, self.send, Actor.BOT)
            if item.state is State.SENT and not await _was_answered(tx, owner, item, row):
                await _reopen_unanswered(tx, owner, item, self.envelope)


async def _was_answered(tx: Transaction, owner: Owner, item: Item, reply: Mail) -> bool:
    conversation = await conversation_of(tx, owner, item)
    return conversation is None or reply in conversation.rows


async def _reopen_unanswered(tx: Transaction, owner: Owner, item: Item, sent: Envelope) -> None:
    await tx.move(item, State.PENDING, Actor.BOT, "still_open")
    item.notice = Notice(NoticeKind.STILL_OPEN, names=sent.recipients)
    await reassess(tx, owner, [item])


async def mark_sent(tx: Transaction, owner: Owner, item: Item, send: Send, actor: Actor) -> None:
    send.due_at, send.sent = None, True
    await tx.move(item, State.SENT, actor, "sent", Outcome.SENT)
    # A stock line promises an answer, and is not one.
    drafts = item.reply.drafts if item.reply else None
    if send.edited or not drafts or drafts.source != "template":
        await finish_asks(tx, item)
    item.reply = None
    await reassess(tx, owner, [item])


async def hand_back(
    tx: Transaction,
    owner: Owner,
    item: Item,
    send: Send,
    actor: Actor,
    notice: Notice | None = None,
) -> None:
    send.due_at = None
    await tx.move(item, State.PENDING, actor, "undo" if actor is Actor.OWNER else "not_sent")
    item.notice = notice
    pin(item, None)
    await reassess(tx, owner, [item])
