"""Whether an appointment "at 7" is in the morning or the evening, by what kind of thing it is."""

from dataclasses import replace
from datetime import datetime

from triage.deadlines.grammar import When
from triage.deadlines.mentions import Mention
from triage.text.folding import fold_prose

# The hours at which such things start.
_HOURS = {
    "early_events": range(4, 12),
    "office_events": range(8, 19),
    "late_events": range(12, 24),
}
_ANYTHING = range(6, 21)


def likely_readings(mention: Mention, subject: str, was: datetime | None) -> list[When]:
    """Its time, as each half of the day in which it may well be meant. `was` is before a move."""
    when = mention.when
    if when.clock is None or when.day_part or not 0 < when.clock.hour < 12:
        return [when]
    kinds = _kinds(mention, mention.sentence) or _kinds(mention, subject)
    clocks = (when.clock, when.clock.replace(hour=when.clock.hour + 12))
    if when.twelve_hour:
        hours = {hour for kind in kinds for hour in _HOURS[kind]} or set(_ANYTHING)
        hours.update(range(was.hour - 2, was.hour + 3) if was else ())
        # What is held at an odd hour for its kind could be either.
        likely = [clock for clock in clocks if clock.hour in hours] or list(clocks)
        return [replace(when, clock=clock, twelve_hour=False) for clock in likely]
    # German and French count to 24, yet nobody dines "um 7" in the morning.
    is_late = mention.language.code in ("de", "fr") and kinds == ["late_events"]
    return [replace(when, clock=clocks[1]) if is_late and 5 <= when.clock.hour <= 9 else when]


def _kinds(mention: Mention, text: str) -> list[str]:
    return [kind for kind in _HOURS if mention.language.says(kind, fold_prose(text))]
