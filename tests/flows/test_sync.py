import asyncio
import re
from collections import Counter
from datetime import timedelta
from itertools import count

import pytest

from bot.demo.google import Fault
from bot.store.tables import ItemRow, Mailbox, Person
from bot.workflows.mailbox_session import quota_meter
from bot.workflows.sync import listing
from tests.support.world import BOSS, CLIENT, COLLEAGUE, EMERGENCY, OWNER, address_of


def counted(digest):
    return int(re.search(r"(\d+) new", digest.text)[1])


def count_fetches(world):
    fetches = Counter()

    def note(call):
        if call.method == "messages.get":
            fetches[call.target] += 1

    world.google.faults.choose = note
    return fetches


async def test_the_first_start_posts_one_digest_of_three_days_and_no_alerts(world):
    world.receive(subject="Too old", ago=timedelta(days=4))
    for day in range(3):
        world.receive(subject=f"Outage {day}", text=EMERGENCY, ago=timedelta(days=day, hours=1))
    await world.start()
    await world.advance(minutes=5)

    [digest] = world.owner.messages
    assert counted(digest) == 3
    assert "Too old" not in digest.text


async def test_a_big_first_start_keeps_to_the_quota_and_grows_its_digest(world):
    world.google.enforce_quota = True
    for number in range(150):
        world.receive_notification(number, ago=timedelta(minutes=200 - number))
    world.receive(subject="The newest")
    fetches = count_fetches(world)

    digest = await world.start()
    assert 60 <= counted(digest) <= 90
    assert "The newest" in digest.text
    assert f"{151 - counted(digest)} more still being read" in digest.text

    await world.advance(minutes=3)
    assert world.owner.messages == [digest]
    assert counted(digest) == 151
    assert "still being read" not in digest.text
    assert set(fetches.values()) == {1}
    assert [mailbox.failures for mailbox in await world.rows(Mailbox)] == [0]


async def test_a_backlog_starves_neither_new_mail_nor_sends(world):
    world.google.enforce_quota = True
    for number in range(300):
        world.receive_notification(number, ago=timedelta(minutes=400 - number))
    world.receive()
    await world.click(await world.start(), "Approve")
    world.receive(CLIENT, "Site down", EMERGENCY)
    await world.poll()

    assert len(world.sent) == 1
    assert "Site down" in world.latest.text
    assert "still being read" in world.owner.messages[0].text


async def test_drafts_spam_and_sent_mail_are_not_incoming(world):
    await world.start()
    others = [
        world.receive(OWNER, labels=("DRAFT",)),
        world.receive(text=EMERGENCY, labels=("SPAM",)),
        world.write_in_gmail(CLIENT, "Invoice"),
    ]
    world.google.faults.history_has_labels = False
    await world.poll()

    assert counted(await world.digest()) == 0
    assert not any(name.startswith("Triage") for mail in others for name in world.labels(mail))


async def test_mail_rescued_from_spam_is_triaged(world):
    await world.start()
    world.google.faults.history_has_labels = False
    mail = world.receive(labels=("SPAM",))
    await world.poll()
    world.mailbox.relabel(mail.thread_id, add=["INBOX"], remove=["SPAM"])

    assert "Approve" in (await world.digest()).buttons


async def test_mail_that_a_filter_archived_is_counted_but_not_offered(world):
    await world.start()
    world.receive(labels=())

    digest = await world.digest()
    assert "1 already handled" in digest.text
    assert "Approve" not in digest.buttons


async def test_mail_answered_before_the_first_start_is_not_offered(world):
    question = world.receive(ago=timedelta(hours=5))
    world.write_in_gmail(BOSS, after=question, ago=timedelta(hours=4))

    assert "1 already handled" in (await world.start()).text


async def test_an_idle_poll_is_one_request_and_a_new_message_is_cheap(world):
    world.receive_notification()
    await world.start()
    await world.poll()
    world.mailbox.calls.clear()
    await world.advance(seconds=30)
    assert world.mailbox.calls == ["history.list"]

    before = world.mailbox.units_spent
    world.receive_notification(1)
    await world.advance(seconds=30)
    assert 65 <= world.mailbox.units_spent - before <= 80


async def test_paged_and_repeated_history_fetches_each_message_once(world):
    await world.start()
    world.google.faults.history_page_size, world.google.faults.repeat_history = 2, True
    fetches = count_fetches(world)
    for number in range(7):
        world.receive_notification(number)
    await world.advance(minutes=2)

    assert list(fetches.values()) == [1] * 7
    assert counted(await world.digest()) == 7


@pytest.mark.parametrize("fault", [Fault.ERROR_BEFORE, Fault.RATE_LIMIT, Fault.GARBLED])
async def test_a_listing_that_keeps_failing_part_way_still_ends(world, fault):
    await world.start()
    faults, pages = world.google.faults, count(1)
    faults.history_page_size = 2
    faults.choose = lambda call: (
        fault if call.method == "history.list" and next(pages) % 4 == 0 else None
    )
    for number in range(15):
        world.receive_notification(number)
    world.receive(BOSS, "Outage", EMERGENCY)
    await world.advance(minutes=1)

    assert "Urgent · Tobias Renn: Outage" in world.latest.fallback
    assert counted(await world.digest()) == 16


