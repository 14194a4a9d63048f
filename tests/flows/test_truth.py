"""Slack says only what is true, whatever was done, undone or refused before."""

import asyncio
import re
from datetime import timedelta

import pytest

from bot.demo.google import Fault
from bot.listeners import forms
from bot.store.tables import Send
from bot.store.transaction import Transaction
from tests.support.mail_kinds import receive_newsletter
from tests.support.world import (
    BOSS,
    CLIENT,
    COLLEAGUE,
    START,
    address_of,
    body_of,
    framed,
    recipients_of,
)

NOTE = "The catalogue went to the printer this morning."


async def test_a_form_that_was_told_to_try_again_sends_only_its_correction(world, monkeypatch):
    world.receive()
    digest = await world.start()
    await world.click(digest, "Edit")
    with monkeypatch.context() as hurried:
        hurried.setattr(forms, "ANSWER_WITHIN", 0.05)
        async with world.services.database.writing(world.account_id):
            errors = await world.owner.submit({"Reply": "The frist."})
    assert "Still saving" in errors["Reply"]
    await world.advance(minutes=1)
    assert (world.sent, "The frist." in digest.text) == ([], True)

    assert not await world.submit({"Reply": "The first.", "Cc": address_of(COLLEAGUE)})
    await world.advance(minutes=1)
    [reply] = world.sent
    assert (body_of(reply), recipients_of(reply, "Cc")) == (
        framed("The first."),
        [address_of(COLLEAGUE)],
    )


async def submit_slowly(world, monkeypatch):
    """The approval is saved, but only after Slack was told that it is late."""
    world.receive()
    await world.click(await world.start(), "Edit")
    finish, answered = Transaction.finish, asyncio.Event()

    async def slowly(tx):
        if await tx.sql.count(Send):
            monkeypatch.undo()
            await answered.wait()
        await finish(tx)

    monkeypatch.setattr(Transaction, "finish", slowly)
    assert "It will go as it was" in (await world.owner.submit({"Reply": "The frist."}))["Reply"]
    answered.set()


async def test_a_correction_that_is_refused_still_stops_a_slow_save(world, monkeypatch):
    await submit_slowly(world, monkeypatch)
    await world.advance(seconds=3)
    assert "Reply" in await world.submit({"Reply": " "})
    await world.advance(minutes=1)
    assert not world.sent

    assert not await world.submit({"Reply": "The first.", "Cc": address_of(COLLEAGUE)})
    await world.advance(minutes=1)
    assert [body_of(reply) for reply in world.sent] == [framed("The first.")]


@pytest.mark.parametrize(("seconds", "sent"), [(5, "The first."), (15, "The frist.")])
async def test_a_correction_replaces_a_slow_save_or_is_told_that_it_is_late(
    world, monkeypatch, seconds, sent
):
    await submit_slowly(world, monkeypatch)
    await world.advance(seconds=seconds)
    errors = await world.submit({"Reply": "The first."})
    await world.advance(minutes=1)

    assert [body_of(reply) for reply in world.sent] == [framed(sent)]
    assert ("Too late" in str(errors)) == (sent == "The frist.")


@pytest.mark.parametrize("text", ["word " * 560, "слово " * 490], ids=["latin", "cyrillic"])
async def test_a_long_edit_keeps_its_card_and_undo_on_the_page(world, text):
    for number in range(8):
        world.receive(subject=f"Layouts {number}")
    digest = await world.start()
    last = re.findall(r"Layouts \d", digest.text)[-1]
    await world.click(digest, "Edit", near=last)
    await world.submit({"Reply": text})

    await world.click(digest, "Undo", near=last)
    await world.advance(minutes=1)
    assert not world.sent
    assert digest.control("Edit", near=last)


async def test_previous_returns_to_the_page_that_was_left(world):
    for number in range(20):
        text = f"Ines, which one do you like for the {'very ' * 2 * number}long wall?"
        world.receive(subject=f"Layouts {number}", text=text)
    digest = await world.start()
    for _ in range(3):
        await world.click(digest, "Skip")
    pages = []
    while more := next((one for one in digest.buttons if one.startswith("Next")), None):
        pages.append(re.search(r"\d+–\d+", digest.text)[0])
        await world.click(digest, more)

    assert len(pages) > 1
    for page in reversed(pages):
        await world.click(digest, "Previous")
        assert f"\n{page} of 20" in digest.text


