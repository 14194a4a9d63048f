"""Mail on its way into the stand-in for Gmail."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import make_msgid, parseaddr

from bot.demo.google import StoredMessage
from triage.profile import Profile


@dataclass(frozen=True)
class Delivery:
    raw: bytes
    at: datetime
    thread: str
    """Deliveries with the same key share a thread."""
    labels: tuple[str, ...]


@dataclass(frozen=True)
class Inbox:
    """A mailbox as it stood at `now`, oldest message first."""

    profile: Profile
    now: datetime
    deliveries: Sequence[Delivery]
    signature_html: str = ""
    left_out: int = 0
    """How many messages of an export were unreadable, undated, or past the size limit."""
    meetings: Mapping[str, datetime] = field(default_factory=dict)
    """What is on the calendar, by title. Each takes an hour."""
    colleagues: Mapping[str, Sequence[datetime]] = field(default_factory=dict)
    """The same for those whose calendars the owner may see, by address."""


def compose(
    sender: str,
    to: str,
    subject: str,
    text: str,
    at: datetime,
    *,
    references: Sequence[str] = (),
    dmarc: str | None = "pass",
) -> EmailMessage:
    domain = parseaddr(sender)[1].rpartition("@")[2]
    mail = EmailMessage(SMTP)
    if dmarc:
        mail["Authentication-Results"] = f"mx.google.com; dmarc={dmarc} header.from={domain}"
    mail["Message-ID"] = make_msgid(domain="demo.example")
    mail["Date"] = at
    mail["From"] = sender
    mail["To"] = to
    mail["Subject"] = subject
    if references:
        mail["In-Reply-To"] = f"<{references[-1]}>"
        mail["References"] = " ".join(f"<{one}>" for one in references)
    mail.set_content(text)
    return mail


def headers_and_text(message: StoredMessage) -> tuple[str, str]:
    """A sent message as a person would read it: decoded, with every header and file name."""
    mail = message.parsed
    body = mail.get_body(("plain",))
    headers = "\n".join(f"{name}: {value}" for name, value in mail.items())
    for part in mail.walk():
        if part.is_attachment():
            headers += f"\nAttached: {part.get_filename()}"
    return headers, body.get_content() if body else ""
