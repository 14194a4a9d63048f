"""A company's mail through `run` and two workers, one of which is killed midway. Linux only.

    POSTGRES_FSYNC=on scripts/with-postgres python -m benchmarks.company

The stand-ins enforce Gmail's quota for each user and Slack's rate limits. No model is used.
"""

import argparse
import asyncio
import os
import re
import secrets
import socket
import sys
import time
from asyncio.subprocess import Process
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import psycopg
from cryptography.fernet import Fernet
from sqlalchemy import make_url

from benchmarks.company_mail import Letter, address, letters
from bot.clock import system_clock
from bot.demo.google import GoogleStandIn, StoredMessage
from bot.demo.slack import SlackStandIn
from bot.domain.mailbox import Login
from bot.store.database import Database, parse_url
from bot.store.migrate import migrate
from bot.store.vault import Vault
from bot.workflows.accounts.mailboxes import connect_mailbox, ensure_account
from tests.support.reader import ENCODER_CACHE

APPROVE_EVERY = 4
"""Of the urgent cards. Each approval costs about three of Slack's fifty updates a minute."""
PATIENCE_SECONDS = 900


class Company:
    def __init__(self, google: GoogleStandIn, slack: SlackStandIn, owners: int) -> None:
        self.boxes = [google.add_mailbox(address(n), name=f"Owner {n}") for n in range(owners)]
        self.users = [slack.add_user(f"U{n:06}", name=f"Owner {n}") for n in range(owners)]
        self.delivered: list[tuple[Letter, StoredMessage]] = []
        self.unlabelled: dict[Letter, tuple[StoredMessage, float]] = {}
        self.unshown: dict[Letter, float] = {}
        self.to_label: list[float] = []
        self.to_card: list[float] = []
        self.approved: list[Letter] = []

    async def connect(self, url: str, key: str) -> None:
        database = Database(parse_url(url))
        await migrate(database)
        for user, box in zip(self.users, self.boxes, strict=True):
            account_id = await ensure_account(database, user.id)
            await connect_mailbox(
                database, Vault(key), account_id, Login("gmail", box.address, box.refresh_token)
            )
            # Slack opens 50 DMs a minute, and a company does not join in one minute.
            async with database.writing(account_id) as tx:
                (await tx.accounts.own()).channel_id = user.channel
        await database.close()

    def deliver(self, letter: Letter) -> None:
        stored = self.boxes[letter.owner].deliver(letter.raw, labels=letter.labels)
        self.delivered.append((letter, stored))
        self.unlabelled[letter] = stored, time.monotonic()
        if letter.urgent:
            self.unshown[letter] = time.monotonic()

    async def watch(self) -> None:
        """Times each label and card as it appears, and double-clicks some Approves."""
        while True:
            await asyncio.sleep(0.2)
            for letter, (stored, since) in list(self.unlabelled.items()):
                if len(stored.labels) > len(letter.labels):
                    self.to_label.append(time.monotonic() - since)
                    del self.unlabelled[letter]
                    names = self.boxes[letter.owner].label_names(stored.thread_id)
                    if "Triage/Urgent" not in names:
                        self.unshown.pop(letter, None)
            for letter, since in list(self.unshown.items()):
                user = self.users[letter.owner]
                if card := next((m for m in user.messages if letter.subject in m.text), None):
                    self.to_card.append(time.monotonic() - since)
                    del self.unshown[letter]
                    if len(self.to_card) % APPROVE_EVERY == 0:
                        self.approved.append(letter)
                        approve = card.control("Approve", near=letter.subject)
                        await asyncio.gather(user.use(card, approve), user.use(card, approve))

    def counted(self) -> Counter[int]:
        """How many new threads each owner's digests have told of."""
        texts = ((n, m.text) for n, user in enumerate(self.users) for m in user.messages)
        totals: Counter[int] = Counter()
        for owner, text in texts:
            totals[owner] += sum(map(int, re.findall(r"(\d+) new =", text)))
        return +totals

    def faults(self) -> dict[str, int]:
        received = Counter(letter.owner for letter, _ in self.delivered)
        approved = Counter(f"Re: {letter.subject}" for letter in self.approved)
        sent = Counter(str(m.parsed["Subject"]) for box in self.boxes for m in box.sent_by_api)
        posts = Counter(str(m.metadata) for user in self.users for m in user.messages)
        alerts = [[m.text for m in u.messages if " new =" not in m.text] for u in self.users]
        return {
            "threads without a label": len(self.unlabelled),
            "threads that no digest counted": (received - self.counted()).total(),
            "threads counted twice": (self.counted() - received).total(),
            "urgent threads without a card": len(self.unshown),
            "urgent threads alerted twice": sum(
                sum(letter.subject in text for text in alerts[letter.owner]) > 1
                for letter, _ in self.delivered
            ),
            "posts doubled": posts.total() - len(posts),
            "approvals not sent": (approved - sent).total(),
            "sends doubled or unapproved": (sent - approved).total(),
        }


