"""A click's `response_url` redraws its message, which spares the workspace's chat.update calls."""

import asyncio
import logging
from collections import Counter
from datetime import timedelta

import pytest
from cryptography.fernet import Fernet

from bot.demo.slack.workspace import Workspace
from bot.domain.jobs import Job, Ticket
from bot.jobs import perform
from bot.mailboxes.gmail.sender import GmailSender
from bot.slack.errors import SlackUnclear
from bot.store.tables import Post
from bot.store.vault import Vault
from tests.support.jobs import due_tickets
from tests.support.world import BOSS, EMERGENCY


@pytest.fixture
async def digest(world):
    world.receive()
    digest = await world.start()
    await world.advance(minutes=1)
    world.slack.calls.clear()
    return digest


def redraws(world):
    """By response_url, and by chat.update."""
    calls = Counter(call.method for call in world.slack.calls)
    return calls["response_url"], calls["chat.update"]


async def stored(world):
    return await world.rows(Post, Post.response_urls.is_not(None))


async def test_an_approval_needs_no_chat_update(world, digest):
    metadata = digest.metadata
    await world.click(digest, "Approve")
    assert "Undo" in digest.buttons
    await world.advance(minutes=2)

    assert "✅ Sent" in digest.text
    assert redraws(world) == (2, 0)
    assert digest.metadata == metadata
    for call in world.slack.calls:
        assert call.arguments["unfurl_links"] is call.arguments["unfurl_media"] is False


async def test_nor_does_one_whose_every_step_is_drawn(world, digest, monkeypatch):
    send = GmailSender.send

    async def after_a_redraw(*arguments):
        await perform(world.services, Ticket(Job.PRESENT, world.account_id, world.account_id))
        return await send(*arguments)

    monkeypatch.setattr(GmailSender, "send", after_a_redraw)
    await world.approve(digest)

    assert "✅ Sent" in digest.text
    assert redraws(world) == (3, 0)


async def test_nor_does_a_reply_from_the_edit_form(world, digest):
    await world.click(digest, "Edit")
    assert not await stored(world), "opening a modal writes nothing"
    assert "/respond/" not in str(world.owner.modal.view)
    await world.advance(minutes=10)
    assert not await world.submit({"Reply": "The second one."})
    await world.advance(minutes=2)

    assert "✅ Sent" in digest.text
    assert redraws(world) == (2, 0)


async def test_a_form_that_was_open_for_half_an_hour_uses_chat_update(world, digest):
    await world.click(digest, "Edit")
    await world.advance(minutes=31)
    assert not await world.submit({"Reply": "The second one."})
    await world.advance(minutes=2)

    assert "✅ Sent" in digest.text
    assert redraws(world) == (0, 2)
    assert not await stored(world)


async def test_skip_undo_and_a_button_in_the_details_need_none(world, digest):
    for label in ("Skip", "Undo", "Approve", "Undo"):
        await world.click(digest, label)
    await world.details(digest, "Archive")
    await world.advance(minutes=1)

    assert "Archived" in digest.text
    assert redraws(world)[1] == 0


async def test_a_page_of_quick_approvals_and_paging_need_none(world):
    for number in range(10):
        world.receive(f"Wren {number} <wren{number}@lanternworks.example>", f"Layouts {number}")
    digest = await world.start()
    await world.advance(minutes=1)
    world.slack.calls.clear()
    for _ in range(6):
        await world.click(digest, "Approve")
        await world.advance(seconds=1)
    await world.advance(minutes=1)
    assert digest.text.count("✅ Sent") == 6
    before = digest.text
    await world.click(digest, next(one for one in digest.buttons if one.startswith("Next")))

    assert digest.text != before
    assert redraws(world) == (13, 0)


async def test_a_preview_is_redrawn_in_its_thread_and_its_card_once(world, digest):
    _, preview = await world.say("The second one.", under=digest)
    world.slack.calls.clear()
    await world.click(preview, "Approve")
    assert "Undo" in preview.buttons
    await world.advance(minutes=1)

    assert "✅ Sent" in preview.text
    assert "✅ Sent" in digest.text
    assert (world.owner.messages, world.owner.replies) == ([digest], [preview])
    assert redraws(world) == (2, 1)


@pytest.fixture
async def copies(world):
    """One card, in its alert and in three digests."""
    await world.start()
    world.receive(BOSS, "Outage", EMERGENCY)
    await world.poll()
    shown = [world.latest, *[await world.digest() for _ in range(3)]]
    await world.advance(minutes=1)
    assert all("Approve" in message.buttons for message in shown)
    world.slack.calls.clear()
    return shown


async def test_each_other_copy_of_a_card_costs_one_chat_update(world, copies):
    await world.click(copies[-1], "Approve")
    await world.advance(seconds=11)

    assert all("✅ Sent" in message.text for message in copies)
    await world.advance(minutes=2)
    assert redraws(world) == (2, 3)


