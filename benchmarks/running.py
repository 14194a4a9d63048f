"""`inboxcue run` as a real process on a large mailbox, with Gmail's quota enforced. Linux only.

python -m benchmarks.running
"""

import asyncio
import os
import time
from datetime import timedelta
from functools import partial
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from benchmarks.process import cpu_seconds, peak_megabytes
from benchmarks.table import Figure, report
from bot.domain.files import MOST_BYTES
from tests.flows.process.rig import Rig, open_rig, until
from tests.support.model_server import ModelServer
from tests.support.world import BOSS, EMERGENCY

MESSAGES = 50_000
BACKLOG = 5_000
CLICKING_SECONDS = 130
"""More than two of the quota's minutes, so that clicks meet both its bursts and its rests."""
NEW_MESSAGES = 30
IDLE_SECONDS = 60


def fill(rig: Rig, messages: int, recent: int) -> None:
    """One message in ten asks something, and one old message in ten was answered."""
    # Composing each message afresh would take minutes.
    notification, question = rig.receive_notification("NUMBER"), rig.receive(subject="Plan NUMBER")
    answer = rig.write_in_gmail(BOSS, after=question)
    for original in (notification, question, answer):
        rig.mailbox.delete(original.id)
    for number in range(messages, 0, -1):
        is_recent = number <= recent
        ago = timedelta(seconds=40 * number) if is_recent else timedelta(days=4, minutes=5 * number)
        originals = [notification] if number % 10 else [question, answer][: 2 - is_recent]
        for original in originals:
            raw = original.raw.replace(b"NUMBER", b"%d" % number)
            raw = raw.replace(b"@demo.example>", b".%d@demo.example>" % number)
            rig.mailbox.deliver(raw, labels=original.labels, at=rig.clock() - ago)


async def seconds_to_card_and_reply(rig: Rig, subject: str) -> tuple[float, float]:
    started = time.monotonic()
    mail = rig.receive(subject=subject, text=EMERGENCY)
    await until(lambda: subject in rig.latest.text)
    shown = time.monotonic()
    await rig.owner.click(rig.latest, "Approve", near=subject)
    await until(lambda: rig.replies_to(mail))
    return shown - started, time.monotonic() - shown


async def catching_up(rig: Rig) -> list[Figure]:
    fill(rig, MESSAGES, BACKLOG)
    started = time.monotonic()
    bot = await rig.run()
    first_digest, digest = time.monotonic() - started, rig.owner.messages[0]
    card, reply = await seconds_to_card_and_reply(rig, "During the backlog")
    rig.slack.ack_seconds.clear()
    end = time.monotonic() + CLICKING_SECONDS
    while time.monotonic() < end:
        await rig.owner.click(digest, "Undo" if "Undo" in digest.buttons else "Skip")
        await asyncio.sleep(0.2)
    assert "still being read" in digest.text
    acks, memory = rig.slack.ack_seconds, peak_megabytes(bot.process.pid)
    p99 = quantiles(acks, n=100)[-1] * 1000
    return [
        Figure(
            f"Start to first digest, {MESSAGES:,} messages",
            f"{first_digest:.1f} s",
            "60 s",
            first_digest < 60,
        ),
        Figure("During its backlog: mail to card; click to sent", f"{card:.1f} s; {reply:.1f} s"),
        Figure(
            f"Click to acknowledgement during a {BACKLOG:,}-message catch-up",
            f"p99 {p99:.0f} ms of {len(acks)} clicks",
            "100 ms",
            p99 < 100,
        ),
        Figure("The bot's peak memory meanwhile", f"{memory:.0f} MB", "400 MB", memory < 400),
    ]


async def learning(rig: Rig) -> list[Figure]:
    fill(rig, 2_000, 0)
    await rig.run()
    await until(lambda: rig.mailbox.units_spent > 2_500)
    card, reply = await seconds_to_card_and_reply(rig, "While learning")
    what = "While learning: mail to card; click to sent"
    return [Figure(what, f"{card:.1f} s; {reply:.1f} s", "not starved", card + reply < 10)]


