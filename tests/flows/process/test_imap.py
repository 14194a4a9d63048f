"""`inboxcue run` on a real Dovecot, with no Google variable, as it comes and at its poorest."""

import asyncio
import signal

import pytest

from bot.clock import system_clock
from tests.flows.process.rig import until
from tests.support.dovecot import PASSWORD
from tests.support.imap_mail import ImapCorrespondence
from tests.support.world import EMERGENCY

pytestmark = pytest.mark.dovecot
on_both = pytest.mark.parametrize("post", ["full", "poor"], indirect=True)


@pytest.fixture
def post(rig, dovecot, request):
    post = ImapCorrespondence(dovecot(getattr(request, "param", "full")), system_clock)
    kept = {name: value for name, value in rig.environment.items() if "GOOGLE" not in name}
    rig.environment = kept | post.mailbox.environment()
    return post


async def card(rig, post, subject):
    mail = post.receive(subject=subject, text=f"{EMERGENCY} It is the {subject.lower()}.")
    await until(lambda: subject in rig.latest.text)
    return mail, rig.latest


def replies(post, subject):
    """How many left, and how many copies Sent has."""
    return tuple(
        [one.parsed["Subject"] for one in letters].count(f"Re: {subject}")
        for letters in (post.sent, post.held("Sent"))
    )


@on_both
async def test_the_loop_with_five_clicks_an_undo_crossing_mail_and_a_server_restart(rig, post):
    bot = await rig.run(INBOXCUE_UNDO_SECONDS="4")

    _, checkout = await card(rig, post, "Checkout")
    frozen = checkout.snapshot()
    await asyncio.gather(*(rig.owner.click(frozen, "Approve") for _ in range(5)))

    _, warehouse = await card(rig, post, "Warehouse")
    await rig.owner.click(warehouse, "Approve")
    await until(lambda: "Undo" in warehouse.buttons)
    await rig.owner.click(warehouse, "Undo")

    asked, payroll = await card(rig, post, "Payroll")
    await rig.owner.click(payroll, "Approve")
    post.receive(text="Never mind the call, write instead.", after=asked)
    await until(lambda: "✅ Sent" in checkout.text and "someone wrote" in payroll.text)

    await until(lambda: "Approve" in warehouse.buttons)
    post.server.stop()
    await rig.owner.click(warehouse, "Approve")
    await until(lambda: "Not sent yet" in warehouse.text)
    post.server.start()
    await card(rig, post, "Invoices")
    await until(lambda: "✅ Sent" in warehouse.text)

    subjects = ("Checkout", "Warehouse", "Payroll", "Invoices")
    assert [replies(post, one) for one in subjects] == [(1, 1), (1, 1), (0, 0), (0, 0)]
    assert (len(post.held()), "\\Seen" in post.flags()) == (5, False)
    bot.process.terminate()
    assert await bot.exit_status() == 0
    rig.assert_logs_hold_no_mail()
    assert not any(one in bot.output for one in (PASSWORD, *subjects))


@on_both
async def test_kill_9_at_each_step_of_a_send_and_a_lost_answer_leave_one_email(rig, post):
    bot, loop = await rig.run(), asyncio.get_running_loop()

    def kill(*_):
        asyncio.run_coroutine_threadsafe(bot.kill(), loop).result()

    async def restarted():
        assert await bot.exit_status() == -signal.SIGKILL
        post.sink.on_recipient = post.sink.on_delivery = lambda _: None
        return await rig.run()

    # Before DATA nothing has gone, so it goes by itself; and then its copy is still to be filed.
    _, checkout = await card(rig, post, "Checkout")
    post.sink.on_recipient = kill
    await rig.owner.click(checkout, "Approve")
    bot = await restarted()
    await until(lambda: post.sent)
    await asyncio.sleep(1)
    await bot.kill()
    bot = await restarted()
    await until(lambda: "✅ Sent" in checkout.text)

    # Inside DATA, only a copy that the server has filed can settle it.
    _, payroll = await card(rig, post, "Payroll")
    post.sink.on_delivery = lambda one: (post.deliver(one.raw, folder="Sent"), kill())
    await rig.owner.click(payroll, "Approve")
    bot = await restarted()
    await until(lambda: "✅ Sent" in payroll.text)

    _, invoices = await card(rig, post, "Invoices")
    post.sink.faults = ["lost after"]
    await rig.owner.click(invoices, "Approve")
    await until(lambda: len(post.sent) == 3 and "hecking" in invoices.text)
    assert replies(post, "Invoices") == (1, 0)
    post.deliver(post.sent[-1].raw, folder="Sent")
    await until(lambda: "✅ Sent" in invoices.text)

    subjects = ("Checkout", "Payroll", "Invoices")
    assert [replies(post, one) for one in subjects] == [(1, 1)] * 3


async def test_idle_brings_mail_long_before_a_poll_and_again_after_a_server_restart(rig, post):
    await rig.run(INBOXCUE_POLL_SECONDS="3600")
    await card(rig, post, "Checkout")
    post.server.stop()
    post.server.start()
    await card(rig, post, "Payroll")

    assert len(rig.owner.messages) == 3


async def test_a_certificate_that_cannot_be_trusted_is_told_in_slack(rig, post):
    await rig.run(SSL_CERT_FILE=None)

    assert "certificate of localhost cannot be trusted" in rig.latest.text
