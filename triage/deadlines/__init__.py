"""When something is due and when something takes place, read from plain text."""

from triage.deadlines.deadline import (
    apart_from_when,
    find_deadline,
    find_return,
    is_absolute,
    promised_for,
)
from triage.deadlines.event import find_event, revise_event, tells_of_a_move
from triage.deadlines.mentions import mentions

__all__ = [
    "apart_from_when",
    "find_deadline",
    "find_event",
    "find_return",
    "is_absolute",
    "mentions",
    "promised_for",
    "revise_event",
    "tells_of_a_move",
]
