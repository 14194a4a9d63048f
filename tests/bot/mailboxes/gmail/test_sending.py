import asyncio
import socket
import threading

import pytest

from bot.demo.google import Fault
from bot.domain.mailbox_errors import NotFound, RateLimited, Refused, Unavailable
from bot.mailboxes.gmail import transport
from tests.bot.mailboxes.support import OWNER, mail, reply


@pytest.fixture
def thread(mailbox):
    return mailbox.deliver(mail()).thread_id


@pytest.fixture
async def draft(gmail, thread):
    return await gmail.create_draft(reply(), thread)


async def test_a_draft_becomes_one_sent_message_in_its_thread(gmail, mailbox, thread, draft):
    assert await gmail.list_drafts() == [draft]
    assert (await gmail.thread(thread))[-1].labels == {"DRAFT"}

    sent_id = (await gmail.send_draft(draft.id)).id

    [sent] = mailbox.sent_by_api
    assert (sent.id, sent.thread_id) == (sent_id, thread)
    assert sent.raw.endswith(reply())
    assert [entry.id for entry in await gmail.thread(thread)] == [thread, sent_id]
    assert sent_id != draft.message_id
    assert gmail.units == mailbox.units_spent


@pytest.mark.parametrize("status", [400, 404])
async def test_a_consumed_draft_is_not_found(gmail, mailbox, faults, draft, status):
    faults.consumed_draft_status = status
    await gmail.send_draft(draft.id)
    with pytest.raises(NotFound):
        await gmail.send_draft(draft.id)
    with pytest.raises(NotFound):
        await gmail.delete_draft(draft.id)
    assert len(mailbox.sent_by_api) == 1


@pytest.mark.parametrize(
    ("fault", "error", "emails"),
    [
        (Fault.RATE_LIMIT, RateLimited, 0),
        (Fault.RATE_LIMIT_403, RateLimited, 0),
        (Fault.REFUSED, Refused, 0),
        (Fault.FAILED_PRECONDITION, Unavailable, 0),
        (Fault.ERROR_BEFORE, Unavailable, 0),
        (Fault.DISCONNECT, Unavailable, 0),
        (Fault.HANG, Unavailable, 0),
        (Fault.ERROR_AFTER, Unavailable, 1),
        (Fault.ANSWER_LOST, Unavailable, 1),
        (Fault.GARBLED, Unavailable, 1),
        (Fault.HANG_AFTER, Unavailable, 1),
        (Fault.DELAYED_EFFECT, Unavailable, 1),
    ],
)
async def test_a_failed_send_is_never_repeated(
    gmail, mailbox, faults, draft, monkeypatch, fault, error, emails
):
    if fault in (Fault.HANG, Fault.HANG_AFTER):
        monkeypatch.setattr(transport, "SEND_TIMEOUT", 0.5)
    faults.inject("drafts.send", fault)
    with pytest.raises(error):
        await gmail.send_draft(draft.id)
    await faults.release()
    assert mailbox.calls.count("drafts.send") == 1
    assert len(mailbox.sent_by_api) == emails


async def test_an_expired_access_token_is_renewed_for_a_send(gmail, mailbox, clock, draft):
    clock.advance(hours=2)
    await gmail.send_draft(draft.id)
    assert len(mailbox.sent_by_api) == 1


async def test_a_send_does_not_start_after_it_was_given_up(
    gmail, mailbox, faults, clock, draft, monkeypatch
):
    monkeypatch.setattr(transport, "SEND_TIMEOUT", 0.2)
    clock.advance(hours=2)
    faults.inject("token", Fault.SLOW)
    with pytest.raises(Unavailable):
        await gmail.send_draft(draft.id)
    await faults.release()
    await gmail.profile()
    assert "drafts.send" not in mailbox.calls


async def test_a_send_does_not_leave_after_a_stalled_name_lookup(
    google, gmail, mailbox, draft, monkeypatch
):
    look_up, given_up = socket.getaddrinfo, threading.Event()
    monkeypatch.setattr(transport, "SEND_TIMEOUT", 0.2)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *query: given_up.wait(5) and look_up(*query))
    earlier = set(threading.enumerate())
    with pytest.raises(Unavailable):
        await gmail.send_draft(draft.id)
    [sender] = set(threading.enumerate()) - earlier

    given_up.set()
    await gmail.profile()
    google.close()
    await asyncio.to_thread(sender.join)
    assert mailbox.sent_by_api == []


async def test_a_send_does_not_wait_for_stuck_reads(gmail, mailbox, faults, thread, draft):
    count = transport.THREADS_PER_LANE + 5
    faults.inject("getProfile", Fault.HANG, times=count)
    reads = [asyncio.create_task(gmail.profile()) for _ in range(count)]
    await asyncio.sleep(0)

    await gmail.thread(thread)
    await gmail.send_draft(draft.id)

    assert not any(read.done() for read in reads)
    await faults.heal()
    await asyncio.gather(*reads, return_exceptions=True)


@pytest.mark.parametrize("mistake", [{"parent": None}, {"parent": "z"}, {"subject": "Other"}])
async def test_a_reply_with_wrong_headers_leaves_the_thread(gmail, mailbox, thread, mistake):
    await gmail.send_draft((await gmail.create_draft(reply(**mistake), thread)).id)
    assert mailbox.sent_by_api[0].thread_id != thread


async def test_gmail_rewrites_a_foreign_sender_and_the_message_id(gmail, mailbox, faults, thread):
    faults.replace_message_id = True
    await gmail.send_draft((await gmail.create_draft(reply(sender="x@y.example"), thread)).id)
    sent = mailbox.sent_by_api[0].parsed
    assert sent.get_all("From") == [OWNER]
    assert sent["Message-ID"].endswith("@mail.gmail.com>")
    assert sent.get_content().strip() == "Text of reply"


async def test_a_bad_recipient_is_refused(gmail, thread):
    with pytest.raises(Refused):
        await gmail.create_draft(reply(to="nobody"), thread)


async def test_hooks_run_on_either_side_of_the_effect(gmail, mailbox, faults, draft):
    seen = []

    async def look(call):
        seen.append((call.target, len(mailbox.sent_by_api)))

    faults.before("drafts.send", look)
    faults.after("drafts.send", look)
    await gmail.send_draft(draft.id)
    assert seen == [(draft.id, 0), (draft.id, 1)]


async def test_drafts_are_listed_past_one_page(gmail, mailbox):
    for number in range(501):
        mailbox.deliver(mail(number), labels=["DRAFT"])
    drafts = await gmail.list_drafts()
    assert len({draft.id for draft in drafts}) == 501
    await gmail.delete_draft(drafts[0].id)
    assert len(mailbox.drafts) == 500
