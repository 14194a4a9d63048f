"""The whole bot on a real Dovecot, as it comes and with its extensions turned off."""

from datetime import timedelta

import pytest

from bot.store.tables import FilePiece, Mail, Mailbox
from tests.support.dovecot import PASSWORD
from tests.support.imap_mail import approve, start
from tests.support.mail_kinds import receive_invitation
from tests.support.world import (
    BOSS,
    CLIENT,
    COLLEAGUE,
    EMERGENCY,
    OWNER,
    START,
    YES,
    address_of,
    body_of,
    files_of,
)
from triage.mail.message import Authentication

pytestmark = pytest.mark.dovecot
on_both = pytest.mark.parametrize("post", ["full", "poor"], indirect=True)


@on_both
async def test_a_reply_leaves_once_joins_its_thread_and_has_one_copy(world, post):
    asked = post.receive()
    digest = await start(world, post)
    await approve(world, digest, YES)
    await world.advance(minutes=3)

    [sent], [copy] = post.sent, post.held("Sent")
    assert (sent.recipients, YES in body_of(sent)) == ((address_of(BOSS),), True)
    assert sent.parsed["From"] == OWNER
    assert sent.parsed["In-Reply-To"] == asked.parsed["Message-ID"]
    assert (copy.parsed["Message-ID"], body_of(copy)) == (sent.parsed["Message-ID"], body_of(sent))
    assert "✅ Sent" in digest.text
    assert len({row.thread_id for row in await world.rows(Mail)}) == 1
    assert "\\Seen" not in post.flags()
    assert ("Triage/Replied" in post.flags()) == (post.server.kind == "full")


async def test_a_copy_that_the_server_files_is_the_only_one(world, post):
    post.receive()
    post.file_its_own_copies()
    await approve(world, digest := await start(world, post))
    await world.advance(minutes=3)

    assert (len(post.sent), len(post.held("Sent")), "✅ Sent" in digest.text) == (1, 1, True)


async def test_blind_recipients_are_named_only_in_the_owners_copy(world, post):
    post.receive()
    await world.click(await start(world, post), "Edit")
    assert not await world.submit({"Reply": "Fine.\n.\nBcc: no header", "Bcc": address_of(CLIENT)})
    await world.advance(seconds=15)

    [sent], [copy] = post.sent, post.held("Sent")
    assert sent.recipients == (address_of(BOSS), address_of(CLIENT))
    assert (address_of(CLIENT).encode() in sent.raw, copy.parsed["Bcc"]) == (
        False,
        address_of(CLIENT),
    )
    assert "Fine.\n.\nBcc: no header" in body_of(sent)


async def test_one_refused_recipient_stops_it_for_all_and_it_can_go_later(world, post):
    post.receive(Cc=COLLEAGUE)
    post.sink.refused[address_of(COLLEAGUE)] = "550 5.1.1 No such user"
    await approve(world, await start(world, post))
    assert (post.sent, post.held("Sent")) == ([], [])
    assert f"would not take {address_of(COLLEAGUE)} (550" in world.latest.text

    post.sink.refused.clear()
    await approve(world, world.latest)
    assert [len(one.recipients) for one in post.sent] == [2]


async def test_a_recipient_that_is_put_off_only_delays_it(world, post):
    post.receive()
    post.sink.refused[address_of(BOSS)] = "450 4.2.0 Not now"
    await approve(world, digest := await start(world, post))
    assert (post.sent, "Not sent yet" in digest.text) == ([], True)

    post.sink.refused.clear()
    await world.advance(minutes=1)
    assert (len(post.sent), "✅ Sent" in digest.text) == (1, True)


async def test_mail_that_is_refused_at_the_end_comes_back(world, post):
    post.receive()
    post.sink.faults = ["554 5.7.1 Looks like spam"]
    await approve(world, await start(world, post))

    assert (post.sent, post.held("Sent"), "Looks like spam" in world.latest.text) == ([], [], True)


