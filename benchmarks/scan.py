"""How fast `inboxcue scan` is, and in how much memory, beside the standard library's parser.

    python -m benchmarks.scan MAILBOX... [--messages 15000] [--gigabytes 2]

The mailboxes are repeated, under new ids, until there are enough messages. The reader is off:
`benchmarks.reader` times it. Exits 1 when a target is missed.
"""

import argparse
import base64
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.offline.mailbox import read_mailbox

MAX_MEGABYTES = 300
MAX_GROWTH = 12

_SEPARATOR = b"From export@example.com Thu Jan  1 00:00:00 2026\n"
_IDS = re.compile(rb"(?im)^(?:message-id|in-reply-to|references):.*(?:\n[ \t].*)*")
_THREAD = re.compile(rb"(?im)^X-GM-THRID: *")
_STANDARD_LIBRARY = """
import email, email.policy, pathlib, sys
from bot.offline.mailbox import read_mailbox
for entry in read_mailbox(pathlib.Path(sys.argv[1])):
    message = email.message_from_bytes(entry.raw, policy=email.policy.default)
    [message[name] for name in ("From", "To", "Subject", "Date")]
    if body := message.get_body(("plain", "html")):
        body.get_content()
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def measure(*arguments: object) -> Cost:
    """CPU time and peak memory of a fresh process, its start included."""
    command = [sys.executable, *map(str, arguments)]
    without_reader = os.environ | {"INBOXCUE_READER": "off"}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=without_reader) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * bytes_per_unit / 1e6)


def copies(mailboxes: list[Path]) -> Iterator[bytes]:
    for number in count(1):
        for mailbox in mailboxes:
            for entry in read_mailbox(mailbox):
                yield _under_new_ids(entry.raw.replace(b"\r\n", b"\n"), b"%05d" % number)


def _under_new_ids(raw: bytes, prefix: bytes) -> bytes:
    head, _, body = raw.partition(b"\n\n")
    head = _IDS.sub(lambda line: line[0].replace(b"<", b"<" + prefix), head)
    return _THREAD.sub(lambda name: name[0] + prefix, head) + b"\n\n" + body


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mailboxes", nargs="+", type=Path)
    parser.add_argument("--messages", type=int, default=15_000)
    parser.add_argument("--gigabytes", type=float, default=2)
    options = parser.parse_args()
    few, many = options.messages, 10 * options.messages
    with TemporaryDirectory() as folder:
        mbox = Path(folder) / "mail.mbox"
        scan = ("-m", "bot", "scan", mbox)
        write_mbox(mbox, islice(copies(options.mailboxes), few))
        standard, small = measure("-c", _STANDARD_LIBRARY, mbox), measure(*scan)
        write_mbox(mbox, islice(copies(options.mailboxes), many))
        large = measure(*scan)
        write_mbox(mbox, with_attachments(copies(options.mailboxes), options.gigabytes * 1e9))
        gigabytes, heavy = mbox.stat().st_size / 1e9, measure(*scan)

    growth = large.seconds / small.seconds
    rows = (
        (f"`email` parses {few:,} messages", standard, "", True),
        (f"`scan` of {few:,}", small, "no slower than `email`", small.seconds <= standard.seconds),
        (
            f"`scan` of {many:,} ({growth:.1f} times the time)",
            large,
            f"{MAX_GROWTH} times, {MAX_MEGABYTES} MB",
            growth <= MAX_GROWTH and large.megabytes < MAX_MEGABYTES,
        ),
        (
            f"`scan` of {gigabytes:.1f} GB, mostly attachments",
            heavy,
            f"{MAX_MEGABYTES} MB",
            heavy.megabytes < MAX_MEGABYTES,
        ),
    )
    print("| What | CPU time | Peak memory | Target |\n|---|---|---|---|")
    for what, cost, target, met in rows:
        verdict = target and f"{target}: {'met' if met else 'MISSED'}"
        print(f"| {what} | {cost.seconds:.1f} s | {cost.megabytes:.0f} MB | {verdict} |")
    sys.exit(not all(met for *_, met in rows))


if __name__ == "__main__":
    main()
