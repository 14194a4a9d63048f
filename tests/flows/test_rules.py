"""What saved rules do to mail, and how that is undone."""

from datetime import timedelta

import pytest

from bot.store.tables import ItemRow
from tests.support.imap_mail import start
from tests.support.model_server import Fault
from tests.support.rules import NOTE, QUAY, arrives, in_inbox, rule
from tests.support.world import (
    COLLEAGUE,
    EMERGENCY,
    QUESTION,
    body_of,
    card_about,
    files_of,
    recipients_of,
)
from triage.model.call import Task


async def test_what_a_rule_archives_is_counted_named_and_undone(world):
    world.settings["inboxcue_poll_seconds"] = 600
    rule(world, "archive, label: Ferries")
    await world.start()
    mail = await arrives(world, QUAY, "Pier", QUESTION)
    assert (in_inbox(world, mail), "Ferries" in world.labels(mail)) == (False, True)

    digest = await world.digest()
    assert "1 already handled" in digest.text
    assert "1 archived · 1 labelled" in digest.text
    await world.command("why second layouts")
    assert "rule: mail from quay.example: label “Ferries”, archive" in world.latest.text
    assert "archived by a rule" in world.latest.text

    await world.click(digest, "Undo these")
    await world.poll()
    assert (in_inbox(world, mail), "Ferries" in world.labels(mail)) == (True, False)
    assert "Approve" in digest.buttons
    assert "By your rules" not in digest.text

    await world.advance(days=2)
    assert in_inbox(world, mail)
    assert not in_inbox(world, await arrives(world, QUAY, "Pier again", NOTE))


async def test_a_label_is_put_on_once_and_undo_leaves_the_owners_own(world):
    rule(world, "label: Ferries")
    await world.start()
    mail = await arrives(world, QUAY, "Pier", QUESTION)
    assert (in_inbox(world, mail), "Ferries" in world.labels(mail)) == (True, True)
    label = world.mailbox.label_id("Ferries")
    theirs = await arrives(world, QUAY, "Tickets", NOTE, labels=("INBOX", label))

    world.mailbox.relabel(mail.thread_id, remove=["Ferries"])
    await world.click(digest := await world.digest(), "Skip", near="Pier")
    assert "Ferries" not in world.labels(mail)
    await world.click(digest, "Undo these")
    assert "Ferries" in world.labels(theirs)


async def test_an_alert_rule_sounds_once_for_each_message(world):
    world.settings["inboxcue_poll_seconds"] = 300
    rule(world, "alert", subject="pier")
    await world.start()
    mail = await arrives(world, QUAY, "Pier", NOTE)
    await world.advance(hours=2)
    assert len(world.owner.messages) == 2
    assert "rule: mail with “pier” in its subject: alert" in world.latest.text

    await arrives(world, QUAY, text="It is the south pier after all.", after=mail)
    assert len(world.owner.messages) == 3


async def test_a_rule_silences_a_vips_ask_but_not_their_emergency(world):
    rule(world, "mute", **{"from": "tobias@quarry.example"})
    await world.start()
    mail = await arrives(world)
    assert (len(world.owner.messages), in_inbox(world, mail)) == (1, True)

    await arrives(world, text=EMERGENCY, after=mail)
    assert "Urgent" in world.latest.text
    assert "rule held back" in world.latest.text


async def test_someone_else_in_a_muted_thread_is_heard(world):
    rule(world, "mute")
    await world.start()
    mail = await arrives(world, QUAY, "Pier", NOTE, Cc=COLLEAGUE)
    await arrives(world, COLLEAGUE, text=QUESTION, after=mail, Cc=QUAY)
    assert "second of the two layouts" in (await world.digest()).text


async def test_a_catch_up_archives_nothing_before_its_thread_is_whole(world):
    rule(world, "archive")
    await world.start()
    await world.stop()
    alarm = world.receive(QUAY, "Pier", EMERGENCY)
    for number in range(25):
        world.clock.now += timedelta(minutes=1)
        world.receive(QUAY, f"Sailing {number}", NOTE)
    world.receive(QUAY, text=NOTE, after=alarm)
    await world.restart(hours=3)
    await world.advance(minutes=2)

    assert in_inbox(world, alarm)
    assert "Urgent" in world.latest.text
    assert "25 archived" in world.latest.text


