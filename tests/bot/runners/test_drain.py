import asyncio

from bot import runners
from bot.domain.jobs import Job, Ticket


async def test_stopping_waits_for_a_send_and_cuts_the_rest_off(monkeypatch):
    monkeypatch.setattr(runners, "MOMENT_SECONDS", 0)

    async def slow_send():
        for _ in range(1000):  # Far more turns of the loop than cutting it off would take.
            await asyncio.sleep(0)

    send, sync = asyncio.create_task(slow_send()), asyncio.create_task(asyncio.Event().wait())
    await runners.drain({Ticket(Job.SEND, 1, 1): send, Ticket(Job.SYNC, 1, 1): sync})

    assert (send.cancelled(), sync.cancelled()) == (False, True)