@pytest.mark.parametrize("fault", [Fault.REFUSED, Fault.ERROR_BEFORE])
async def test_nothing_is_called_archived_until_gmail_has_done_it(world, fault):
    mails = [world.receive_notification(number) for number in range(9)]
    digest = await world.start()
    world.google.faults.choose = lambda call: fault if "odify" in call.method else None
    await world.click(digest, "Archive 9")
    await world.advance(minutes=1)
    assert "archiving 9… · ⚠️ Gmail is not moving them yet" in digest.text
    assert "9 archived" not in digest.text

    await world.google.faults.heal()
    await world.advance(minutes=2)
    assert "Can go (9) · 9 archived\n" in digest.text
    assert not any("INBOX" in mail.labels for mail in mails)


async def test_a_review_says_what_it_covers_and_reads_the_rest_within_quota(world):
    world.settings["inboxcue_poll_seconds"] = 600
    world.google.enforce_quota = True
    old = world.receive(CLIENT, "Forgotten", ago=timedelta(days=50))
    answered = world.receive(BOSS, "Answered", ago=timedelta(days=40))
    world.write_in_gmail(BOSS, after=answered, ago=timedelta(days=39))
    world.write_in_gmail(CLIENT, "Proofs", "Are the proofs fine?", ago=timedelta(days=20))
    world.receive(CLIENT, "Too old", ago=timedelta(days=61))
    for number in range(120):
        world.receive_notification(number, ago=timedelta(days=4, hours=number))
    await world.start()
    await world.command("review 60")
    review = world.latest
    assert "Since Sat 28 Feb, so far" in review.text
    assert "Since Sat 28 Feb, so far" in await world.command("stats")

    await world.advance(minutes=5)
    assert review.text.startswith("The last 60 days")
    assert "Needs a reply: 1 · Worth a nudge: 1 · No action: 121" in review.text
    assert (await world.command("stats")).startswith("The last 30 days\nReceived 120 threads")
    assert not any(name.startswith("Triage") for name in world.labels(old))
    assert "Nothing needs you. 0 new" in (await world.digest()).fallback

    await world.advance(hours=18)
    await world.click(review, "Open", near="Forgotten")
    assert recipients_of(await world.answer(world.latest, "Sorry!")) == [address_of(CLIENT)]


async def test_a_review_calls_nothing_critical_for_being_open(world):
    world.settings["inboxcue_poll_seconds"] = 600
    receive_newsletter(world)
    digest = await world.start()
    await world.click(digest, "Show all")
    await world.click(digest, "Open")
    await world.advance(seconds=2)
    await world.details(world.latest, "3 hours")
    await world.advance(hours=3, minutes=1)
    await world.command("review 14 days")

    assert "The last 14 days\nCritical: 0" in world.latest.text


async def test_times_in_mail_keep_their_hour_when_the_zone_changes(world):
    world.receive(BOSS, "Budget", "Ines, can you send the budget by Friday at 5pm?")
    world.receive(BOSS, "Bids", "Ines, can you send the bids by Friday at 17:00 UTC?")
    world.write_in_gmail(CLIENT, "Invoice", "Wren, I'll send the invoice by Thursday.")
    world.receive(COLLEAGUE, "Visit", "Your appointment is on Thursday, March 5 at 10am.")
    digest = await world.start()
    await world.click(digest, "Add to calendar")
    [before] = [event["start"] for event in world.mailbox.events.values()]
    await world.command("settings")
    await world.submit({"Time zone": "Europe/Berlin"})

    home = (await world.home()).text
    assert home.count("due Fri 6 Mar 17:00") == home.count("due Fri 6 Mar 18:00") == 2
    assert "You promised Wren Adeyemi · Invoice · due Thu 5 Mar\n" in home
    assert [event["start"] for event in world.mailbox.events.values()] == [before]
    assert "move it to Thu 5 Mar 10:00" in digest.text


async def test_undoing_a_correction_restores_the_senders_later_mail(world):
    world.receive(COLLEAGUE, "Keys", NOTE)
    digest = await world.start()
    await world.click(digest, "Show all")
    await world.click(digest, "Open")
    await world.advance(seconds=2)
    await world.details(world.latest, "Important")
    later = world.receive(COLLEAGUE, "Badges", NOTE)
    await world.poll()
    corrected = (await world.item(later)).score
    await world.command("learned")
    await world.click(world.owner.modal, "Undo", near="Mail from")

    assert (await world.item(later)).score < corrected


