"""Streams the messages of an mbox, a Maildir, an .eml file or a folder of them."""

import gzip
import re
import zlib
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from email.utils import parsedate_to_datetime
from io import BufferedIOBase
from pathlib import Path

from bot.errors import UserError
from triage.mail.limits import MAX_MESSAGE_BYTES

_CHUNK = 1 << 20
_LONGEST_SEPARATOR = 1000
# Not every writer escapes "From " in a body, so a separator must also be followed by a header.
_SEPARATOR = re.compile(
    rb"\nFrom (?:-? ?|[^\n]{1,400}:\d\d:\d\d[^\n]{0,40}|\S{1,64}@\S{1,255})\r?\n"
    rb"(?=[!-9;-~]{1,80}:)"
)
_TAKEOUT_STAMP = re.compile(rb"\nFrom \d+@xxx \w+ (\w+) +(\d+) (\S+) ([+-]\d+) (\d+)")
_ESCAPED_FROM = re.compile(rb"\n>(>*From )")
_MAILDIR_LABELS = {
    "sent": ("sent", "sent mail", "sent items", "sent messages"),
    "draft": ("drafts",),
    "spam": ("spam", "junk", "junk email"),
    "trash": ("trash", "bin", "deleted items", "deleted messages"),
}


@dataclass(frozen=True, slots=True)
class Entry:
    raw: bytes
    """Cut off just past the size limit, so that the parser refuses it."""
    place: str
    received_at: datetime | None = None
    """When Gmail received it, which Takeout records."""
    folder_label: str = ""
    """`sent`, `draft`, `spam` or `trash`, when the folder that holds it says so."""


def read_mailbox(path: Path) -> Iterator[Entry]:
    path = path.expanduser()
    if not path.is_dir():
        yield from _read_file(path)
        return
    files = sorted(file for file in path.rglob("*") if _holds_mail(file))
    if not files:
        raise UserError(f"{path} holds no mail. Give an mbox, a Maildir or a folder of .eml files.")
    for file in files:
        yield from _read_file(file, _folder_label(file.relative_to(path)))


def _holds_mail(file: Path) -> bool:
    named = file.name.lower().removesuffix(".gz").endswith((".eml", ".mbox"))
    in_maildir = file.parent.name in ("cur", "new")
    return (named or in_maildir) and not file.name.startswith(".") and file.is_file()


def _folder_label(file: Path) -> str:
    names = {part.lower().removesuffix(".mbox").rpartition(".")[2] for part in file.parts}
    return next((label for label, known in _MAILDIR_LABELS.items() if names & set(known)), "")


def _read_file(path: Path, label: str = "") -> Iterator[Entry]:
    try:
        with path.open("rb") as file:
            packed = file.peek(2).startswith(b"\x1f\x8b")
            yield from _read_stream(gzip.GzipFile(fileobj=file) if packed else file, path, label)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise UserError(f"{path} is a damaged or incomplete gzip file. Copy it again.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def _read_stream(stream: BufferedIOBase, path: Path, label: str) -> Iterator[Entry]:
    head = stream.read(_CHUNK).removeprefix(BOM_UTF8).lstrip()
    if head.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise UserError(f"{path} was saved as UTF-16. Use the original file, or save it as UTF-8.")
    if head.startswith(b"PK\x03\x04") or head[257:262] == b"ustar":
        raise UserError(f"{path} is an archive. Unpack it, and give the .mbox file inside.")
    if b"\r" in head and b"\n" not in head:
        raise UserError(f"{path} has old Mac (CR) line ends. Save it with LF or CRLF.")
    if not head.startswith(b"From ") or head[4:].lstrip().startswith(b":"):
        yield Entry(head + stream.read(MAX_MESSAGE_BYTES + 1), str(path), folder_label=label)
        return
    for number, (separator, raw) in enumerate(_split_mbox(head, stream), start=1):
        yield Entry(raw, f"{path}, message {number}", _takeout_time(separator), label)


def _split_mbox(head: bytes, stream: BufferedIOBase) -> Iterator[tuple[bytes, bytes]]:
    first_line, _, window = head.partition(b"\n")
    separator = b"\n" + first_line
    pieces: list[bytes] = []
    while True:
        start = 0
        for match in _SEPARATOR.finditer(window):
            pieces.append(window[start : match.start() + 1])
            yield separator, _take_message(pieces)
            separator, start = match[0], match.end()
        chunk = stream.read(_CHUNK)
        # A separator may straddle two chunks, so the end of this one is searched again.
        settled = max(start, len(window) - _LONGEST_SEPARATOR) if chunk else len(window)
        if sum(map(len, pieces)) <= MAX_MESSAGE_BYTES + _CHUNK:
            pieces.append(window[start:settled])
        if not chunk:
            yield separator, _take_message(pieces)
            return
        window = window[settled:] + chunk


def _take_message(pieces: list[bytes]) -> bytes:
    raw = b"".join(pieces)
    pieces.clear()
    return _ESCAPED_FROM.sub(rb"\n\1", raw) if b">From " in raw else raw


def _takeout_time(separator: bytes) -> datetime | None:
    if stamp := _TAKEOUT_STAMP.match(separator):
        month, day, clock, offset, year = (part.decode("latin-1") for part in stamp.groups())
        with suppress(ValueError, OverflowError):
            time = parsedate_to_datetime(f"{day} {month} {year} {clock} {offset}")
            return time if time.tzinfo else None
    return None