async def test_a_snoozed_thread_returns_quietly_and_on_time_though_more_comes(world):
    rule(world, "snooze: 2 days")
    await world.start()
    mail = await arrives(world, QUAY, "Pier", QUESTION)
    assert "1 snoozed" in (await world.digest()).text
    wake_at = (await world.item(mail)).wake_at
    await world.restart(days=1)
    await arrives(world, QUAY, text=NOTE, after=mail)
    assert (await world.item(mail)).wake_at == wake_at

    await world.restart(days=1)
    await world.advance(minutes=2)
    assert "second of the two layouts" in (await world.digest()).text
    assert not any("Back from snooze" in one.text for one in world.owner.messages)


async def test_a_correction_outweighs_a_rules_priority(world):
    rule(world, "priority: important")
    await world.start()
    mail = await arrives(world, QUAY, "Pier", NOTE)
    digest = await world.digest()
    assert ("Triage/Important" in world.labels(mail), "1 ranked" in digest.text) == (True, True)

    await world.details(digest, "Low")
    assert "Triage/Low" in world.labels(mail)


async def test_offers_go_only_when_approved(world):
    world.profile["snippets"] = {"Thanks": "Received, with thanks."}
    rule(world, ["snippet: thanks", "forward: kit@press.example"], has_file="yes")
    await world.start()
    await arrives(world, QUAY, "Bill", "Here is the bill for March.", files={"bill.pdf": b"%PDF-"})
    digest = await world.digest()
    await world.click(digest, "Forward to kit@press.example")
    await world.click(digest, "Forward to kit@press.example")
    await world.advance(minutes=1)
    assert not world.sent

    reply = await world.approve(digest, near="Received, with thanks.")
    assert (recipients_of(reply), "Received" in body_of(reply)) == (["ann@quay.example"], True)
    forward = await world.approve(world.latest)
    assert (recipients_of(forward), [*files_of(forward)]) == (["kit@press.example"], ["bill.pdf"])
    assert "Approve" not in world.owner.messages[-2].buttons


async def test_a_snippet_that_a_rule_offers_cannot_be_removed_unnoticed(world):
    world.profile["snippets"] = {"Thanks": "Received, with thanks."}
    rule(world, "snippet: Thanks")
    await world.start()
    await world.command("settings")
    assert "A rule offers" in str(await world.submit({"Saved answers": "# Other\nWords"}))


async def test_nothing_is_put_away_until_the_model_has_read_it(world, model):
    rule(world, "archive")
    await world.start()
    model.answer(Task.CLASSIFY, urgency="emergency")
    flood = await arrives(world, QUAY, "Flood", QUESTION)
    assert (in_inbox(world, flood), "Urgent" in world.latest.text) == (True, True)

    model.answer(Task.CLASSIFY, urgency="none")
    assert not in_inbox(world, await arrives(world, QUAY, "Pier", QUESTION))


async def test_a_model_that_fails_is_waited_for_and_the_card_says_so(world, model):
    rule(world, "archive")
    await world.start()
    model.fail(Fault.OVERLOADED, Task.CLASSIFY)
    flood, note = [await arrives(world, QUAY, one, QUESTION) for one in ("Flood", "Pier")]
    await world.advance(minutes=20)
    assert "rule, once this is fully read" in (await world.digest()).text

    model.recover()
    model.script(
        Task.CLASSIFY, lambda call: {"urgency": "emergency"} if "Flood" in call.prompt else {}
    )
    await world.advance(minutes=20)
    assert (in_inbox(world, flood), in_inbox(world, note)) == (True, False)
    assert "Urgent" in world.latest.text


@pytest.mark.parametrize("then", ["archive", "priority: lowest"])
async def test_a_remark_does_not_bury_an_emergency_that_only_a_model_saw(world, model, then):
    rule(world, then)
    await world.start()
    model.answer(Task.CLASSIFY, urgency="emergency")
    flood = await arrives(world, QUAY, "Flood", QUESTION)
    model.fail(Fault.REFUSAL)
    await arrives(world, QUAY, text=NOTE, after=flood)
    await world.advance(minutes=20)
    assert (in_inbox(world, flood), (await world.item(flood)).section) == (True, "needs_you")


@pytest.mark.parametrize("waits", [False, True])
async def test_later_mail_takes_no_open_card_or_awaited_answer_with_it(world, waits):
    mail = world.receive(QUAY, "Pier", QUESTION)
    digest = await world.start()
    if waits:
        await world.details(digest, "Waiting on someone")
    rule(world, "archive")
    await world.restart()
    for _ in range(2):
        await arrives(world, QUAY, text=NOTE, after=mail)
        assert (in_inbox(world, mail), (await world.item(mail)).state) == (True, "pending")


