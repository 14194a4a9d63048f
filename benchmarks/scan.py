"""How fast `inboxcue scan` is, and in how much memory, beside the standard library's parser.

    python -m benchmarks.scan [MAILBOX...] [--messages 15000] [--gigabytes 2] [--newsletters 5000]

The newsletters are invented. The mailboxes are repeated, under new ids and dates, until there are
enough messages. The reader is off: `benchmarks.reader` times it. Exits 1 when a target is missed.
"""

import argparse
import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from email.utils import format_datetime, parsedate_to_datetime
from itertools import count, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.newsletters import OWNER, newsletters
from benchmarks.process import Cost, measure
from benchmarks.table import Figure, report
from bot.offline.mailbox import read_mailbox

MAX_PLAIN_RATIO = 0.5
MAX_HTML_RATIO = 1
MAX_MEGABYTES = 300
MAX_GROWTH = 12

_SEPARATOR = b"From export@example.com Thu Jan  1 00:00:00 2026\n"
_IDS = re.compile(rb"(?im)^(?:message-id|in-reply-to|references):.*(?:\n[ \t].*)*")
_THREAD = re.compile(rb"(?im)^X-GM-THRID: *")
_DATE = re.compile(rb"(?im)(?<=^Date: ).*")
# Copies of one date would be judged in a row, and all but the first would find its words cached.
_BETWEEN_COPIES = timedelta(weeks=14)
_STANDARD_LIBRARY = """
import email, email.policy, pathlib, sys
from bot.offline.mailbox import read_mailbox
for entry in read_mailbox(pathlib.Path(sys.argv[1])):
    message = email.message_from_bytes(entry.raw, policy=email.policy.default)
    [message[name] for name in ("From", "To", "Subject", "Date")]
    if body := message.get_body(("plain", "html")):
        body.get_content()
"""


def copies(mailboxes: list[Path]) -> Iterator[bytes]:
    for number in count(1):
        for mailbox in mailboxes:
            for entry in read_mailbox(mailbox):
                yield _copy(entry.raw.replace(b"\r\n", b"\n"), number)


def _copy(raw: bytes, number: int) -> bytes:
    head, _, body = raw.partition(b"\n\n")
    prefix = b"%05d" % number
    head = _IDS.sub(lambda line: line[0].replace(b"<", b"<" + prefix), head)
    head = _DATE.sub(lambda date: _earlier(date[0], number % 100 * _BETWEEN_COPIES), head)
    return _THREAD.sub(lambda name: name[0] + prefix, head) + b"\n\n" + body


def _earlier(date: bytes, by: timedelta) -> bytes:
    with suppress(ValueError, OverflowError):
        return format_datetime(parsedate_to_datetime(date.decode()) - by).encode()
    return date


def with_attachments(messages: Iterator[bytes], total_bytes: float) -> Iterator[bytes]:
    """Most attachments are small, and a few are as large as Gmail sends."""
    random = Random(0)
    while total_bytes > 0:
        head, _, body = next(messages).partition(b"\n\n")
        head = re.sub(rb"(?im)^content-[\w-]+:.*\n?(?:[ \t].*\n?)*", b"", head).rstrip()
        size = 25_000_000 if random.random() < 0.005 else random.randrange(1_000_000)
        total_bytes -= size * 1.35
        yield b"".join(
            (
                head + b"\nContent-Type: multipart/mixed; boundary=part\n\n--part\n\n" + body,
                b"\n--part\nContent-Type: application/pdf; name=scan.pdf\n",
                b"Content-Transfer-Encoding: base64\n\n",
                base64.encodebytes(bytes(57)) * (size // 57) + b"--part--\n",
            )
        )


def write_mbox(path: Path, messages: Iterator[bytes]) -> Path:
    with path.open("wb") as file:
        for raw in messages:
            file.writelines((_SEPARATOR, raw.replace(b"\nFrom ", b"\n>From "), b"\n"))
    return path


def shown(cost: Cost) -> str:
    return f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB"


def compared(what: str, standard: Cost, scan: Cost, most: float) -> list[Figure]:
    ratio = scan.seconds / standard.seconds
    return [
        Figure(f"`email` parses {what}", shown(standard)),
        Figure("`scan` of them", shown(scan)),
        Figure("`scan`'s CPU time, to that of `email`", f"{ratio:.2f}", f"{most}", ratio <= most),
    ]


def on_newsletters(mbox: Path, messages: int) -> list[Figure]:
    write_mbox(mbox, islice(newsletters(), messages))
    profile = mbox.with_name("profile.yml")
    profile.write_text(f"addresses: [{OWNER}]")
    standard = measure("-c", _STANDARD_LIBRARY, mbox)
    scan = measure("-m", "bot", "scan", mbox, "--profile", profile)
    return compared(f"{messages:,} HTML newsletters", standard, scan, MAX_HTML_RATIO)


def on_mailboxes(mbox: Path, mailboxes: list[Path], few: int, gigabytes: float) -> list[Figure]:
    scan, many = ("-m", "bot", "scan", mbox), 10 * few
    write_mbox(mbox, islice(copies(mailboxes), few))
    standard, small = measure("-c", _STANDARD_LIBRARY, mbox), measure(*scan)
    write_mbox(mbox, islice(copies(mailboxes), many))
    large = measure(*scan)
    write_mbox(mbox, with_attachments(copies(mailboxes), gigabytes * 1e9))
    heavy, growth = measure(*scan), large.seconds / small.seconds
    return [
        *compared(f"{few:,} messages", standard, small, MAX_PLAIN_RATIO),
        Figure(
            f"`scan` of {many:,} ({growth:.1f} times the time)",
            shown(large),
            f"{MAX_GROWTH} times, {MAX_MEGABYTES} MB",
            growth <= MAX_GROWTH and large.megabytes < MAX_MEGABYTES,
        ),
        Figure(
            f"`scan` of {mbox.stat().st_size / 1e9:.1f} GB, mostly attachments",
            shown(heavy),
            f"{MAX_MEGABYTES} MB",
            heavy.megabytes < MAX_MEGABYTES,
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mailboxes", nargs="*", type=Path)
    parser.add_argument("--messages", type=int, default=15_000)
    parser.add_argument("--gigabytes", type=float, default=2)
    parser.add_argument("--newsletters", type=int, default=5_000)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        mbox = Path(folder) / "mail.mbox"
        figures = on_newsletters(mbox, options.newsletters)
        if options.mailboxes:
            figures += on_mailboxes(mbox, options.mailboxes, options.messages, options.gigabytes)
    report(figures)


if __name__ == "__main__":
    main()
