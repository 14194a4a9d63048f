import pytest

from bot.demo.google import Fault
from tests.support.world import body_of


@pytest.fixture
async def approved(world):
    world.receive()
    digest = await world.start()
    await world.click(digest, "Approve")
    return digest


@pytest.mark.parametrize("replaced", [False, True])
@pytest.mark.parametrize("fault", [Fault.ANSWER_LOST, Fault.ERROR_AFTER, Fault.GARBLED])
async def test_a_send_whose_answer_is_lost_is_confirmed_from_the_thread(
    world, approved, fault, replaced
):
    world.google.faults.replace_message_id = replaced
    world.google.faults.inject("drafts.send", fault)
    await world.advance(seconds=15)
    assert "✅ Sent" in approved.text

    await world.advance(minutes=5)
    assert world.mailbox.calls.count("drafts.send") == len(world.sent) == 1


@pytest.mark.parametrize("fault", [Fault.DISCONNECT, Fault.ERROR_BEFORE])
async def test_an_unclear_send_is_retried_only_once_it_is_surely_dead(world, approved, fault):
    world.google.faults.inject("drafts.send", fault)
    await world.advance(seconds=95)
    assert "checking whether this was sent" in approved.text
    assert not world.sent

    await world.advance(seconds=10)
    assert world.mailbox.calls.count("drafts.create") == len(world.sent) == 1
    assert "✅ Sent" in approved.text


async def test_a_send_that_takes_effect_late_is_not_repeated(world, approved):
    world.google.faults.delay = 600
    world.google.faults.inject("drafts.send", Fault.DELAYED_EFFECT)
    await world.advance(seconds=70)
    await world.google.faults.release()
    await world.advance(minutes=5)

    assert len(world.sent) == 1
    assert "✅ Sent" in approved.text


@pytest.mark.parametrize("method", ["threads.get", "drafts.create", "drafts.send"])
@pytest.mark.parametrize("fault", [Fault.RATE_LIMIT, Fault.RATE_LIMIT_403])
async def test_a_rate_limit_only_delays(world, approved, method, fault):
    world.google.faults.inject(method, fault, times=3)
    await world.advance(seconds=25)

    assert len(world.sent) == 1
    assert not world.mailbox.drafts


async def test_a_draft_whose_id_was_lost_is_not_left_behind(world, approved):
    world.google.faults.inject("drafts.create", Fault.ANSWER_LOST)
    await world.advance(seconds=20)

    assert len(world.sent) == 1
    assert not world.mailbox.drafts


async def test_a_refusal_returns_the_card_with_the_reason(world, approved):
    world.google.faults.inject("drafts.send", Fault.REFUSED)
    await world.advance(minutes=3)

    assert not world.sent
    assert not world.mailbox.drafts
    assert world.latest is not approved
    assert "Gmail refused it" in world.latest.text
    assert "Approve" in world.latest.buttons


@pytest.mark.parametrize(("answer", "emails"), [("It was sent", 0), ("It is not there", 1)])
async def test_when_the_thread_cannot_tell_the_owner_is_asked(world, approved, answer, emails):
    world.google.faults.inject("drafts.send", Fault.DISCONNECT)
    await world.advance(seconds=15)
    [draft] = world.mailbox.drafts.values()
    world.mailbox.delete(draft.id)
    await world.advance(minutes=20)
    assert not world.sent
    assert world.mailbox.calls.count("drafts.create") == 1

    await world.click(world.latest, answer)
    if "Approve" in world.latest.buttons:
        await world.click(world.latest, "Approve")
    await world.advance(seconds=15)
    assert len(world.sent) == emails
    assert "✅ Sent" in approved.text


async def test_mail_that_comes_before_a_retry_stops_it(world, approved):
    world.google.faults.inject("drafts.send", Fault.DISCONNECT)
    await world.advance(seconds=15)
    [first] = [one for one in world.mailbox.messages.values() if "INBOX" in one.labels]
    world.receive(text="Never mind, we went with the first.", after=first)
    await world.advance(minutes=5)

    assert not world.sent
    assert not world.mailbox.drafts
    assert "someone wrote in this thread" in approved.text


async def test_an_approval_survives_a_restart(world, approved):
    await world.restart(minutes=50)
    await world.settle()

    assert body_of(world.sent[0])


async def test_an_approval_delayed_for_over_an_hour_goes_back(world, approved):
    await world.restart(minutes=61)
    await world.advance(seconds=5)

    assert not world.sent
    assert "within an hour" in world.latest.text


async def test_a_sending_cap_that_outlasts_the_approval_is_told_at_once(world, approved):
    world.google.faults.retry_after = 4 * 3600
    world.google.faults.inject("drafts.send", Fault.RATE_LIMIT)
    await world.advance(seconds=15)

    assert "Not sent" in approved.text
    assert not world.mailbox.drafts


async def test_a_revoked_token_returns_the_card_with_the_remedy(world, approved):
    world.mailbox.revoke()
    await world.advance(seconds=15)

    assert not world.sent
    assert "Connect Gmail again" in approved.text


async def test_labels_that_fail_follow_later_without_another_send(world, approved):
    world.google.faults.inject("threads.modify", Fault.ERROR_BEFORE, times=3)
    await world.advance(minutes=1)

    [reply] = world.sent
    assert "Triage/Replied" in world.labels(reply)
