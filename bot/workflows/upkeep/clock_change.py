"""When the clock is set back, all that was due "in a moment" lies hours ahead."""

from datetime import timedelta

from bot.domain.jobs import CLOCK_TOLERANCE, Job, earliest
from bot.domain.notice import Notice, NoticeKind
from bot.domain.states import Actor
from bot.store.transaction import Transaction
from bot.workflows.posting import tell


async def recover(tx: Transaction, undo_window: timedelta) -> None:
    latest = await tx.wakeups.latest_run()
    if latest is None or latest <= tx.now + CLOCK_TOLERANCE:
        return
    await tx.wakeups.pull_back_to_now()
    for send in await tx.sends.live():
        chosen = send.outgoing.not_before if send.outgoing else None
        send.due_at = earliest(send.due_at, max(tx.now + undo_window, chosen or tx.now))
    minutes = round((latest - tx.now) / timedelta(minutes=1))
    tx.audit(Actor.BOT, "clock_set_back", minutes=minutes)
    await tell(tx, Notice(NoticeKind.CLOCK_SET_BACK, number=minutes))
    tx.wake(Job.UPKEEP)
    for ticket, at in (await tx.wakeups.due_times()).items():
        tx.wake(ticket.job, ticket.subject_id, at)
