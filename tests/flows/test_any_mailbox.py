"""The whole bot on a mailbox that is nothing like Gmail, beside one that is Gmail."""

import pytest

from bot.domain.mail import ChangeKind, Place
from bot.store.tables import Mail
from tests.support.plain_mailbox import PlainMailbox, PlainProvider
from tests.support.world import CLIENT, COLLEAGUE, EMERGENCY, QUESTION, letter
from triage.mail.message import Authentication

HOME = "ines@postbox.example"


@pytest.fixture
async def postbox(world):
    await world.start()
    mailbox = PlainMailbox(HOME, world.clock)
    world.services.providers["plain"] = PlainProvider(mailbox)
    await world.connect(world.owner, mailbox, "plain")
    await world.poll()
    return mailbox


async def receive(world, postbox, subject="Garden", text=QUESTION, sender=COLLEAGUE):
    ref = postbox.deliver(bytes(letter(sender, subject, text, world.clock(), to=HOME)))
    await world.poll()
    return ref


async def test_it_shares_a_digest_and_its_reply_leaves_from_it_once(world, postbox):
    world.receive(COLLEAGUE)
    asked = await receive(world, postbox)
    digest = await world.digest()
    assert "2 need you" in digest.text

    await world.click(digest, "Approve", near="Garden")
    await world.poll()

    assert (len(postbox.sent), world.sent) == (1, [])
    assert f"<{HOME}>".encode() in postbox.sent[0]
    assert "✅ Sent" in digest.text
    assert "Triage/Replied" in postbox.listed[asked.id].labels


async def test_archiving_and_its_undo_reach_it_and_it_is_called_by_its_name(world, postbox):
    asked = await receive(world, postbox)
    digest = await world.digest()
    await world.details(digest, "Archive")
    assert not any("Open in" in label for label in world.owner.modal.buttons)
    assert postbox.listed[asked.id].places == set()

    await world.click(digest, "Undo")
    assert postbox.listed[asked.id].places == {Place.INBOX}
    await postbox.archive([asked.id])
    await world.poll()
    assert "Archived in Postbox" in digest.text


async def test_a_label_put_on_there_corrects_the_priority(world, postbox):
    asked = await receive(world, postbox)
    postbox.mark([asked.id], ChangeKind.GAINED, labels=frozenset({"Triage/Low"}))
    await world.poll()

    assert postbox.listed[asked.id].labels == {"Triage/Low"}


async def test_a_lost_answer_is_settled_by_the_copy_in_sent(world, postbox):
    await receive(world, postbox)
    postbox.next_send = "lost after"
    await world.click(digest := await world.digest(), "Approve")
    await world.advance(minutes=5)

    assert (len(postbox.sent), "✅ Sent" in digest.text) == (1, True)


async def test_where_it_cannot_tell_whether_it_sent_the_owner_is_asked(world, postbox):
    await receive(world, postbox)
    postbox.next_send = "lost before"
    await world.click(await world.digest(), "Approve")
    await world.advance(minutes=5)
    assert postbox.sent == []

    await world.click(world.latest, "It is not there")
    await world.click(world.latest, "Approve")
    await world.poll()
    assert len(postbox.sent) == 1


async def test_only_its_own_server_can_vouch_for_a_sender(world, postbox):
    await receive(world, postbox, text=EMERGENCY, sender=CLIENT)
    [row] = [row for row in await world.rows(Mail) if row.remote_id.startswith("uid")]

    assert b"mx.google.com; dmarc=pass" in postbox.raw[row.remote_id]
    assert row.content.authentication is Authentication.UNKNOWN


async def test_its_outage_is_told_and_the_other_mailbox_carries_on(world, postbox):
    postbox.is_revoked = True
    world.receive(text=EMERGENCY)
    await world.poll()

    told = " ".join(message.text for message in world.owner.messages)
    assert f"I can't read {HOME}. The password was changed." in told
    assert "production site is down" in told
