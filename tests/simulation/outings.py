"""The owner's own events: what a preview says would be written, and each write that was made."""

import re
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from tests.simulation.meetings import HALF_AN_HOUR, ZONE, local_time

MAKE, CHANGE, CANCEL = "New event", "Change", "Cancel"

_TITLE = re.compile(r"Outing (\d+), plan \d+")
_SPAN = re.compile(r"📅 \w+ (\d+ \w+) (\d+:\d+) – (\d+:\d+)")
_DROPPED = re.compile(r"No longer invited: (.*)")
_ADDRESS = re.compile(r"[\w.]+@[\w.]+\w")
_NOTE = re.compile(r"Note \d+ of mine")


@dataclass(frozen=True)
class Change:
    kind: str
    title: str
    span: tuple[datetime, datetime]
    guests: tuple[str, ...]
    told: tuple[str, ...]
    """Each as often as they hear of it."""
    notes: tuple[str, ...]
    """Those that it adds."""


def change_in(text):
    """`text` is a whole preview."""
    route = text.partition("\n")[0]
    day, *edges = _SPAN.search(text).groups()
    told = sorted(_ADDRESS.findall(route))
    dropped = _ADDRESS.findall("".join(_DROPPED.findall(text)))
    return Change(
        kind=route.partition(" · ")[0],
        title=_TITLE.search(text)[0],
        span=tuple(local_time(f"{day} {edge}", "%d %b %H:%M") for edge in edges),
        guests=tuple(guest for guest in told if guest not in dropped),
        told=tuple(told),
        notes=tuple(_NOTE.findall(text)),
    )


@dataclass
class _Write:
    at: datetime
    before: dict
    after: dict
    heard_from: int
    """How many times guests had heard of anything by then."""


@dataclass
class Outings:
    """An outing keeps its number, and each plan for it has a title of its own."""

    mailbox: object
    clock: object
    count: int = 0
    plans: int = 0
    idle: list[int] = field(default_factory=list)
    """Those on the calendar, with no change on its way."""
    _writes: list[_Write] = field(default_factory=list)

    def __post_init__(self):
        keep = self.mailbox.keep_event

        def keep_and_note(event):
            before = self.mailbox.events.get(event["id"], {})
            after = deepcopy(event)  # A guest who is invited later is no part of this write.
            self._writes.append(_Write(self.clock(), before, after, len(self.mailbox.guests_heard)))
            keep(event)

        self.mailbox.keep_event = keep_and_note

    def new_number(self):
        self.count += 1
        return self.count

    def new_plan(self, number):
        """A title and a start, in the coming week and before the working day."""
        self.plans += 1
        today = self.clock().astimezone(ZONE).replace(hour=4, minute=0, second=0, microsecond=0)
        start = today + timedelta(days=3 + self.plans % 2, minutes=self.plans % 120)
        return f"Outing {number}, plan {self.plans}", start

    def add(self, guests):
        """One that the owner made in the calendar itself. Returns its number."""
        title, start = self.new_plan(number := self.new_number())
        self.mailbox.add_event(start, start + HALF_AN_HOUR, title)
        self._event(number)["organizer"] = {"email": self.mailbox.address, "self": True}
        self.invite(number, guests)
        return number

    def invite(self, number, guests):
        """In the calendar itself."""
        event = self._event(number)
        event["attendees"] = [*event.get("attendees", ()), *({"email": one} for one in guests)]

    def _event(self, number):
        events = self.mailbox.events.values()
        return next(one for one in events if one["summary"].startswith(f"Outing {number},"))

    def written(self):
        """Each change with its time. A write of any other event counts if a guest heard of it."""
        heard = self.mailbox.guests_heard
        ends = [*(write.heard_from for write in self._writes[1:]), len(heard)]
        for write, end in zip(self._writes, ends, strict=False):
            told = tuple(sorted(guest for guest, _ in heard[write.heard_from : end]))
            titles = (event.get("summary", "") for event in (write.before, write.after))
            if told or any(map(_TITLE.match, titles)):
                yield _change_between(write.before, write.after, told), write.at


def _change_between(before, after, told):
    notes = after.get("description", "").removeprefix(before.get("description", ""))
    return Change(
        kind=CANCEL if after["status"] == "cancelled" else CHANGE if before else MAKE,
        title=after["summary"],
        span=tuple(datetime.fromisoformat(after[edge]["dateTime"]) for edge in ("start", "end")),
        guests=tuple(sorted(guest["email"] for guest in after.get("attendees", ()))),
        told=told,
        notes=tuple(_NOTE.findall(notes)),
    )
