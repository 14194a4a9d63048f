"""Running one job. What is due lives in the database, so a job that dies is simply due still."""

import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, select, update

from bot.domain.backoff import Backoff
from bot.domain.jobs import CLOCK_TOLERANCE, Job, Ticket
from bot.domain.notice import Notice, NoticeKind
from bot.slack.errors import SlackError
from bot.store.database import EVERYONE, Database
from bot.store.errors import Gone
from bot.store.tables import Account, Wakeup
from bot.store.transaction import job_at_hand
from bot.workflows import clock_change
from bot.workflows.consult import consult
from bot.workflows.outbox.calendar import update_calendar
from bot.workflows.outbox.sends import send_due
from bot.workflows.posting import tell_directly
from bot.workflows.present.job import present
from bot.workflows.services import Services
from bot.workflows.sync.job import sync
from bot.workflows.upkeep import upkeep

log = logging.getLogger(__name__)

RETRY = Backoff(longest=timedelta(seconds=20))
# About five minutes' worth.
FAILURES_BEFORE_TELLING = 18

# Each does a short piece of work and returns when it is next due.
WORK: dict[Job, Callable[[Services, Ticket], Awaitable[datetime | None]]] = {
    Job.SYNC: sync,
    Job.SEND: send_due,
    Job.CALENDAR: update_calendar,
    Job.CONSULT: consult,
    Job.PRESENT: present,
    Job.UPKEEP: upkeep,
}


def _is_due(now: datetime) -> ColumnElement[bool]:
    return (Wakeup.due_at <= now) | (Wakeup.ran_at > now + CLOCK_TOLERANCE)


async def due_tickets(database: Database) -> list[Ticket]:
    async with database.reading(EVERYONE) as tx:
        due = select(Wakeup.job, Wakeup.account_id, Wakeup.subject_id).where(_is_due(tx.now))
        return [Ticket(*row) for row in await tx.session.execute(due.order_by(Wakeup.due_at))]


async def perform(services: Services, ticket: Ticket) -> bool:
    """Runs the job if it is due. Returns whether it is due again at once."""
    its_row = (Wakeup.job == ticket.job, Wakeup.subject_id == ticket.subject_id)
    async with services.database.reading(ticket.account_id) as tx:
        before = await tx.first(select(Wakeup).where(*its_row, _is_due(tx.now)))
    if before is None:
        return False
    if before.ran_at and before.ran_at > tx.now + CLOCK_TOLERANCE:
        async with services.database.writing(ticket.account_id) as tx:
            await clock_change.recover(tx, services.undo_window)
        return True
    failure, next_at = await _attempt(services, ticket)
    # While Slack itself is down, there is nobody to tell.
    is_lasting = before.failures >= FAILURES_BEFORE_TELLING and not isinstance(failure, SlackError)
    if (failure and is_lasting and not before.told) or (before.told and not failure):
        await _announce(services, ticket, before.id, is_failing=failure is not None)
    async with services.database.writing(ticket.account_id) as tx:
        row = (
            update(Wakeup)
            .where(Wakeup.id == before.id)
            .values(ran_at=tx.now, failures=before.failures + 1 if failure else 0)
            .execution_options(synchronize_session=False)
        )
        if failure:
            await tx.execute(row.values(due_at=tx.now + RETRY.after(before.failures)))
            return False
        if await tx.execute(row.where(Wakeup.calls == before.calls).values(due_at=next_at)):
            return next_at is not None and next_at <= tx.now
        if next_at:  # A worker that overlapped with us may have answered that wake already.
            later = Wakeup.due_at.is_(None) | (Wakeup.due_at > next_at)
            await tx.execute(row.where(later).values(due_at=next_at))
        return await tx.execute(row) > 0


async def _attempt(services: Services, ticket: Ticket) -> tuple[Exception | None, datetime | None]:
    """Why it failed, or else when it is next due."""
    ids = {"job": ticket.job.value, "subject_id": ticket.subject_id}
    token = job_at_hand.set(ticket)
    try:
        return None, await WORK[ticket.job](services, ticket)
    except SlackError as error:
        log.warning("Slack failed", extra={**ids, "cause": str(error)})
        return error, None
    except Gone as error:
        log.warning("what a job worked on was erased meanwhile", extra=ids)
        return error, None
    except Exception as error:
        log.exception("job failed", extra=ids)
        return error, None
    finally:
        job_at_hand.reset(token)


async def _announce(services: Services, ticket: Ticket, wakeup_id: int, is_failing: bool) -> None:
    """It is said directly, as the job that posts may be the one that fails."""
    kind = NoticeKind.JOB_FAILING if is_failing else NoticeKind.JOB_RECOVERED
    async with services.database.reading(ticket.account_id) as tx:
        user_id = (await tx.get(Account, ticket.account_id)).slack_user_id
    if await tell_directly(services, user_id, Notice(kind, job=ticket.job)):
        async with services.database.writing(ticket.account_id) as tx:
            await tx.execute(update(Wakeup).where(Wakeup.id == wakeup_id).values(told=is_failing))
