"""Running one job. What is due lives in the database, so a job that dies is simply due still."""

import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from sqlalchemy import select

from bot.domain.jobs import Job, Ticket
from bot.slack.client import SlackError
from bot.store.database import EVERYONE, Database
from bot.store.tables import Wakeup
from bot.store.transaction import Gone, Transaction
from bot.workflows.consult import consult
from bot.workflows.outbox.calendar import update_calendar
from bot.workflows.outbox.sends import send_due
from bot.workflows.present.job import present
from bot.workflows.services import Services
from bot.workflows.sync.job import sync
from bot.workflows.upkeep import upkeep

log = logging.getLogger(__name__)

LONGEST_BACKOFF = 20

# Each does a short piece of work and returns when it is next due.
WORK: dict[Job, Callable[[Services, Ticket], Awaitable[datetime | None]]] = {
    Job.SYNC: sync,
    Job.SEND: send_due,
    Job.CALENDAR: update_calendar,
    Job.CONSULT: consult,
    Job.PRESENT: present,
    Job.UPKEEP: upkeep,
}


async def due_tickets(database: Database) -> list[Ticket]:
    async with database.reading(EVERYONE) as tx:
        due = select(Wakeup.job, Wakeup.account_id, Wakeup.subject_id).where(
            Wakeup.due_at <= tx.now
        )
        return [Ticket(*row) for row in await tx.session.execute(due.order_by(Wakeup.due_at))]


async def _wakeup(tx: Transaction, ticket: Ticket) -> Wakeup | None:
    return await tx.first(
        select(Wakeup).where(Wakeup.job == ticket.job, Wakeup.subject_id == ticket.subject_id)
    )


async def perform(services: Services, ticket: Ticket) -> bool:
    """Runs the job if it is due. Returns whether it is due again at once."""
    database = services.database
    async with database.reading(ticket.account_id) as tx:
        before = await _wakeup(tx, ticket)
    if before is None or before.due_at is None or before.due_at > tx.now:
        return False
    ids = {"job": ticket.job.value, "subject_id": ticket.subject_id}
    failed, next_at = True, None
    try:
        next_at, failed = await WORK[ticket.job](services, ticket), False
    except SlackError as error:
        log.warning("Slack failed", extra={**ids, "cause": str(error)})
    except Gone:
        log.warning("what a job worked on was erased meanwhile", extra=ids)
    except Exception:
        log.exception("job failed", extra=ids)
    async with database.writing(ticket.account_id) as tx:
        if (wakeup := await _wakeup(tx, ticket)) is None:
            return False
        if failed:
            backoff = min(LONGEST_BACKOFF, 2 ** min(wakeup.failures, 10))
            wakeup.due_at = tx.now + timedelta(seconds=backoff)
        elif wakeup.calls == before.calls:
            wakeup.due_at = next_at
        wakeup.failures = wakeup.failures + 1 if failed else 0
        return wakeup.due_at is not None and wakeup.due_at <= tx.now