async def test_unmuting_brings_the_todo_back(world):
    world.receive()
    await world.details(await world.start(), "Mute thread")
    assert "To do (0)" in (await world.home()).text
    await world.command("learned")
    await world.click(world.owner.modal, "Undo", near="Muted")

    assert "To do (1)" in world.owner.home.text


async def open_first(world, digest, label):
    await world.click(digest, label)
    await world.click(digest, "Open")
    await world.advance(seconds=2)
    await world.click(digest, "Back to the digest")
    return world.latest


async def test_a_to_know_thread_that_is_woken_is_shown(world):
    world.receive(COLLEAGUE, "Printer", NOTE)
    await world.details(await open_first(world, await world.start(), "Show all"), "Tomorrow")
    home = await world.home()
    await world.click(home, "Wake")
    assert ("1 needs you" in home.text, NOTE in home.text) == (True, True)

    await world.click(home, "Done")
    await world.click(world.latest, "Undo")
    assert NOTE in home.text


async def test_ticking_todos_brings_the_others_within_reach(world):
    for number in range(9):
        world.receive(COLLEAGUE, f"Part {number}", f"Ines, can you check part {number}?")
    await world.start()
    home = await world.home()
    for left in range(8, -1, -1):
        await world.click(home, "Done", near="To do (")
        assert f"To do ({left})" in home.text

    assert "Undo" in home.buttons


async def test_to_know_shows_what_is_finished(world):
    world.receive(COLLEAGUE, "Printer", NOTE)
    digest = await world.start()
    await world.click(await open_first(world, digest, "Show all"), "Done")

    assert "To know (1) · all done" in digest.text
    assert "Printer · ✅ Done" in digest.text


async def test_done_and_undo_leave_can_go_as_it_was(world):
    for number in range(3):
        world.receive_notification(number)
    digest = await world.start()
    card = await open_first(world, digest, "Review")
    await world.click(card, "Done")
    assert "Archive 2" in digest.buttons

    await world.click(card, "Undo")
    assert "Archive 3" in digest.buttons


@pytest.mark.parametrize("answered", [False, True])
async def test_what_is_reopened_is_counted_as_open(world, answered):
    await world.start()
    mail = world.receive(labels=("INBOX",) * answered)
    if answered:
        world.write_in_gmail(BOSS, after=mail)
    digest = await world.digest()
    await world.details(await open_first(world, digest, "Show"), "Reopen")

    assert digest.fallback == "1 needs you. 1 new = 1 needs you + 0 to know + 0 can go"
    assert "1 needs you" in (await world.home()).text


async def test_only_a_drafts_blanks_are_refused(world, model):
    model.draft("See you on [day].")
    world.receive()
    digest = await world.start()
    await world.click(digest, "Edit")
    assert await world.submit() == {"Reply": "Replace [day] before sending."}

    assert not await world.submit({"Reply": "My answers are below [in blue]."})
    await world.click(digest, "Undo")
    assert body_of(await world.approve(digest)) == framed("My answers are below [in blue].")


@pytest.mark.parametrize("length", ["2h", "2 Hours", "for 120m"])
async def test_a_pause_can_end_by_itself(world, length):
    world.settings["inboxcue_poll_seconds"] = 600
    await world.start()
    assert "Paused until 12:00" in await world.command(f"pause {length}")
    world.receive()
    await world.advance(hours=1, minutes=59)
    assert len(world.owner.messages) == 1

    await world.advance(minutes=1)
    assert "Catching up" in world.latest.text
    assert world.clock() - START < timedelta(hours=2, minutes=1)


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("review 90", "Give 1 to 60 days"),
        ("review 0", "Give 1 to 60 days"),
        ("pause 2", "Not paused. Give a length"),
        ("pause 1 month", "Not paused. Give a length"),
        ("frobnicate", "I don't understand “frobnicate”"),
    ],
)
async def test_a_command_that_is_not_understood_says_why(world, words, answer):
    await world.start()

    assert (await world.command(words)).startswith(answer)


async def test_holidays_are_taken_as_people_write_them(world):
    await world.start()
    await world.command("settings")
    assert "write 2027-12-25, or 25 Dec" in (await world.submit({"Holidays": "01/02"}))["Holidays"]
    assert not await world.submit({"Holidays": "25 Dec, march 4th, Dec 31, 2027"})

    await world.command("settings")
    assert "Holidays: 25 Dec, 04 Mar, 2027-12-31" in world.owner.modal.text
