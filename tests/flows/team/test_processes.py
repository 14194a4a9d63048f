"""Real processes on the real clock."""

import asyncio
import sys

import pytest

from bot.clock import system_clock
from bot.demo.google import Fault
from tests.support import postgres
from tests.support.reader import encoder_cache
from tests.support.world import eventually, open_world

pytestmark = pytest.mark.postgres


@pytest.fixture
async def deployment(tmp_path):
    processes = []
    with postgres.role() as owner, postgres.empty_database(owner) as url:
        async with open_world(url, system_clock) as world:
            env = world.google.environment() | world.slack.environment() | encoder_cache()
            env |= {name.upper(): value for name, value in world.settings.items()}
            env |= {"GOOGLE_REFRESH_TOKEN": world.mailbox.refresh_token}
            env |= {"INBOXCUE_POLL_SECONDS": "1", "INBOXCUE_UNDO_SECONDS": "1"}

            async def start(command):
                arguments = (sys.executable, "-m", "bot", command)
                processes.append(
                    await asyncio.create_subprocess_exec(*arguments, env=env, cwd=tmp_path)
                )
                return processes[-1]

            yield world, start
            for process in processes:
                if process.returncode is None:
                    process.kill()
                await process.wait()


async def test_two_runs_start_at_once_and_stop_without_doubling_or_losing_a_send(deployment):
    world, start = deployment
    world.receive()
    runs = [await start("run"), await start("run")]
    await eventually(lambda: world.slack.socket_count == 2 and world.owner.messages, within=120)
    digest, sending = world.owner.messages[0], asyncio.Event()

    async def stop_both(_):
        for process in runs:
            process.terminate()
        sending.set()

    world.google.faults.delay = 4
    world.google.faults.inject("drafts.send", Fault.SLOW)
    world.google.faults.before("drafts.send", stop_both)
    world.slack.faults.deliver_twice = True
    await world.owner.click(digest, "Approve")
    await eventually(sending.is_set)
    assert [await process.wait() for process in runs] == [0, 0]
    url = postgres.as_superuser(world.settings["database_url"])
    assert postgres.sql(url, "SELECT sent FROM sends") == [(True,)]

    await start("worker")
    await eventually(lambda: "✅ Sent" in digest.text, within=120)
    assert len(world.sent) == len(world.owner.messages) == 1
