"""What the owner puts together in a form, and is no answer on a card: a forward, new mail, a change
to an event, or a response to an invitation. It is stored as JSON, so a new field needs a default.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.domain.card import Ref
from bot.domain.engagement import Outlook
from bot.domain.files import Copy, File
from bot.domain.notice import Notice, NoticeKind
from bot.domain.outgoing import Outgoing
from bot.domain.recipients import key_of
from triage.mail.message import Address, Event
from triage.verdict import Risk


class DraftRef(NamedTuple):
    """Names a draft as it was drawn. The revision rises with every change to it or its state."""

    draft_id: int
    revision: int


@dataclass(frozen=True, slots=True)
class Sender:
    """A mailbox's own address, or one of its aliases."""

    mailbox_id: int
    address: Address

    @property
    def key(self) -> str:
        return key_of(f"{self.mailbox_id} {self.address.email}")


class Afterwards(StrEnum):
    """What a forward does to its card, once it is sent."""

    OPEN = auto()
    WAIT = auto()
    DONE = auto()


@dataclass(frozen=True, slots=True)
class Forwardable:
    """A message as a forward's form and preview show it. Secrets are masked."""

    id: str
    sender: Address
    at: datetime
    excerpt: str
    quotes_earlier_mail: bool
    files: tuple[File, ...]
    forwards: tuple[str, ...] = ()
    """The authors of the mail that it forwards in turn, as it names them."""
    has_pictures: bool = False
    is_own: bool = False


@dataclass(frozen=True, slots=True)
class Forward:
    card: Ref
    messages: tuple[Forwardable, ...]
    """One for each of the outgoing mail's `originals`."""
    afterwards: Afterwards
    warnings: tuple[Risk, ...] = ()


@dataclass(frozen=True, slots=True)
class Occurrence:
    """What a response can be for: an event, a whole series, or one of its dates."""

    event: Event
    clashes: bool

    @property
    def key(self) -> str:
        event = self.event
        return f"{event.sequence} {event.start.timestamp():.0f} {event.series is not None}"


@dataclass(frozen=True, slots=True)
class Draft:
    outgoing: Outgoing
    words: str
    """What the owner typed. Their signature follows it in what is sent."""
    subject: str
    """As Slack may show it."""
    forward: Forward | None = None
    occurrence: Occurrence | None = None
    """What its RSVP is for, as Slack may show it."""
    heard: Mapping[str, str] = field(default_factory=dict)
    """When each message under its preview last changed. Events may come twice, and out of order."""
    awaits_outlook: bool = False
    outlook: Outlook | None = None

    def may_go(self, copies: Sequence[Copy]) -> bool:
        """After a bounce, its recipients must go through Edit."""
        return not self.outgoing.envelope.caution and all(copy.is_ready for copy in copies)

    @property
    def signature(self) -> str:
        return self.outgoing.text.removeprefix(self.words).strip()


class Progress(Enum):
    OPEN = auto()
    DISCARDED = auto()
    APPROVED = auto()
    SENDING = auto()
    IN_DOUBT = auto()
    """The owner is asked whether it went."""
    SENT = auto()


@dataclass(frozen=True, slots=True)
class DraftPreview:
    """What Slack is shown of a draft."""

    ref: DraftRef
    mailbox_id: int
    draft: Draft
    progress: Progress
    copies: Sequence[Copy]
    """Of all that it has stored, until it is sent."""
    notice: Notice | None
    send_at: datetime | None
    usual_sender: str
    """The address that mail leaves from, where that goes without saying."""
    app: str
    card: Ref | None = None
    """Of the mail that it became."""
    has_calendar: bool = False
    keeps_sent: bool = True

    @property
    def is_overtaken(self) -> bool:
        """It would change an event that is no longer as its form showed it."""
        return self.notice is not None and self.notice.kind is NoticeKind.EVENT_OVERTAKEN


def signed(words: str, signature: str) -> str:
    """Unless they have typed the signature themselves."""
    is_there = f"\n{words}".endswith(f"\n{signature}")
    return words if is_there else f"{words}\n\n{signature}".strip()
