"""Addresses of pages in Gmail and Calendar. Google documents neither form."""

from datetime import UTC, datetime
from urllib.parse import quote, urlencode

from bot.domain.calendar import event_span
from triage.mail.message import Event

# Slack refuses a button whose URL passes 3,000 characters, and a byte can take three.
_MAX_FIELD_BYTES = 400


def thread_url(address: str, thread_id: str) -> str:
    account = quote(address, safe="")
    return f"https://mail.google.com/mail/u/0/?authuser={account}#all/{quote(thread_id, safe='')}"


def recurrence(event: Event) -> list[str]:
    """The lines of RFC 5545 that make it a series."""
    if (series := event.series) is None:
        return []
    until = f";UNTIL={_stamp(event, series.until)}" if series.until else ""
    kind = ";VALUE=DATE" if event.all_day else ""
    skipped = [f"EXDATE{kind}:{_stamp(event, moment)}" for moment in series.skipped]
    return [f"RRULE:{series.rule}{until}", *skipped]


def _stamp(event: Event, moment: datetime) -> str:
    return f"{moment:%Y%m%d}" if event.all_day else f"{moment.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def event_template_url(event: Event) -> str:
    dates = (_stamp(event, moment) for moment in event_span(event))
    query = {"action": "TEMPLATE", "text": _short(event.title), "dates": "/".join(dates)}
    if event.series:
        query |= {"recur": recurrence(event)[0], "ctz": event.series.zone}
    if event.location:
        query["location"] = _short(event.location)
    return f"https://calendar.google.com/calendar/render?{urlencode(query, quote_via=quote)}"


def _short(text: str) -> str:
    return text.encode(errors="replace")[:_MAX_FIELD_BYTES].decode(errors="ignore")
