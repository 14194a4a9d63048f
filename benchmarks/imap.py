"""`inboxcue run` as a real process, with default settings, on a large mailbox in Dovecot.

python -m benchmarks.imap
"""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.maildir import DAYS, MESSAGES, Mail, client, fill
from benchmarks.process import cpu_seconds
from benchmarks.rows import PROJECT
from benchmarks.table import Figure, report
from bot.clock import system_clock
from tests.flows.process.rig import Bot, Rig, open_rig, until
from tests.support.dovecot import Mailbox, running_dovecot
from tests.support.world import EMERGENCY, OWNER, address_of

DIGEST_SECONDS, ALERT_SECONDS = 20, 3
TRIES = 5
_DIGEST = f"Start to first digest, {MESSAGES:,} messages on Dovecot"
_ALERT = "New mail to its alert, through IDLE"
_UNSET = ("GOOGLE_REFRESH_TOKEN", "INBOXCUE_POLL_SECONDS", "INBOXCUE_UNDO_SECONDS")


class Stopwatch:
    def __init__(self, mailbox: Mailbox, bot: Bot) -> None:
        dovecot = int((mailbox.server.folder / "run/master.pid").read_text())
        self._pids = bot.process.pid, dovecot
        self._start = self._now()

    def _now(self) -> list[float]:
        return [time.monotonic(), *map(cpu_seconds, self._pids)]

    def read(self) -> tuple[float, str]:
        """The seconds that have passed, and the CPU's in words."""
        passed, bot, dovecot = (b - a for a, b in zip(self._start, self._now(), strict=True))
        return passed, f"CPU: bot {bot:.1f} s, Dovecot {dovecot:.1f} s"


@asynccontextmanager
async def first_run(mailbox: Mailbox, index: str) -> AsyncIterator[tuple[Rig, Figure]]:
    with TemporaryDirectory() as folder:
        async with open_rig("sqlite", Path(folder)) as rig:
            variables = mailbox.environment() | dict.fromkeys(_UNSET)
            bot = await rig.spawn(**variables, PYTHONPATH=str(PROJECT))
            watch = Stopwatch(mailbox, bot)
            await bot.running()
            await until(lambda: rig.owner.messages)
            seconds, cpu = watch.read()
            assert "Approve" in rig.owner.messages[0].buttons, "what came first is no digest"
            what, target = f"{_DIGEST}, {index}", f"{DIGEST_SECONDS} s"
            yield rig, Figure(what, f"{seconds:.1f} s ({cpu})", target, seconds <= DIGEST_SECONDS)


async def alerts(rig: Rig, mailbox: Mailbox, what: str, mails: list[Mail]) -> Figure:
    """They come while the bot still learns from history, as in an owner's first minutes."""
    tries = []
    for mail in mails:
        await asyncio.sleep(2)  # So that it is not the poll after the last alert that finds it.
        raw, earlier = bytes(mail._replace(at=system_clock())), len(rig.owner.messages)
        watch = Stopwatch(mailbox, rig.bots[-1])
        await asyncio.to_thread(mailbox.deliver, raw)
        await until(
            lambda mail=mail, earlier=earlier: any(
                mail.subject.removeprefix("Re: ") in one.text
                for one in rig.owner.messages[earlier:]
            )
        )
        tries.append(watch.read())
    middle, (worst, cpu) = median(seconds for seconds, _ in tries), max(tries)
    measured = f"median {middle:.1f} s of {len(tries)}; worst {worst:.1f} s ({cpu})"
    return Figure(f"{_ALERT}: {what}", measured, f"{ALERT_SECONDS} s", worst <= ALERT_SECONDS)


async def measure(mailbox: Mailbox) -> list[Figure]:
    now = system_clock()
    sent = fill(mailbox.server.folder / "home" / mailbox.user, now)
    fresh = [Mail(f"new{n}", client(n), f"Outage {n}", EMERGENCY, now) for n in range(TRIES)]
    replies = [own.answered(EMERGENCY, now) for own in sent[: len(sent) // 2 : 100][:TRIES]]
    async with first_run(mailbox, "never indexed") as (_, cold):
        pass
    async with first_run(mailbox, "index warm from that run") as (rig, warm):
        return [
            cold,
            warm,
            await alerts(rig, mailbox, "a new thread", fresh),
            await alerts(rig, mailbox, f"a reply in a thread over {DAYS // 2} days old", replies),
        ]


def what_is_missing() -> str:
    if not Path("/usr/sbin/dovecot").exists():
        return "Debian's dovecot-imapd and dovecot-submissiond"
    return "root, to start Dovecot" if os.geteuid() else ""


if __name__ == "__main__":
    if missing := what_is_missing():
        report(Figure(what, f"skipped: it needs {missing}") for what in (_DIGEST, _ALERT))
    with running_dovecot() as server:
        report(asyncio.run(measure(server.mailbox(address_of(OWNER)))))