async def test_undo_brings_back_every_message_that_the_rule_took(world):
    rule(world, "archive")
    await world.start()
    first = await arrives(world, QUAY, "Pier", QUESTION)
    second = await arrives(world, QUAY, text=NOTE, after=first)
    assert not (in_inbox(world, first) or in_inbox(world, second))
    await world.click(await world.digest(), "Undo these")
    assert in_inbox(world, first) and in_inbox(world, second)


async def test_a_label_that_the_mailbox_keeps_for_itself_is_not_claimed(world):
    rule(world, "label: Starred")
    await world.start()
    await arrives(world, QUAY, "Pier", NOTE)
    digest = await world.digest()
    assert ("will not take" in digest.text, "1 labelled" in digest.text) == (True, False)


async def test_nothing_is_put_away_while_the_reader_is_missing(world, monkeypatch):
    rule(world, "archive")
    await world.start()
    with monkeypatch.context() as patch:
        patch.setattr(world.services.reader, "_reader", None)
        mail = await arrives(world, QUAY, "Pier", QUESTION)
        assert in_inbox(world, mail)
    await world.poll()
    assert not in_inbox(world, mail)


@pytest.mark.parametrize("taken_up_by", ["snooze", "edit"])
async def test_a_thread_that_the_owner_has_in_hand_is_not_put_away(world, taken_up_by):
    rule(world, "archive", text="ferry")
    rule(world, "mute", text="layouts")
    await world.start()
    mail = await arrives(world, QUAY, "Pier", QUESTION)
    await world.click(digest := await world.digest(), "Undo these")
    if taken_up_by == "snooze":
        await world.details(digest, "Tomorrow")
    else:
        await world.click(digest, "Edit")
        assert not await world.submit({"Reply": "Let me see."})
        await world.click(digest, "Undo")
    await arrives(world, QUAY, text=NOTE, after=mail)
    assert (in_inbox(world, mail), (await world.item(mail)).state) == (True, "pending")


async def test_a_sentence_is_judged_in_the_one_classification(world, model):
    rule(world, "mute", means="about parking", subject="cars")
    rule(world, "alert, label: Bills", means="a large bill")
    await world.start()
    model.answer(Task.CLASSIFY, fits=[1, 2, 7])
    mail = await arrives(world, QUAY, "March", "Ines, this comes to 9,000 in all.")

    [call] = model.calls(Task.CLASSIFY)
    assert ("1. a large bill" in call.prompt, "parking" in call.prompt) == (True, False)
    assert ("Needs you soon" in world.latest.text, "Bills" in world.labels(mail)) == (True, True)


async def test_old_mail_that_a_report_reads_is_left_alone(world):
    rule(world, "archive, label: Ferries")
    mail = world.receive(QUAY, "Pier", QUESTION, ago=timedelta(days=9))
    await world.start()
    await world.command("review 30")
    await world.advance(minutes=2)
    assert await world.rows(ItemRow)
    assert (in_inbox(world, mail), "Ferries" in world.labels(mail)) == (True, False)


@pytest.mark.dovecot
@pytest.mark.parametrize("post", ["full", "poor"], indirect=True)
async def test_on_imap_a_rule_files_into_a_folder_and_undo_brings_it_back(world, post):
    rule(world, "archive, label: Ferries")
    await world.restart()
    post.receive(QUAY, "Pier", QUESTION)
    digest = await start(world, post)
    await world.poll()
    assert (post.subjects(), post.subjects("Ferries")) == ([], ["Pier"])

    await world.click(digest, "Undo these")
    await world.poll()
    assert (post.subjects(), post.subjects("Ferries")) == (["Pier"], [])
    assert "Approve" in card_about(digest, "Pier")


@pytest.mark.dovecot
@pytest.mark.parametrize("post", ["bare"], indirect=True)
async def test_where_mail_cannot_be_moved_it_is_muted_and_said_so(world, post):
    rule(world, "archive")
    await world.restart()
    post.receive(QUAY, "Pier", QUESTION)
    assert "1 muted" in (await start(world, post)).text
    assert post.subjects() == ["Pier"]


@pytest.mark.dovecot
@pytest.mark.parametrize("post", ["full", "poor"], indirect=True)
async def test_on_imap_a_label_counts_only_as_a_keyword_or_a_folder(world, post):
    rule(world, "label: Ferries", subject="pier")
    rule(world, "archive, label: Fares", subject="fares")
    await world.restart()
    for subject in ("Pier", "Fares"):
        post.receive(QUAY, subject, QUESTION)
    digest = await start(world, post)
    await world.poll()
    has_keywords = post.server.kind == "full"
    assert ("Ferries" in post.flags()) == has_keywords
    assert ("2 labelled" if has_keywords else "1 labelled · 1 with a label that") in digest.text
