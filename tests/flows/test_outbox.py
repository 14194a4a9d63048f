from datetime import timedelta

import pytest

from bot.demo.google import Fault
from bot.demo.google.wire import api_error
from bot.mailboxes.gmail import transport
from bot.mailboxes.gmail.sender import GmailSender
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


@pytest.mark.parametrize("method", ["threads.get", "drafts.create", "drafts.send"])
async def test_a_failed_precondition_only_delays(world, approved, method):
    world.google.faults.inject(method, Fault.FAILED_PRECONDITION, times=2)
    await world.advance(minutes=5)

    assert len(world.sent) == 1
    assert not world.mailbox.drafts
    assert "✅ Sent" in approved.text


def failed_precondition(message):
    async def answer(call):
        raise api_error(400, "failedPrecondition", message)

    return answer


@pytest.mark.parametrize("message", ["Precondition check failed.", "Message not a draft"])
async def test_a_failed_precondition_after_the_send_does_not_repeat_it(world, approved, message):
    world.google.faults.after("drafts.send", failed_precondition(message))
    await world.advance(minutes=5)

    assert world.mailbox.calls.count("drafts.send") == len(world.sent) == 1
    assert "✅ Sent" in approved.text


async def test_an_account_without_gmail_is_not_tried_again(world, approved):
    world.google.faults.before("drafts.send", failed_precondition("Mail service not enabled"))
    await world.advance(minutes=5)

    assert not world.sent
    assert "has no Gmail" in approved.text


async def test_a_precondition_that_always_fails_does_not_blame_the_recipients(world, approved):
    world.google.faults.inject("drafts.send", Fault.FAILED_PRECONDITION, times=1000)
    await world.advance(minutes=5)
    await world.restart(minutes=56)
    await world.advance(seconds=5)

    assert (world.sent, world.mailbox.drafts) == ([], {})
    assert "within an hour" in world.latest.text


async def test_labels_follow_soon_after_a_failed_precondition(world, approved):
    world.google.faults.inject("threads.modify", Fault.FAILED_PRECONDITION, times=2)
    await world.advance(seconds=45)

    [reply] = world.sent
    assert "Triage/Replied" in world.labels(reply)


@pytest.mark.parametrize("method", ["history.list", "messages.get", "batch"])
async def test_mail_is_read_after_a_failed_precondition(world, method):
    await world.start()
    world.google.faults.inject(method, Fault.FAILED_PRECONDITION, times=2)
    for subject in ("Layouts", "Covers"):
        world.receive(subject=subject)
    await world.advance(minutes=1)

    digest = await world.digest()
    assert "Layouts" in digest.text and "Covers" in digest.text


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


def question_in(world):
    return next(iter(world.mailbox.messages.values()))


async def test_a_send_that_hangs_is_shown_as_being_checked(world, approved, monkeypatch):
    world.google.faults.inject("drafts.send", Fault.HANG)

    async def hang_from_now_on(call):
        world.google.faults.inject("threads.get", Fault.HANG)

    world.google.faults.before("drafts.send", hang_from_now_on)
    monkeypatch.setattr(transport, "SEND_TIMEOUT", 2)
    await world.advance(seconds=10)

    # No time has passed but the timeout's, and the thread has not been heard from.
    assert "checking whether this was sent" in approved.text
    assert GmailSender.timeout < timedelta(seconds=20)


async def test_a_reply_that_gmail_holds_up_says_so_until_it_goes(world, approved):
    world.google.faults.down = True
    await world.advance(seconds=11)
    assert "Not sent yet" in approved.text

    world.google.faults.down = False
    await world.advance(seconds=30)
    assert "✅ Sent" in approved.text
    assert "Not sent" not in approved.text


async def test_a_check_that_has_grown_stale_is_made_again(world, approved):
    async def sleep_through_new_mail(call):
        world.clock.now += timedelta(minutes=20)
        world.receive(text="Never mind.", after=question_in(world))

    world.google.faults.after("drafts.create", sleep_through_new_mail)
    await world.advance(minutes=25)

    assert not world.sent
    assert not world.mailbox.drafts
    assert "someone wrote in this thread" in approved.text


async def test_a_message_once_passed_over_stops_a_reply_only_once(world):
    world.receive()
    digest = await world.start()
    world.receive(text="And could you tell me by when?", after=question_in(world))
    world.google.faults.inject("messages.get", Fault.NOT_FOUND)
    await world.poll()
    await world.click(digest, "Approve")
    await world.advance(seconds=15)
    assert not world.sent
    assert "by when" in digest.text

    await world.answer(digest, "Yes, and by Friday.")
    assert len(world.sent) == 1


async def test_a_message_that_never_comes_is_shown_instead_of_bouncing_the_card(world):
    world.receive()
    digest = await world.start()
    ghost = world.receive(after=question_in(world))
    world.google.faults.choose = lambda call: Fault.NOT_FOUND if call.target == ghost.id else None
    await world.poll()
    await world.click(digest, "Approve")
    await world.advance(seconds=15)

    assert "Could not read this message" in digest.text
    assert "Approve" not in digest.buttons


async def test_a_lost_draft_is_removed_when_the_reply_is_withdrawn(world, approved):
    async def write(call):
        world.receive(text="Never mind.", after=question_in(world))

    world.google.faults.inject("drafts.create", Fault.ANSWER_LOST)
    world.google.faults.after("drafts.create", write)
    await world.advance(seconds=20)

    assert (world.sent, world.mailbox.drafts) == ([], {})


async def test_a_question_is_taken_back_once_gmail_can_answer_it(world, approved):
    async def go_down(call):
        world.google.faults.down = True

    world.google.faults.before("drafts.send", go_down)
    await world.advance(minutes=11)
    assert "It is not there" in approved.buttons

    world.google.faults.down = False
    await world.advance(minutes=6)
    assert "Gmail never took it" in approved.text
    assert (world.sent, world.mailbox.drafts) == ([], {})


async def test_a_lost_answer_is_confirmed_though_gmails_clock_is_hours_behind(world):
    world.receive(ago=timedelta(hours=4))
    world.mailbox.clock = lambda: world.clock() - timedelta(hours=3)
    digest = await world.start()
    world.google.faults.inject("drafts.send", Fault.ANSWER_LOST)
    await world.click(digest, "Approve")
    await world.advance(seconds=15)

    assert "✅ Sent" in digest.text


async def test_a_send_in_doubt_hides_neither_itself_nor_new_mail(world, approved):
    [first] = world.mailbox.messages.values()
    world.google.faults.inject("drafts.send", Fault.DISCONNECT)
    await world.advance(seconds=15)
    [draft] = world.mailbox.drafts.values()
    world.mailbox.delete(draft.id)
    await world.advance(minutes=2)
    assert "1 needs you" in (await world.digest()).text

    world.receive(text="Now the site is down too. Can you call me?", after=first)
    await world.advance(minutes=3)
    assert "the site is down" in world.latest.text
    assert "I can't tell" in world.latest.text
    assert not world.sent


async def test_a_send_in_doubt_leads_later_digests_until_it_is_settled(world, approved):
    world.google.faults.inject("drafts.send", Fault.DISCONNECT)
    await world.advance(seconds=15)
    [draft] = world.mailbox.drafts.values()
    world.mailbox.delete(draft.id)
    await world.advance(minutes=20)
    for number in range(7):
        world.receive(subject=f"Layouts {number}")

    assert "It was sent" in (await world.digest()).buttons