async def until(condition: Callable[[], object]) -> None:
    """Gives up quietly, since whatever is missing then shows among the faults."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition() and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.5)


def _stat(pid: int) -> list[str]:
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def cpu_seconds(pid: int) -> float:
    """With its children, living or dead."""
    try:
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        own = sum(map(int, _stat(pid)[11:15])) / os.sysconf("SC_CLK_TCK")
    except OSError:
        return 0
    return own + sum(cpu_seconds(int(child)) for child in children)


def peak_megabytes(pid: int) -> int:
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1024


def new_database(server_url: str) -> tuple[str, int]:
    """Owned by an ordinary role. Also returns the server's process id."""
    name = f"company_{secrets.token_hex(6)}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE ROLE {name} LOGIN PASSWORD '{name}'")
        server.execute(f"CREATE DATABASE {name} OWNER {name}")
        postmaster = int(_stat(server.info.backend_pid)[1])
    url = make_url(server_url).set(username=name, password=name, database=name)
    return url.render_as_string(hide_password=False), postmaster


async def start(stack: AsyncExitStack, command: str, env: dict[str, str], folder: str) -> Process:
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", command, env=env, cwd=folder
    )

    async def stop() -> None:
        if process.returncode is None:
            process.terminate()
        await process.wait()

    stack.push_async_callback(stop)
    return process


