"""The outbox, for mail that has no thread or card, or that is to go much later."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.demo.google import Fault
from bot.domain.outgoing import Outgoing
from bot.workflows.outbox.approvals import cancel, submit, submit_reply
from tests.support.world import CLIENT, EMERGENCY, OWNER, START, address_of, body_of, recipients_of
from triage.envelope import Envelope
from triage.mail.message import Address

TEXT = "Wren, could you send me the proofs by Friday?"
ENVELOPE = Envelope(
    Address(address_of(OWNER)), (Address(address_of(CLIENT)),), (), "Proofs", "", ()
)
LATER = START + timedelta(hours=3)


async def write(world, not_before=None, envelope=ENVELOPE, key="form 1"):
    async with world.services.database.writing(world.account_id) as tx:
        owner, outgoing = await world.services.owner(tx), Outgoing(envelope, TEXT, None, not_before)
        return await submit(tx, owner, owner.mailboxes[0].id, outgoing, key)


async def undo(world, send_id):
    async with world.services.database.writing(world.account_id) as tx:
        return await cancel(tx, send_id)


@pytest.fixture
async def scheduled(world):
    """A reply that was approved for later, with the mail that it answers and its digest."""
    asked = world.receive()
    digest = await world.start()
    item_id = (await world.item(asked)).id
    async with world.services.database.writing(world.account_id) as tx:
        owner, item = await world.services.owner(tx), await tx.items.get(item_id)
        await submit_reply(tx, owner, item, item.review.reply, not_before=LATER)
    await world.advance(minutes=1)
    return asked, digest


@pytest.mark.parametrize("method", ["drafts.create", "drafts.send"])
@pytest.mark.parametrize("fault", [None, Fault.ANSWER_LOST, Fault.DISCONNECT, Fault.RATE_LIMIT])
async def test_new_mail_goes_once_and_is_followed_up(world, method, fault):
    await world.start()
    if fault:
        world.google.faults.inject(method, fault)
    await write(world)
    await world.advance(minutes=3)

    [sent] = world.sent
    assert (body_of(sent), recipients_of(sent)) == (TEXT, [address_of(CLIENT)])
    assert not world.mailbox.drafts
    assert "1 waiting on others" in await world.command("status")


async def test_a_click_that_comes_again_sends_nothing_more(world):
    await world.start()
    for _ in range(3):
        await write(world)
        await world.advance(seconds=6)
    await world.advance(minutes=1)

    assert len(world.sent) == 1


async def test_new_mail_can_be_cancelled_until_it_is_taken_up(world):
    await world.start()
    now, later = await write(world), await write(world, LATER, key="form 2")
    await world.advance(minutes=1)
    assert (await undo(world, now), await undo(world, later)) == (False, True)

    await world.restart(hours=3)
    await world.poll()
    assert len(world.sent) == 1


async def test_a_bad_address_comes_back_at_once_and_holds_no_other_mail_up(world):
    await world.start()
    await write(world, envelope=replace(ENVELOPE, cc=(Address("two words@x.example"),)))
    await write(world, key="form 2")
    await world.advance(seconds=15)

    assert len(world.sent) == 1
    assert "is not valid" in world.latest.text


async def test_new_mail_that_is_refused_comes_back_with_its_text(world):
    await world.start()
    world.google.faults.inject("drafts.send", Fault.REFUSED)
    await write(world)
    await world.advance(minutes=1)

    assert (world.sent, world.mailbox.drafts) == ([], {})
    assert "Gmail refused it" in world.latest.text
    assert TEXT in world.latest.text


async def test_new_mail_in_doubt_is_told_and_never_tried_again(world):
    await world.start()
    world.google.faults.inject("drafts.send", Fault.DISCONNECT)
    await write(world)
    await world.advance(seconds=15)
    [draft] = world.mailbox.drafts.values()
    world.mailbox.delete(draft.id)
    await world.advance(minutes=20)

    assert world.mailbox.calls.count("drafts.send") <= 1
    assert (world.sent, world.mailbox.drafts) == ([], {})
    assert "I can't tell whether" in world.latest.text


async def test_a_mailbox_is_not_disconnected_under_mail_that_waits(world):
    await world.start()
    await write(world, LATER)
    await world.click(await world.home(), "Disconnect")
    await world.advance(seconds=2)

    assert "is on its way" in world.latest.text


async def test_a_reply_for_later_waits_for_its_time(world, scheduled):
    _, digest = scheduled
    assert "To be sent 13:00" in digest.text
    await world.restart(hours=2, minutes=55)
    await world.advance(minutes=3)
    assert not world.sent

    await world.advance(minutes=2)
    assert [mail.at for mail in world.sent] == [LATER]


async def test_a_reply_for_later_can_be_undone_until_then(world, scheduled):
    await world.restart(hours=2)
    await world.click(scheduled[1], "Undo")
    await world.restart(hours=1)
    await world.poll()

    assert not world.sent
    assert "Approve" in scheduled[1].buttons


async def test_a_reply_for_later_that_is_long_overdue_comes_back(world, scheduled):
    await world.restart(hours=4, minutes=5)
    await world.poll()

    assert not world.sent
    assert "Not sent" in scheduled[1].text


async def test_new_mail_recalls_a_reply_for_later_and_is_shown_at_once(world, scheduled):
    world.receive(text=EMERGENCY, after=scheduled[0])
    await world.poll()
    assert "production site is down" in world.latest.text
    assert "someone wrote in this thread" in world.latest.text

    await world.answer(world.latest, "Calling you now.")
    await world.restart(hours=3)
    await world.poll()
    assert [body_of(mail).splitlines()[2] for mail in world.sent] == ["Calling you now."]


async def test_a_clock_that_is_set_back_does_not_hasten_a_reply_for_later(world, scheduled):
    await world.restart(hours=-1)
    await world.advance(minutes=2)

    assert "My clock was" in world.latest.text
    assert not world.sent
