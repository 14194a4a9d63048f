"""Times, people and counts, as the owner reads them."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.slack.blocks import clip
from triage.mail.message import Address, Event


@dataclass(frozen=True, slots=True)
class Calendar:
    """Times are absolute, because a message stays on the screen long after it is drawn."""

    zone: ZoneInfo
    today: datetime

    def day(self, moment: datetime) -> str:
        local, today = moment.astimezone(self.zone), self.today.astimezone(self.zone)
        year = "" if abs(local - today) < timedelta(days=300) else f" {local.year}"
        return f"{local:%a} {local.day} {local:%b}{year}"

    def time(self, moment: datetime) -> str:
        local = moment.astimezone(self.zone)
        same_day = local.date() == self.today.astimezone(self.zone).date()
        return f"{local:%H:%M}" if same_day else f"{self.day(moment)} {local:%H:%M}"

    def due(self, moment: datetime) -> str:
        local = moment.astimezone(self.zone)
        hour = "" if (local.hour, local.minute) == (23, 59) else f" {local:%H:%M}"
        return f"{'was due' if moment < self.today else 'due'} {self.day(moment)}{hour}"

    def span(self, event: Event) -> str:
        if event.all_day:
            return f"{event.start:%a} {event.start.day} {event.start:%b}, all day"
        end = f" – {event.end.astimezone(self.zone):%H:%M}" if event.end else ""
        return f"{self.day(event.start)} {event.start.astimezone(self.zone):%H:%M}{end}"


def name_of(person: Address) -> str:
    return clip(person.name, 40) or clip(person.email, 60) or "Unknown sender"


def in_full(person: Address) -> str:
    """A name can be anything, so the address is always beside it."""
    address = clip(person.email, 100)
    return f"{name_of(person)}, {address}" if person.name and address else name_of(person)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def needing_you(number: int) -> str:
    return f"{number:,} {'needs' if number == 1 else 'need'} you"
