import asyncio
import resource
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.demo.google import Fault
from tests.flows.process.rig import until


@pytest.fixture(autouse=True)
def without_the_reader(rig):
    """It takes seconds to load at each start, and has no part in a send."""
    rig.environment["INBOXCUE_READER"] = "off"


@pytest.mark.sqlite  # On PostgreSQL, a dead worker's job is taken over only after its heartbeat.
async def test_kill_9_at_each_request_of_a_send_leaves_one_email(rig):
    """Each restart is killed one request further on, in the same send."""
    bot = await rig.run()
    mail, card = await rig.card("Checkout")
    faults, killed = rig.google.faults, asyncio.Event()

    async def kill(call):
        await bot.kill()
        killed.set()

    for moment, method in [
        (faults.after, "threads.get"),
        (faults.after, "drafts.create"),
        (faults.after, "drafts.send"),
    ]:
        moment(method, kill)
        if method == "threads.get":
            await rig.owner.click(card, "Approve")
        else:
            bot = await rig.spawn()
        await until(killed.is_set)
        killed.clear()
        assert await bot.exit_status() == -signal.SIGKILL
    await rig.run()

    await until(lambda: "✅ Sent" in card.text and "Triage/Replied" in rig.labels(mail))
    assert rig.mailbox.calls.count("drafts.send") == len(rig.sent) == 1
    assert not rig.mailbox.drafts


@pytest.mark.sqlite
async def test_two_processes_on_one_file_send_once_and_the_second_takes_over(rig):
    first = await rig.run()
    await rig.run()
    await until(lambda: rig.slack.socket_count == 2)
    _, card = await rig.card("Checkout")

    async def kill(call):
        await first.kill()

    rig.google.faults.after("drafts.send", kill)
    frozen = card.snapshot()
    await asyncio.gather(*(rig.owner.click(frozen, "Approve") for _ in range(6)))

    await until(lambda: "✅ Sent" in card.text)
    assert first.process.returncode == -signal.SIGKILL
    assert (len(rig.sent), len(rig.owner.messages)) == (1, 2)


async def test_sigterm_lets_a_send_finish(rig):
    bot = await rig.run()
    _, card = await rig.card("Checkout")

    async def stop(call):
        bot.process.terminate()
        await until(lambda: "stopping" in bot.output)
        bot.process.terminate()  # Hosts repeat it.

    rig.google.faults.before("drafts.create", stop)
    await rig.owner.click(card, "Approve")

    assert await bot.exit_status() == 0
    assert len(rig.sent) == 1


async def test_sigterm_ends_the_process_though_gmail_hangs(rig):
    bot = await rig.run()
    _, card = await rig.card("Checkout")

    async def stop(call):
        rig.google.faults.choose = lambda call: Fault.HANG
        bot.process.terminate()

    rig.google.faults.before("drafts.send", stop)
    await rig.owner.click(card, "Approve")
    await until(lambda: "stopping" in bot.output)

    assert await asyncio.wait_for(bot.process.wait(), 25) == 0
    assert not rig.sent


@pytest.mark.sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_locked_and_then_a_full_database_only_delay_a_send(rig):
    bot = await rig.run()
    _, card = await rig.card("Checkout")
    [file] = rig.folder.glob(".local/**/inboxcue.db")
    limits = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)

    async def fill_the_disk(call):
        # The log is shorter than the database's journal, so only the journal cannot grow.
        resource.prlimit(
            bot.process.pid, resource.RLIMIT_FSIZE, (len(bot.output) + 20_000, limits[1])
        )

    rig.google.faults.after("drafts.send", fill_the_disk)
    with closing(sqlite3.connect(file, isolation_level=None, timeout=30)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        await rig.owner.click(card, "Approve")
        await until(lambda: "OperationalError" in bot.output)
    before = len(bot.output)
    await until(lambda: rig.sent and "OperationalError" in bot.output[before:])
    assert "✅ Sent" not in card.text
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, limits)

    await until(lambda: "✅ Sent" in card.text)
    assert len(rig.sent) == 1
    rig.assert_logs_hold_no_mail()
