"""Putting what the owner approved into the outbox, and taking it out again.

Only the owner's click on exactly that `Outgoing` may lead here.
"""

from dataclasses import replace
from datetime import datetime

from bot.domain.item import Item
from bot.domain.jobs import Job
from bot.domain.offer import outgoing_of
from bot.domain.outgoing import Outgoing
from bot.domain.reply import Reply
from bot.domain.states import Actor
from bot.domain.transitions import by_outbox
from bot.domain.transitions.by_owner import tidied
from bot.store.tables import Send
from bot.store.transaction import Transaction
from bot.workflows.assess.reconsidering import reassess_after
from bot.workflows.owner import Owner


async def submit_reply(
    tx: Transaction,
    owner: Owner,
    item: Item,
    reply: Reply,
    *,
    not_before: datetime | None = None,
    key: str | None = None,
) -> None:
    """Sends its picked answer. The card holds `reply` meanwhile, and again after an Undo."""
    answer = reply.answers[reply.picked]
    outgoing = replace(outgoing_of(reply, answer, item.thread_id), not_before=not_before)
    edited = not (item.review.reply or reply).has_drafted(answer.words)
    await tx.apply(item, by_outbox.approve(item, reply))
    send = await _queue(tx, owner, item.mailbox_id, item.id, outgoing, key, edited)
    send.typed_ts = reply.typed_in(answer) or None


async def submit(
    tx: Transaction, owner: Owner, mailbox_id: int, outgoing: Outgoing, key: str
) -> int:
    """For anything else. `key` names what was clicked, so that a second click sends nothing.

    Returns the send's id, for `cancel`.
    """
    if earlier := await tx.sends.with_key(mailbox_id, key):
        return earlier.id
    tx.audit(Actor.OWNER, "approve", mailbox_id=mailbox_id)
    send = await _queue(tx, owner, owner.mailbox(mailbox_id).id, None, outgoing, key, edited=True)
    return send.id


async def _queue(
    tx: Transaction,
    owner: Owner,
    mailbox_id: int,
    item_id: int | None,
    outgoing: Outgoing,
    key: str | None,
    edited: bool,
) -> Send:
    due_at = max(tx.now + owner.undo_window, outgoing.not_before or tx.now)
    tx.wake(Job.SEND, mailbox_id, at=due_at)
    send = Send(
        mailbox_id=mailbox_id,
        item_id=item_id,
        outgoing=outgoing,
        edited=edited,
        key=key,
        approved_at=tx.now,
        due_at=due_at,
    )
    await tx.sends.add(send)
    return send


async def withdraw(tx: Transaction, owner: Owner, item: Item) -> None:
    """At the owner's wish, the reply goes back on its card."""
    (await tx.sends.live_for(item.id)).due_at = None
    await reassess_after(tx, owner, {item: by_outbox.undo(item)})


async def cancel(tx: Transaction, send_id: int) -> bool:
    """Undoes `submit`. False if it is too late, as it is once a worker has taken the send up."""
    send = await tx.sends.get(send_id)
    if send.item_id or send.claim or send.due_at is None:
        return False
    send.due_at = None
    tx.audit(Actor.OWNER, "undo", mailbox_id=send.mailbox_id)
    return True


async def mark_sent(tx: Transaction, owner: Owner, item: Item, send: Send, actor: Actor) -> None:
    send.due_at, send.sent = None, True
    reply = item.review.reply
    assert reply, "a card holds its reply until that is sent"
    if (answer := reply.answers[reply.picked]).puts_off:
        change = by_outbox.put_off(
            item, actor, reply.with_answers(one for one in reply.answers if one != answer)
        )
    else:
        change = by_outbox.sent(item, actor, answer)
        change = replace(change, transition=tidied(change.transition, item, owner.profile))
    await reassess_after(tx, owner, {item: change})