async def test_a_copy_that_waits_offers_undo_when_it_is_clicked(world, copies):
    await world.click(copies[-1], "Approve")
    await world.click(copies[0], "Approve")
    await world.click(copies[0], "Undo")
    await world.advance(minutes=1)

    assert not world.sent
    assert all("Approve" in message.buttons for message in copies)
    assert redraws(world)[1] == 2


async def test_copies_do_not_wait_long_for_a_send_that_is_stuck(world, copies):
    await world.click(copies[-1], "Approve")
    world.google.faults.down = True
    await world.advance(seconds=21)

    assert not world.sent
    assert not any("Approve" in message.buttons for message in copies)


async def test_the_clicked_message_does_not_wait_when_its_address_fails(world, copies):
    for label in ("Skip", "Undo"):
        await world.click(copies[0], label)
    world.slack.faults.inject("expired_url", "response_url", times=9)
    await world.click(copies[-1], "Approve")

    assert "Undo" in copies[-1].buttons


async def test_an_address_is_used_five_times_and_then_erased(world, digest):
    await world.click(digest, "⋯")
    world.slack.faults.deliver_twice = True
    for _ in range(4):
        for label in ("Remove VIP", "Make sender a VIP"):
            await world.click(world.owner.modal, label)

    assert redraws(world) == (5, 3)
    assert not await stored(world)


async def test_an_address_is_sealed_and_what_is_left_of_it_is_erased_at_night(world, digest):
    await world.click(digest, "Skip")
    [post] = await stored(world)
    [url] = post.response_urls.urls
    assert "/respond/" not in url.sealed
    assert "/respond/" in world.services.vault.open(url.sealed)

    await world.restart(days=1)
    await world.settle()
    assert not await stored(world)


@pytest.mark.parametrize(
    ("fault", "updates"),
    [
        *[(refusal, 1) for refusal in ("expired_url", "429", "msg_blocks_too_long")],
        *[(doubt, 2) for doubt in ("down", "5xx", "lost")],
    ],
)
async def test_when_it_fails_chat_update_follows_at_once(world, digest, caplog, fault, updates):
    caplog.set_level(logging.DEBUG, "bot")
    world.slack.faults.inject(fault, "response_url")
    await world.click(digest, "Skip")
    assert "Skipped" in digest.text
    assert redraws(world)[1] == 1
    assert not await stored(world)

    await world.advance(minutes=2)
    assert redraws(world)[1] == updates
    assert "a response_url failed" in caplog.text
    assert "/respond/" not in str([vars(record) for record in caplog.records])


async def test_a_response_that_lands_after_it_was_given_up_is_drawn_over(
    world, digest, monkeypatch
):
    replace, late = world.services.slack.replace, []

    async def unanswered(*arguments):
        late.append(arguments)
        raise SlackUnclear("no answer")

    monkeypatch.setattr(world.services.slack, "replace", unanswered)
    await world.click(digest, "Approve")
    await world.advance(seconds=15)
    await replace(*late[0])
    assert "✅ Sent" not in digest.text
    await world.advance(minutes=1)

    assert "✅ Sent" in digest.text


async def test_an_address_under_a_key_that_is_gone_is_dropped(world, digest, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(world.services.vault, "seal", Vault(Fernet.generate_key().decode()).seal)
        await world.click(digest, "Skip")

    assert "Skipped" in digest.text
    assert redraws(world) == (0, 1)


async def test_an_address_on_another_host_is_not_used(world, digest, monkeypatch):
    issue = Workspace.issue_response_url
    monkeypatch.setattr(
        Workspace,
        "issue_response_url",
        lambda *arguments: issue(*arguments).replace("127.0.0.1", "localhost"),
    )
    await world.click(digest, "Skip")

    assert redraws(world) == (0, 1)


async def test_two_workers_never_use_an_address_a_sixth_time(world, digest):
    await world.click(digest, "⋯")
    for label in ("Remove VIP", "Make sender a VIP") * 3:
        await world.owner.click(world.owner.modal, label)
        await world.clicks_taken()
        for ticket in await due_tickets(world.services.database):
            await asyncio.gather(*(perform(world.services, ticket) for _ in range(2)))
        world.clock.now += timedelta(seconds=1)
    await world.advance(minutes=1)

    assert redraws(world)[0] == 5
    assert "VIP" in digest.text


async def test_a_clicked_message_that_is_deleted_is_left_alone(world, digest):
    await world.click(digest, "Approve")
    world.owner.messages.pop()
    await world.advance(minutes=2)

    assert (len(world.sent), world.owner.messages) == (1, [])
    assert [call.method for call in world.slack.violations] == ["response_url", "chat.update"]
    world.slack.violations.clear()


async def test_news_for_a_clicked_alert_that_was_deleted_is_posted_anew(world):
    await world.start()
    world.receive(subject="Outage 1", text=EMERGENCY)
    await world.poll()
    for label in ("Skip", "Undo"):
        await world.click(world.latest, label)
    world.owner.messages.pop()
    world.receive(subject="Outage 2", text=EMERGENCY)
    await world.poll()

    assert "Outage 2" in world.latest.text
    assert [call.method for call in world.slack.violations] == ["chat.update"]
    assert not await stored(world)
    world.slack.violations.clear()
