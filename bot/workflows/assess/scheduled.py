"""A reply that is to go much later must not keep new mail in its thread from the owner."""

from bot.domain.item import Item
from bot.domain.mail import DISCARDED, Place
from bot.domain.notice import Notice, NoticeKind
from bot.domain.states import State
from bot.domain.transitions import by_outbox
from bot.store.transaction import Transaction
from bot.workflows.assess.conversation import StoredThread


async def recall_if_overtaken(tx: Transaction, item: Item, thread: StoredThread) -> bool:
    """The outbox would hold it back too, but only when it is due. Returns whether it was."""
    if item.state is not State.APPROVED:
        return False
    unseen = [
        row
        for row in thread.rows
        if row.is_news and row.remote_id not in item.review.seen
        if not (row.answers_at or row.places & DISCARDED)
    ]
    send = await tx.sends.live_for(item.id) if unseen else None
    if not (send and send.outgoing and send.outgoing.not_before):
        return False
    send.due_at = None
    is_own = all(Place.SENT in row.places for row in unseen)
    why = Notice(NoticeKind.OWNER_WROTE if is_own else NoticeKind.SOMEONE_WROTE)
    await tx.apply(item, by_outbox.recalled(item, why))
    return True
