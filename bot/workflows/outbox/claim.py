"""A worker's hold on one approval, and each of the ways in which it can end."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.compose import compose
from bot.domain.backoff import Backoff
from bot.domain.item import Item
from bot.domain.jobs import Job
from bot.domain.mail import Listed, MessageRef, Place, Purpose
from bot.domain.notice import Notice
from bot.domain.outgoing import Outgoing, Seen
from bot.domain.states import Actor, State
from bot.domain.transitions import by_outbox
from bot.store.tables import Mail, Mailbox, Send
from bot.store.transaction import Transaction
from bot.workflows.assess.assessor import assess_threads
from bot.workflows.assess.conversation import conversation_of
from bot.workflows.assess.reconsidering import reassess_after
from bot.workflows.outbox.approvals import mark_sent
from bot.workflows.owner import Owner
from bot.workflows.posting import tell
from bot.workflows.services import Services
from triage.drafting.voice import example_from
from triage.mail.parse import parse_message

RETRY = Backoff(longest=timedelta(seconds=30))
RECHECK_WHEN_ASKED = timedelta(minutes=2)
# How far the mailbox's clock may be from ours.
CLOCK_SKEW = timedelta(hours=1)


class TakenOver(Exception):
    """Another worker, or the owner, has the send now."""


@dataclass(slots=True)
class Claim:
    services: Services
    mailbox: Mailbox
    send: Send
    outgoing: Outgoing
    item: Item | None
    """The card on which the owner follows it. With none, they hear only of a failure."""
    seen: Seen

    @classmethod
    async def take(cls, services: Services, account_id: int, send_id: int) -> "Claim | None":
        """None if the approval was undone, or is no longer due."""
        async with services.database.writing(account_id) as tx:
            send = await tx.sends.get(send_id)
            if send.due_at is None or send.due_at > tx.now or send.outgoing is None:
                return None
            send.claim += 1
            mailbox = await tx.mailboxes.get(send.mailbox_id)
            if send.item_id is None:
                seen = Seen(horizon=send.approved_at - CLOCK_SKEW)
                return cls(services, mailbox, send, send.outgoing, None, seen)
            item = await tx.items.get(send.item_id)
            if item.state is State.APPROVED:
                await tx.apply(item, by_outbox.claim(item))
            elif item.state is State.SENDING and send.attempted_at:
                await tx.apply(item, by_outbox.interrupted(item))
            return cls(services, mailbox, send, send.outgoing, item, await _seen(tx, mailbox, item))

    @property
    def now(self) -> datetime:
        return self.services.database.clock()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Transaction]:
        """Raises TakenOver."""
        async with self.services.database.writing(self.send.account_id) as tx:
            send = await tx.sends.get(self.send.id)
            if send.claim != self.send.claim or send.due_at is None:
                raise TakenOver
            self.send, self.item = send, self.item and await tx.items.get(self.item.id)
            yield tx

    async def confirm(self) -> None:
        async with self.writing():
            pass

    def raw(self) -> bytes:
        return compose(self.outgoing, self.now)

    async def attempt(self) -> None:
        """Committed before the request leaves, so that a crash leaves the send in doubt."""
        async with self.writing() as tx:
            self.send.attempted_at = tx.now
            if self.item:
                await tx.apply(self.item, by_outbox.attempt(self.item))

    async def retry(self, seconds: float = 0, no_later_than: datetime | None = None) -> None:
        async with self.writing() as tx:
            due = tx.now + max(RETRY.after(self.send.setbacks), timedelta(seconds=seconds))
            self.send.due_at = min(due, no_later_than or due)
            self.send.setbacks += 1
            if self.item and not self.send.attempted_at:
                await tx.apply(self.item, by_outbox.held_up(self.item))
            elif self.item and self.item.state is State.SENDING:
                await tx.apply(self.item, by_outbox.no_clear_answer(self.item))

    async def ask_owner(self) -> None:
        """The mailbox is still asked from time to time, in case the answer turns up."""
        async with self.writing() as tx:
            assert self.item, "the question is asked on a card"
            self.send.due_at = tx.now + RECHECK_WHEN_ASKED
            if not self.send.owner_asked:
                self.send.owner_asked = True
                tx.audit(Actor.BOT, "ask_whether_sent", self.item)
                await tx.apply(self.item, by_outbox.ask_whether_sent(self.item))

    async def give_back(self, why: Notice, unseen: Sequence[Listed] = ()) -> None:
        async with self.writing() as tx:
            self.send.due_at = None
            if (item := self.item) is None:
                tx.audit(Actor.BOT, "not_sent", mailbox_id=self.mailbox.id)
                await tell(tx, replace(why, outgoing=self.outgoing))
                return
            owner = await self.services.owner(tx)
            await _insist_on(tx, owner, self.mailbox.id, unseen)
            await reassess_after(tx, owner, {item: by_outbox.not_sent(item, why)})

    async def finish(self, sent: MessageRef) -> None:
        async with self.writing() as tx:
            owner, item = await self.services.owner(tx), self.item
            thread_id = self.outgoing.thread_id or sent.thread_id
            row = await self._store(tx, owner, MessageRef(sent.id, thread_id))
            if item is None:
                self.send.due_at, self.send.sent = None, True
                tx.audit(Actor.BOT, "sent", mailbox_id=self.mailbox.id)
                await assess_threads(tx, owner, owner.mailbox(self.mailbox.id), [thread_id])
                return
            await mark_sent(tx, owner, item, self.send, Actor.BOT)
            if item.state is State.SENT and not await _was_answered(tx, owner, item, row):
                recipients = self.outgoing.envelope.recipients
                await reassess_after(tx, owner, {item: by_outbox.still_open(item, recipients)})

    async def _store(self, tx: Transaction, owner: Owner, sent: MessageRef) -> Mail:
        """Our own copy stands in until the mailbox's is fetched."""
        mailbox_id, item = self.mailbox.id, self.item
        await tx.mail.enqueue(mailbox_id, [sent], Purpose.NEW)
        row = (await tx.mail.find(mailbox_id, [sent.id]))[sent.id]
        # Mail that crossed with our reply must not look answered.
        seen = (await tx.mail.find(mailbox_id, item.review.seen if item else ())).values()
        times = filter(None, (one.answers_at or one.received_at for one in seen))
        last_seen_at = max(times, default=item.assessment.last_at if item else tx.now)
        row.answers_at = last_seen_at + timedelta(microseconds=1)
        reply = item.review.reply if item else None
        row.puts_off = reply is not None and reply.answers[reply.picked].puts_off
        if row.content is None:
            row.content = parse_message(self.raw(), received_at=tx.now, labels=[Place.SENT])
            row.received_at, row.stored_at, row.places = tx.now, tx.now, frozenset({Place.SENT})
            row.fresh = True
        # A draft that went out untouched is our voice, not the owner's.
        others = [one.content for one in seen if one.content]
        example = example_from(row.content, None, owner.profile, edited=True, thread=others)
        await tx.examples.keep(mailbox_id, sent.id, example if self.send.edited else None)
        return row


