"""Reads the appointment in an iCalendar part."""

import re
from datetime import UTC, date, datetime, time
from threading import Lock
from zoneinfo import ZoneInfo

from triage.mail.characters import one_line
from triage.mail.limits import MAX_CALENDAR_BYTES
from triage.mail.message import Event

_ZONE_CACHE = Lock()
_MOST_ZONE_RULES = 10
_YEARLY_RULE = re.compile(
    rb"FREQ=YEARLY(?:;(?:BYDAY=[+-]?[1-5]\w\w|(?:BYMONTH|BYMONTHDAY|INTERVAL|UNTIL|WKST)=\w+))*"
)


def invitation(content: bytes) -> Event | None:
    """None for a damaged calendar, and for somebody's answer to the owner's own invitation."""
    if len(content) > MAX_CALENDAR_BYTES:
        return None
    try:
        return _first_event(content)
    # On damaged input icalendar raises errors of many kinds, and the mail around it still counts.
    except Exception:
        return None


def _first_event(content: bytes) -> Event | None:
    # Few messages hold an invitation, and the import is slow.
    from icalendar import Calendar
    from icalendar.timezone import tzp

    # The library remembers zones by name, and many senders call theirs "Customized Time Zone".
    with _ZONE_CACHE:
        tzp.use_default()
        calendar = Calendar.from_ical(content)
    rules = [
        rule.partition(b":")[2]
        for zone in calendar.timezones
        if not _is_standard(zone.tz_name)
        for rule in zone.to_ical().replace(b"\r\n ", b"").splitlines()
        if rule.startswith((b"RRULE", b"EXRULE"))
    ]
    # A zone whose clocks change every second would take hours to work out.
    if len(rules) > _MOST_ZONE_RULES or not all(map(_YEARLY_RULE.fullmatch, rules)):
        return None
    method = str(calendar.get("method", "")).upper()
    if method in ("REPLY", "COUNTER", "REFRESH") or not calendar.events:
        return None
    event = next((one for one in calendar.events if "recurrence-id" not in one), calendar.events[0])
    start = _moment(event.start)
    end = _moment(event.end) if "dtend" in event or "duration" in event else None
    return Event(
        title=one_line(str(event.get("summary", ""))),
        start=start,
        end=end if end and end > start else None,
        all_day=not isinstance(event.start, datetime),
        location=one_line(str(event.get("location", ""))),
        uid=one_line(str(event.get("uid", ""))),
        sequence=min(max(0, event.sequence), 2**31 - 1),
        cancelled=method == "CANCEL" or str(event.get("status", "")).upper() == "CANCELLED",
        floating=isinstance(event.start, datetime) and event.start.tzinfo is None,
    )


def _is_standard(zone: str) -> bool:
    try:
        return bool(ZoneInfo(zone))
    except (LookupError, ValueError, OSError):
        return False


def _moment(value: date) -> datetime:
    if not 1970 < value.year < 2200:
        raise ValueError("not a plausible year")
    moment = value if isinstance(value, datetime) else datetime.combine(value, time(), UTC)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
