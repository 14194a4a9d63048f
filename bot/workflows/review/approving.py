"""The owner approves a reply, or takes that back. Approving only queues it; the outbox sends."""

from dataclasses import replace

from bot.domain.card import Ref
from bot.domain.offer import offers_of
from bot.domain.states import IN_FLIGHT, Actor, Outcome, State
from bot.domain.transitions import on_reply
from bot.store.transaction import Transaction
from bot.workflows.outbox import approvals
from bot.workflows.owner import Owner
from bot.workflows.review.clicks import clicked, current


async def approve(tx: Transaction, owner: Owner, ref: Ref, number: int) -> None:
    item = await clicked(tx, ref)
    if item.state is not State.PENDING:
        return
    if item.review.revision != ref.revision:
        await tx.apply(item, on_reply.refuse_outdated_approval(item))
        return
    reply = item.review.reply
    offer = offers_of(reply, item.verdict, item.thread_id).numbered(number)
    if reply and offer and offer.obstacle is None:
        await approvals.submit_reply(tx, owner, item, replace(reply, picked=number))


async def undo(tx: Transaction, owner: Owner, ref: Ref) -> None:
    if item := await current(tx, ref, State.APPROVED):
        await approvals.withdraw(tx, owner, item)
        return
    item = await clicked(tx, ref)
    if item.state in IN_FLIGHT - {State.APPROVED} or item.review.outcome is Outcome.SENT:
        await tx.apply(item, on_reply.refuse_late_undo(item))


async def settle_doubt(tx: Transaction, owner: Owner, ref: Ref, was_sent: bool) -> None:
    item = await current(tx, ref, State.UNKNOWN)
    if item and (send := await tx.sends.live_for(item.id)).owner_asked:
        if was_sent:
            await approvals.mark_sent(tx, owner, item, send, Actor.OWNER)
        else:
            await approvals.withdraw(tx, owner, item)