@pytest.mark.parametrize(
    "fault", ["lost before", "lost after", "421 4.3.0 Closing", "451 4.3.0 Oh"]
)
async def test_after_an_unclear_answer_the_owner_is_asked_and_nothing_is_repeated(
    world, post, fault
):
    post.receive()
    post.sink.faults = [fault]
    await approve(world, await start(world, post))
    await world.advance(minutes=7)

    assert (len(post.sent), post.held("Sent")) == (fault != "lost before", [])
    assert "It is not there" in world.latest.buttons
    assert "may well have gone without leaving a copy" in world.latest.text


async def test_an_unclear_answer_is_settled_by_the_servers_own_copy(world, post):
    post.receive()
    post.file_its_own_copies()
    post.sink.faults = ["lost after"]
    await approve(world, digest := await start(world, post))

    assert (len(post.sent), len(post.held("Sent")), "✅ Sent" in digest.text) == (1, 1, True)


async def test_what_has_gone_gets_its_copy_after_an_outage_and_a_restart(world, post):
    post.receive()
    await world.click(digest := await start(world, post), "Approve")
    await world.advance(seconds=11)
    post.server.stop()
    await world.advance(minutes=3)
    assert "It has gone" in digest.text

    post.server.start()
    await world.restart(minutes=1)
    await world.advance(minutes=1)
    assert (len(post.sent), len(post.held("Sent"))) == (1, 1)
    assert ("✅ Sent" in digest.text, "It has gone" in digest.text) == (True, False)


async def test_what_can_get_no_copy_is_still_known_to_be_sent(world, post):
    post.receive()
    await world.click(digest := await start(world, post), "Approve")
    await world.advance(seconds=11)
    post.server.stop()
    await world.restart(minutes=61)
    await world.advance(minutes=2)

    assert (len(post.sent), "✅ Sent" in digest.text) == (1, True)
    assert any("was sent, but Sent has no copy" in one.text for one in world.owner.messages)


@on_both
@pytest.mark.parametrize("folder", ["INBOX", "Clients/Lantern"])
async def test_mail_in_the_undo_window_holds_a_reply_back_wherever_it_lands(world, post, folder):
    asked = post.receive()
    await world.click(await start(world, post), "Approve")
    post.receive(text="Wait, the printer has a third layout.", after=asked, folder=folder)
    await world.advance(seconds=15)

    assert (post.sent, "someone wrote" in world.latest.text) == ([], True)


@on_both
async def test_archiving_and_its_undo_expunge_nothing_else(world, post):
    post.receive(COLLEAGUE, "Flagged in another program", flags=["\\Deleted"])
    post.receive()
    digest = await start(world, post)
    for _ in range(2):
        await world.details(digest, "Archive")
        await world.poll()
        assert (post.subjects(), post.subjects("Archive")) == (
            ["Flagged in another program"],
            ["Layouts"],
        )
        await world.owner.close_modal()

        await world.click(digest, "Undo")
        await world.poll()
        assert (len(post.subjects()), post.subjects("Archive")) == (2, [])
    assert len(await world.rows(Mail)) == 1
    assert "Approve" in digest.buttons


@on_both
async def test_filing_under_a_label_moves_it_to_that_folder_and_back(world, post):
    post.receive()
    await world.details(digest := await start(world, post), "File under…")
    assert not await world.submit({"New folder": "Clients/Müller & Co"})
    await world.poll()
    assert (post.subjects(), post.subjects("Clients/Müller & Co")) == ([], ["Layouts"])

    await world.click(digest, "Undo")
    await world.poll()
    assert (post.subjects(), post.subjects("Clients/Müller & Co")) == (["Layouts"], [])


@on_both
@pytest.mark.parametrize("is_down", [False, True])
@pytest.mark.parametrize("target", ["Archive", "Trash", "Clients", None])
async def test_what_the_owner_puts_away_there_leaves_slack(world, post, target, is_down):
    asked = post.receive()
    digest = await start(world, post)
    if is_down:
        await world.restart(minutes=5)
    if target:
        post.mailbox.move(asked.uid, "INBOX", target)
    else:
        post.mailbox.delete(asked.uid)
    await world.poll()

    assert "Approve" not in digest.buttons


