"""Checking appointments for clashes, and keeping the ones that the owner added up to date."""

import logging
from datetime import datetime, timedelta

from sqlalchemy import func, select

from bot.domain.jobs import Ticket
from bot.domain.states import Actor
from bot.google.calendar import Calendar
from bot.google.errors import GoogleError, RateLimited, Unavailable
from bot.google.links import event_span
from bot.store.tables import Appointment, Mailbox
from bot.store.vault import WrongKey
from bot.workflows.assessment.records import appointment_changed
from bot.workflows.posting import tell
from bot.workflows.services import Services

log = logging.getLogger(__name__)

RETRY = timedelta(seconds=20)


async def update_calendar(services: Services, ticket: Ticket) -> datetime | None:
    live = (Appointment.mailbox_id == ticket.subject_id, Appointment.due_at.is_not(None))
    async with services.database.reading(ticket.account_id) as tx:
        mailbox = await tx.get(Mailbox, ticket.subject_id)
        due = select(Appointment).where(*live, Appointment.due_at <= tx.now)
        seen = await tx.first(due.order_by(Appointment.wanted.desc(), Appointment.due_at))
    if seen:
        await _update(services, mailbox, seen)
    async with services.database.reading(ticket.account_id) as tx:
        return await tx.first(select(func.min(Appointment.due_at)).where(*live))


async def _update(services: Services, mailbox: Mailbox, seen: Appointment) -> None:
    on_calendar, clashes, failure = seen.on_calendar, False, None
    try:
        on_calendar, clashes = await _reconcile(services.connect(mailbox).calendar, seen)
    except (GoogleError, WrongKey) as error:
        log.warning("calendar failed", extra={"appointment_id": seen.id, "cause": str(error)})
        failure = error
    async with services.database.writing(mailbox.account_id) as tx:
        appointment = await tx.get(Appointment, seen.id)
        if (appointment.event, appointment.wanted) != (seen.event, seen.wanted):
            return
        upcoming = event_span(seen.event)[1] > tx.now
        if isinstance(failure, Unavailable | RateLimited) and upcoming:
            appointment.due_at = tx.now + RETRY
            return
        appointment.due_at, appointment.on_calendar, appointment.clashes = (
            None,
            on_calendar,
            clashes,
        )
        if seen.wanted and failure:
            appointment.wanted = appointment.on_calendar = False
            await tell(tx, f"⚠️ I couldn't update your calendar for “{seen.event.title}”. {failure}")
        elif seen.wanted:
            tx.audit(Actor.BOT, "calendar", appointment_id=seen.id, on_calendar=on_calendar)
        await appointment_changed(tx, appointment)


async def _reconcile(calendar: Calendar, appointment: Appointment) -> tuple[bool, bool]:
    """Returns whether it is on the calendar, and whether it clashes with something there."""
    event = appointment.event
    if event.cancelled:
        if appointment.wanted:
            await calendar.cancel_event(appointment.key)
        return False, False
    # Google files invitations by itself, and then keeps them up to date.
    if await calendar.has_invitation(event.uid):
        return True, False
    if appointment.wanted:
        await calendar.put_event(appointment.key, event)
        return True, False
    return False, not event.all_day and bool(await calendar.busy(*event_span(event)))
