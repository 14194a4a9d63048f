"""Reading mail from before the mailbox was connected, so that a report covers what it says."""

from collections.abc import Sequence
from datetime import datetime

from bot.domain.jobs import Job
from bot.domain.mail import Purpose, Query
from bot.domain.mailbox import MailSource
from bot.domain.report import Shortfall
from bot.store.tables import Mailbox
from bot.store.transaction import Transaction
from bot.workflows.assess.assessor import assess_threads
from bot.workflows.services import Services
from bot.workflows.sync import listing


def want(tx: Transaction, mailboxes: Sequence[Mailbox], since: datetime) -> None:
    for mailbox in mailboxes:
        if since < (mailbox.look_back_to or listing.first_read(mailbox)):
            mailbox.look_back_to = since
            tx.wake(Job.SYNC, mailbox.id)


def is_due(mailbox: Mailbox) -> bool:
    return mailbox.look_back_to != mailbox.listed_from and mailbox.cursor is not None


async def run(services: Services, source: MailSource, mailbox: Mailbox) -> None:
    """Queues what is wanted, newest first. What was read only to learn from is judged now."""
    since = mailbox.look_back_to
    assert since, "the two times are cleared together"
    refs = await source.search(Query(since, mailbox.listed_from or mailbox.connected_at))
    async with services.database.writing(mailbox.account_id) as tx:
        owner = await services.owner(tx)
        mailbox = owner.mailbox(mailbox.id)
        if mailbox.look_back_to is None:
            return  # What was read before has expired meanwhile, so this list has a gap.
        rows = (await tx.mail.find(mailbox.id, [ref.id for ref in refs])).values()
        unjudged = [row for row in rows if not row.is_news]
        for row in unjudged:
            row.bring_back(tx.now, Purpose.LOOK_BACK)
        await tx.mail.enqueue(mailbox.id, refs, Purpose.LOOK_BACK)
        await assess_threads(tx, owner, mailbox, [row.thread_id for row in unjudged if row.fresh])
        mailbox.listed_from = since
        tx.wake(Job.PRESENT)


async def shortfall(
    tx: Transaction, mailboxes: Sequence[Mailbox], since: datetime
) -> Shortfall | None:
    """None once a report can speak for all the mail from `since` on."""
    covered, unread, is_whole = since, 0, True
    for mailbox in mailboxes:
        backlog = await tx.mail.unread(mailbox.id, Purpose.BACKLOG)
        reaches_back = since < listing.first_read(mailbox)
        older = await tx.mail.unread(mailbox.id, Purpose.LOOK_BACK) if reaches_back else 0
        if older or since < (mailbox.listed_from or listing.first_read(mailbox)):
            covered, is_whole = max(covered, listing.first_read(mailbox)), False
        unread += backlog + older
    return None if is_whole and not unread else Shortfall(covered, unread)
