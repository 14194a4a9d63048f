"""Brings items in line with their threads. It needs only the database, and is safe to repeat."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta

from sqlalchemy import select

from bot.domain.card import Gist
from bot.domain.jobs import Job, earliest
from bot.domain.states import IN_FLIGHT, Actor, Alert, Section, State
from bot.store.tables import Item, Judgement, Mail, Mailbox, Purpose
from bot.store.transaction import Transaction
from bot.workflows.assessment import lifecycle, placement, records, replies
from bot.workflows.assessment.conversation import DISCARDED, Conversation, load_conversations
from bot.workflows.assessment.memory import Memory, keep_example
from bot.workflows.services import Owner
from triage.drafting.voice import example_from
from triage.handlers import Extras, auto_archives, extras_for
from triage.mail.message import Thread
from triage.pipeline import assess, worth_reading
from triage.verdict import Category, Verdict

log = logging.getLogger(__name__)

RECLASSIFY_AFTER = timedelta(minutes=10)
# Long enough for a model to find an emergency, too short for a deadline to ring at midnight.
ALERT_WINDOW = timedelta(minutes=20)
AWAY_AFTER = timedelta(days=4)
THREADS_AT_ONCE = 200


async def reassess(tx: Transaction, owner: Owner, items: Iterable[Item]) -> None:
    threads = defaultdict(list)
    for item in items:
        threads[item.mailbox_id].append(item.thread_id)
    for mailbox_id, thread_ids in threads.items():
        await assess_threads(tx, owner, owner.mailbox(mailbox_id), thread_ids)


async def assess_threads(
    tx: Transaction, owner: Owner, mailbox: Mailbox, thread_ids: Collection[str]
) -> None:
    ordered = list(dict.fromkeys(thread_ids))
    for start in range(0, len(ordered), THREADS_AT_ONCE):
        await _Assessor(tx, owner, mailbox).run(ordered[start : start + THREADS_AT_ONCE])


class _Assessor:
    def __init__(self, tx: Transaction, owner: Owner, mailbox: Mailbox) -> None:
        self.tx, self.owner, self.mailbox, self.profile = tx, owner, mailbox, owner.profile
        self.memory = Memory(tx, mailbox, owner.profile)

    async def run(self, thread_ids: Sequence[str]) -> None:
        tx = self.tx
        conversations = await load_conversations(tx, self.mailbox, self.profile, thread_ids)
        known = select(Item).where(
            Item.mailbox_id == self.mailbox.id, Item.thread_id.in_(thread_ids)
        )
        items = {item.thread_id: item for item in await tx.all(known)}
        judgements = await self._judgements(items.values())
        await self.memory.recall(
            row.content for each in conversations.values() for row in each.rows if row.content
        )
        for thread_id in filter(conversations.__contains__, thread_ids):
            conversation, item = conversations[thread_id], items.get(thread_id)
            # The outbox has its own eye on the thread, and comes back here when it is done.
            if item and item.state in IN_FLIGHT:
                continue
            for row in conversation.rows:
                if row is not conversation.newest:
                    await self._learn_from(row, conversation)
            if item or conversation.arrivals:
                await self._refresh(item, conversation, judgements[item.id] if item else [])
            await self._learn_from(conversation.newest, conversation)
            for row in conversation.rows:
                row.fresh = False
        self.memory.save()

    async def _judgements(self, items: Collection[Item]) -> dict[int, list[Judgement]]:
        by_item = defaultdict(list)
        query = select(Judgement).where(Judgement.item_id.in_([item.id for item in items]))
        for judgement in await self.tx.all(query.order_by(Judgement.id)) if items else ():
            by_item[judgement.item_id].append(judgement)
        return by_item

    def _attended(self, row: Mail) -> bool:
        """Could the owner have answered? If not, their silence must teach nothing."""
        account = self.owner.account
        present = not account.paused and self.tx.now - account.active_at < AWAY_AFTER
        return row.purpose == Purpose.HISTORY or (row.purpose == Purpose.NEW and present)

    async def _learn_from(self, row: Mail, conversation: Conversation) -> None:
        if row.observed or row.content is None or row.label_ids & DISCARDED:
            return
        others = [other.content for other in conversation.rows if other.observed and other.content]
        self.memory.observe(row.content, others, attended=self._attended(row))
        row.observed = True
        if conversation.is_own(row) and row.answers_at is None:
            example = example_from(row.content, conversation.parent_of(row.content), self.profile)
            await keep_example(self.tx, self.mailbox.id, row.gmail_id, example)
            if row.purpose == Purpose.NEW:
                self.owner.account.active_at = self.tx.now

    def _judge(self, conversation: Conversation, item: Item | None) -> tuple[Verdict, Gist, Extras]:
        thread, cause = conversation.thread, conversation.newest.error
        if thread and not cause:
            try:
                reading = item.reading if item else None
                verdict = assess(thread, self.profile, self.memory.history, self.tx.now, reading)
                extras = extras_for(thread, verdict, self.profile, bool(item and item.event_key))
                return (
                    verdict,
                    placement.gist_of(thread, verdict, extras, self.profile),
                    extras,
                )
            except Exception:
                # One message that trips a rule must neither vanish nor stop the others.
                log.exception("triage failed", extra={"gmail_id": conversation.newest.gmail_id})
                cause = "triage failed on it"
        return *placement.unreadable(cause), Extras()

    async def _refresh(
        self, item: Item | None, conversation: Conversation, judgements: Sequence[Judgement]
    ) -> None:
        tx, arrived = self.tx, bool(conversation.arrivals)
        if item and arrived:
            item.reading, item.model_note, item.expired = None, "", False
        before = item.verdict if item else None
        verdict, gist, extras = self._judge(conversation, item)
        if item is None:
            item = Item(
                mailbox_id=self.mailbox.id,
                thread_id=conversation.newest.thread_id,
                verdict=verdict,
                gist=gist,
                last_at=conversation.last_at,
            )
            tx.add(item)
        self._describe(item, conversation, verdict, gist)
        await tx.flush()
        is_new = before is None or arrived or before.category is not verdict.category
        if is_new and not conversation.owner_wrote_last:
            tx.audit(
                Actor.BOT, "verdict", item, score=verdict.score, category=verdict.category.value
            )
        await lifecycle.follow(tx, item, conversation, before.recommendation if before else None)
        records.note_judgement(
            tx, item, conversation, judgements, attended=self._attended(conversation.newest)
        )
        if conversation.thread is None or gist.unreadable:
            if item.reply and item.reply.edit is None:
                replies.offer(item, None)
        else:
            await self._handle(item, conversation, conversation.thread, extras)
        self._schedule(item)
        tx.changed(item)

    def _describe(
        self, item: Item, conversation: Conversation, verdict: Verdict, gist: Gist
    ) -> None:
        section = Section.NEEDS_YOU if item.pinned else placement.section_of(verdict, conversation)
        if section is Section.NEEDS_YOU and item.section is not section:
            item.remind_at = self.tx.now
        item.verdict, item.gist, item.section = verdict, gist, section
        if conversation.received and not (conversation.owner_wrote_last and item.category):
            item.category = verdict.category
        item.score, item.needs_reply = verdict.score, verdict.needs_reply
        item.recommendation = verdict.recommendation
        item.seen = tuple(row.gmail_id for row in conversation.rows)
        item.last_at = conversation.last_at
        person = gist.correspondent
        item.search_text = f"{gist.subject} {person.name} {person.email}".casefold()

    async def _handle(
        self, item: Item, conversation: Conversation, thread: Thread, extras: Extras
    ) -> None:
        tx, verdict = self.tx, item.verdict
        await records.note_event(tx, item, conversation, extras.event)
        if item.state is State.PENDING or conversation.owner_wrote_last:
            await records.note_todos(tx, item, conversation, thread.find(verdict.about))
        if item.state is not State.PENDING:
            return
        await replies.prepare(item, conversation, thread, self.memory)
        urgent = verdict.category is Category.URGENT
        if (
            self.owner.has_model
            and urgent
            and item.reply
            and replies.awaits_draft(item, item.reply)
        ):
            item.draft_at = item.draft_at or tx.now
        if conversation.arrivals and not conversation.owner_wrote_last:
            if auto_archives(thread, verdict, self.profile):
                await lifecycle.archive(tx, item, Actor.BOT)
            elif self.owner.has_model and worth_reading(thread, verdict):
                rested = item.classified_at and item.classified_at + RECLASSIFY_AFTER
                item.reading_at = tx.now if urgent else max(tx.now, rested or tx.now)

    def _schedule(self, item: Item) -> None:
        tx = self.tx
        may_alert = item.may_alert and tx.now - (item.arrived_at or tx.now) <= ALERT_WINDOW
        if item.state is State.PENDING and item.verdict.category is Category.URGENT and may_alert:
            item.alert, item.may_alert = item.alert or Alert.URGENT, False
        elif item.alert is Alert.URGENT and item.verdict.category is not Category.URGENT:
            item.alert = None
        is_open = item.state in (State.PENDING, State.WAITING, State.SNOOZED)
        review_at = item.verdict.review_at
        item.revisit_at = earliest(
            item.wake_at, review_at if is_open and review_at and review_at > tx.now else None
        )
        if item.revisit_at:
            tx.wake(Job.UPKEEP, at=item.revisit_at)
        if due := earliest(item.reading_at, item.draft_at):
            tx.wake(Job.CONSULT, at=due)
