"""When the owner is free. The bot stores these, so a new field needs a default."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

LOOK_AHEAD = timedelta(days=60)


@dataclass(frozen=True, slots=True)
class Slot:
    start: datetime
    end: datetime

    def overlaps(self, other: "Slot") -> bool:
        return self.start < other.end and other.start < self.end

    def holds(self, other: "Slot") -> bool:
        return self.start <= other.start and other.end <= self.end

    def within(self, other: "Slot") -> "Slot | None":
        start, end = max(self.start, other.start), min(self.end, other.end)
        return Slot(start, end) if start < end else None


def in_zone(moment: datetime, zone: tzinfo) -> datetime:
    """At a fixed offset, so that sums and comparisons hold across a change of the clocks."""
    local = moment.astimezone(UTC).astimezone(zone)
    return local.astimezone(timezone(local.utcoffset() or timedelta()))


def hours_on(day: date, hours: tuple[time, time], zone: tzinfo) -> Slot:
    return Slot(*(in_zone(datetime.combine(day, at, zone), zone) for at in hours))


@dataclass(frozen=True, slots=True)
class Availability:
    """Times alone: nothing says what the owner is busy with."""

    known: Slot
    """From when the calendar was asked, to as far ahead as it was asked about."""
    busy: tuple[Slot, ...] = ()

    def is_free(self, slot: Slot) -> bool:
        return self.known.holds(slot) and not any(map(slot.overlaps, self.busy))

    def freed(self, slot: Slot) -> "Availability":
        """With nothing in that slot."""
        sides = Slot(self.known.start, slot.start), Slot(slot.end, self.known.end)
        parts = (one.within(side) for one in self.busy for side in sides)
        return replace(self, busy=tuple(filter(None, parts)))

    def free_within(self, slot: Slot) -> list[Slot]:
        """In order."""
        if not (known := slot.within(self.known)):
            return []
        free, start = [], known.start
        for busy in sorted(filter(known.overlaps, self.busy), key=lambda one: one.start):
            free.append(Slot(start, busy.start))
            start = max(start, busy.end)
        return [one for one in (*free, Slot(start, known.end)) if one.start < one.end]
