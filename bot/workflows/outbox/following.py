"""Where the owner follows a send, on a card or on a draft, and what each step means there."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.domain.draft import Afterwards, Forward
from bot.domain.item import Item
from bot.domain.notice import Notice, NoticeKind
from bot.domain.outgoing import Outgoing, Seen
from bot.domain.reply import Times
from bot.domain.states import Actor, State
from bot.domain.transitions import by_outbox, by_owner, on_reply
from bot.store.tables import DraftRow, Mail, Send
from bot.store.transaction import Transaction
from bot.workflows.assess import appointments, invitations
from bot.workflows.assess.assessor import assess_threads
from bot.workflows.assess.conversation import conversation_of
from bot.workflows.assess.placement import masked_person
from bot.workflows.assess.reconsidering import reassess_after
from bot.workflows.outbox import files
from bot.workflows.owner import Owner
from bot.workflows.posting import post_draft, revise_draft
from triage.audience import authors
from triage.availability import Slot
from triage.followups import working_time_after

# How far the mailbox's clock may be from ours.
CLOCK_SKEW = timedelta(hours=1)
CARDS_RECHECKED = 50


@dataclass(frozen=True, slots=True)
class OnCard:
    tx: Transaction
    send: Send
    holder: Item

    def watched_thread(self, outgoing: Outgoing) -> str | None:
        """New mail there holds it back."""
        return self.holder.thread_id

    async def seen(self) -> Seen:
        item, mailbox = self.holder, await self.tx.mailboxes.get(self.send.mailbox_id)
        horizon = min(item.assessment.last_at, mailbox.connected_at)
        return await _seen(self.tx, self.send, item.thread_id, item.review.seen, horizon)

    async def taken_up(self) -> None:
        item = self.holder
        if item.state is State.APPROVED:
            await self.tx.apply(item, by_outbox.claim(item))
        elif item.state is State.SENDING and self.send.attempted_at and not self.send.sent:
            await self.tx.apply(item, by_outbox.interrupted(item))

    async def attempted(self) -> None:
        await self.tx.apply(self.holder, by_outbox.attempt(self.holder))

    async def delayed(self) -> None:
        if not self.send.attempted_at:
            await self.tx.apply(self.holder, by_outbox.held_up(self.holder))
        elif self.holder.state is State.SENDING:
            await self.tx.apply(self.holder, by_outbox.no_clear_answer(self.holder))

    async def awaits_copy(self) -> None:
        if self.send.setbacks:
            await self.tx.apply(self.holder, by_outbox.awaits_copy(self.holder))

    async def ask_whether_sent(self) -> None:
        self.tx.audit(Actor.BOT, "ask_whether_sent", self.holder)
        await self.tx.apply(self.holder, by_outbox.ask_whether_sent(self.holder))

    async def given_back(self, owner: Owner, why: Notice) -> None:
        await reassess_after(self.tx, owner, {self.holder: by_outbox.not_sent(self.holder, why)})

    async def place(self, owner: Owner, mail: Mail) -> None:
        """Mail that crossed with our reply must not look answered."""
        item = self.holder
        seen = (await self.tx.mail.find(item.mailbox_id, item.review.seen)).values()
        times = filter(None, (one.answers_at or one.received_at for one in seen))
        mail.answers_at = max(times, default=item.assessment.last_at) + timedelta(microseconds=1)
        reply = item.review.reply
        mail.puts_off = reply is not None and reply.answers[reply.picked].puts_off

    async def sent(self, owner: Owner, actor: Actor, mail: Mail | None = None) -> None:
        """`mail` is None where the calendar took it, or where only the owner says that it went."""
        tx, item, reply = self.tx, self.holder, self.holder.review.reply
        assert reply, "a card holds its reply until that is sent"
        await _close(self, owner)
        answer = reply.answers[reply.picked]
        if answer.accepts:
            await appointments.agree(tx, item, owner.mailbox(item.mailbox_id), answer.accepts)
            await self._take_off_other_cards(answer.accepts)
        if answer.puts_off:
            rest = reply.with_answers(one for one in reply.answers if one != answer)
            change = by_outbox.put_off(item, actor, rest)
        else:
            change = by_outbox.sent(item, actor, answer)
            tidied = by_owner.tidied(change.transition, owner.archives_when_done(item))
            change = replace(change, transition=tidied)
        await reassess_after(tx, owner, {item: change})
        if mail and item.state is State.SENT and not answer.rsvp:
            conversation = await conversation_of(tx, owner, item)
            if conversation and mail not in conversation.rows:
                recipients = reply.envelope_of(answer).recipients
                await reassess_after(tx, owner, {item: by_outbox.still_open(item, recipients)})

    async def _take_off_other_cards(self, slot: Slot) -> None:
        for other in await self.tx.items.needing_you(CARDS_RECHECKED):
            if (reply := other.review.reply) and any(map(slot.overlaps, reply.offered)):
                asked = replace(reply.with_times_unknown(), times=Times.ASKED)
                await self.tx.apply(other, on_reply.offer(other, asked))


@dataclass(frozen=True, slots=True)
class OnDraft:
    tx: Transaction
    send: Send
    holder: DraftRow

    def watched_thread(self, outgoing: Outgoing) -> str | None:
        """A forward answers nobody, so only one that is to go later can be overtaken."""
        return outgoing.thread_id if outgoing.not_before else None

    async def seen(self) -> Seen:
        thread_id, horizon = self.holder.draft.outgoing.thread_id, self.send.approved_at
        return await _seen(self.tx, self.send, thread_id, self.holder.seen, horizon - CLOCK_SKEW)

    async def taken_up(self) -> None:
        await self.tx.redraw_draft(self.holder.id)

    async def attempted(self) -> None:
        await revise_draft(self.tx, self.holder)

    async def delayed(self) -> None:
        if not self.send.attempted_at:
            await revise_draft(self.tx, self.holder, Notice(NoticeKind.HELD_UP))

    async def awaits_copy(self) -> None:
        await self.tx.redraw_draft(self.holder.id)

    async def ask_whether_sent(self) -> None:
        self.tx.audit(Actor.BOT, "ask_whether_sent", draft_id=self.holder.id)
        await post_draft(self.tx, self.holder)

    async def given_back(self, owner: Owner, why: Notice) -> None:
        self.tx.audit(Actor.BOT, "not_sent", draft_id=self.holder.id)
        await post_draft(self.tx, self.holder, why)

    async def place(self, owner: Owner, mail: Mail) -> None:
        """A forward answers nobody, though it be copied to whoever asked."""
        mail.answers_at, outgoing = self.tx.now, self.holder.draft.outgoing
        if outgoing.originals:
            thread = await self.tx.mail.find(mail.mailbox_id, self.holder.seen)
            written = (row.content for row in thread.values() if row.content)
            askers = {email for one in written for email in authors(one, owner.profile)}
            mail.puts_off = not askers.isdisjoint(outgoing.envelope.recipients)

    async def sent(self, owner: Owner, actor: Actor, mail: Mail | None = None) -> None:
        tx, row, draft = self.tx, self.holder, self.holder.draft
        await _close(self, owner)
        tx.audit(actor, "sent", draft_id=row.id)
        await revise_draft(tx, row)
        if draft.outgoing.change:
            await appointments.follow_change(tx, row.mailbox_id, draft.outgoing.change)
        if draft.forward:
            await self._put_card_away(owner, draft.forward)
        if mail:
            await assess_threads(tx, owner, owner.mailbox(row.mailbox_id), [mail.thread_id])

    async def _put_card_away(self, owner: Owner, forward: Forward) -> None:
        item, profile = await self.tx.items.get(forward.card.item_id), owner.profile
        # What has happened to the card since the form was opened must stay in view.
        if item.state is not State.PENDING or item.review.valid_from > forward.card.revision:
            return
        if forward.afterwards is Afterwards.WAIT:
            until = working_time_after(self.tx.now, by_owner.WAIT_FOR, profile)
            people = tuple(map(masked_person, self.holder.draft.outgoing.envelope.to))
            await self.tx.apply(item, by_owner.wait(item, until, people))
        elif forward.afterwards is Afterwards.DONE:
            done = by_owner.tidied(by_owner.finish(item), owner.archives_when_done(item))
            await self.tx.apply(item, done)


Following = OnCard | OnDraft


async def following(tx: Transaction, send: Send) -> Following:
    if send.draft_id:
        return OnDraft(tx, send, await tx.drafts.get(send.draft_id))
    assert send.item_id, "a send is approved on a card or on a draft"
    return OnCard(tx, send, await tx.items.get(send.item_id))


async def _seen(
    tx: Transaction, send: Send, thread_id: str | None, ids: tuple[str, ...], horizon: datetime
) -> Seen:
    rows = await tx.mail.of_threads(send.mailbox_id, [thread_id]) if thread_id else ()
    approved_elsewhere = (row.remote_id for row in rows if row.answers_at)
    expired = (row.remote_id for row in rows if row.observed and not (row.content or row.fetch_at))
    return Seen(horizon, frozenset({*ids, *approved_elsewhere}), frozenset(expired))


async def _close(followed: Following, owner: Owner) -> None:
    tx, send = followed.tx, followed.send
    send.due_at, send.sent = None, True
    await files.keep(tx, followed.holder, ())
    if send.outgoing and send.outgoing.rsvp:
        await invitations.record(tx, owner.mailbox(send.mailbox_id), send.outgoing.rsvp)
