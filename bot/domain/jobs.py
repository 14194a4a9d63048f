"""The kinds of background work. Each runs one at a time for a mailbox or an account."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum


class Job(StrEnum):
    # For one mailbox:
    SYNC = "sync"
    SEND = "send"
    CALENDAR = "calendar"
    SEARCH = "search"
    OPEN = "open"
    # For one account:
    ASK = "ask"
    CONSULT = "consult"
    FILES = "files"
    PRESENT = "present"
    TALK = "talk"
    UPKEEP = "upkeep"


MAILBOX_JOBS = (Job.SYNC, Job.SEND, Job.CALENDAR, Job.SEARCH, Job.OPEN)

CLOCK_TOLERANCE = timedelta(minutes=2)
"""Hosts differ a little. A job that last ran further ahead shows that the clock was set back."""


@dataclass(frozen=True, slots=True, order=True)
class Ticket:
    """All that a queue carries: ids, never mail."""

    job: Job
    account_id: int
    subject_id: int
    """The mailbox's id, or the account's again."""

    @property
    def name(self) -> str:
        """What it is locked by."""
        return f"{self.job}:{self.subject_id}"


def earliest(*times: datetime | None) -> datetime | None:
    return min((time for time in times if time), default=None)
