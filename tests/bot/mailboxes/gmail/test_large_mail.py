"""Uploads, and forwards that Gmail takes out of their thread."""

import time
from contextlib import closing
from datetime import timedelta

import pytest

from bot.compose import compose
from bot.demo.google import Fault
from bot.domain.mail import MessageRef
from bot.domain.mailbox import Unsent
from bot.domain.mailbox_errors import Refused, Unavailable
from bot.domain.outgoing import Original, Outgoing, Seen
from bot.mailboxes.gmail import api, transport
from bot.mailboxes.gmail.provider import GmailProvider
from bot.mailboxes.gmail.upload import UploadBody
from tests.bot.mailboxes.support import NOW, OWNER, mail, reply
from triage.envelope import Envelope
from triage.mail.message import Address

LARGE = reply() + b"--line\r\n" * 200_000
SEEN = Seen(NOW - timedelta(days=9))


@pytest.fixture
def thread(mailbox):
    return mailbox.deliver(mail()).thread_id


@pytest.fixture
def box(settings, mailbox):
    with closing(GmailProvider(settings)) as provider:
        yield provider.connect(mailbox.refresh_token, {})


@pytest.fixture
def forward(thread):
    to = (Address("bo@firm.example"),)
    original = Original(Address("ann@client.example"), NOW, "Plans", (), (), "Text of a")
    envelope = Envelope(Address(OWNER), to, (), "Fwd: Plans", "a@x", ("a@x",))
    return Outgoing(envelope, "FYI", thread, originals=(original,))


@pytest.fixture
def slow_line(monkeypatch):
    pieces = UploadBody.__iter__

    def slowly(upload):
        for piece in pieces(upload):
            time.sleep(0.03)
            yield piece

    monkeypatch.setattr(UploadBody, "__iter__", slowly)


async def test_an_upload_is_exact_and_in_its_thread_after_a_renewed_token(
    gmail, mailbox, clock, thread
):
    await gmail.profile()
    clock.advance(hours=2)

    draft = await gmail.create_draft(LARGE, thread)

    assert [one.raw for one in mailbox.drafts.values()] == [LARGE]
    assert (draft.thread_id, gmail.units) == (thread, mailbox.units_spent)


@pytest.mark.parametrize(("fault", "drafts"), [(Fault.DISCONNECT, 0), (Fault.ANSWER_LOST, 1)])
async def test_a_failed_upload_is_not_repeated(gmail, mailbox, faults, fault, drafts):
    faults.inject("drafts.create", fault)
    with pytest.raises(Unavailable):
        await gmail.create_draft(LARGE, None)
    assert (mailbox.calls, len(mailbox.drafts)) == (["drafts.create"], drafts)


async def test_an_upload_may_outlast_every_shorter_timeout(gmail, mailbox, slow_line, monkeypatch):
    for name in ("SEND_TIMEOUT", "SILENCE_TIMEOUT", "LARGE_SILENCE_TIMEOUT"):
        monkeypatch.setattr(transport, name, 0.6)
    await gmail.create_draft(LARGE, None)
    assert len(mailbox.drafts) == 1


async def test_the_limits_are_gmails(gmail, mailbox, monkeypatch):
    largest = reply().ljust(35 * 2**20, b"x")
    await gmail.create_draft(largest, None)
    with pytest.raises(Refused, match="over 35 MB"):
        await gmail.create_draft(largest + b"x", None)

    monkeypatch.setattr(api, "MAX_MESSAGE_BYTES", 2**30)
    with pytest.raises(Refused, match="413"):
        await gmail.create_draft(largest + b"x", None)
    monkeypatch.setattr(api, "MAX_INLINE_BYTES", 2**30)
    with pytest.raises(Refused, match="413"):
        await gmail.create_draft(LARGE, None)
    assert len(mailbox.drafts) == 1


async def test_a_copy_may_take_longer_to_fetch_than_a_send(box, faults, forward, monkeypatch):
    staged = await box.sender.stage(compose(forward, NOW), forward)
    sent = await box.sender.send(staged)
    monkeypatch.setattr(transport, "SEND_TIMEOUT", faults.delay / 2)
    faults.inject("messages.get", Fault.SLOW)

    assert await box.sender.outcome(staged, forward, SEEN) == sent


@pytest.mark.parametrize("leaves", ["never", "when staged", "when sent"])
async def test_a_forward_is_found_in_whichever_thread(box, mailbox, clock, forward, leaves):
    mailbox.forwards_leave_thread = leaves
    staged = await box.sender.stage(compose(forward, NOW), forward)
    assert await box.sender.outcome(staged, forward, SEEN) is Unsent.SURELY
    [stray] = await box.sender.strays(forward, SEEN.horizon)
    assert staged.startswith(stray)

    clock.advance(minutes=50)
    await box.sender.send(staged)

    [sent] = mailbox.sent_by_api
    assert (sent.thread_id == forward.thread_id) == (leaves == "never")
    assert await box.sender.outcome(staged, forward, SEEN) == MessageRef(sent.id, sent.thread_id)


async def test_an_earlier_forward_of_the_same_is_not_taken_for_ours(box, mailbox, clock, forward):
    mailbox.forwards_leave_thread = "when sent"
    await box.sender.send(await box.sender.stage(compose(forward, NOW), forward))
    clock.advance(minutes=10)
    staged = await box.sender.stage(compose(forward, clock()), forward)
    await box.sender.discard(staged)

    assert await box.sender.outcome(staged, forward, SEEN) is Unsent.PERHAPS


async def test_an_identity_has_its_signature_in_both_forms(box, mailbox):
    mailbox.signature_html = "<b>Dana</b>"
    identity = (await box.source.describe()).identities[0]
    assert (identity.signature, identity.signature_html) == ("Dana", "<b>Dana</b>")
