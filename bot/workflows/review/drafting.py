"""The owner asks for another draft."""

from dataclasses import replace

from bot.domain.card import Ref
from bot.domain.jobs import Job
from bot.domain.notice import InvalidForm, Notice, NoticeKind
from bot.domain.states import Actor, State
from bot.domain.transitions import on_reply
from bot.store.transaction import Transaction
from bot.workflows.assess import replies
from bot.workflows.assess.conversation import thread_of
from bot.workflows.assess.memory import Memory
from bot.workflows.owner import Owner
from bot.workflows.review.clicks import clicked, current


async def choose_style(tx: Transaction, owner: Owner, ref: Ref, number: int, style: int) -> None:
    item = await current(tx, ref, State.PENDING)
    if not (item and (reply := item.review.reply) and number < len(reply.answers)):
        return
    styles, thread = reply.answers[number].drafts.options, await thread_of(tx, owner, item)
    seen = thread and replies.grounds(reply, item.verdict, thread, owner.profile)
    if seen and style < len(styles):
        await tx.apply(item, on_reply.offer(item, replies.with_style(reply, number, style, seen)))
        item.consultation = item.consultation.draft_due(None)
        tx.audit(Actor.OWNER, "choose_style", item, style=styles[style].style)


async def request_draft(tx: Transaction, owner: Owner, ref: Ref, instruction: str = "") -> None:
    item = await clicked(tx, ref)
    reply, thread = item.review.reply, await thread_of(tx, owner, item)
    if not (item.state is State.PENDING and reply and thread):
        raise InvalidForm(instruction=Notice(NoticeKind.DEALT_WITH))
    if not replies.grounds(reply, item.verdict, thread, owner.profile):
        raise InvalidForm(instruction=Notice(NoticeKind.RECIPIENT_HAS_NOT_SEEN))
    tx.audit(Actor.OWNER, "request_draft", item)
    notice = None
    if owner.has_model:
        reply = replace(reply, instruction=instruction, model_asked=False)
        item.consultation = item.consultation.draft_due(tx.now)
        tx.wake(Job.CONSULT)
    elif not reply.text:
        memory = Memory(tx, owner.mailbox(item.mailbox_id), owner.profile)
        reply = await replies.with_template(reply, item.verdict, thread, memory)
        notice = None if reply.text else Notice(NoticeKind.NO_STOCK_LINE)
    await tx.apply(item, on_reply.offer_with(item, reply, notice))
