"""The model's turn at each item that is due: first to read it, then to draft for it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.domain.backoff import Backoff
from bot.domain.item import Consultation, Item
from bot.domain.jobs import Ticket
from bot.domain.notice import Notice, NoticeKind
from bot.domain.reply import Reply
from bot.domain.states import Actor, State
from bot.domain.transitions import on_reply
from bot.store.database import EVERYONE
from bot.store.transaction import Transaction
from bot.workflows.assess import replies
from bot.workflows.assess.assessor import reassess
from bot.workflows.assess.conversation import thread_of
from bot.workflows.assess.memory import Memory
from bot.workflows.consult.metering import (
    DRAFTS_PER_MINUTE,
    MODEL_CALLS,
    MeteredModel,
    drafts_meter,
)
from bot.workflows.consult.privacy import WholeThreadFirst, without_private_examples
from bot.workflows.owner import Owner
from bot.workflows.services import Services
from triage.drafting.drafts import write_drafts
from triage.mail.message import Thread
from triage.model.call import Failure, Model, ModelError
from triage.model.classify import read_thread
from triage.model.summary import Summary, summarize
from triage.opinion import Opinion

THREADS_AT_ONCE = 10
# A reading that may yet succeed is tried for about a day.
RETRY = Backoff(first=timedelta(minutes=1), longest=timedelta(hours=1))
MOST_RETRIES = 30
_LOST = ModelError("the model's answer was lost", kind=Failure.PASSING)


async def consult(services: Services, ticket: Ticket) -> datetime | None:
    async with services.database.reading(EVERYONE) as tx:
        room = services.settings.inboxcue_model_calls_per_minute - await MODEL_CALLS.used(tx)
        if room <= 0:
            return await MODEL_CALLS.frees_at(tx)
    async with services.database.reading(ticket.account_id) as tx:
        item_ids = await tx.items.ids_due_for_the_model(min(room, THREADS_AT_ONCE))
    async with asyncio.TaskGroup() as group:
        for item_id in item_ids:
            group.create_task(_read_then_draft(services, ticket.account_id, item_id))
    async with services.database.reading(ticket.account_id) as tx:
        return await tx.items.next_for_the_model_at()


@dataclass(frozen=True, slots=True)
class _Question:
    model: Model
    owner: Owner
    item: Item
    thread: Thread

    async def summary(self, thread: Thread) -> Summary | None:
        with suppress(ModelError):
            return await summarize(
                self.model, thread, self.owner.profile, self.item.consultation.summary
            )
        return None

    def still_stands(self, item: Item) -> bool:
        return (
            item.state is State.PENDING
            and item.assessment.strand[-1:] == self.item.assessment.strand[-1:]
        )


async def _question(services: Services, tx: Transaction, item: Item) -> _Question | None:
    owner = await services.owner(tx)
    thread = await thread_of(tx, owner, item)
    if services.model and thread and item.state is State.PENDING:
        model = MeteredModel(services, services.model, tx.account_id, owner.profile)
        return _Question(WholeThreadFirst(services, model, owner, item), owner, item, thread)
    item.consultation = item.consultation.called_off()
    tx.changed(item)
    return None


async def _read_then_draft(services: Services, account_id: int, item_id: int) -> None:
    await _read(services, account_id, item_id)
    await _draft(services, account_id, item_id)


async def _read(services: Services, account_id: int, item_id: int) -> None:
    async with services.database.writing(account_id) as tx:
        item = await tx.items.get(item_id)
        due = item.consultation.reading_at
        if due is None or due > tx.now or not (question := await _question(services, tx, item)):
            return
        # Noted before the call, so that one which ends in a crash is not repeated at once.
        newest = item.assessment.strand[-1]
        interrupted = item.consultation.classified_id == newest
        item.consultation = replace(item.consultation, classified_at=tx.now, classified_id=newest)
    reading, failure, summary = None, _LOST if interrupted else None, None
    if not interrupted:
        thread, profile = question.thread, question.owner.profile
        try:
            summary = await question.summary(thread)
            text = summary.text if summary else ""
            reading = await read_thread(question.model, thread, profile, tx.now, text)
        except ModelError as error:
            failure = error
    async with services.database.writing(account_id) as tx:
        item = await tx.items.get(item_id)
        _keep_summary(item, summary)
        if not question.still_stands(item):
            return
        item.consultation = _after_reading(item.consultation, reading, failure, tx.now)
        reply = item.review.reply
        if reading and item.consultation.failed_readings and reply and _is_stock(reply):
            # The model is back, so the draft that failed with the reading is worth a new try.
            await tx.apply(item, on_reply.offer(item, replace(reply, model_asked=False)))
        await reassess(tx, await services.owner(tx), [item], may_alert=reading is not None)


def _keep_summary(item: Item, summary: Summary | None) -> None:
    item.consultation = replace(item.consultation, summary=summary or item.consultation.summary)


def _after_reading(
    before: Consultation, reading: Opinion | None, failure: ModelError | None, now: datetime
) -> Consultation:
    after = replace(
        before, reading=reading, model_note=failure.reason if failure else "", reading_at=None
    )
    failures = before.failed_readings
    if failure is None or failure.kind is Failure.FINAL or failures >= MOST_RETRIES:
        return after
    again_at = now + RETRY.after(failures)
    return replace(after, reading_at=again_at, classified_id="", failed_readings=failures + 1)


async def _draft(services: Services, account_id: int, item_id: int) -> None:
    async with services.database.writing(account_id) as tx:
        item = await tx.items.get(item_id)
        due = item.consultation.draft_at
        if due is None or due > tx.now or not (question := await _question(services, tx, item)):
            return
        asked, owner = item.review.reply, question.owner
        seen = asked and replies.grounds(asked, item.verdict, question.thread, owner.profile)
        if not (asked and seen) or asked.model_asked or not replies.may_draft(item.verdict):
            item.consultation = item.consultation.draft_due(None)
            tx.changed(item)
            return
        meter = drafts_meter(account_id)
        if await meter.used(tx) >= DRAFTS_PER_MINUTE:
            item.consultation = item.consultation.draft_due(await meter.frees_at(tx))
            return
        await meter.record(tx, 1)
        memory = Memory(tx, owner.mailbox(item.mailbox_id), owner.profile)
        voice = await memory.voice(seen, asked.envelope)
    if question.model.hosted:
        voice = await without_private_examples(services, owner, item.mailbox_id, voice)
    summary = await question.summary(seen)
    had_better = not _is_stock(asked)
    drafts = await write_drafts(
        question.model,
        seen,
        owner.profile,
        item.verdict,
        voice,
        tx.now,
        instruction=asked.instruction,
        revising=asked.words if asked.instruction and had_better else "",
        summary=summary.text if summary else "",
    )
    async with services.database.writing(account_id) as tx:
        item = await tx.items.get(item_id)
        _keep_summary(item, summary)
        if not (
            question.still_stands(item)
            and item.consultation.draft_at
            and _same_request(item.review.reply, asked)
        ):
            return
        item.consultation = item.consultation.draft_due(None)
        reply, notice = replace(asked, model_asked=True), item.review.notice
        if drafts.source == "template" and (had_better or asked.instruction):
            notice = Notice(NoticeKind.NO_NEW_DRAFT, cause=drafts.note)
        if drafts.source == "model":
            reply = replies.with_answers(reply, [drafts], seen)
        elif not had_better:
            by_rules = replies.answers_by_rules(seen, owner.profile, item.verdict, voice)
            reply = replies.with_answers(
                reply, [replace(one, note=drafts.note) for one in by_rules], seen
            )
        await tx.apply(item, on_reply.offer_with(item, reply, notice))
        tx.audit(Actor.BOT, "draft", item, source=drafts.source)


def _is_stock(reply: Reply) -> bool:
    return reply.edit is None and not (reply.drafts and reply.drafts.source == "model")


def _same_request(now: Reply | None, then: Reply) -> bool:
    return now is not None and (now.instruction, now.edit, now.envelope) == (
        then.instruction,
        then.edit,
        then.envelope,
    )
