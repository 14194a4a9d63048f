"""What the workflows need of a calendar."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Protocol

from bot.domain.engagement import CalendarChange, Engagement
from bot.domain.outgoing import Response, Rsvp
from triage.availability import Slot
from triage.mail.message import Event


@dataclass(frozen=True, slots=True)
class FiledInvitation:
    """The calendar's own copy of an event, or of one date of it, to which the owner is invited."""

    id: str
    response: Response | None
    sequence: int
    cancelled: bool
    """Or deleted by the owner. The other fields may then be empty, but for the id."""
    organizer: str
    """In lower case."""


class Calendar(Protocol):
    """The owner's own. Only `respond` and `make` notify anyone.

    Failures are `MailboxError`s.
    """

    async def busy(self, span: Slot) -> list[Slot]: ...

    async def guests_busy(self, guests: Sequence[str], span: Slot) -> dict[str, list[Slot]]:
        """Of those who let the owner see it. The span is a month at most."""

    async def has_invitation(self, uid: str) -> bool:
        """Whether the calendar has filed that invitation by itself."""

    async def invitation(self, rsvp: Rsvp) -> FiledInvitation | None:
        """Also one that it hides from the owner. With an `occurrence`, that date alone."""

    async def respond(self, event_id: str, response: Response) -> None:
        """Tries once. The organizer hears of a change, and the other guests stay as they are.

        After Unavailable it may have been given, which `invitation` tells.
        """

    async def engagements(self, start: datetime, end: datetime) -> list[Engagement]:
        """Soonest first."""

    async def engagement(self, event_id: str) -> Engagement | None:
        """None if it is cancelled, or there is no such event."""

    async def make(self, change: CalendarChange) -> None:
        """Tries once. After Unavailable it may have been made, which `was_made` tells."""

    async def was_made(self, change: CalendarChange) -> bool: ...

    async def has_event(self, event_id: str) -> bool: ...

    async def clashes(self, event: Event, event_id: str) -> list[Engagement]:
        """What takes up its time, but for itself and the calendar's own copy of it."""

    async def put_event(self, event_id: str, event: Event) -> None:
        """Makes, moves or restores it, so doing this twice makes one event."""

    async def cancel_event(self, event_id: str) -> None: ...


def event_span(event: Event) -> tuple[datetime, datetime]:
    """A calendar needs an end after the start: a day or an hour, where the mail gave none."""
    start, end = event.start, event.end or event.start
    if event.all_day:
        return start, end if end.date() > start.date() else start + timedelta(days=1)
    return start, end if end > start else start + timedelta(hours=1)
