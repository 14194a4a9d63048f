from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from bot.domain.calendar import FiledInvitation, event_span
from bot.domain.engagement import CalendarChange, Engagement
from bot.domain.mailbox_errors import NotFound, Refused, Unavailable
from bot.domain.outgoing import Response, Rsvp
from bot.mailboxes.gmail.access import Access
from bot.mailboxes.gmail.discovery import resource
from bot.mailboxes.gmail.engagements import changed_fields, has_mark, read_engagement
from bot.mailboxes.gmail.errors import AlreadyExists
from bot.mailboxes.gmail.invitations import (
    STATUS,
    filed_among,
    is_cancelled,
    is_occurrence,
    own_entry,
)
from bot.mailboxes.gmail.links import recurrence
from bot.mailboxes.gmail.resources import Json
from bot.mailboxes.gmail.transport import Lane
from triage.availability import Slot
from triage.mail.message import Event

ROOT = "https://www.googleapis.com/"
_PRIMARY = {"calendarId": "primary"}
# Google refuses a long span without saying how long.
_LONGEST_BUSY_SPAN = timedelta(days=45)
_CALENDARS_AT_ONCE = 50
_DAY = timedelta(days=1)


class GoogleCalendar:
    """The owner's primary calendar."""

    def __init__(self, access: Access, root: str | None) -> None:
        self._access = access
        self._endpoint = f"{root or ROOT}calendar/v3/"

    async def busy(self, span: Slot) -> list[Slot]:
        busy: list[Slot] = []
        start = span.start
        while start < span.end:
            part = Slot(start, min(span.end, start + _LONGEST_BUSY_SPAN))
            found = await self._busy(["primary"], part)
            if not found:
                raise Unavailable("Google could not work out when the calendar is busy")
            [later] = found.values()
            if busy and later and busy[-1].end == later[0].start:
                later[0] = Slot(busy.pop().start, later[0].end)
            busy, start = busy + later, part.end
        return busy

    async def guests_busy(self, guests: Sequence[str], span: Slot) -> dict[str, list[Slot]]:
        found: dict[str, list[Slot]] = {}
        for first in range(0, len(guests), _CALENDARS_AT_ONCE):
            found |= await self._busy(guests[first : first + _CALENDARS_AT_ONCE], span)
        # A group comes back as its members.
        return {guest: found[guest] for guest in guests if guest in found}

    async def _busy(self, calendars: Sequence[str], span: Slot) -> dict[str, list[Slot]]:
        query = {
            "timeMin": span.start.isoformat(),
            "timeMax": span.end.isoformat(),
            "items": [{"id": one} for one in calendars],
        }
        return await self._access.call(self._resource("freebusy").query(body=query), _busy_spans)

    async def has_invitation(self, uid: str) -> bool:
        return bool(uid and await self._listed(iCalUID=uid))

    async def invitation(self, rsvp: Rsvp) -> FiledInvitation | None:
        event, events = rsvp.event, self._resource("events")
        if not event.uid:
            return None
        query = {"iCalUID": event.uid, "showHiddenInvitations": True, "showDeleted": True}
        items = [item async for item in self._items(events.list, Lane.OUTBOX, **query)]
        wholes = [item for item in items if "recurringEventId" not in item]
        if event.occurrence is None:
            return filed_among(wholes)
        # A date that was moved or answered is listed. Any other is still where its series has it.
        dates = [item for item in items if is_occurrence(item, event)]
        for series in (one for one in wholes if one.get("recurrence") and not is_cancelled(one)):
            if not dates:
                dates = await self._dates_near(series["id"], event.occurrence)
                dates = [item for item in dates if is_occurrence(item, event)]
        if dates:
            return filed_among(dates)
        # A series that has changed since, and has lost the date, has cancelled it.
        whole = filed_among(wholes)
        is_gone = whole and (whole.cancelled or whole.sequence > event.sequence)
        return replace(whole, response=None, cancelled=True) if whole and is_gone else None

    async def _dates_near(self, series_id: str, moment: datetime) -> list[Json]:
        """A day either side, since whole days begin in the calendar's own zone."""
        span = {"timeMin": (moment - _DAY).isoformat(), "timeMax": (moment + _DAY).isoformat()}
        instances = self._resource("events").instances
        found = self._items(instances, Lane.OUTBOX, eventId=series_id, showDeleted=True, **span)
        return [item async for item in found]

    async def respond(self, event_id: str, response: Response) -> None:
        events, which = self._resource("events"), {"eventId": event_id, **_PRIMARY}
        item = await self._access.call(events.get(**which), dict, Lane.OUTBOX)
        if is_cancelled(item) or (own := own_entry(item)) is None:
            raise NotFound("The calendar no longer has that invitation")
        # Without `attendeesOmitted`, this one guest would replace the whole list.
        body = {"attendeesOmitted": True, "attendees": [own | {"responseStatus": STATUS[response]}]}
        await self._access.do(events.patch(body=body, sendUpdates="all", **which), Lane.SEND)

    async def engagements(self, start: datetime, end: datetime) -> list[Engagement]:
        span = {"timeMin": start.isoformat(), "timeMax": end.isoformat()}
        items = await self._listed(Lane.OUTBOX, singleEvents=True, **span)
        found = [read_engagement(item) for item in items if not _is_declined(item)]
        return sorted(found, key=lambda one: one.event.start)

    async def engagement(self, event_id: str) -> Engagement | None:
        item = await self._item(event_id)
        return read_engagement(item) if item else None

    async def _item(self, event_id: str) -> Json:
        """Empty if it is cancelled or unknown."""
        with suppress(NotFound):
            call = self._resource("events").get(eventId=event_id, **_PRIMARY)
            item = await self._access.call(call, dict, Lane.OUTBOX)
            return {} if is_cancelled(item) else item
        return {}

    async def make(self, change: CalendarChange) -> None:
        events, event_id = self._resource("events"), change.engagement.id
        # Without it nobody is notified. Google warns that an explicit "none" can lose events.
        options = {**_PRIMARY, **({"sendUpdates": "all"} if change.told else {})}
        item = await self._item(event_id)
        if _shows(item, change):
            return
        if change.after is None:
            call = events.delete(eventId=event_id, **options)
        elif bool(item) != bool(change.before):
            raise Refused(f"That event is {'on it already' if item else 'no longer on it'}")
        elif item:
            body = changed_fields(change, change.after, item)
            call = events.patch(eventId=event_id, body=body, conferenceDataVersion=1, **options)
        else:
            body = {"id": event_id, **changed_fields(change, change.after, item)}
            call = events.insert(body=body, conferenceDataVersion=1, **options)
        await self._access.do(call, Lane.SEND)

    async def was_made(self, change: CalendarChange) -> bool:
        return _shows(await self._item(change.engagement.id), change)

    async def clashes(self, event: Event, event_id: str) -> list[Engagement]:
        def takes_it_up(item: Json) -> bool:
            ids = item["id"], item.get("recurringEventId")
            is_same = event_id in ids or item.get("iCalUID") == event.uid
            return not (is_same or _is_declined(item) or item.get("transparency") == "transparent")

        start, end = event_span(event)
        found = await self._listed(
            timeMin=start.isoformat(), timeMax=end.isoformat(), singleEvents=True
        )
        return [read_engagement(item) for item in found if takes_it_up(item)]

    async def _listed(self, lane: Lane = Lane.SYNC, **query: object) -> list[Json]:
        items = self._items(self._resource("events").list, lane, **query)
        return [item async for item in items if not is_cancelled(item)]

    async def _items(self, method: Any, lane: Lane, **query: object) -> AsyncIterator[Json]:
        token = None
        while True:  # A page may be empty though more follow.
            page = await self._access.call(method(pageToken=token, **_PRIMARY, **query), dict, lane)
            for item in page.get("items", ()):
                yield item
            if not (token := page.get("nextPageToken")):
                return

    async def has_event(self, event_id: str) -> bool:
        return bool(await self._item(event_id))

    async def put_event(self, event_id: str, event: Event) -> None:
        """Makes, moves or restores the event. Ids are 5 to 1,024 characters of a-v and 0-9."""
        events, ours = self._resource("events"), _fields(event)
        try:
            await self._access.do(events.insert(body={"id": event_id, **ours}, **_PRIMARY))
        except AlreadyExists:
            # An update replaces the whole event, so it must carry what the owner added.
            theirs = await self._access.call(
                events.get(calendarId="primary", eventId=event_id), dict
            )
            await self._access.do(events.update(eventId=event_id, body=theirs | ours, **_PRIMARY))

    async def cancel_event(self, event_id: str) -> None:
        with suppress(NotFound):
            await self._access.do(self._resource("events").delete(eventId=event_id, **_PRIMARY))

    def _resource(self, name: str) -> Any:
        return resource("calendar", "v3", self._endpoint, name)


def _shows(item: Json, change: CalendarChange) -> bool:
    return has_mark(item, change) if change.after else not item


def _is_declined(item: Json) -> bool:
    return (own_entry(item) or {}).get("responseStatus") == STATUS[Response.DECLINE]


def _busy_spans(data: Json) -> dict[str, list[Slot]]:
    """A calendar with errors is left out, as its empty list would read as free."""
    return {
        name: [
            Slot(datetime.fromisoformat(span["start"]), datetime.fromisoformat(span["end"]))
            for span in calendar.get("busy", ())
        ]
        for name, calendar in data["calendars"].items()
        if not calendar.get("errors")
    }


def _fields(event: Event) -> Json:
    # Google needs a zone for a series, to keep its hour when the clocks change.
    zone = {"timeZone": event.series.zone} if event.series else {}
    start, end = (
        {"date": at.date().isoformat()} if event.all_day else {"dateTime": at.isoformat(), **zone}
        for at in event_span(event)
    )
    return {
        "summary": event.title,
        "location": event.location,
        "start": start,
        "end": end,
        "recurrence": recurrence(event),
        "status": "confirmed",
    }
