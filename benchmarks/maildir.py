"""A busy mailbox, written straight into a maildir: appending it through IMAP would take minutes."""

import os
import subprocess
from collections.abc import Iterator
from datetime import datetime, timedelta
from email.utils import format_datetime
from pathlib import Path
from random import Random
from typing import NamedTuple

from tests.support.world import OWNER, QUESTION, YES

MESSAGES, DAYS = 50_000, 200
_PEOPLE, _LISTS = 300, 60
_UNREAD_FOR = timedelta(days=1)
_RELAYS = "Received: from relay.example by mx.quarry.example with ESMTPS\n" * 4
_NEWS = "Here is what has changed on the projects that you follow, and who changed it.\n"


class Mail(NamedTuple):
    name: str
    sender: str
    subject: str
    text: str
    at: datetime
    to: str = OWNER
    headers: str = ""

    def __bytes__(self) -> bytes:
        return (
            f"{_RELAYS}Message-ID: <{self.name}@bench.example>\nDate: {format_datetime(self.at)}\n"
            f"From: {self.sender}\nTo: {self.to}\nSubject: {self.subject}\n{self.headers}"
            f"\n{self.text}\n"
        ).encode()

    def answered(self, text: str, at: datetime) -> "Mail":
        """By the one whom it went to."""
        line = [self.name.rsplit(".", n)[0] for n in range(self.name.count("."), -1, -1)]
        ids = [f"<{name}@bench.example>" for name in line]
        headers = f"In-Reply-To: {ids[-1]}\nReferences: {' '.join(ids)}\n"
        subject = f"Re: {self.subject.removeprefix('Re: ')}"
        return Mail(f"{self.name}.re", self.to, subject, text, at, self.sender, headers)


def client(number: int) -> str:
    return f"Client {number} <client{number}@lanternworks.example>"


def busy_mail(now: datetime) -> Iterator[Mail]:
    """Oldest first. Of ten, seven come from lists, two ask something, and one is an answer."""
    random, gap = Random(1), timedelta(days=DAYS) / MESSAGES
    for number in range(0, MESSAGES, 10):
        times = [now - gap * (MESSAGES - number - n) for n in range(10)]
        for n in range(7):
            host = f"list{random.randrange(_LISTS)}.example"
            text = _NEWS * random.randrange(10, 150)
            headers = f"List-Unsubscribe: <https://{host}/leave>\n"
            key = f"news{number + n}"
            yield Mail(key, f"news@{host}", f"Update {number + n}", text, times[n], OWNER, headers)
        for n in (7, 8):
            sender = client(random.randrange(_PEOPLE))
            asked = Mail(f"plan{number + n}", sender, f"Plan {number + n}", QUESTION, times[n])
            yield asked
        yield asked.answered(YES, times[9])


def fill(home: Path, now: datetime) -> list[Mail]:
    """Nothing is archived, so the inbox holds nine in ten. Returns what the owner has sent."""
    inbox, sent, answers = home / "Maildir", home / "Maildir/.Sent", []
    for folder in (inbox, sent):
        for part in ("cur", "new", "tmp"):
            (folder / part).mkdir(parents=True)
    for mail in busy_mail(now):
        raw, second, is_own = bytes(mail), int(mail.at.timestamp()), mail.sender == OWNER
        sizes = f"S={len(raw)},W={len(raw) + len(raw.splitlines())}"
        seen = "S" if is_own or now - mail.at > _UNREAD_FOR else ""
        file = (sent if is_own else inbox) / "cur" / f"{second}.{mail.name}.bench,{sizes}:2,{seen}"
        file.write_bytes(raw)
        os.utime(file, (second, second))  # Dovecot takes this for when it arrived.
        answers += [mail] * is_own
    subprocess.run(["chown", "-R", "nobody:nogroup", home], check=True)
    return answers
