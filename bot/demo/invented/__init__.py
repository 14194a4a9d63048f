"""The invented mailbox that the demo opens on, dated back from any moment."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from email.message import EmailMessage
from importlib.resources import files
from typing import Any

import yaml
from icalendar import Calendar, Event, vCalAddress

from bot.demo.invented.documents import pdf
from bot.demo.mail import Delivery, Inbox, compose
from triage.profile import parse_profile

_WRAP = re.compile(r"(?<=.)\n(?=.)(?!From: |Subject: |To: )")
_UNITS = {"m": "minutes", "h": "hours", "d": "days"}


def invented_inbox(now: datetime, timezone: str) -> Inbox:
    folder = files(__name__)
    profile = parse_profile((folder / "profile.md").read_text("utf-8"))
    profile = profile.model_copy(update={"timezone": timezone})
    now = now.astimezone(profile.zone)
    script = re.sub(
        r"\{\+(\d)\}",
        lambda days: f"{_working_day(now, int(days[1])):%A}",
        (folder / "threads.yml").read_text("utf-8"),
    )
    cast = yaml.safe_load(script)
    deliveries = [
        delivery
        for number, thread in enumerate(cast["threads"])
        for delivery in _deliveries(str(number), thread, cast["people"], now)
    ]
    deliveries.sort(key=lambda one: one.at)
    meetings = {
        one["title"]: _hour_of(now, one["in_days"], one["hour"]) for one in cast["calendar"]
    }
    colleagues = {
        address: [_hour_of(now, **one) for one in busy]
        for address, busy in cast["colleagues"].items()
    }
    signature = "<b>Maren Achterberg</b><br>Tidewheel"
    return Inbox(profile, now, deliveries, signature, meetings=meetings, colleagues=colleagues)


def _working_day(now: datetime, ahead: int) -> datetime:
    coming = (now + timedelta(days=days) for days in range(1, 22))
    return [day for day in coming if day.weekday() < 5][ahead - 1]


def _hour_of(now: datetime, in_days: int, hour: int) -> datetime:
    return _working_day(now, in_days).replace(hour=hour, minute=0, second=0, microsecond=0)


def _deliveries(
    key: str, thread: dict[str, Any], people: dict[str, str], now: datetime
) -> Iterator[Delivery]:
    earlier: list[str] = []
    for line in thread["messages"]:
        at = now - timedelta(**{_UNITS[line["ago"][-1]]: int(line["ago"][:-1])})
        sender, to, cc = (
            people.get(name, name)
            for name in (line["from"], line.get("to", "me"), line.get("cc", ""))
        )
        sent = line["from"] == "me"
        mail = compose(
            sender,
            to,
            f"Re: {thread['subject']}" if earlier else thread["subject"],
            _WRAP.sub(" ", line["text"]),
            at,
            references=earlier,
            dmarc=None if sent else line.get("dmarc", "pass"),
        )
        labels = ["SENT"] if sent else [] if thread.get("archived") else ["INBOX", "UNREAD"]
        if cc:
            mail["Cc"] = cc
        if "bulk" in line:
            mail["List-Unsubscribe"] = f"<https://{mail['From'].addresses[0].domain}/unsubscribe>"
            labels.append(f"CATEGORY_{line['bulk'].upper()}")
        if "invitation" in line:
            _attach_invitation(mail, now, **line["invitation"])
        for name, text in line.get("files", {}).items():
            mail.add_attachment(pdf(text), "application", "pdf", filename=name)
        earlier.append(mail["Message-ID"].strip("<>"))
        yield Delivery(mail.as_bytes(), at, key, tuple(labels))


def _attach_invitation(
    mail: EmailMessage,
    now: datetime,
    title: str,
    in_days: int,
    hour: int,
    place: str,
    weeks: int = 0,
) -> None:
    start = _hour_of(now, in_days, hour)
    event = Event.new(
        uid=mail["Message-ID"].strip("<>"),
        summary=title,
        start=start,
        end=start + timedelta(hours=1),
        location=place,
        organizer=f"mailto:{mail['From'].addresses[0].addr_spec}",
        attendees=[vCalAddress(f"mailto:{mail['To'].addresses[0].addr_spec}")],
    )
    if weeks:
        event.add("rrule", {"freq": "weekly", "count": weeks})
    calendar = Calendar.new(method="REQUEST", subcomponents=[event])
    mail.add_alternative(calendar.to_ical().decode(), "calendar", params={"method": "REQUEST"})
