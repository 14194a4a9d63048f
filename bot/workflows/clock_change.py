"""When the clock is set back, all that was due "in a moment" lies hours ahead."""

from datetime import datetime, timedelta

from sqlalchemy import delete, func, select, update

from bot.domain.jobs import CLOCK_TOLERANCE, Job
from bot.domain.notice import Notice, NoticeKind
from bot.domain.states import Actor
from bot.store.tables import Account, Appointment, Item, Mail, Mailbox, Post, Send, Usage, Wakeup
from bot.store.transaction import Transaction
from bot.workflows.posting import tell

# Each is either past or a short wait. Snoozes and deadlines are times on a calendar, and stay.
_NEVER_FAR_AHEAD = (
    *(Account.active_at, Account.last_slot, Account.tidied_at, Account.home_opened_at),
    *(Account.digest_wanted_at, Account.digest_drafting_since),
    *(Mailbox.connected_at, Mailbox.poll_at, Mailbox.read_at, Mailbox.checked_at),
    *(Mailbox.described_at, Mailbox.retry_at, Mailbox.failing_since),
    *(Item.label_at, Item.arrived_at, Item.reading_at, Item.classified_at, Item.draft_at),
    *(Post.created_at, Post.draw_at, Post.attempted_at, Post.grown_at),
    *(Send.approved_at, Send.attempted_at),
    *(Mail.fetch_at, Appointment.due_at, Wakeup.due_at, Wakeup.ran_at),
)


async def recover(tx: Transaction, undo_window: timedelta) -> None:
    latest: datetime | None = await tx.first(select(func.max(Wakeup.ran_at)))
    if latest is None or latest <= tx.now + CLOCK_TOLERANCE:
        return
    for column in _NEVER_FAR_AHEAD:
        await tx.execute(update(column.class_).where(column > tx.now).values({column: tx.now}))
    soon = tx.now + undo_window
    await tx.execute(update(Send).where(Send.due_at > soon).values(due_at=soon))
    await tx.execute(delete(Usage))
    minutes = round((latest - tx.now) / timedelta(minutes=1))
    tx.audit(Actor.BOT, "clock_set_back", minutes=minutes)
    await tell(tx, Notice(NoticeKind.CLOCK_SET_BACK, number=minutes))
    tx.wake(Job.UPKEEP)
