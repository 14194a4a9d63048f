"""Running one job. What is due lives in the database, so a job that dies is simply due still."""

import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from sqlalchemy import select, update

from bot.domain.jobs import Job, Ticket
from bot.slack.client import SlackError
from bot.store.database import EVERYONE, Database
from bot.store.tables import Wakeup
from bot.store.transaction import Gone, job_at_hand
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


async def perform(services: Services, ticket: Ticket) -> bool:
    """Runs the job if it is due. Returns whether it is due again at once."""
    its_row = (Wakeup.job == ticket.job, Wakeup.subject_id == ticket.subject_id)
    async with services.database.reading(ticket.account_id) as tx:
        before = await tx.first(select(Wakeup).where(*its_row, Wakeup.due_at <= tx.now))
    if before is None:
        return False
    failed, next_at = await _attempt(services, ticket)
    async with services.database.writing(ticket.account_id) as tx:
        row = (
            update(Wakeup)
            .where(Wakeup.id == before.id)
            .execution_options(synchronize_session=False)
        )
        if failed:
            backoff = timedelta(seconds=min(LONGEST_BACKOFF, 2 ** min(before.failures, 10)))
            await tx.execute(row.values(due_at=tx.now + backoff, failures=before.failures + 1))
            return False
        not_woken = row.where(Wakeup.calls == before.calls)
        if await tx.execute(not_woken.values(due_at=next_at, failures=0)):
            return next_at is not None and next_at <= tx.now
        if next_at:  # A worker that overlapped with us may have answered that wake already.
            later = Wakeup.due_at.is_(None) | (Wakeup.due_at > next_at)
            await tx.execute(row.where(later).values(due_at=next_at))
        return await tx.execute(row.values(failures=0)) > 0


async def _attempt(services: Services, ticket: Ticket) -> tuple[bool, datetime | None]:
    """Whether it failed, and otherwise when it is next due."""
    ids = {"job": ticket.job.value, "subject_id": ticket.subject_id}
    token = job_at_hand.set(ticket)
    try:
        return False, await WORK[ticket.job](services, ticket)
    except SlackError as error:
        log.warning("Slack failed", extra={**ids, "cause": str(error)})
    except Gone:
        log.warning("what a job worked on was erased meanwhile", extra=ids)
    except Exception:
        log.exception("job failed", extra=ids)
    finally:
        job_at_hand.reset(token)
    return True, None
