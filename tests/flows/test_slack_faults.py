import asyncio
import math
from datetime import timedelta

import pytest

from bot.demo.slack.sockets import Sockets
from bot.domain.jobs import Job, Ticket
from bot.domain.states import Occasion
from bot.jobs import perform
from bot.store.tables import Mailbox
from bot.workflows.present import delivery
from bot.workflows.present.digests import plan_digest
from bot.workflows.requests import want_digest
from tests.support.jobs import due_tickets
from tests.support.world import BOSS, CLIENT, EMERGENCY


@pytest.fixture
async def digest(world):
    world.receive()
    return await world.start()


@pytest.mark.parametrize("fault", ["lost", "down", "5xx", "429", "msg_blocks_too_long"])
async def test_a_post_that_goes_wrong_arrives_once(world, fault):
    world.receive()
    world.slack.faults.inject(fault, "chat.postMessage")
    await world.start()
    await world.advance(minutes=1)

    [digest] = world.owner.messages
    assert "Approve" in digest.buttons


async def test_a_post_is_not_repeated_while_slack_cannot_say_whether_it_came(world):
    world.slack.faults.inject("lost", "chat.postMessage")
    world.slack.faults.inject("5xx", "conversations.history", times=8)
    await world.start()
    await world.advance(minutes=3)

    assert len(world.owner.messages) == 1


async def test_a_reply_goes_out_while_slack_is_down_and_the_card_follows(world, digest):
    world.slack.faults.inject("down", times=math.inf)
    await world.click(digest, "Approve")
    await world.advance(minutes=1)
    assert len(world.sent) == 1

    world.slack.faults.clear()
    await world.advance(seconds=15)
    assert "✅ Sent" in digest.text


async def test_a_message_that_slack_chokes_on_holds_up_no_other(world, digest):
    for method in ("response_url", "chat.update"):
        world.slack.faults.inject("5xx", method, times=math.inf)
    await world.click(digest, "Skip")
    world.receive(CLIENT, "Site down", EMERGENCY)
    await world.poll()

    assert "Site down" in world.latest.text


async def test_the_all_clear_never_overtakes_its_warning(world, digest):
    world.slack.faults.inject("5xx", "chat.postMessage", times=3)
    world.mailbox.revoke()
    await world.poll()
    world.mailbox.restore_access()
    world.slack.faults.inject("5xx", "conversations.history", times=6)
    await world.advance(minutes=5)

    assert [message.text[0] for message in world.owner.messages[1:]] == ["⚠", "✅"]


@pytest.mark.parametrize("way", ["replace", "update"])
async def test_an_old_drawing_that_lands_last_is_drawn_over(world, digest, monkeypatch, way):
    update, held, go_on = getattr(world.services.slack, way), asyncio.Event(), asyncio.Event()
    if way == "update":
        world.slack.faults.inject("expired_url", "response_url")

    async def first_one_is_slow(*arguments):
        if not held.is_set():
            held.set()
            await go_on.wait()
        await update(*arguments)

    monkeypatch.setattr(world.services.slack, way, first_one_is_slow)
    slow_worker = asyncio.create_task(world.click(digest, "Approve"))
    await held.wait()
    await world.advance(minutes=2)
    assert "✅ Sent" in digest.text
    go_on.set()
    await slow_worker

    assert "✅ Sent" in digest.text


async def test_two_workers_at_once_post_one_digest(world, digest):
    await world.owner.command()
    await world.clicks_taken()
    for _ in range(8):
        for ticket in await due_tickets(world.services.database):
            await asyncio.gather(*(perform(world.services, ticket) for _ in range(2)))
        world.clock.now += timedelta(seconds=1)
    await world.advance(minutes=1)

    assert len(world.owner.messages) == 2


async def test_a_form_that_is_delivered_twice_sends_once(world, digest):
    await world.click(digest, "Edit")
    world.slack.faults.deliver_twice = True
    assert not await world.submit({"Reply": "The second one."})
    await world.advance(minutes=1)

    assert len(world.sent) == len(world.owner.messages) == 1


async def test_a_socket_address_that_fails_is_not_tried_for_ever(world, monkeypatch):
    issue, tickets = Sockets.issue_ticket, iter(["expired"])
    monkeypatch.setattr(Sockets, "issue_ticket", lambda self: next(tickets, None) or issue(self))
    monkeypatch.setattr("bot.slack.socket.PING_SECONDS", 0.5)
    await world.boot()

    assert world.slack.socket_count == 1


async def test_why_a_reply_was_not_sent_outlasts_an_outage_in_which_new_mail_comes(world):
    asked = world.receive()
    await world.click(await world.start(), "Approve")
    world.slack.faults.inject("down", times=math.inf)
    answer = world.write_in_gmail(BOSS, after=asked)
    await world.advance(minutes=1)
    world.receive(BOSS, text="Ines, and which paper should we use?", after=answer)
    await world.advance(minutes=1)
    world.slack.faults.clear()
    await world.advance(minutes=1)

    [told] = [one for one in world.owner.messages if one.fallback.startswith("About your reply")]
    assert "Not sent: you wrote in this thread" in told.text
    assert not world.sent


async def test_a_digest_that_gains_an_emergency_as_it_is_drawn_sounds_for_it(world, monkeypatch):
    await world.start()
    world.receive_notification()
    await world.poll()
    claim = delivery._Delivery._claim

    async def while_another_worker_adds_to_it(self):
        monkeypatch.undo()
        world.receive(BOSS, "Outage", EMERGENCY)
        world.clock.now += timedelta(seconds=31)
        [mailbox] = await world.rows(Mailbox)
        await perform(world.services, Ticket(Job.SYNC, world.account_id, mailbox.id))
        async with world.services.database.writing(world.account_id) as tx:
            owner = await world.services.owner(tx)
            want_digest(tx, owner.account, Occasion.FIRST)
            await plan_digest(tx, owner)
        world.clock.now -= timedelta(seconds=31)
        return await claim(self)

    monkeypatch.setattr(delivery._Delivery, "_claim", while_another_worker_adds_to_it)
    await world.digest()
    await world.advance(minutes=1)

    posted = [call for call in world.slack.calls if call.method == "chat.postMessage"]
    assert any(call.arguments["text"].startswith("Urgent") for call in posted)


@pytest.mark.parametrize(
    ("command", "method"),
    [("settings", "views.open"), ("write", "views.open"), ("calendar", "views.update")],
)
async def test_a_command_whose_modal_fails_says_so(world, digest, command, method):
    world.slack.faults.inject("5xx", method)

    assert "Slack did not let me show that" in await world.command(command)
