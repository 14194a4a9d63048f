"""Running one job. What is due lives in the database, so a job that dies is simply due still."""

import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from bot.domain.backoff import Backoff
from bot.domain.jobs import CLOCK_TOLERANCE, Job, Ticket
from bot.domain.notice import Notice, NoticeKind
from bot.slack.errors import SlackError
from bot.store.errors import Gone
from bot.store.tables import Wakeup
from bot.store.transaction import running_job
from bot.workflows.consult.asking import ask
from bot.workflows.consult.job import consult
from bot.workflows.outbox.calendar import update_calendar
from bot.workflows.outbox.file_fetching import fetch_files
from bot.workflows.outbox.sends import send_due
from bot.workflows.posting import tell_directly
from bot.workflows.present.job import present
from bot.workflows.search.job import open_hit, search
from bot.workflows.services import Services
from bot.workflows.sync.job import sync
from bot.workflows.talk.job import talk
from bot.workflows.upkeep import clock_change
from bot.workflows.upkeep.job import upkeep

log = logging.getLogger(__name__)

RETRY = Backoff(longest=timedelta(seconds=20))
# About five minutes' worth.
FAILURES_BEFORE_TELLING = 18

# Each does a short piece of work and returns when it is next due.
WORK: dict[Job, Callable[[Services, Ticket], Awaitable[datetime | None]]] = {
    Job.SYNC: sync,
    Job.SEND: send_due,
    Job.CALENDAR: update_calendar,
    Job.SEARCH: search,
    Job.OPEN: open_hit,
    Job.ASK: ask,
    Job.CONSULT: consult,
    Job.FILES: fetch_files,
    Job.PRESENT: present,
    Job.TALK: talk,
    Job.UPKEEP: upkeep,
}


async def perform(services: Services, ticket: Ticket) -> datetime | None:
    """Runs the job if it is due. Returns when it is next due."""
    async with services.database.reading(ticket.account_id) as tx:
        before = await tx.wakeups.of(ticket)
    if before is None:
        return None
    if before.ran_at and before.ran_at > tx.now + CLOCK_TOLERANCE:
        async with services.database.writing(ticket.account_id) as tx:
            await clock_change.recover(tx, services.undo_window)
        return tx.now
    if before.due_at is None or before.due_at > tx.now:
        return before.due_at
    failure, next_at = await _attempt(services, ticket)
    # While Slack itself is down, there is nobody to tell.
    is_lasting = before.failures >= FAILURES_BEFORE_TELLING and not isinstance(failure, SlackError)
    if (failure and is_lasting and not before.told) or (before.told and not failure):
        await _announce(services, ticket, before, is_failing=failure is not None)
    async with services.database.writing(ticket.account_id) as tx:
        if failure:
            retry_at = tx.now + RETRY.after(before.failures)
            await tx.wakeups.failed(before, retry_at)
            return retry_at
        return await tx.wakeups.succeeded(before, next_at)


async def _attempt(services: Services, ticket: Ticket) -> tuple[Exception | None, datetime | None]:
    """Why it failed, or else when it is next due."""
    ids = {"job": ticket.job.value, "subject_id": ticket.subject_id}
    token = running_job.set(ticket)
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
        running_job.reset(token)


async def _announce(services: Services, ticket: Ticket, wakeup: Wakeup, is_failing: bool) -> None:
    """It is said directly, as the job that posts may be the one that fails."""
    kind = NoticeKind.JOB_FAILING if is_failing else NoticeKind.JOB_RECOVERED
    async with services.database.reading(ticket.account_id) as tx:
        user_id = (await tx.accounts.own()).slack_user_id
    if await tell_directly(services, user_id, Notice(kind, job=ticket.job)):
        async with services.database.writing(ticket.account_id) as tx:
            await tx.wakeups.set_told(wakeup, is_failing)
