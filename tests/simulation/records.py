"""What the stage notes of the mail, the owner's approvals and Slack's sounds."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.demo.google import StoredMessage
from tests.simulation.consent import Consent
from tests.simulation.offers import Reply
from tests.simulation.sayings import Saying


@dataclass(eq=False, kw_only=True)
class Approval(Consent):
    letter: int
    newest: int
    """The last letter that its card showed."""
    reply: Reply
    card: str
    """The identity of the card that it was made on."""
    typed: bool = False
    """In the Edit form."""
    only_saved: bool = False
    """That form added a file, and so approved nothing yet."""
    quotes_to_all: bool = False
    """That form had the quote ticked for those who have not seen it."""
    is_unchecked: bool = False
    """Its card said that its times were not checked against the calendar."""
    holding: bool = False
    """It only promises an answer."""
    saying: Saying | None = field(default=None, repr=False)
    """The typed message in whose preview, or in a form opened from that, it was made."""
    rival: "Approval | None" = field(default=None, repr=False)
    """Another that was pressed in the same instant."""


@dataclass
class Showing:
    """One press of "Show here", however often it was doubled."""

    name: str
    matter: tuple[int, str]
    at: datetime
    confirmed: bool = False
    """The modal then said that the file is in Slack."""


@dataclass(frozen=True)
class Filing:
    heard: bool


@dataclass(frozen=True)
class Reminder:
    at: datetime
    heard: bool


@dataclass
class Matter:
    """What one person asks in one thread. Whoever writes aside there has a matter of their own."""

    number: int
    sender: str
    aside: str = ""
    cc: str = ""
    letters: dict[int, StoredMessage] = field(default_factory=dict)
    own: set[int] = field(default_factory=set)
    """The letters that the owner wrote in Gmail."""
    approvals: list[Approval] = field(default_factory=list)
    touched: int | None = None
    """The letter that was the latest when the owner last did anything about it."""
    archived: bool = False
    returned: bool = False
    """Its thread came back to the inbox."""
    filing: Filing | None = None
    reminder: Reminder | None = None

    @property
    def to_send(self):
        return [one for one in self.approvals if not one.only_saved]

    @property
    def key(self):
        return self.number, self.aside

    @property
    def latest(self):
        return max(self.letters)

    @property
    def thread_id(self):
        return self.letters[self.latest].thread_id


@dataclass(frozen=True)
class Emergency:
    matter: Matter
    letter: int
    uptime: timedelta
    alarm: tuple[str, str]
    """Its sender and words, which repeats share."""


@dataclass(frozen=True)
class Notification:
    at: datetime
    uptime: timedelta
    text: str
    threads: set[int]
    token: str
