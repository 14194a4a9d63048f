import asyncio

import pytest

from tests.flows.process.rig import until
from tests.support.world import BOSS, address_of, body_of, framed, recipients_of


async def approve(rig):
    mail, card = await rig.card("Checkout")
    shown = card.text
    await rig.owner.click(card, "Approve")
    await until(lambda: "✅ Sent" in card.text and "Triage/Replied" in rig.labels(mail))
    [reply] = rig.replies_to(mail)
    assert "opens “Hi Tobias,” · ends “Best, / Ines Marlow / Quarry Studio”" in shown
    assert "I'm on it. [Approve]" in shown
    assert body_of(reply) == framed("I'm on it.")
    assert recipients_of(reply) == [address_of(BOSS)]
    return mail, 1


async def edit(rig):
    mail, card = await rig.card("Gateway")
    await rig.owner.click(card, "Edit")
    await until(lambda: rig.owner.modal)
    assert not await rig.owner.submit({"Reply": "Calling you now.", "Cc": "sana@quarry.example"})
    await until(lambda: "✅ Sent" in card.text)
    [reply] = rig.replies_to(mail)
    assert body_of(reply) == framed("Calling you now.")
    assert recipients_of(reply, "Cc") == ["sana@quarry.example"]
    return mail, 1


async def five_clicks(rig):
    mail, card = await rig.card("Basket")
    frozen = card.snapshot()
    await asyncio.gather(*(rig.owner.click(frozen, "Approve") for _ in range(5)))
    await until(lambda: "✅ Sent" in card.text)
    return mail, 1


async def a_stranger_clicks_and_the_owner_skips(rig):
    mail, card = await rig.card("Invoices")
    await rig.stranger.click(card, "Approve")
    await until(lambda: "ignored a click" in rig.bots[0].output)
    await rig.owner.click(card, "Skip")
    await until(lambda: "Skipped" in card.text and "Triage/Skipped" in rig.labels(mail))
    return mail, 0


async def undo(rig):
    mail, card = await rig.card("Refunds")
    await rig.owner.click(card, "Approve")
    await until(lambda: "Undo" in card.buttons)
    await rig.owner.click(card, "Undo")
    await until(lambda: "Approve" in card.buttons)
    await rig.owner.click(card, "Skip")
    await until(lambda: "Skipped" in card.text)
    return mail, 0


async def new_mail_in_the_undo_window(rig):
    mail, card = await rig.card("Warehouse")
    await rig.owner.click(card, "Approve")
    await until(lambda: "Undo" in card.buttons)
    rig.receive(text="Ines, could you call Wren instead?", after=mail)
    await until(lambda: "someone wrote in this thread" in card.text and "Wren" in card.text)
    return mail, 0


async def test_the_review_loop(rig):
    """One process serves every case, as each start takes seconds."""
    bot = await rig.run(INBOXCUE_UNDO_SECONDS="3")
    expected = [await case(rig) for case in (undo, a_stranger_clicks_and_the_owner_skips, approve)]
    await rig.slack.drop_sockets()
    await rig.slack.connected()
    expected += [await case(rig) for case in (edit, five_clicks, new_mail_in_the_undo_window)]
    bot.process.terminate()

    assert await bot.exit_status() == 0
    assert [(mail, len(rig.replies_to(mail))) for mail, _ in expected] == expected
    assert not rig.mailbox.drafts
    rig.assert_logs_hold_no_mail()


async def test_gmail_down_at_the_very_first_start_only_delays(rig):
    rig.google.faults.down = True
    rig.receive()
    bot = await rig.spawn()
    await until(lambda: "cannot use GOOGLE_REFRESH_TOKEN" in bot.output)
    rig.google.faults.down = False

    await until(lambda: rig.owner.messages)
    assert "Approve" in rig.latest.buttons
    rig.assert_logs_hold_no_mail()


async def test_a_token_revoked_before_the_very_first_start_is_told_at_once(rig):
    rig.mailbox.revoke()
    bot = await rig.run()

    assert "Connect Gmail again" in rig.latest.text
    bot.process.terminate()
    assert await bot.exit_status() == 0
    rig.assert_logs_hold_no_mail()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"SLACK_APP_TOKEN": None}, "SLACK_APP_TOKEN"),
        ({"GOOGLE_CLIENT_SECRET": None}, "GOOGLE_CLIENT_SECRET"),
        ({"INBOXCUE_PROFILE": "broken.md"}, "broken.md"),
    ],
)
async def test_a_bad_set_up_is_one_line(rig, changes, cause):
    (rig.folder / "broken.md").write_text("---\nvip_senders: [tobias\n---\n")
    bot = await rig.spawn(**changes)

    assert await bot.exit_status() == 1
    [line] = bot.output.splitlines()
    assert cause in line
