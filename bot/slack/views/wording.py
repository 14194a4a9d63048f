"""Times, people and counts, as the owner reads them.

Times are absolute, because a message stays on the screen long after it is drawn.
"""

from dataclasses import replace
from datetime import datetime, timedelta
from math import ceil

from bot.domain.card import Gist
from bot.domain.viewer import Viewer
from bot.slack.blocks import clip
from triage.mail.message import Address, Event


def day_of(moment: datetime, viewer: Viewer) -> str:
    local = moment.astimezone(viewer.zone)
    year = "" if abs(local - viewer.today) < timedelta(days=300) else f" {local.year}"
    return f"{local:%a} {local.day} {local:%b}{year}"


def time_of(moment: datetime, viewer: Viewer) -> str:
    local = moment.astimezone(viewer.zone)
    same_day = local.date() == viewer.today.astimezone(viewer.zone).date()
    return f"{local:%H:%M}" if same_day else f"{day_of(moment, viewer)} {local:%H:%M}"


def due_at(moment: datetime, viewer: Viewer) -> str:
    local = moment.astimezone(viewer.zone)
    hour = "" if (local.hour, local.minute) == (23, 59) else f" {local:%H:%M}"
    return f"{'was due' if moment < viewer.today else 'due'} {day_of(moment, viewer)}{hour}"


def span_of(event: Event, viewer: Viewer) -> str:
    if event.all_day:
        last = max(event.start, (event.end or event.start) - timedelta(days=1))
        days = dict.fromkeys(f"{day:%a} {day.day} {day:%b}" for day in (event.start, last))
        return f"{' – '.join(days)}, all day"
    end = f" – {time_of(event.end, replace(viewer, today=event.start))}" if event.end else ""
    return f"{day_of(event.start, viewer)} {event.start.astimezone(viewer.zone):%H:%M}{end}"


def about_how_long(span: timedelta) -> str:
    """Rounded up, in its largest unit."""
    minutes = max(1, ceil(span / timedelta(minutes=1)))
    if minutes < 60:
        return counted(minutes, "minute")
    hours = ceil(minutes / 60)
    return counted(hours, "hour") if hours < 24 else counted(ceil(hours / 24), "day")


def name_of(person: Address) -> str:
    return clip(person.name, 40) or clip(person.email, 60) or "Unknown sender"


def in_full(person: Address) -> str:
    """A name can be anything, so the address is always beside it."""
    address = clip(person.email, 100)
    return f"{name_of(person)}, {address}" if person.name and address else name_of(person)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def needing_you(number: int) -> str:
    return f"{number:,} {'needs' if number == 1 else 'need'} you"


def subject_of(gist: Gist) -> str:
    if gist.unreadable:
        return "Could not read this message"
    return "(text expired)" if gist.expired else gist.subject


def in_doubt(question: str, *, keeps_sent: bool) -> str:
    """An owner who looks in Sent, where no copy would be, must not take that for a no."""
    advice = (
        "It may well have gone without leaving a copy in Sent. If a second one would matter, ask a"
        " recipient: is it in their inbox?"
    )
    doubt = "I can't tell whether this was sent, and won't try again."
    return f"{doubt} {question if keeps_sent else advice}"
