"""What goes through the calendar and not by mail: a change to an event, and an RSVP if it can.

A route stands in for a mailbox's sender. Where that gives the sent message, a route gives None.
"""

from dataclasses import dataclass

from bot.domain.calendar import Calendar, FiledInvitation, event_span
from bot.domain.engagement import CalendarChange
from bot.domain.mailbox import Unsent
from bot.domain.mailbox_errors import AccessRevoked, Refused
from bot.domain.notice import Notice, NoticeKind
from bot.domain.outgoing import Outgoing, Rsvp, Seen
from bot.workflows.assess import invitations
from bot.workflows.outbox.claim import Claim

_STAGED = "calendar "


@dataclass(frozen=True, slots=True)
class Route:
    calendar: Calendar
    what: Rsvp | CalendarChange

    async def send(self, staged: str) -> None:
        if isinstance(self.what, Rsvp):
            await self.calendar.respond(staged.removeprefix(_STAGED), self.what.response)
        else:
            await self.calendar.make(self.what)

    async def outcome(self, staged: str, outgoing: Outgoing, seen: Seen) -> Unsent | None:
        if isinstance(self.what, CalendarChange):
            return None if await self.calendar.was_made(self.what) else Unsent.SURELY
        if (filed := await self.calendar.invitation(self.what)) is None:
            return Unsent.PERHAPS
        return None if filed.response is self.what.response else Unsent.SURELY

    async def discard(self, staged: str) -> None:
        """Nothing was left anywhere."""


def route_of(calendar: Calendar | None, outgoing: Outgoing, staged: str) -> Route | None:
    """None if it was staged as mail."""
    what = outgoing.rsvp or outgoing.change
    return Route(_needed(calendar), what) if what and staged.startswith(_STAGED) else None


def _needed(calendar: Calendar | None) -> Calendar:
    if calendar is None:
        raise AccessRevoked("I may no longer use your calendar.")
    return calendar


async def stage(claim: Claim, calendar: Calendar | None) -> str | Notice | None:
    """Or why it must not go. None if it is to go by mail."""
    if change := claim.outgoing.change:
        return await _overtaken(claim, _needed(calendar), change) or _STAGED + change.engagement.id
    if rsvp := claim.outgoing.rsvp:
        filed = await _filed(calendar, rsvp)
        return await _outdated(claim, rsvp, filed) or (_STAGED + filed.id if filed else None)
    return None


async def _overtaken(claim: Claim, calendar: Calendar, change: CalendarChange) -> Notice | None:
    before, after = change.before, change.after
    is_news = after and after.guests and not (before and before.when_and_who == after.when_and_who)
    if after and is_news and not after.event.all_day and event_span(after.event)[1] <= claim.now:
        return Notice(NoticeKind.EVENT_IS_OVER)
    if before is None:
        return None
    now = await calendar.engagement(before.id)
    is_as_shown = now and now.is_own and now.when_and_who == before.when_and_who
    if is_as_shown or await calendar.was_made(change):
        return None
    return Notice(NoticeKind.EVENT_OVERTAKEN)


async def _filed(calendar: Calendar | None, rsvp: Rsvp) -> FiledInvitation | None:
    try:
        filed = await calendar.invitation(rsvp) if calendar else None
    except Refused:
        return None
    # Any guest knows an event's id, and could put it on an invitation of their own.
    return filed if filed and (filed.cancelled or filed.organizer == rsvp.event.organizer) else None


async def _outdated(claim: Claim, rsvp: Rsvp, filed: FiledInvitation | None) -> Notice | None:
    async with claim.services.database.reading(claim.send.account_id) as tx:
        known = await invitations.appointment_of(tx, claim.mailbox, rsvp)
    for now in (filed, known.event if known else None):
        if now and (now.cancelled or now.sequence > rsvp.event.sequence):
            return Notice(NoticeKind.INVITATION_CHANGED)
    # The calendar knows the present response for itself, and tells nobody of the same one again.
    if not filed and known and invitations.response_to(known, rsvp.event) is rsvp.response:
        return Notice(NoticeKind.ALREADY_RESPONDED)
    return None