async def test_what_is_taken_back_out_of_the_bin_is_open_again(world, post):
    asked = post.receive()
    await start(world, post)
    post.mailbox.move(asked.uid, "INBOX", "Trash")
    await world.poll()
    post.mailbox.move(post.held("Trash")[0].uid, "Trash", "INBOX")
    await world.poll()

    assert "1 needs you" in await world.command("status")


async def test_an_answer_from_another_program_closes_the_card(world, post):
    asked = post.receive()
    digest = await start(world, post)
    await world.advance(minutes=1)
    post.receive(OWNER, text="Yes, use it.", to=BOSS, after=asked, folder="Sent")
    await world.poll()

    assert "Approve" not in digest.buttons


@on_both
async def test_renumbering_a_dead_connection_and_a_restart_lose_and_repeat_nothing(world, post):
    post.receive(subject="First")
    post.receive(COLLEAGUE, "Second")
    digest = await start(world, post)

    def restart():
        post.server.stop()
        post.server.start()

    for number, accident in enumerate(
        (post.mailbox.renumber, post.mailbox.drop_connections, restart)
    ):
        post.receive(subject=f"Outage {number}", text=EMERGENCY)
        accident()
        await world.advance(minutes=20)

    told = [message.text for message in world.owner.messages[1:]]
    assert [sum(f"Outage {number}" in text for text in told) for number in range(3)] == [1, 1, 1]
    assert len(await world.rows(Mail)) == 5
    await approve(world, digest, "First")
    assert [one.parsed["Subject"] for one in post.sent] == ["Re: First"]


async def test_a_forward_carries_its_files_and_so_does_its_copy(world, post):
    files = {"layouts.pdf": bytes(range(256)) * 6000}
    post.receive(files=files)
    await world.click(await start(world, post), "Forward")
    assert not await world.submit({"To": address_of(COLLEAGUE), "Note": "For you."})
    await world.advance(seconds=2)
    await approve(world, preview := world.latest)

    assert [files_of(one) for one in (*post.sent, *post.held("Sent"))] == [files, files]
    assert ("✅ Sent" in preview.text, await world.rows(FilePiece)) == (True, [])


async def test_an_invitation_is_answered_by_mail(world, post):
    post.deliver(receive_invitation(world, START + timedelta(days=2), guests=[OWNER]).raw)
    await approve(world, await start(world, post), "Accept")

    [sent] = post.sent
    assert (sent.recipients, b"PARTSTAT=3DACCEPTED" in sent.raw) == ((address_of(CLIENT),), True)
    assert len(post.held("Sent")) == 1


async def test_it_shares_a_digest_with_gmail(world, post):
    post.receive(COLLEAGUE, "Garden")
    gmail = world.google.add_mailbox("ines@marlow-family.example")
    gmail.deliver(post.receive(folder="Junk").raw, labels=["INBOX"], at=world.clock())
    await world.connect(world.owner, gmail)
    await start(world, post)
    digest = await world.digest()
    assert "2 need you" in digest.text

    await approve(world, digest, "Garden")
    assert (len(post.sent), gmail.sent_by_api) == (1, [])


async def test_a_server_of_ones_own_can_doubt_a_sender_but_never_vouch(world, post):
    post.receive(subject="Claims a pass")
    post.receive(subject="Failed", dmarc="fail")
    await start(world, post)

    verdicts = {row.content.subject: row.content.authentication for row in await world.rows(Mail)}
    assert verdicts == {"Claims a pass": Authentication.UNKNOWN, "Failed": Authentication.FAIL}


async def test_its_password_is_sealed_and_its_loss_is_told_at_once(world, post):
    await start(world, post)
    [row] = await world.rows(Mailbox)
    assert post.mailbox.user in world.services.vault.open(row.sealed_token)
    assert not any(one in row.sealed_token for one in (PASSWORD, post.mailbox.user))

    post.mailbox.revoke_password()
    await world.poll()
    assert "refused the password" in world.latest.text
