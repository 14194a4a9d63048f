"""Asking the calendar how an event's time suits the owner and its guests, for its preview."""

import logging
from dataclasses import replace
from datetime import datetime, time, timedelta

from bot.domain.calendar import event_span
from bot.domain.engagement import CalendarChange, Outlook
from bot.domain.mailbox_errors import MailboxError
from bot.store.tables import Mailbox
from bot.workflows.assess.appointments import as_shown
from bot.workflows.mailbox_session import calendar_of
from bot.workflows.outbox.free_times import availability_of, clashes_with
from bot.workflows.services import Services
from triage.answers.free_times import Openings
from triage.availability import Availability, Slot, hours_on
from triage.meetings.stretches import Stretch
from triage.profile import Profile

log = logging.getLogger(__name__)

_SEARCHED = timedelta(weeks=2)


async def answer_drafts(services: Services, mailbox: Mailbox) -> bool:
    """One that waits for the calendar. Returns whether there was any."""
    async with services.database.reading(mailbox.account_id) as tx:
        rows = await tx.drafts.unsent(mailbox.id)
        seen = next((row for row in rows if row.draft.awaits_outlook), None)
        if not (seen and (change := seen.draft.outgoing.change)):
            return False
        profile = (await services.owner(tx)).profile
    try:
        outlook = await _outlook(services, mailbox, change, profile, tx.now)
    except MailboxError as error:
        log.warning("calendar failed", extra={"draft_id": seen.id, "cause": str(error)})
        outlook = Outlook(failed=True)
    async with services.database.writing(mailbox.account_id) as tx:
        row = await tx.drafts.get(seen.id)
        if row.draft.outgoing.change == change:
            # Its revision stays: what Approve would write has not changed.
            row.draft = replace(row.draft, awaits_outlook=False, outlook=outlook)
            await tx.redraw_draft(row.id)
    return True


async def _outlook(
    services: Services, mailbox: Mailbox, change: CalendarChange, profile: Profile, now: datetime
) -> Outlook:
    event, before = change.engagement, change.before
    slot, zone = Slot(*event_span(event.event)), profile.zone
    day = slot.start.astimezone(zone).date()
    midnight = datetime.combine(day, time(), zone)
    span = Slot(midnight, midnight + _SEARCHED)
    slot = Slot(slot.start, min(slot.end, span.end))

    clashes = await clashes_with(services, mailbox, event.event, event.id)
    async with services.database.reading(mailbox.account_id) as tx:
        titles = [one.event.title for one in await as_shown(tx, clashes[:1])]
    found = await calendar_of(services, mailbox).guests_busy(event.guests, span)
    guests = {guest: Availability(span, tuple(busy)) for guest, busy in found.items()}
    besides, keeps_hours = guests, False
    if before and not before.event.all_day:
        held = Slot(*event_span(before.event))
        besides = guests | {one: guests[one].freed(held) for one in before.guests if one in guests}
        keeps_hours = held.overlaps(slot)

    outlook = Outlook(
        clash=next(iter(titles), None),
        busy=tuple(guest for guest, one in besides.items() if not one.is_free(slot)),
        unseen=tuple(guest for guest in event.guests if guest not in guests),
        keeps_hours=keeps_hours,
    )
    is_at_work = hours_on(day, profile.working_hours, zone).overlaps(slot)
    if event.rhythm or not (is_at_work and (clashes or outlook.busy)):
        return outlook
    own = await availability_of(services, mailbox, span)
    busy = tuple(taken for one in (own, *guests.values()) for taken in one.busy)
    together = Availability(Slot(max(now, span.start), span.end), busy)
    openings = Openings(together, profile, slot.end - slot.start).to_offer([Stretch("")])
    starts = (one.start for one in openings if not (before and one.start == before.event.start))
    return replace(outlook, openings=tuple(starts))
