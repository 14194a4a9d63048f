"""Asking the calendar when the owner is free: for a card's answers, and again before one goes."""

import logging
from dataclasses import replace

from bot.domain.engagement import Engagement
from bot.domain.mailbox_errors import AccessRevoked, MailboxError, Refused
from bot.domain.notice import Notice, NoticeKind
from bot.domain.reply import Times
from bot.domain.transitions import on_reply
from bot.store.tables import Mailbox
from bot.workflows.assess.appointments import agreed_times
from bot.workflows.assess.assessor import reassess
from bot.workflows.mailbox_session import calendars_of
from bot.workflows.outbox.claim import Claim
from bot.workflows.services import Services
from triage.availability import LOOK_AHEAD, Availability, Slot
from triage.mail.message import Event

log = logging.getLogger(__name__)

CARDS_AT_ONCE = 50


async def availability_of(services: Services, mailbox: Mailbox, span: Slot) -> Availability:
    busy = [await one.busy(span) for one in await calendars_of(services, mailbox)]
    return Availability(span, tuple(one for spans in busy for one in spans))


async def clashes_with(
    services: Services, mailbox: Mailbox, event: Event, event_id: str = ""
) -> list[Engagement]:
    """Those of the first calendar that has any."""
    for calendar in await calendars_of(services, mailbox):
        if found := await calendar.clashes(event, event_id):
            return found
    return []


def _with_busy(availability: Availability, more: list[Slot]) -> Availability:
    return replace(availability, busy=(*availability.busy, *more))


async def answer_cards(services: Services, mailbox: Mailbox) -> bool:
    """Those that wait for the calendar. Returns whether there were any."""
    async with services.database.reading(mailbox.account_id) as tx:
        if not await tx.items.awaiting_calendar(mailbox.id, 1):
            return False
    try:
        found = await availability_of(services, mailbox, Slot(tx.now, tx.now + LOOK_AHEAD))
    except MailboxError as error:
        # The card must not wait, so it offers the times as they were proposed, and says so.
        log.warning("calendar failed", extra={"mailbox_id": mailbox.id, "cause": str(error)})
        found = None
    async with services.database.writing(mailbox.account_id) as tx:
        items = await tx.items.awaiting_calendar(mailbox.id, CARDS_AT_ONCE)
        for item in items:
            times = Times.CHECKED if found else Times.UNCHECKED
            known = _with_busy(found, await agreed_times(tx, but=item)) if found else None
            reply = item.review.reply
            reply = reply and replace(reply, times=times, availability=known)
            await tx.apply(item, on_reply.offer(item, reply))
        await reassess(tx, await services.owner(tx), items)
    return True


async def objection(claim: Claim) -> Notice | None:
    """Why an answer with times in it must not go. Trouble that may pass is raised."""
    services, slots = claim.services, claim.outgoing.slots
    if not slots:
        return None
    span = Slot(min(one.start for one in slots), max(one.end for one in slots))
    if span.start <= claim.now:
        return Notice(NoticeKind.TIME_TAKEN)
    try:
        found = await availability_of(services, claim.mailbox, span)
        for slot in slots:
            if not (found.is_free(slot) or await _is_this_meeting(claim, slot)):
                return Notice(NoticeKind.TIME_TAKEN)
    except (Refused, AccessRevoked) as error:
        return Notice(NoticeKind.TIMES_NOT_CHECKED, cause=str(error))
    async with services.database.reading(claim.send.account_id) as tx:
        assert claim.send.item_id, "only an answer on a card names times"
        agreed = await agreed_times(tx, but=await tx.items.get(claim.send.item_id))
    is_taken = any(slot.overlaps(other) for slot in slots for other in agreed)
    return Notice(NoticeKind.TIME_TAKEN) if is_taken else None


async def _is_this_meeting(claim: Claim, slot: Slot) -> bool:
    """The owner may have made or moved its event before answering, or the asker sent one."""
    asked = {one.email for one in claim.outgoing.envelope.to}
    calendars = await calendars_of(claim.services, claim.mailbox)
    span = Event("", slot.start, slot.end)
    found = [one for calendar in calendars for one in await calendar.clashes(span, "")]
    return bool(found) and all(
        one.event.start == slot.start and not asked.isdisjoint((*one.guests, one.event.organizer))
        for one in found
    )
