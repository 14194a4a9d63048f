"""Events that the owner makes or changes themselves. They are stored in an `Outgoing`."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum, auto

from bot.domain.recipients import LONGEST_KEY
from triage.envelope import MAX_RECIPIENTS
from triage.mail.characters import as_written
from triage.mail.message import Event
from triage.model.redaction.secret import MASK
from triage.model.text import clip
from triage.sightings import masked

LONGEST_TEXT = 200
"""Of a title or a place in a form, whose metadata must hold both."""


class Rhythm(StrEnum):
    WEEKDAYS = auto()
    WEEKLY = auto()
    FORTNIGHTLY = auto()
    MONTHLY = auto()
    """On the same weekday of the month, such as its second Tuesday."""
    YEARLY = auto()


@dataclass(frozen=True, slots=True)
class Engagement:
    """An event on the owner's calendar. Of a series, one date."""

    id: str
    event: Event
    guests: tuple[str, ...] = ()
    """Besides the owner."""
    is_private: bool = False
    is_free: bool = False
    has_video: bool = False
    is_own: bool = True
    """They organize it, and so may change it."""
    rhythm: Rhythm | None = None
    """What the owner chose for a series that they make."""
    attendee: str = ""
    """The owner's address among its guests, where it is another's."""

    @property
    def takes_response(self) -> bool:
        return bool(self.attendee) and len(self.id) <= LONGEST_TEXT

    @property
    def may_be_changed(self) -> bool:
        """It is their own, and a form can hold all its guests."""
        fit = len(self.guests) <= MAX_RECIPIENTS and all(len(g) <= LONGEST_KEY for g in self.guests)
        return self.is_own and fit and len(self.id) <= LONGEST_TEXT

    @property
    def shown(self) -> "Engagement":
        """As Slack may have it: masked, and cut to what a form holds."""
        event = masked(self.event)
        title, place = (clip(as_written(t), LONGEST_TEXT) for t in (event.title, event.location))
        shown = Event(title or "(no title)", event.start, event.end, event.all_day, place)
        return replace(self, event=replace(shown, occurrence=event.occurrence))

    @property
    def when_and_who(self) -> tuple[object, ...]:
        event = self.event
        return event.start, event.end, event.all_day, frozenset(self.guests)


@dataclass(frozen=True, slots=True)
class CalendarChange:
    """Only what differs from `before` is written, so all else about the event stays."""

    key: str
    """Of its draft and its content. It is left on the event, to tell that it was made."""
    before: Engagement | None
    """As its form showed it. None for a new event."""
    after: Engagement | None
    """None to cancel it."""
    notes: str = ""
    """Go below those that it has."""

    @property
    def engagement(self) -> Engagement:
        engagement = self.after or self.before
        assert engagement, "a change makes an event, or has one"
        return engagement

    @property
    def takes_time(self) -> bool:
        """It asks for hours of the owner's, or of a guest's, that it did not have before."""
        after, before = self.after, self.before
        if after is None or after.event.all_day or (after.is_free and not after.guests):
            return False
        return before is None or before.when_and_who != after.when_and_who

    @property
    def told(self) -> tuple[str, ...]:
        """Everyone whom the calendar tells of it."""
        both = filter(None, (self.after, self.before))
        return tuple(dict.fromkeys(guest for one in both for guest in one.guests))


@dataclass(frozen=True, slots=True)
class Outlook:
    """How an event's time suited everyone when it was previewed. Of a series, its first date."""

    clash: str | None = None
    """The masked title of another event of the owner's at that time."""
    busy: tuple[str, ...] = ()
    unseen: tuple[str, ...] = ()
    """Guests whose calendars the owner may not see."""
    keeps_hours: bool = False
    """Some that it has already. There it hides whatever else a guest has."""
    openings: tuple[datetime, ...] = ()
    """When it could start instead."""
    failed: bool = False


def is_partial(text: str) -> bool:
    """Whether `shown` has masked it or cut it short, so that it must not be written back."""
    return MASK.search(text) is not None or (len(text) > LONGEST_TEXT // 2 and "…" in text)