async def test_an_expired_cursor_misses_nothing(world):
    archived = world.receive(subject="Dealt with")
    first = await world.start()
    world.mailbox.relabel(archived.thread_id, remove=["INBOX"])
    world.receive(CLIENT, "In the gap", EMERGENCY)
    world.receive_notification(ago=timedelta(days=2))
    world.mailbox.expire_history()
    await world.poll()

    assert "In the gap" in world.latest.text
    assert "Archived in Gmail" in first.text
    assert counted(await world.digest()) == 2


@pytest.mark.parametrize("fault", [Fault.RATE_LIMIT, Fault.ERROR_BEFORE])
async def test_failed_parts_of_a_batch_are_fetched_again(world, fault):
    await world.start()
    for number in range(5):
        world.receive_notification(number)
    world.google.faults.inject("messages.get", fault, times=3)
    await world.advance(minutes=1)

    assert counted(await world.digest()) == 5


async def test_a_message_deleted_before_its_fetch_stops_nothing(world):
    await world.start()
    doomed = world.receive_notification()
    world.receive()

    async def delete(call):
        world.mailbox.delete(doomed.id)

    world.google.faults.before("batch", delete)
    assert counted(await world.digest()) == 1


async def test_a_message_that_gmail_will_not_hand_over_is_visible_until_it_does(world):
    await world.start()
    stuck = world.receive()
    world.receive_notification()
    world.google.faults.choose = lambda call: (
        Fault.ERROR_BEFORE if call.target == stuck.id else None
    )
    await world.advance(minutes=2)
    digest = await world.digest()
    assert "Could not read this message" in digest.text
    assert counted(digest) == 2

    await world.google.faults.heal()
    await world.advance(minutes=5)
    assert "Approve" in digest.buttons


async def test_an_unreadable_message_gets_a_card_and_stops_no_other(world):
    await world.start()
    crowd = ", ".join(f"p{number}@crowd.example" for number in range(20_000))
    world.mailbox.deliver(f"From: a@b.example\r\nTo: {crowd}\r\n\r\nHello".encode())
    world.receive()

    digest = await world.digest()
    assert "Could not read this message" in digest.text
    assert {"Open in Gmail", "Approve"} <= set(digest.buttons)


async def test_a_reply_to_old_mail_brings_its_context(world):
    asked = world.write_in_gmail(CLIENT, "Proofs", "Are the proofs fine?", ago=timedelta(days=200))
    await world.start()
    answer = world.receive(CLIENT, text="Nearly. Can you make the cover darker?", after=asked)
    digest = await world.digest()
    assert (await world.item(answer)).seen == (asked.id, answer.id)

    await world.click(digest, "Approve")
    await world.advance(seconds=11)
    assert len(world.sent) == 1


async def test_an_emergency_is_judged_before_its_context_and_can_then_be_answered(world):
    asked = world.write_in_gmail(CLIENT, "Proofs", "Are the proofs fine?", ago=timedelta(days=200))
    await world.start()
    answer, judged = world.receive(CLIENT, text=EMERGENCY, after=asked), []

    async def look(call):
        judged.append(await world.item(answer))

    world.google.faults.before("threads.get", look)
    await world.poll()
    assert (len(judged), (await world.item(answer)).seen) == (1, (asked.id, answer.id))

    await world.approve(world.latest)
    assert (len(world.sent), len(world.owner.messages)) == (1, 2)


async def test_five_minutes_without_gmail_is_told_once_and_so_is_recovery(world):
    await world.start()
    world.google.faults.down = True
    world.receive(text=EMERGENCY)
    await world.advance(minutes=4)
    assert len(world.owner.messages) == 1

    await world.advance(minutes=20)
    assert len(world.owner.messages) == 2
    assert "inboxcue doctor" in world.latest.text

    world.google.faults.down = False
    await world.advance(minutes=1)
    assert "again" in world.owner.messages[2].text + world.owner.messages[3].text
    assert len(world.owner.messages) == 4


async def test_a_revoked_token_is_told_at_once_and_across_restarts_only_once(world):
    await world.start()
    world.mailbox.revoke()
    await world.poll()
    assert "Connect Gmail again" in world.latest.text
    await world.restart()
    await world.advance(minutes=10)
    assert len(world.owner.messages) == 2

    world.mailbox.restore_access()
    await world.advance(minutes=2)
    assert "I can read" in world.latest.text


async def test_after_an_outage_one_digest_shows_each_threads_present_state(world):
    await world.start()
    await world.stop()
    world.clock.now += timedelta(days=14)
    settled = world.receive(CLIENT, "Settled since", EMERGENCY, ago=timedelta(days=9))
    world.write_in_gmail(CLIENT, after=settled, ago=timedelta(days=8))
    world.receive(BOSS, "Still open", EMERGENCY, ago=timedelta(hours=3))
    world.mailbox.expire_history()
    await world.boot()
    await world.advance(minutes=10)

    [_, digest] = world.owner.messages
    assert "Catching up" in digest.text
    assert "Still open" in digest.text
    assert "Settled since" not in digest.text
    [boss] = await world.rows(Person, Person.address == address_of(BOSS))
    assert boss.relationship.ignored == 0


