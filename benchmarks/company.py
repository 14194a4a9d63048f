"""A company's mail through `run` and two workers, one of which is killed midway. Linux only.

    POSTGRES_FSYNC=on scripts/with-postgres python -m benchmarks.company

The stand-ins enforce Gmail's quota for each user and Slack's rate limits. No model is used.
"""

import argparse
import asyncio
import os
import secrets
import socket
import sys
import time
from asyncio.subprocess import Process
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import psycopg
from cryptography.fernet import Fernet
from sqlalchemy import make_url

from benchmarks.company_mail import letters
from benchmarks.company_owners import Company, until
from benchmarks.process import cpu_seconds, parent_of, peak_megabytes
from benchmarks.rows import PROJECT
from bot.clock import system_clock
from bot.demo.google import GoogleStandIn
from bot.demo.slack import SlackStandIn
from tests.support.reader import encoder_cache


def new_database(server_url: str) -> tuple[str, int]:
    """Owned by an ordinary role. Also returns the server's process id."""
    name = f"company_{secrets.token_hex(6)}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE ROLE {name} LOGIN PASSWORD '{name}'")
        server.execute(f"CREATE DATABASE {name} OWNER {name}")
        postmaster = parent_of(server.info.backend_pid)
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
    env |= {"DATABASE_URL": url, "INBOXCUE_SECRET_KEY": key}
    env |= {"INBOXCUE_READER": "off"} if options.no_reader else encoder_cache()
    env |= {"PYTHONPATH": str(PROJECT)}  # This checkout, whichever is installed.
    env |= {"PORT": str(port), "INBOXCUE_PUBLIC_URL": f"http://127.0.0.1:{port}"}
    bots = {
        name: await start(stack, name.split()[-1], env, folder)
        for name in ("run", "worker", "killed worker")
    }
    await until(lambda: all(user.messages for user in company.users))
    await until(lambda: all("history.list" in box.calls for box in company.boxes))
    watching = (await stack.enter_async_context(asyncio.TaskGroup())).create_task(company.watch())
    stack.callback(watching.cancel)

    progress("every mailbox is read; timing idle polls")
    pids = {name: bot.pid for name, bot in bots.items()} | {"PostgreSQL": postmaster}
    poll_ms = await idle_poll_milliseconds(company, list(pids.values()))
    progress("delivering the mail")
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
    await asyncio.sleep(5)  # Until the cards say that they were sent.
    updates = sum(call.method == "chat.update" for call in slack.calls[calls_before:])
    progress(f"labelled in {seconds:.0f} s; asking for digests")
    digests_cpu = -sum(map(cpu_seconds, pids.values()))
    to_digest = await asyncio.gather(*map(company.seconds_to_digest, company.users))
    digests_cpu += sum(map(cpu_seconds, pids.values()))

    print(
        f"{len(mail):,} messages, {options.mailboxes} mailboxes, {len(company.approved)} approvals"
    )
    print(f"messages a second: {len(company.to_label) / seconds:.1f} ({seconds:.0f} s)")
    print("arrival to urgent card:", spread(company.to_card))
    print("arrival to label:", spread(company.to_label))
    print("everyone asks for a digest at once:", spread(to_digest))
    print(f"chat.update calls for an approval: {updates / max(1, len(company.approved)):.2f}")
    print(f"CPU for each message: {1000 * sum(cpu.values()) / len(mail):.1f} ms")
    print(
        f"CPU for a digest, with its command and poll: {1000 * digests_cpu / len(to_digest):.0f} ms"
    )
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


def progress(step: str) -> None:
    print(time.strftime("%X"), step, file=sys.stderr)


def spread(seconds: Sequence[float]) -> str:
    if len(seconds) < 2:
        return "too few to tell"
    cuts = quantiles(seconds, n=20, method="inclusive")
    return f"p50 {cuts[9]:.1f} s, p95 {cuts[18]:.1f} s, max {max(seconds):.1f} s"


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
    parser.add_argument("--rate", type=float, default=200, help="arrivals a second; 0: all at once")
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
