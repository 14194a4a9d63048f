"""What every approval has, on a card or on a draft: when it may go, and what became of it."""

import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta

UNDO_WINDOW = timedelta(seconds=10)
# An hour, and the time that a request which left within it may take.
LATEST_SEND = timedelta(minutes=62)
# A check lasts 30 seconds, and Gmail may sit on a request for 80.
WELL_BEFORE = timedelta(minutes=2)

_REASON = re.compile(r"Not (sent|saved):.*|Not sent yet: approve it here|I can't tell")


def reason_in(text):
    """Why something was not sent, if the text says."""
    return found[0] if (found := _REASON.search(text)) else ""


@dataclass(eq=False, kw_only=True)
class Consent:
    at: datetime
    button: str
    """Clicks on one button, however many, are one approval."""
    outdated: bool
    """Something else had happened, which Slack may not have shown yet."""
    later: list[datetime] = field(default_factory=list)
    """The time chosen for it. Several, where Slack did not say whether a change was taken."""
    moved: bool = False
    undone: bool = False
    maybe_undone: bool = False
    accepted: bool = False
    why_not: str = ""
    """The first reason that the owner was given for its not being sent."""

    @property
    def due(self):
        return max(self.at + UNDO_WINDOW, min(self.later, default=self.at))

    def tell(self, reason):
        self.why_not = self.why_not or reason

    def take_back(self, now, *, surely):
        self.maybe_undone = True
        self.undone |= surely and now < self.due

    def move(self, to, *, surely):
        self.later, self.moved = [to] if surely else [*self.later, to], True

    def forbids(self, sent_at):
        """Why it does not cover something that went at that time."""
        if self.undone:
            return "undone"
        if sent_at < self.due:
            return "too early"
        return "long overdue" * (sent_at > max([self.at, *self.later]) + LATEST_SEND)

    def should_have_met(self, change_at, sent_at):
        """Whether the last check before its send must have come after the change."""
        return change_at < max(self.due, sent_at - WELL_BEFORE)

    @property
    def excuse(self):
        """For having made no mail. It is the name of a count."""
        if self.maybe_undone:
            return "approvals undone"
        if self.why_not:
            return "approvals returned with a reason"
        return "approvals of an outdated card, never taken" * (self.outdated and not self.accepted)
