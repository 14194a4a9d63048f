"""Putting what the owner approved into the outbox, and taking it out again."""

from bot.domain.item import Item
from bot.domain.jobs import Job
from bot.domain.outgoing import Outgoing
from bot.domain.states import Actor
from bot.domain.transitions import by_outbox
from bot.store.tables import Send
from bot.store.transaction import Transaction
from bot.workflows.assess.assessor import reassess_after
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


async def withdraw(tx: Transaction, owner: Owner, item: Item) -> None:
    """At the owner's wish. The reply goes back on its card."""
    (await tx.sends.live_for(item.id)).due_at = None
    await reassess_after(tx, owner, {item: by_outbox.undo(item)})


async def mark_sent(tx: Transaction, owner: Owner, item: Item, send: Send, actor: Actor) -> None:
    send.due_at, send.sent = None, True
    await reassess_after(tx, owner, {item: by_outbox.sent(item, actor, edited=send.edited)})
