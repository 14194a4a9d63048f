"""The whole bot on Gmail with an app password, against the stand-in of its IMAP and SMTP."""

import pytest

from bot.mailboxes.imap.services import GMAIL
from tests.support.gmail_imap.folders import ALL
from tests.support.gmail_imap.server import running_gmail_imap
from tests.support.world import COLLEAGUE, QUESTION, letter

HOME = "ines@home.example"


@pytest.fixture
async def gmail(world):
    with running_gmail_imap(HOME, world.clock) as server:
        await world.start()
        await world.connect(world.owner, server, GMAIL.key)
        await world.poll()
        yield server


def deliver(world, gmail, subject):
    return gmail.mailbox.deliver(
        bytes(letter(COLLEAGUE, subject, QUESTION, world.clock(), to=HOME))
    )


async def test_mail_is_answered_once_and_archived_through_a_restart_and_a_renumbering(world, gmail):
    garden = deliver(world, gmail, "Garden")
    await world.poll()
    await world.restart(minutes=1)
    gmail.folders.renumber()
    roof = deliver(world, gmail, "Roof")
    await world.poll()
    digest = await world.digest()
    assert "2 need you" in digest.text

    await world.click(digest, "Approve", near="Garden")
    await world.poll()
    assert (len(gmail.sink.deliveries), "✅ Sent" in digest.text) == (1, True)
    assert len(gmail.mailbox.threads[garden.thread_id]) == 2
    assert {"Triage/Replied", "SENT", "UNREAD"} <= gmail.mailbox.label_names(garden.thread_id)

    gmail.mailbox.relabel(roof.thread_id, remove=["INBOX"])
    await world.poll()
    assert "Archived in Gmail" in digest.text


async def test_the_owner_is_told_to_show_all_mail_and_nothing_is_lost_meanwhile(world, gmail):
    gmail.folders.hidden = {ALL}
    deliver(world, gmail, "Garden")
    await world.poll()
    assert "tick “Show in IMAP” beside All Mail" in world.latest.text

    gmail.folders.hidden = set()
    await world.advance(minutes=2)
    assert "Garden" in (await world.digest()).text
