"""When something is due and when something takes place, read from plain text."""

from triage.deadlines.deadline import find_deadline, promised_for
from triage.deadlines.event import find_event, revise_event

__all__ = ["find_deadline", "find_event", "promised_for", "revise_event"]