async def test_history_teaches_relationships_and_proposes_vips(world):
    for week in range(1, 5):
        ask = world.receive(COLLEAGUE, f"Week {week}", ago=timedelta(weeks=week))
        world.write_in_gmail(COLLEAGUE, after=ask, ago=timedelta(weeks=week, hours=-1))
    await world.start()
    assert not await world.rows(ItemRow)

    await world.click(world.latest, "Make VIP", near=address_of(COLLEAGUE))
    assert "is a VIP" in world.latest.text
    assert address_of(COLLEAGUE) in await world.command("vip")


async def test_a_label_that_the_owner_deleted_is_made_again(world):
    first = world.receive_notification()
    await world.start()
    [ours] = {name for name in world.labels(first) if name.startswith("Triage/")}
    world.mailbox.delete_label(ours)
    mail = world.receive_notification(1)
    await world.poll()

    assert ours in world.labels(mail)


async def test_the_token_is_stored_encrypted(world):
    await world.start()
    [mailbox] = await world.rows(Mailbox)

    assert world.mailbox.refresh_token not in mailbox.sealed_token
    assert world.services.vault.open(mailbox.sealed_token) == world.mailbox.refresh_token


def spoil(world, fault, *methods):
    world.google.faults.choose = lambda call: fault if call.method in methods else None


@pytest.mark.parametrize("fault", [Fault.ERROR_BEFORE, Fault.RATE_LIMIT])
async def test_five_minutes_in_which_only_fetches_fail_are_told_too(world, fault):
    world.receive_notification()
    await world.start()
    spoil(world, fault, "messages.get")
    for number in range(20):
        world.receive_notification(number)
    await world.advance(minutes=7)
    [_, warning] = world.owner.messages
    assert "haven't been able to read" in warning.text

    await world.google.faults.heal()
    await world.advance(minutes=2)
    assert "I can read" in world.latest.text
    assert "20 can go" in (await world.digest()).text


@pytest.mark.parametrize("fault", [Fault.ERROR_BEFORE, Fault.RATE_LIMIT])
async def test_labels_that_fail_are_no_outage_and_spend_little_quota(world, fault):
    await world.start()
    spoil(world, fault, "messages.modify", "threads.modify")
    mails = [world.receive_notification(number) for number in range(30)]
    await world.advance(minutes=5)
    before = world.mailbox.units_spent
    await world.advance(minutes=1)
    assert world.mailbox.units_spent - before < 200
    assert len(world.owner.messages) == 1

    await world.google.faults.heal()
    await world.advance(seconds=30)
    assert all(any("Triage/" in name for name in world.labels(mail)) for mail in mails)


async def test_a_fault_of_our_own_that_stops_the_reading_is_told(world, monkeypatch):
    await world.start()
    monkeypatch.setattr(listing, "list_changes", None)
    await world.advance(minutes=6)

    assert "haven't been able to read" in world.latest.text
    world.errors.clear()


async def test_a_slice_that_dies_has_paid_for_its_fetch(world):
    await world.start()
    for number in range(5):
        world.receive_notification(number)

    async def die(call):
        polling.cancel()

    world.google.faults.after("batch", die)
    polling = asyncio.create_task(world.poll())
    await asyncio.wait([polling])

    async with world.services.database.reading(world.account_id) as tx:
        [mailbox] = await world.rows(Mailbox)
        assert await quota_meter(mailbox.id).used(tx) >= 5 * 60


async def test_relabelling_more_threads_than_the_quota_can_check_stops_nothing(world):
    mails = [world.receive_notification(number) for number in range(160)]
    await world.start()
    await world.advance(minutes=4)
    world.google.enforce_quota = True
    for mail in mails:
        world.mailbox.relabel(mail.thread_id, add=["Triage/Urgent"])
    [mailbox] = await world.rows(Mailbox)
    world.receive(CLIENT, "Site down", EMERGENCY)
    await world.advance(minutes=1)

    assert any("Site down" in message.text for message in world.owner.messages[1:])
    assert (await world.rows(Mailbox))[0].cursor != mailbox.cursor


async def test_messages_of_the_same_second_keep_their_order_through_a_rescan(world):
    first = world.receive(ago=timedelta(hours=1))
    await world.start()
    answer = world.write_in_gmail(BOSS, after=first)
    world.receive(text="Ines, could you also order the paper?", after=answer)
    world.mailbox.expire_history()

    digest = await world.digest()
    assert "order the paper" in digest.text
    assert "Approve" in digest.buttons


async def test_an_unfetchable_reply_shows_though_gmails_clock_is_ahead(world):
    first = world.receive(ago=-timedelta(minutes=30))
    digest = await world.start()
    stuck = world.receive(after=first, ago=-timedelta(minutes=31))
    world.google.faults.choose = lambda call: (
        Fault.ERROR_BEFORE if call.target == stuck.id else None
    )
    await world.advance(minutes=2)

    assert "Could not read this message" in digest.text
