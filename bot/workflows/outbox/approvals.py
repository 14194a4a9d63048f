"""Putting what the owner approved into the outbox, and taking it out again."""

from bot.domain.jobs import Job
from bot.domain.notice import Notice
from bot.domain.outgoing import Outgoing
from bot.domain.states import Actor, Outcome, State
from bot.store.tables import Item, Send
from bot.store.transaction import Transaction
from bot.workflows.assess.assessor import reassess
from bot.workflows.assess.lifecycle import pin
from bot.workflows.assess.todos import finish_asks
from bot.workflows.owner import Owner


def submit(
    tx: Transaction,
    owner: Owner,
    mailbox_id: int,
    outgoing: Outgoing,
    *,
    item: Item | None = None,
    edited: bool = True,
    form_id: str | None = None,
) -> None:
    """The one way in. Only the owner's click on exactly this `outgoing` may lead here."""
    due_at = max(tx.now + owner.undo_window, outgoing.not_before or tx.now)
    tx.add(
        Send(
            mailbox_id=owner.mailbox(mailbox_id).id,
            item_id=item.id if item else None,
            outgoing=outgoing,
            edited=edited,
            form_id=form_id,
            approved_at=tx.now,
            due_at=due_at,
        )
    )
    tx.wake(Job.SEND, mailbox_id, at=due_at)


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
