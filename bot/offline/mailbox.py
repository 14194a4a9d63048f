"""Streams the messages of an mbox, a Maildir, an .eml file, or a folder or archive of them."""

import gzip
import re
import tarfile
import zipfile
import zlib
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from email.utils import parsedate_to_datetime
from io import BufferedReader
from pathlib import Path, PurePath, PurePosixPath
from typing import IO

from bot.errors import UserError
from triage.mail.labels import folder_label
from triage.mail.limits import MAX_MESSAGE_BYTES

_Stream = IO[bytes] | gzip.GzipFile

_TAR_MARK = slice(257, 262)
_CHUNK = 1 << 20
_LONGEST_SEPARATOR = 1000
# Not every writer escapes "From " in a body, so a separator must also be followed by a header.
_SEPARATOR = re.compile(
    rb"\nFrom (?:-? ?|[^\n]{1,400}:\d\d:\d\d[^\n]{0,40}|\S{1,64}@\S{1,255})\r?\n"
    rb"(?=[!-9;-~]{1,80}:)"
)
# Takeout escapes none, so only its own separators count there.
_TAKEOUT_SEPARATOR = re.compile(rb"\nFrom \d{1,30}@xxx [^\n]{1,40}\n")
_TAKEOUT_STAMP = re.compile(rb"\nFrom \d+@xxx \w+ (\w+) +(\d+) (\S+) ([+-]\d+) (\d+)")
_ESCAPED_FROM = re.compile(rb"\n>(>*From )")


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
    files = sorted(file for file in path.rglob("*") if _holds_mail(file) and file.is_file())
    if not files:
        raise UserError(f"{path} holds no mail. Give an mbox, a Maildir or a folder of .eml files.")
    for file in files:
        yield from _read_file(file, _folder_label(file.relative_to(path)))


def _holds_mail(file: PurePath) -> bool:
    named = file.name.lower().removesuffix(".gz").endswith((".eml", ".mbox"))
    in_maildir = file.parent.name in ("cur", "new")
    return (named or in_maildir) and not file.name.startswith(".")


def _folder_label(file: PurePath) -> str:
    names = (part.lower().removesuffix(".mbox").rpartition(".")[2] for part in file.parts)
    labels = set(map(folder_label, names))
    return next((label for label in ("sent", "draft", "spam", "trash") if label in labels), "")


def _read_file(path: Path, label: str = "") -> Iterator[Entry]:
    try:
        with path.open("rb") as file:
            yield from _read_packed(file, str(path), label)
    except (gzip.BadGzipFile, EOFError, zlib.error, tarfile.TarError, zipfile.BadZipFile):
        raise UserError(f"{path} is a damaged or incomplete archive. Copy it again.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def _read_packed(file: BufferedReader, place: str, label: str) -> Iterator[Entry]:
    """Takeout is downloaded as a .zip or a .tgz."""
    stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
    head = stream.peek(_TAR_MARK.stop)
    if head.startswith(b"PK\x03\x04"):
        members = _files_in_zip(stream, place)
    elif head[_TAR_MARK] == b"ustar":
        members = _files_in_tar(stream)
    else:
        yield from _read_stream(stream, place, label)
        return
    name = None
    for name, member in members:
        yield from _read_stream(member, f"{place}: {name}", _folder_label(name))
    if name is None:
        raise UserError(f"{place} holds no mail. If Takeout made several, give the one with Mail.")


def _files_in_zip(stream: _Stream, place: str) -> Iterator[tuple[PurePath, _Stream]]:
    with zipfile.ZipFile(stream) as archive:
        for info in archive.infolist():
            if not info.is_dir() and _holds_mail(name := PurePosixPath(info.filename)):
                try:
                    member = archive.open(info)
                except RuntimeError:
                    raise UserError(
                        f"{place} has a password, or is packed in a rare way. Unpack it first."
                    ) from None
                with member:
                    yield name, member


def _files_in_tar(stream: _Stream) -> Iterator[tuple[PurePath, _Stream]]:
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for info in archive:
            name = PurePosixPath(info.name)
            if info.isfile() and _holds_mail(name) and (member := archive.extractfile(info)):
                yield name, member


def _read_stream(stream: _Stream, place: str, label: str) -> Iterator[Entry]:
    head = stream.read(_CHUNK).removeprefix(BOM_UTF8).lstrip()
    if head.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise UserError(f"{place} was saved as UTF-16. Use the original file, or save it as UTF-8.")
    if b"\r" in head and b"\n" not in head:
        raise UserError(f"{place} has old Mac (CR) line ends. Save it with LF or CRLF.")
    if not head.startswith(b"From ") or head[4:].lstrip().startswith(b":"):
        yield Entry(head + stream.read(MAX_MESSAGE_BYTES + 1), place, folder_label=label)
        return
    for number, (separator, raw) in enumerate(_split_mbox(head, stream), start=1):
        yield Entry(raw, f"{place}, message {number}", _takeout_time(separator), label)


def _split_mbox(head: bytes, stream: _Stream) -> Iterator[tuple[bytes, bytes]]:
    first_line, _, window = head.partition(b"\n")
    separator = b"\n" + first_line
    pattern = _TAKEOUT_SEPARATOR if _TAKEOUT_STAMP.match(separator) else _SEPARATOR
    pieces: list[bytes] = []
    while True:
        start = 0
        for match in pattern.finditer(window):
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
