"""Turns the bytes of a message into what triage reads."""

from codecs import BOM_UTF8
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from fast_mail_parser import DecodeError, MimeStructureError, ParseError, PyLazyMail, parse_email

from triage.mail import headers as read
from triage.mail import limits
from triage.mail.addresses import address_fields, addresses, sender
from triage.mail.automation import automation, reaches_nobody
from triage.mail.bounces import undelivered
from triage.mail.characters import as_written, one_line, tag_character_text
from triage.mail.message import Automation, Message, UnreadableMessage
from triage.mail.parts import END_OF_HEADERS, attachment_names, body, first_invitation
from triage.mail.quotes import new_text

_DECODING_BUDGET = 500_000_000
_SIGNS_OF_MAIL = ("from", "to", "subject", "date", "message-id", "received", "content-type")


def parse_message(
    raw: bytes,
    *,
    received_at: datetime | None = None,
    labels: Iterable[str] | None = None,
    checked_by: str = "",
) -> Message:
    """Raises UnreadableMessage, and nothing else.

    `received_at` and `labels` are what the mailbox itself says, and outrank the headers.
    `checked_by` is the one server whose `Authentication-Results` are believed.
    """
    try:
        return _read(raw.removeprefix(BOM_UTF8).lstrip(), received_at, labels, checked_by)
    except UnreadableMessage:
        raise
    # One message must never stop the others, and an error's own text may quote it.
    except Exception as error:
        raise UnreadableMessage(f"it met a fault in Inboxcue ({type(error).__name__})") from None


def _read(
    raw: bytes, received_at: datetime | None, labels: Iterable[str] | None, checked_by: str
) -> Message:
    mail = _parse_mime(raw)
    headers = read.Headers(mail.headers)
    if not headers.has_any(_SIGNS_OF_MAIL):
        raise UnreadableMessage("it has no mail headers" if raw else "it is empty")
    end = END_OF_HEADERS.search(raw)
    fields = address_fields(raw[: end.start()] if end else raw)
    to, cc, reply_to = (addresses(fields.get(name, "")) for name in ("to", "cc", "reply-to"))
    if len(to) + len(cc) + len(reply_to) > limits.MAX_RECIPIENTS:
        raise UnreadableMessage(f"it has over {limits.MAX_RECIPIENTS:,} recipients")

    author = sender(fields.get("from", ""))
    subject, written = one_line(mail.subject), as_written(mail.subject)
    shown = body(mail, raw)
    own = new_text(shown.text, subject, author.name)
    hidden = f"{tag_character_text(mail.subject)} {shown.hidden}".strip()
    message = Message(
        message_id="".join(read.message_ids(headers["message-id"])[:1]),
        sent_at=read.sent_at(headers, received_at),
        sender=author,
        subject=subject,
        exact_subject=written if written != subject else "",
        text=own.text[: limits.MAX_TEXT_CHARACTERS],
        to=to,
        cc=cc,
        reply_to=reply_to,
        delivered_to=read.delivered_to(headers),
        in_reply_to="".join(read.message_ids(headers["in-reply-to"])[:1]),
        references=read.message_ids(headers["references"]),
        labels=read.takeout_labels(headers) if labels is None else read.label_names(labels),
        hidden_text=hidden[: limits.MAX_TEXT_CHARACTERS],
        quotes_earlier_mail=own.quotes_earlier_mail,
        attachments=attachment_names(mail),
        invitation=first_invitation(mail),
        list_id=read.list_id(headers),
        list_post=read.list_post(headers),
        unsubscribe_url=read.unsubscribe_url(headers),
        authentication=read.authentication(headers, author, checked_by),
    )
    kind = automation(message, headers)
    if kind is Automation.BOUNCE:
        failed = undelivered(raw, headers)
        kind = Automation.NOTIFICATION if failed is None else kind
        message = replace(message, undelivered=failed or ())
    no_reply = reaches_nobody(message, kind)
    return replace(message, automation=kind, no_reply=no_reply) if kind or no_reply else message


def _parse_mime(raw: bytes) -> PyLazyMail:
    if len(raw) > limits.MAX_MESSAGE_BYTES:
        raise UnreadableMessage(f"it is larger than {limits.MAX_MESSAGE_BYTES // 10**6} MB")
    room = limits.MAX_HEADER_BYTES
    if len(raw) > room and not END_OF_HEADERS.search(raw, 0, room):
        raise UnreadableMessage(f"its headers are over {room // 10**6} MB, or it is not mail")
    if raw.count(b"\n--") > limits.MAX_MIME_PARTS:
        raise UnreadableMessage(f"it has over {limits.MAX_MIME_PARTS:,} MIME parts")
    if _is_slow_to_decode(raw):
        raise UnreadableMessage("it has a very long line that is full of encoded words")
    try:
        return parse_email(raw, mode="lazy")
    # The library's own wording may quote the mail, and these texts reach logs.
    except MimeStructureError:
        raise UnreadableMessage("its MIME parts are damaged, or nested over 256 deep") from None
    except DecodeError:
        raise UnreadableMessage("the encoding of its text is damaged") from None
    except ParseError:
        raise UnreadableMessage("its headers are damaged") from None


def _is_slow_to_decode(raw: bytes) -> bool:
    """For each =? in a header, the library walks the whole line again."""
    cost = end = 0
    while cost <= _DECODING_BUDGET and (word := raw.find(b"=?", end)) >= 0:
        start = raw.rfind(b"\n", 0, word)
        end = raw.find(b"\n", word) % (len(raw) + 1)
        cost += raw.count(b"=?", word, end) * max(end - start, 1000)
    return cost > _DECODING_BUDGET
