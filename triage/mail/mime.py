"""Splits a message into its MIME parts, within the limits. No part is decoded until it is read."""

import re

from fast_mail_parser import (
    MimeStructureError,
    ParseError,
    PyLazyMimePart,
    parse_email,
    parse_email_tree,
)
from w3lib.encoding import html_to_unicode

from triage.mail import limits
from triage.mail.headers import Headers
from triage.mail.message import UnreadableMessage

END_OF_HEADERS = re.compile(rb"\n\r?\n")
ATTACHED_MESSAGE = "message/unopened"
ANY_FILE = "application/octet-stream"

_CHARSET = re.compile(r';\s*charset\s*=\s*"?([\w.-]{1,40})', re.IGNORECASE | re.ASCII)
_DECODING_BUDGET = 500_000_000
# Quoted-printable is full of =, where `bytes.find` takes twice as long.
_ENCODED_WORD = re.compile(rb"=\?")
_HOLDS_MESSAGES = re.compile(
    rb"^(content-type\s*:\s*)(message/rfc822|multipart/digest)", re.IGNORECASE | re.MULTILINE
)
_TYPE = re.compile(r"[a-z]{1,20}/[a-z0-9][a-z0-9.+_-]{0,126}")


def parse_mime(raw: bytes, mark: bytes = b"") -> PyLazyMimePart:
    """Raises UnreadableMessage.

    The type of attached mail becomes ATTACHED_MESSAGE, in every line that looks like its header.
    A `mark` that opens with that type is put before the old one instead, and can be taken out.
    """
    _check_limits(raw)
    try:
        return parse_email_tree(_with_attached_mail_closed(raw, mark), mode="lazy")
    # The library's own wording may quote the mail, and these texts reach logs.
    except MimeStructureError:
        raise UnreadableMessage("its MIME parts are damaged, or nested over 256 deep") from None
    except ParseError:
        raise UnreadableMessage("its headers are damaged") from None


def content_type_of(part: PyLazyMimePart) -> str:
    """The whole header, with its parameters."""
    return Headers(part.headers)["content-type"]


def safe_type(content_type: str) -> str:
    """Fit to stand in a header. Of its parameters, only a text's charset stays."""
    bare = content_type.partition(";")[0].strip().lower()
    if not _TYPE.fullmatch(bare):
        return ANY_FILE
    charset = _CHARSET.search(content_type) if bare.startswith("text/") else None
    return f"{bare}; charset={charset[1]}" if charset else bare


def decoded(content: bytes, content_type: str, domain: str) -> str:
    """As a browser would. Where no charset is declared, the sender's country is a hint."""
    return html_to_unicode(content_type, content, url=f"https://{domain}")[1]


def _check_limits(raw: bytes) -> None:
    if len(raw) > limits.MAX_MESSAGE_BYTES:
        raise UnreadableMessage(f"it is larger than {limits.MAX_MESSAGE_BYTES // 10**6} MB")
    room = limits.MAX_HEADER_BYTES
    if len(raw) > room and not END_OF_HEADERS.search(raw, 0, room):
        raise UnreadableMessage(f"its headers are over {room // 10**6} MB, or it is not mail")
    if len(raw) > limits.MAX_MIME_PARTS and raw.count(b"\n--") > limits.MAX_MIME_PARTS:
        raise UnreadableMessage(f"it has over {limits.MAX_MIME_PARTS:,} MIME parts")
    if _is_slow_to_decode(raw):
        raise UnreadableMessage("it has a very long line that is full of encoded words")


def _is_slow_to_decode(raw: bytes) -> bool:
    """For each =? in a header, the library walks the whole line again."""
    cost = end = 0
    while cost <= _DECODING_BUDGET and (found := _ENCODED_WORD.search(raw, end)):
        word = found.start()
        start = raw.rfind(b"\n", 0, word)
        end = raw.find(b"\n", word) % (len(raw) + 1)
        cost += raw.count(b"=?", word, end) * max(end - start, 1000)
    return cost > _DECODING_BUDGET


def _with_attached_mail_closed(raw: bytes, mark: bytes) -> bytes:
    """The library would parse it too, outside our limits, and fail as a whole if it is damaged."""
    if _has_attached_mail(raw):
        closed = mark + rb"\2" if mark else ATTACHED_MESSAGE.encode()
        raw = _HOLDS_MESSAGES.sub(rb"\1" + closed, raw)
        if _has_attached_mail(raw):
            raise UnreadableMessage("the type of one of its parts is disguised")
    return raw


def _has_attached_mail(raw: bytes) -> bool:
    parts = parse_email(raw, mode="metadata").attachments
    return any(part.mimetype == "message/rfc822" for part in parts)
