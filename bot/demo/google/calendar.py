"""Calendar's methods, for the primary calendar."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr

from bot.demo.google.faults import Faults
from bot.demo.google.invitations import Heard, edge, one_date
from bot.demo.google.mailbox import Mailbox
from bot.demo.google.routes import Arguments
from bot.demo.google.wire import Json, api_error, invalid, not_found

# Google states no limit. This is a cautious guess.
MAX_BUSY_SPAN = timedelta(days=59)
_LONGEST_PROPERTY_NAME = 44
_MOST_CALENDARS = 50
_STATUSES = ("needsAction", "accepted", "tentative", "declined")
_KEPT_WHEN_CANCELLED = ("id", "status", "recurringEventId", "originalStartTime")


def _moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None:
        raise invalid("Missing time zone definition")
    return moment.astimezone(UTC)


def _time_of(given: Json) -> datetime:
    if "date" in given:
        return datetime.combine(date.fromisoformat(given["date"]), time(), UTC)
    return _moment(given["dateTime"])


def _span(event: Json) -> tuple[datetime, datetime]:
    if ("date" in event["start"]) != ("date" in event["end"]):
        raise invalid("Start and end times must either both be date or both be dateTime.")
    start, end = _time_of(event["start"]), _time_of(event["end"])
    if end < start:
        raise api_error(400, "timeRangeEmpty", "The specified time range is empty.")
    return start, end


def _spans(event: Json, earliest: datetime, latest: datetime) -> list[tuple[datetime, datetime]]:
    """Those of its dates that overlap the time."""
    start, end = _span(event)
    starts = [start]
    if lines := event.get("recurrence"):
        zone = ZoneInfo(event["start"].get("timeZone", "UTC"))
        text = re.sub(r"(?:;VALUE=DATE(:)|(UNTIL=))(\d{8})\b", r"\1\2\3T000000Z", "\n".join(lines))
        dates = rrulestr(text, dtstart=start.astimezone(zone), forceset=True)
        starts = [one.astimezone(UTC) for one in dates.between(earliest - (end - start), latest)]
    spans = ((one, one + (end - start)) for one in starts)
    return [(start, end) for start, end in spans if start < latest and end > earliest]


def _dates(box: Mailbox, event: Json, earliest: datetime, latest: datetime) -> list[Json]:
    """Less the dates of a series that were changed, which are events of their own."""
    spans = _spans(event, earliest, latest)
    if not event.get("recurrence"):
        return [event] if spans else []
    all_day = "date" in event["start"]
    shared = {key: value for key, value in event.items() if key != "recurrence"}
    dates = (
        shared
        | one_date(event["id"], start, all_day)
        | {"start": edge(start, all_day), "end": edge(end, all_day)}
        for start, end in spans
    )
    return [
        one for one in dates if not (one["id"] in box.events or one["id"] in box.deleted_events)
    ]


def _own_entry(event: Json) -> Json:
    return next((guest for guest in event.get("attendees", ()) if guest.get("self")), {})


def _store(box: Mailbox, event_id: str, given: Json) -> Json:
    if (
        given.get("recurrence")
        and "dateTime" in given["start"]
        and "timeZone" not in given["start"]
    ):
        raise invalid("Missing time zone definition for start time.")
    _spans(given, *_span(given))
    own = {"iCalUID": f"{event_id}@google.com", "organizer": {"email": box.address, "self": True}}
    event = {"status": "confirmed", **own, **given, "id": event_id}
    box.keep_event(event)
    return event


def insert_event(box: Mailbox, arguments: Arguments, _: Faults) -> Json:
    event_id = arguments.body.get("id") or box.new_id()
    if not re.fullmatch("[a-v0-9]{5,1024}", event_id):
        raise invalid("Invalid resource id value.")
    if event_id in box.events or event_id in box.deleted_events:
        raise api_error(409, "duplicate", "The requested identifier already exists.")
    return _tell_guests(box, arguments, {}, _store(box, event_id, _merged({}, arguments)))


def _merged(before: Json, arguments: Arguments) -> Json:
    """As a patch is: an object field by field, with null for none, and a list as a whole."""
    given = dict(arguments.body)
    if "conferenceData" in given and arguments.parameters.get("conferenceDataVersion") != "1":
        del given["conferenceData"]
    for name in ("start", "end"):
        both = before.get(name, {}) | given.get(name, {})
        given[name] = {key: value for key, value in both.items() if value is not None}
        if ("date" in given[name]) == ("dateTime" in given[name]):
            raise invalid(f"Invalid {name} time.")
    marks = (one.get("extendedProperties", {}).get("private", {}) for one in (before, given))
    if private := {key: value for some in marks for key, value in some.items()}:
        if max(map(len, private)) > _LONGEST_PROPERTY_NAME:
            raise invalid("An extended property's name is too long.")
        given["extendedProperties"] = {"private": private}
    return before | given


def _tell_guests(box: Mailbox, arguments: Arguments, before: Json, after: Json) -> Json:
    """Only an event's organizer tells them."""
    if arguments.parameters.get("sendUpdates") == "all" and after["organizer"].get("self"):
        guests = (*before.get("attendees", ()), *after.get("attendees", ()))
        box.guests_heard += [
            (email, after["id"]) for email in sorted({g["email"] for g in guests} - {box.address})
        ]
    return after


