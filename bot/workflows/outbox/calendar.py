"""The calendar's job: free times, clashes, and keeping the owner's added events up to date."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.domain.calendar import Calendar, event_span
from bot.domain.engagement import Engagement
from bot.domain.jobs import Ticket
from bot.domain.mailbox_errors import MailboxError, RateLimited, Unavailable
from bot.domain.notice import Notice, NoticeKind
from bot.domain.states import Actor
from bot.store.tables import Appointment, Mailbox, PostKind
from bot.store.transaction import Transaction
from bot.workflows.assess import appointments
from bot.workflows.assess.invitations import DATES_OFFERED
from bot.workflows.mailbox_session import calendar_of
from bot.workflows.outbox import free_times, outlooks
from bot.workflows.owner import Owner
from bot.workflows.posting import queue_post, tell
from bot.workflows.services import Services
from triage.daytime import quiet_until
from triage.mail.message import Event
from triage.mail.recurrence import next_dates, upcoming
from triage.sightings import masked

log = logging.getLogger(__name__)

RETRY = timedelta(seconds=20)


async def update_calendar(services: Services, ticket: Ticket) -> datetime | None:
    async with services.database.reading(ticket.account_id) as tx:
        mailbox = await tx.mailboxes.get(ticket.subject_id)
        seen = await tx.appointments.first_due(mailbox.id)
        plan = seen and await _plan(tx, seen)
    for answer in (free_times.answer_cards, outlooks.answer_drafts):
        if await answer(services, mailbox):
            return tx.now
    if plan:
        await _update(services, mailbox, plan)
    async with services.database.reading(ticket.account_id) as tx:
        return await tx.appointments.next_due_at(mailbox.id)


@dataclass(frozen=True, slots=True)
class _Plan:
    appointment: Appointment
    event: Event
    series: "_Plan | None" = None
    """Where the appointment is one date of a series on the calendar, which must leave it out."""


async def _plan(tx: Transaction, appointment: Appointment) -> _Plan:
    series = await tx.appointments.find(appointment.mailbox_id, appointment.series_key)
    return _Plan(
        appointment,
        await appointments.less_exceptions(tx, appointment),
        await _plan(tx, series) if series and series.wanted else None,
    )


async def _update(services: Services, mailbox: Mailbox, plan: _Plan) -> None:
    seen, now = plan.appointment, services.database.clock()
    next_date = upcoming(plan.event, now)
    on_calendar, failure = seen.on_calendar, None
    clashes: list[Engagement] = []
    clashing_dates: list[datetime] = []
    try:
        calendar = calendar_of(services, mailbox)
        if plan.series and seen.unwritten:
            await _reconcile(calendar, plan.series, write=True)
        on_calendar = await _reconcile(calendar, plan, write=seen.unwritten)
    except MailboxError as error:
        log.warning("calendar failed", extra={"appointment_id": seen.id, "cause": str(error)})
        failure = error
    is_settled = failure is None
    if is_settled and not (next_date.cancelled or next_date.all_day):
        try:
            clashes = await free_times.clashes_with(services, mailbox, next_date, seen.key)
            for date in next_dates(plan.event, now, DATES_OFFERED) if plan.event.guests else ():
                if await free_times.clashes_with(services, mailbox, date, seen.key):
                    clashing_dates.append(date.start)
        except MailboxError as error:
            failure = error
    async with services.database.writing(mailbox.account_id) as tx:
        appointment = await tx.appointments.get(seen.id)
        if _asked_for(appointment) != _asked_for(seen):
            return
        may_pass = isinstance(failure, Unavailable | RateLimited) and event_span(next_date)[1] > now
        appointment.due_at = tx.now + RETRY if may_pass else None
        if is_settled or not may_pass:
            shown = await appointments.as_shown(tx, clashes[:1]) if clashes else []
            appointment.on_calendar = on_calendar
            appointment.clash = shown[0].event.title if shown else None
            appointment.clashing_dates = tuple(clashing_dates)
            if appointment.unwritten:
                owner = await services.owner(tx)
                await _report(tx, owner, appointment, None if is_settled else failure)
            elif is_settled and not plan.event.cancelled:
                appointment.wanted &= on_calendar  # The owner has deleted it.
            appointment.unwritten = False
            await appointments.show_change(tx, appointment)


def _asked_for(appointment: Appointment) -> tuple[object, ...]:
    return appointment.event, appointment.wanted, appointment.unwritten


async def _reconcile(calendar: Calendar, plan: _Plan, *, write: bool) -> bool:
    """Returns whether it is on the calendar."""
    key, event, wanted = plan.appointment.key, plan.event, plan.appointment.wanted
    if event.cancelled:
        if wanted:
            await calendar.cancel_event(key)
        return False
    # A calendar may file invitations by itself, and then keep them up to date.
    is_filed = await calendar.has_invitation(event.uid)
    if not write:
        return is_filed or (wanted and await calendar.has_event(key))
    if wanted and (not is_filed or await calendar.has_event(key)):
        await calendar.put_event(key, event)
    return wanted or is_filed


async def _report(
    tx: Transaction, owner: Owner, appointment: Appointment, failure: Exception | None
) -> None:
    if not appointment.wanted:
        return
    event = masked(upcoming(appointment.event, tx.now))
    if failure:
        # If it is on the calendar, it stays there as it was, and later changes are tried too.
        appointment.wanted = appointment.on_calendar
        await tell(tx, Notice(NoticeKind.CALENDAR_FAILED, event.title, cause=str(failure)))
    else:
        tx.audit(Actor.BOT, "calendar", appointment_id=appointment.id)
    if appointment.announce and not failure:
        notice = Notice(NoticeKind.EVENT_CHANGED, appointment.organizer, event=event)
        post = await queue_post(tx, PostKind.NOTICE, notice=notice)
        post.not_before = quiet_until(tx.now, owner.profile)
    appointment.announce = False
