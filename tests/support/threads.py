"""Invented threads for tests. Each message goes through the real parser and reader."""

from dataclasses import replace
from datetime import datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime, parseaddr
from itertools import count
from zoneinfo import ZoneInfo

from tests.support.reader import read
from triage.history import History
from triage.mail.meaning import AskKind, Label, Meaning, Request
from triage.mail.message import Thread
from triage.mail.parse import parse_message
from triage.profile import build_profile

OWNER = "Noor Castellan <noor@brackenvet.example>"
NOW = datetime(2026, 5, 14, 11, 0, tzinfo=ZoneInfo("Europe/London"))  # a Thursday
PROFILE = build_profile(
    {
        "name": "Noor Castellan",
        "addresses": ["noor@brackenvet.example"],
        "timezone": "Europe/London",
        "vip_senders": ["hugh@brackenvet.example", "*@ashdownstud.example", "billing@*"],
        "family": ["ilyas.castellan.example@gmail.com", "*@fernhill-primary.example"],
        "keywords": ["equine", "radiograph"],
        "context": "I am a partner in a veterinary practice. Hugh Pemberton is the senior partner.",
    }
)

_numbers = count()


def mail(
    sender,
    text="",
    *,
    subject="Hello",
    hours_ago=1,
    to=(OWNER,),
    cc=(),
    after=None,
    html=None,
    headers=None,
    dmarc="pass",
    owner=OWNER,
    now=NOW,
    reader=True,
):
    """`after` is the message that this one answers."""
    raw = EmailMessage()
    raw["From"] = sender
    raw["X-Gmail-Labels"] = "Sent" if sender == owner else "Inbox"
    raw["Message-ID"] = f"<{next(_numbers)}@test.example>"
    raw["Date"] = format_datetime(now - timedelta(hours=hours_ago))
    raw["Subject"] = f"Re: {after.subject.removeprefix('Re: ')}" if after else subject
    for name, people in (("To", to), ("Cc", cc)):
        if people:
            raw[name] = ", ".join(people)
    if after:
        raw["In-Reply-To"] = raw["References"] = f"<{after.message_id}>"
    if sender != owner and dmarc:
        domain = parseaddr(sender)[1].partition("@")[2]
        raw["Authentication-Results"] = f"mx.google.com; dmarc={dmarc} header.from={domain}"
    for name, value in (headers or {}).items():
        raw[name] = value
    raw.set_content(html or text, subtype="html" if html else "plain")
    message = parse_message(bytes(raw), checked_by="mx.google.com")
    return read(message) if reader else message


def meant(sender, text="The yard gate.", *, asks=False, whole=True, chances=None, **options):
    """With its meaning given, so that training the reader moves nothing."""
    requests = (Request(text, AskKind.TASK),) * asks
    meaning = Meaning({Label.ASKS: float(asks)} | (chances or {}), requests, whole)
    return replace(mail(sender, text, reader=False, **options), meaning=meaning)


def thread(*messages):
    return Thread(messages)


def learned(*threads, profile=PROFILE, attended=True):
    history = History()
    for one in threads:
        for position, message in enumerate(one.messages):
            history.observe(message, one.messages[:position], profile, attended=attended)
    return history