def get_event(box: Mailbox, arguments: Arguments, _: Faults) -> Json:
    event_id = arguments.parameters["eventId"]
    if event := box.events.get(event_id) or box.deleted_events.get(event_id):
        return event
    series_id, _underscore, stamp = event_id.partition("_")
    if stamp and series_id in box.events:
        day = datetime.combine(date.fromisoformat(stamp[:8]), time(), UTC)
        for one in _dates(box, box.events[series_id], day, day + timedelta(days=1)):
            if one["id"] == event_id:
                return one
    raise not_found()


def update_event(box: Mailbox, arguments: Arguments, faults: Faults) -> Json:
    return _store(box, get_event(box, arguments, faults)["id"], arguments.body)


def patch_event(box: Mailbox, arguments: Arguments, faults: Faults) -> Json:
    before = get_event(box, arguments, faults)
    changes = _merged(before, arguments)
    own = _own_entry(before)
    given = {guest["email"]: guest for guest in arguments.body.get("attendees", ())}
    if any(guest.get("responseStatus", "needsAction") not in _STATUSES for guest in given.values()):
        raise invalid("Invalid attendee response status.")
    if changes.pop("attendeesOmitted", False):
        changes["attendees"] = [
            given.get(guest["email"], guest) | {"self": True} if guest is own else guest
            for guest in before.get("attendees", ())
        ]
    after = _tell_guests(box, arguments, before, _store(box, before["id"], changes))
    status = given.get(own.get("email"), own).get("responseStatus")
    if own and status != own["responseStatus"]:
        box.hidden_uids.discard(after["iCalUID"])
        if arguments.parameters.get("sendUpdates") == "all":
            start = after.get("originalStartTime")
            organizer, occurrence = before["organizer"]["email"], start and _time_of(start)
            box.organizers_heard.append(Heard(organizer, after["iCalUID"], status, occurrence))
    return after


def delete_event(box: Mailbox, arguments: Arguments, faults: Faults) -> None:
    event = get_event(box, arguments, faults)
    if event["status"] == "cancelled":
        raise api_error(410, "deleted", "Resource has been deleted")
    _tell_guests(box, arguments, {}, _store(box, event["id"], event | {"status": "cancelled"}))


def list_events(box: Mailbox, arguments: Arguments, _: Faults) -> Json:
    parameters = arguments.parameters
    hidden = set() if parameters.get("showHiddenInvitations") == "true" else box.hidden_uids
    uid = parameters.get("iCalUID")
    events = [
        event
        for event in (*box.events.values(), *box.deleted_events.values())
        if event["iCalUID"] not in hidden and uid in (None, event["iCalUID"])
    ]
    return _page(box, arguments, events)


def list_instances(box: Mailbox, arguments: Arguments, faults: Faults) -> Json:
    if not {"timeMin", "timeMax"} <= arguments.parameters.keys():
        raise invalid("The stand-in lists instances only between two times")
    series = get_event(box, arguments, faults)
    events = (*box.events.values(), *box.deleted_events.values())
    changed = [event for event in events if event.get("recurringEventId") == series["id"]]
    return _page(box, arguments, [series, *changed])


def _page(box: Mailbox, arguments: Arguments, events: list[Json]) -> Json:
    parameters = arguments.parameters
    # Google may give an empty page though there are matches, so the stand-in always does.
    if "pageToken" not in parameters:
        return {"kind": "calendar#events", "nextPageToken": "more"}
    if "timeMin" in parameters:
        span = [_moment(parameters[name]) for name in ("timeMin", "timeMax")]
        events = [one for event in events for one in _dates(box, event, *span)]
    items = [event for event in events if event["status"] != "cancelled"]
    if parameters.get("showDeleted") == "true":
        items += (
            {key: event[key] for key in _KEPT_WHEN_CANCELLED if key in event}
            for event in events
            if event["status"] == "cancelled"
        )
    return {"kind": "calendar#events", "items": items}


def query_busy(box: Mailbox, arguments: Arguments, _: Faults) -> Json:
    earliest, latest = _moment(arguments.body["timeMin"]), _moment(arguments.body["timeMax"])
    if latest <= earliest:
        raise api_error(400, "timeRangeEmpty", "The specified time range is empty.")
    if latest - earliest > MAX_BUSY_SPAN:
        raise api_error(400, "timeRangeTooLong", "The requested time range is too long.")
    names = [item["id"] for item in arguments.body["items"]]
    if len(names) > _MOST_CALENDARS:
        raise invalid("Too many calendars were requested.")
    visible = {"primary": box, box.address: box, **box.shared_calendars}

    def calendar(name: str) -> Json:
        if name in visible and not visible[name].calendar_has_errors:
            return {"busy": _busy(visible[name], earliest, latest)}
        reason = "internalError" if name in visible else "notFound"
        return {"busy": [], "errors": [{"domain": "global", "reason": reason}]}

    return {"calendars": {name: calendar(name) for name in names}}


def _busy(box: Mailbox, earliest: datetime, latest: datetime) -> list[Json]:
    opaque = (
        event
        for event in box.events.values()
        if event.get("transparency") != "transparent" and event["iCalUID"] not in box.hidden_uids
        if _own_entry(event).get("responseStatus") != "declined"
    )
    dates = (one for event in opaque for one in _dates(box, event, earliest, latest))
    merged: list[list[datetime]] = []
    for start, end in sorted(map(_span, dates)):
        if merged and start <= merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], end)
        else:
            merged.append([start, end])
    return [
        {"start": f"{max(start, earliest):%FT%TZ}", "end": f"{min(end, latest):%FT%TZ}"}
        for start, end in merged
    ]