async def with_claude(rig: Rig, *, reader: str | None, limit: int) -> list[Figure]:
    fill(rig, 60, 60)
    async with ModelServer() as model:
        bot = await rig.run(
            ANTHROPIC_API_KEY=model.api_key, INBOXCUE_MODEL_URL=model.url, INBOXCUE_READER=reader
        )
        await seconds_to_card_and_reply(rig, "With a model")
        memory = peak_megabytes(bot.process.pid)
        await bot.kill()
    what = f"Its peak memory with Claude's SDK, reader {reader or 'on'}"
    return [Figure(what, f"{memory} MB", f"{limit} MB", memory < limit)]


async def idle(rig: Rig) -> list[Figure]:
    """At the default pace of polling, once the first mail has been dealt with."""
    rig.receive_notification()
    bot = await rig.run(INBOXCUE_POLL_SECONDS=None)
    await asyncio.sleep(5)
    before = cpu_seconds(bot.process.pid)
    await asyncio.sleep(IDLE_SECONDS)
    share = (cpu_seconds(bot.process.pid) - before) / IDLE_SECONDS
    return [Figure("One idle owner", f"{share:.2%} of a core", "0.3%", share < 0.003)]


async def large_files(rig: Rig) -> list[Figure]:
    """Three mails with the largest file there can be, one of them forwarded, approved at once."""
    data = os.urandom(MOST_BYTES - 2**16)
    rig.receive(files={"scan.tiff": data})
    bot, owner = await rig.run(), rig.owner
    await owner.click(rig.latest, "Forward")
    await until(lambda: owner.modal)
    await owner.submit({"To": "kit@press.example"})
    for _ in range(2):
        await owner.command("write kit@press.example")
        await until(lambda: owner.modal)
        await owner.submit({"Add files": [("scan.tiff", data)]})
    await until(lambda: sum("Discard" in one.buttons for one in owner.messages) == 3)
    previews = [one for one in owner.messages if "Discard" in one.buttons]
    await until(lambda: all("Approve" in one.buttons for one in previews))
    for preview in previews:
        await owner.click(preview, "Approve")
    await until(lambda: len(rig.sent) == 3)
    await asyncio.sleep(10)  # It reads its own sent mail back.
    memory = peak_megabytes(bot.process.pid)
    what = "Its peak memory while three 25 MB files go out"
    return [Figure(what, f"{memory:.0f} MB", "512 MB", memory < 512)]


async def quota(rig: Rig) -> list[Figure]:
    rig.receive_notification()
    await rig.run()
    await asyncio.sleep(3)
    rig.mailbox.calls.clear()
    await asyncio.sleep(5)
    idle = list(rig.mailbox.calls)
    requests = len(idle) / idle.count("history.list")
    before = rig.mailbox.units_spent
    for number in range(NEW_MESSAGES):
        mail = rig.receive(subject=f"Layouts {number}")
        await until(lambda mail=mail: len(mail.labels) > 2)
    units = (rig.mailbox.units_spent - before) / NEW_MESSAGES
    return [
        Figure(
            "Quota for a new message, its poll included", f"{units:.0f} units", "80", units <= 80
        ),
        Figure("Requests in an idle poll", f"{requests:g}", "1", requests == 1),
    ]


async def measure() -> list[Figure]:
    figures = []
    claude = [partial(with_claude, reader=None, limit=400)]
    claude += [partial(with_claude, reader="off", limit=200)]
    for scenario in (idle, quota, catching_up, *claude, large_files, learning):
        with TemporaryDirectory() as folder:
            async with open_rig("sqlite", Path(folder)) as rig:
                rig.google.enforce_quota = True
                figures += await scenario(rig)
    return figures


if __name__ == "__main__":
    report(asyncio.run(measure()))
