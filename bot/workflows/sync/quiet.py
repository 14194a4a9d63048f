"""Polling the mailboxes in which nothing is happening, many at a time and without a job for each.

The sync job says when a mailbox is quiet, and whatever wakes that job ends the quiet. A poll that
finds something, or fails, hands the mailbox back to it.
"""

import asyncio
import logging
from collections.abc import Callable, Collection, Mapping
from datetime import datetime

from bot.domain.jobs import Job, Ticket, earliest
from bot.domain.mailbox_errors import MailboxError
from bot.store.database import EVERYONE
from bot.store.queries.quiet import EmptyPoll
from bot.store.tables import Mailbox
from bot.store.transaction import Transaction
from bot.workflows.mailbox_session import MailboxSession
from bot.workflows.services import Services
from bot.workflows.sync import inbox_check, listing, look_back, outages, pace, polling

log = logging.getLogger(__name__)

# A slow server must not keep the others' next polls waiting.
GATHER_SECONDS = 0.5

OnDue = Callable[[Mapping[Ticket, datetime]], None]


async def begin_if_settled(services: Services, tx: Transaction, mailbox: Mailbox) -> None:
    """For one with nothing to fetch or label. It is quiet until a poll would bring other work."""
    reader, account = services.reader, await tx.accounts.own()
    is_reader_settled = reader.is_ready == reader.is_wanted and not account.reader_missed_at
    is_caught_up = mailbox.learned and not (mailbox.catching_up or look_back.is_due(mailbox))
    if not (is_reader_settled and is_caught_up and mailbox.described_at):
        return
    renews_at = mailbox.watch_renews_at if services.providers[mailbox.provider].pushes else None
    mailbox.quiet_until = earliest(renews_at, inbox_check.due_at(mailbox))
    # Its next poll already joins those of the other quiet ones.
    mailbox.poll_at = min(mailbox.poll_at, pace.next_poll(services, mailbox, tx.now))


async def poll_quiet_mailboxes(
    services: Services, tickets: Collection[Ticket], slots: asyncio.Semaphore, on_due: OnDue
) -> None:
    """Tells `on_due` when each sync job is next due: at once, unless its poll was all there was."""
    async with services.database.reading(EVERYONE) as tx:
        quiet = await tx.quiet.due_a_poll([ticket.subject_id for ticket in tickets])
    on_due(dict.fromkeys(set(tickets).difference(map(_ticket, quiet)), tx.now))

    async def poll(mailbox: Mailbox) -> EmptyPoll | None:
        async with slots:
            empty = await _poll(services, mailbox)
        if empty is None:
            on_due({_ticket(mailbox): tx.now})
        return empty

    async with asyncio.TaskGroup() as group:
        pending = {group.create_task(poll(mailbox)) for mailbox in quiet}
        while pending:
            done, pending = await asyncio.wait(pending, timeout=GATHER_SECONDS)
            if polls := [empty for task in done if (empty := task.result())]:
                on_due(await _record(services, polls))


async def _poll(services: Services, mailbox: Mailbox) -> EmptyPoll | None:
    """An empty one is not charged to the quota: nothing else is spending it."""
    try:
        session = MailboxSession(services, mailbox)
        found = await listing.list_changes(session.source, mailbox)
        if found.is_empty:
            now = services.database.clock()
            return EmptyPoll(mailbox, found.cursor, now, pace.next_poll(services, mailbox, now))
        await polling.take_in(services, session, mailbox, found)
        async with services.database.writing(mailbox.account_id) as tx:
            await session.charge(tx)
    except MailboxError as error:
        async with services.database.writing(mailbox.account_id) as tx:
            for failed in await tx.quiet.due_a_poll([mailbox.id]):
                await outages.note_failure(tx, failed, error)
                failed.quiet_until = None
    except Exception as error:
        # The job makes the same poll, and tells the owner if it goes on failing.
        ids = {"mailbox_id": mailbox.id, "cause": type(error).__name__}
        log.warning("a quiet poll failed", extra=ids)
    return None


async def _record(services: Services, polls: Collection[EmptyPoll]) -> dict[Ticket, datetime]:
    """Those that were overtaken are left out: whoever did that has seen to their next time."""
    accounts = {poll.mailbox.account_id for poll in polls}
    async with services.database.writing(EVERYONE, accounts=accounts) as tx:
        return {_ticket(poll.mailbox): poll.next_at for poll in await tx.quiet.record(polls)}


def _ticket(mailbox: Mailbox) -> Ticket:
    return Ticket(Job.SYNC, mailbox.account_id, mailbox.id)