async def measure(options: argparse.Namespace, stack: AsyncExitStack) -> bool:
    google = await stack.enter_async_context(GoogleStandIn(enforce_quota=True))
    slack = await stack.enter_async_context(SlackStandIn(enforce_rate_limits=True))
    folder, key = stack.enter_context(TemporaryDirectory()), Fernet.generate_key().decode()
    url, postmaster = new_database(options.server)
    company = Company(google, slack, options.mailboxes)
    await company.connect(url, key)
    mail = list(letters(options.mailboxes, options.messages, system_clock()))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    env = google.environment() | slack.environment()
    env |= google.push_environment(Path(folder)) if options.push else {}
    env |= {"DATABASE_URL": url, "INBOXCUE_SECRET_KEY": key} | ENCODER_CACHE
    env |= {"INBOXCUE_READER": "off"} if options.no_reader else {}
    env |= {"PORT": str(port), "INBOXCUE_PUBLIC_URL": f"http://127.0.0.1:{port}"}
    bots = {
        name: await start(stack, name.split()[-1], env, folder)
        for name in ("run", "worker", "killed worker")
    }
    await until(lambda: all(user.messages for user in company.users))
    await until(lambda: all("history.list" in box.calls for box in company.boxes))
    watching = (await stack.enter_async_context(asyncio.TaskGroup())).create_task(company.watch())
    stack.callback(watching.cancel)

    pids = {name: bot.pid for name, bot in bots.items()} | {"PostgreSQL": postmaster}
    poll_ms = await idle_poll_milliseconds(company, list(pids.values()))
    units_before = sum(box.units_spent for box in company.boxes)
    cpu_before = {name: cpu_seconds(pid) for name, pid in pids.items()}
    started, own_cpu, calls_before = time.monotonic(), time.process_time(), len(slack.calls)
    killing = asyncio.create_task(kill_midway(company, len(mail), bots["killed worker"]))
    for number, letter in enumerate(mail):
        if options.rate and (early := started + number / options.rate - time.monotonic()) > 0:
            await asyncio.sleep(early)
        company.deliver(letter)
    killed_cpu, killed_memory = await killing
    await until(lambda: not company.unlabelled)
    seconds = time.monotonic() - started
    cpu = {name: cpu_seconds(pid) for name, pid in pids.items()} | {"killed worker": killed_cpu}
    cpu = {name: cpu[name] - cpu_before[name] for name in cpu}
    own_cpu, load = time.process_time() - own_cpu, os.getloadavg()[1]
    calls = Counter(call.error or call.method for call in slack.calls[calls_before:])
    units = sum(box.units_spent for box in company.boxes) - units_before

    await until(lambda: not company.unshown)
    await until(lambda: sum(len(b.sent_by_api) for b in company.boxes) >= len(company.approved))
    posted = [len(user.messages) for user in company.users]
    for user in company.users:
        await user.command()
    await until(
        lambda: all(len(u.messages) > n for u, n in zip(company.users, posted, strict=True))
    )

    print(
        f"{len(mail):,} messages, {options.mailboxes} mailboxes, {len(company.approved)} approvals"
    )
    print(f"messages a second: {len(company.to_label) / seconds:.1f} ({seconds:.0f} s)")
    for name, times in (("urgent card", company.to_card), ("label", company.to_label)):
        cuts = quantiles(times, n=20, method="inclusive")
        print(
            f"arrival to {name}: p50 {cuts[9]:.1f} s, p95 {cuts[18]:.1f} s, max {max(times):.1f} s"
        )
    print(f"CPU for each message: {1000 * sum(cpu.values()) / len(mail):.1f} ms")
    print(f"CPU for a poll that finds nothing: {poll_ms:.1f} ms")
    print("CPU seconds:", {name: round(s) for name, s in (cpu | {"stand-ins": own_cpu}).items()})
    memory = {name: peak_megabytes(pids[name]) for name in ("run", "worker")}
    print("peak MB:", memory | {"killed worker": killed_memory})
    print(f"Gmail units: {units:,}; Slack calls: {dict(calls)}; load average: {load:.1f}")
    with psycopg.connect(url) as database:
        size = database.execute("SELECT pg_size_pretty(pg_database_size(current_database()))")
        print("database:", *next(size))
    for fault, count in (faults := company.faults()).items():
        print(f"{fault}: {count}")
    return not any(faults.values())


async def idle_poll_milliseconds(company: Company, pids: list[int]) -> float:
    def so_far() -> tuple[float, int]:
        polls = sum(box.calls.count("history.list") for box in company.boxes)
        return sum(map(cpu_seconds, pids)), polls

    cpu, polls = so_far()
    await asyncio.sleep(30)
    cpu_after, polls_after = so_far()
    return 1000 * (cpu_after - cpu) / max(1, polls_after - polls)


async def kill_midway(company: Company, total: int, worker: Process) -> tuple[float, int]:
    await until(lambda: len(company.to_label) >= total / 2)
    used = cpu_seconds(worker.pid), peak_megabytes(worker.pid)
    worker.kill()
    return used


async def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mailboxes", type=int, default=500)
    parser.add_argument("--messages", type=int, default=10_000)
    parser.add_argument("--rate", type=float, default=36, help="arrivals a second; 0: all at once")
    parser.add_argument("--push", action="store_true", help="Pub/Sub instead of polling")
    parser.add_argument("--no-reader", action="store_true")
    options = parser.parse_args()
    options.server = os.environ.get("TEST_POSTGRES_URL") or parser.error(
        "run this under scripts/with-postgres"
    )
    async with AsyncExitStack() as stack:
        return await measure(options, stack)


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