async def _seen(tx: Transaction, mailbox: Mailbox, item: Item) -> Seen:
    rows = await tx.mail.of_threads(mailbox.id, [item.thread_id])
    approved_on_other_cards = (row.remote_id for row in rows if row.answers_at)
    expired = (row.remote_id for row in rows if row.observed and not (row.content or row.fetch_at))
    return Seen(
        horizon=min(item.assessment.last_at, mailbox.connected_at),
        ids=frozenset({*item.review.seen, *approved_on_other_cards}),
        expired=frozenset(expired),
    )


async def _insist_on(
    tx: Transaction, owner: Owner, mailbox_id: int, unseen: Sequence[Listed]
) -> None:
    """These stopped a reply, and would stop every other unless the card comes to show them."""
    known = await tx.mail.find(mailbox_id, [one.id for one in unseen])
    await tx.mail.enqueue(mailbox_id, [one.ref for one in unseen], Purpose.NEW)
    for one in unseen:
        if (row := known.get(one.id)) and not (row.fetch_at or row.content):
            row.bring_back(tx.now)
            row.show_as_unfetched(one.received_at, one.places, owner.provider(mailbox_id).name)
    tx.wake(Job.SYNC, mailbox_id)


async def _was_answered(tx: Transaction, owner: Owner, item: Item, reply: Mail) -> bool:
    conversation = await conversation_of(tx, owner, item)
    return conversation is None or reply in conversation.rows
