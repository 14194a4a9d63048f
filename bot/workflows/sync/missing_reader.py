"""Telling the owner that the reader is missing, and reading afterwards what came meanwhile."""

from dataclasses import replace
from datetime import timedelta

from bot.domain.notice import Notice, NoticeKind
from bot.domain.states import OPEN
from bot.reader import ReaderSlot
from bot.store.tables import Mailbox
from bot.store.transaction import Transaction
from bot.workflows.assess.assessor import reassess
from bot.workflows.posting import tell
from bot.workflows.services import Services

MESSAGES_AT_ONCE = 20
# One worker may have the reader while another does not, which must not be news at every poll.
BACK_AFTER = timedelta(minutes=10)


async def report(tx: Transaction, reader: ReaderSlot) -> None:
    account = await tx.accounts.own()
    missed_at = account.reader_missed_at
    if reader.trouble:
        if missed_at is None:
            await tell(tx, Notice(NoticeKind.NO_READER, cause=reader.trouble))
        account.reader_missed_at = tx.now
    elif not reader.is_wanted:
        account.reader_missed_at = None
    elif reader.is_ready and missed_at and tx.now >= missed_at + BACK_AFTER:
        await tell(tx, Notice(NoticeKind.READER_BACK))
        account.reader_missed_at = None


async def catch_up(services: Services, mailbox: Mailbox) -> None:
    """Reads between two transactions, so that no click waits for it."""
    async with services.database.reading(mailbox.account_id) as tx:
        waiting = await tx.mail.awaiting_reader(mailbox.id, MESSAGES_AT_ONCE)
    if not waiting:
        return
    unread = {row.remote_id: row.content for row in waiting if row.content}
    read = dict(zip(unread, await services.reader.read_all([*unread.values()]), strict=True))
    async with services.database.writing(mailbox.account_id) as tx:
        rows = await tx.mail.find(mailbox.id, [row.remote_id for row in waiting])
        for remote_id, row in rows.items():
            row.awaits_reader_since = None
            if row.content and remote_id in read:
                row.content = replace(row.content, meaning=read[remote_id].meaning)
        items = await tx.items.of_threads(mailbox.id, {row.thread_id for row in rows.values()})
        still_open = [item for item in items if item.state in OPEN]
        await reassess(tx, await services.owner(tx), still_open, may_alert=True)
