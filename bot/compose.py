"""The bytes of whatever is sent."""

import re
from base64 import b64encode
from collections.abc import Iterable
from datetime import datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import format_datetime
from textwrap import wrap
from uuid import uuid4

from bot.domain.outgoing import Outgoing
from triage.envelope import is_address, is_message_id
from triage.mail.message import Address

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_PLAIN_SUBJECT = re.compile(r"(?:[!-~]{1,68}(?: |$))*")
# 39 bytes keep an encoded word, with the name of its header, within the 76 of RFC 2047.
_WORD_BYTES = 39
# Headers are folded here. The library's folding decodes what looks like an encoded word, can drop
# the quotes from a long name, and encodes a long message id.
_POLICY = policy.SMTP.clone(refold_source="none", cte_type="7bit")


def compose(outgoing: Outgoing, now: datetime) -> bytes:
    """Raises ValueError when an address is not one, rather than send to fewer than were shown."""
    envelope, message = outgoing.envelope, EmailMessage(_POLICY)
    headers = {
        "From": _addresses([envelope.sender]),
        "Reply-To": _addresses(envelope.reply_to),
        "To": _addresses(envelope.to),
        "Cc": _addresses(envelope.cc),
        # Gmail takes the blind recipients from this header, and leaves it out of what it delivers.
        "Bcc": _addresses(envelope.bcc),
        "Subject": _subject(envelope.subject),
        "Date": format_datetime(now),
        "Message-ID": f"<{uuid4().hex}@{envelope.sender.domain}>",
        "In-Reply-To": _message_ids([envelope.in_reply_to]),
        "References": _message_ids(envelope.references),
    }
    for name, value in headers.items():
        if value:
            message.set_raw(name, value)
    message.set_content(outgoing.text, charset="utf-8", cte="quoted-printable")
    return message.as_bytes()


def is_copy(raw: bytes, outgoing: Outgoing) -> bool:
    """Whether it says that and nothing else to those people, however its lines were wrapped."""
    message = message_from_bytes(raw, policy=policy.default)
    named = f"{message.get('To', '')} {message.get('Cc', '')}".lower()
    if not all(email in named for email in outgoing.envelope.open_recipients):
        return False
    body = message.get_body(("plain",))
    try:
        return body is not None and body.get_content().split() == outgoing.text.split()
    except LookupError:  # a charset that we never write
        return False


def _one_line(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", text).split())


def _encoded_words(text: str) -> str:
    words = [b""]
    for character in map(str.encode, text):
        if len(words[-1] + character) > _WORD_BYTES:
            words.append(b"")
        words[-1] += character
    return "\n ".join(f"=?utf-8?b?{b64encode(word).decode()}?=" for word in words)


def _subject(subject: str) -> str:
    subject = _one_line(subject)
    if "=?" in subject or not _PLAIN_SUBJECT.fullmatch(subject):
        return _encoded_words(subject)
    return "\n ".join(wrap(subject, 68, break_on_hyphens=False))


def _addresses(addresses: Iterable[Address]) -> str:
    return ",\n ".join(map(_address, addresses))


def _address(address: Address) -> str:
    if not is_address(address.email):
        raise ValueError("a sender or recipient is not a valid address")
    name = _one_line(address.name)
    if not name:
        return address.email
    if name.isascii() and "=?" not in name and len(name) < 200:
        quoted = name.replace("\\", "\\\\").replace('"', '\\"')
        return f'"{quoted}" <{address.email}>'
    return f"{_encoded_words(name)}\n <{address.email}>"


def _message_ids(message_ids: Iterable[str]) -> str:
    return "\n ".join(f"<{one}>" for one in message_ids if is_message_id(one))
