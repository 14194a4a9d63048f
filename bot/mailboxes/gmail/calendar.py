from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any

from bot.domain.calendar import event_span
from bot.domain.mailbox_errors import NotFound, Unavailable
from bot.mailboxes.gmail.access import Access
from bot.mailboxes.gmail.discovery import resource
from bot.mailboxes.gmail.errors import AlreadyExists
from bot.mailboxes.gmail.links import recurrence
from bot.mailboxes.gmail.resources import Json
from triage.mail.message import Event

ROOT = "https://www.googleapis.com/"
# By default nobody is notified. Google warns that an explicit `sendUpdates=none` can lose events.
_PRIMARY = {"calendarId": "primary"}


class GoogleCalendar:
    """The owner's primary calendar. Nobody is ever invited or notified."""

    def __init__(self, access: Access, root: str | None) -> None:
        self._access = access
        self._endpoint = f"{root or ROOT}calendar/v3/"

    async def busy(self, start: datetime, end: datetime) -> list[tuple[datetime, datetime]]:
        query = {
            "timeMin": start.isoformat(),
            "timeMax": end.isoformat(),
            "items": [{"id": "primary"}],
        }
        return await self._access.call(self._resource("freebusy").query(body=query), _busy_spans)

    async def has_invitation(self, uid: str) -> bool:
        return bool(uid) and await self._lists(lambda _: True, iCalUID=uid)

    async def has_other_event(
        self, start: datetime, end: datetime, event_id: str, uid: str
    ) -> bool:
        def takes_it_up(item: Json) -> bool:
            is_same = (
                item.get("recurringEventId", item["id"]) == event_id or item.get("iCalUID") == uid
            )
            guests = item.get("attendees", ())
            declined = any(g.get("self") and g.get("responseStatus") == "declined" for g in guests)
            return not (is_same or declined or item.get("transparency") == "transparent")

        span = {"timeMin": start.isoformat(), "timeMax": end.isoformat()}
        return await self._lists(takes_it_up, singleEvents=True, **span)

    async def _lists(self, is_sought: Callable[[Json], bool], **query: object) -> bool:
        token = None
        while True:  # A page may be empty though more follow.
            call = self._resource("events").list(pageToken=token, **_PRIMARY, **query)
            page = await self._access.call(call, dict)
            items = (item for item in page.get("items", ()) if item.get("status") != "cancelled")
            if any(map(is_sought, items)):
                return True
            if not (token := page.get("nextPageToken")):
                return False

    async def has_event(self, event_id: str) -> bool:
        with suppress(NotFound):
            call = self._resource("events").get(eventId=event_id, **_PRIMARY)
            return (await self._access.call(call, dict)).get("status") != "cancelled"
        return False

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


def _busy_spans(data: Json) -> list[tuple[datetime, datetime]]:
    [calendar] = data["calendars"].values()
    if calendar.get("errors"):
        raise Unavailable("Google could not work out when the calendar is busy")
    return [
        (datetime.fromisoformat(span["start"]), datetime.fromisoformat(span["end"]))
        for span in calendar.get("busy", ())
    ]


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
