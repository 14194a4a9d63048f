"""Getting through a digest: what a card shows, and the ways to put much away at once."""

from datetime import timedelta

import pytest

from tests.support.world import BOSS, CLIENT, COLLEAGUE, EMERGENCY, QUESTION_OF_FACT, letter
from triage.model.call import Task

SIGNING = "Inkwell <no-reply@inkwell.example>"
TOKEN = "7f3a9c41d2e85b60a1c4f9e27d8b3a55"
TO_SIGN = f"Please review and sign the lease by Friday: https://app.inkwell.example/s?token={TOKEN}"
NEWS = "The catalogue went to the printer today. No reply needed."


async def test_a_card_shows_the_sum_the_file_and_what_was_forwarded(world):
    text = (
        "The new press is $48,000. OK to order?\n\n---------- Forwarded message ----------\n"
        "From: Kit Sorrel <kit@press.example>\nSubject: Quote\n"
        "To: Tobias\n\nWe need $9,500 up front."
    )
    mail = letter(BOSS, "Fwd: Quote", text, world.clock())
    mail.add_attachment(b"%PDF", "application", "pdf", filename="quote.pdf")
    world.mailbox.deliver(bytes(mail))
    shown = (await world.start()).text

    assert all(
        part in shown for part in ("$48,000", "📎 quote.pdf", "Forwarded from Kit", "$9,500")
    )
    assert ("-----" in shown, "[Approve]" in shown) == (False, True)


async def test_a_long_threads_summary_is_on_its_card(world, model):
    model.answer(Task.SUMMARIZE, summary="Two layouts are left.")
    mail = None
    for number in range(7):
        mail = world.receive(
            text=f"Is no. {number} fine?", after=mail, ago=timedelta(hours=9 - number)
        )

    assert "So far: Two layouts are left." in (await world.start()).text


async def test_a_notices_link_with_a_token_is_only_in_the_modal(world):
    world.receive(SIGNING, "Please sign: lease", TO_SIGN)
    digest = await world.start()
    await world.click(digest, "Sign at app.inkwell.example")

    assert TOKEN not in str(digest.blocks) + str((await world.home()).blocks)
    assert TOKEN in world.owner.modal.control("Sign at app.inkwell.example").element["url"]


async def test_an_unproven_notice_gets_no_button(world):
    world.receive(SIGNING, "Please sign: lease", TO_SIGN, dmarc=None)

    assert "Sign at" not in (await world.start()).text


async def test_details_say_who_this_is_after_the_actions_and_before_the_score(world):
    old = world.receive(CLIENT, "Posters", ago=timedelta(days=9), labels=())
    world.write_in_gmail(CLIENT, after=old, ago=timedelta(days=9, hours=-2))
    world.receive(CLIENT, "Covers", QUESTION_OF_FACT)
    world.receive(CLIENT, "Layouts")
    digest = await world.start()
    await world.advance(minutes=3)
    await world.click(digest, "⋯", near="Layouts")
    shown = world.owner.modal.text

    assert (
        "A client, probably · VIP · you answered 1 of their 3 messages · usually within 2 hours"
        in shown
    )
    order = ["Read thread", "Pick a day", "[Archive]", "Also open: Covers", "Why this score"]
    assert sorted(order, key=shown.index) == order


async def test_a_snooze_lasts_until_any_day(world):
    world.receive()
    digest = await world.start()
    await world.details(digest, "Pick a day")
    for day in ("2026-03-03", "2028-01-01"):
        assert await world.submit({"Bring it back on": day})
    assert not await world.submit({"Bring it back on": "2026-03-09"})
    assert "Snoozed until Mon 9 Mar 09:00" in digest.text

    await world.restart(days=5, hours=22)
    await world.advance(minutes=2)
    assert any(one.fallback.startswith("Back from snooze") for one in world.owner.messages)


async def test_to_know_leads_with_what_is_to_do_and_is_cleared_at_once(world):
    letters = "The Fold <news@fold.example>"
    world.receive(
        letters,
        "Paper weekly",
        "Prices of coated paper rose again.",
        List_Unsubscribe="<https://fold.example/u>",
    )
    told = world.receive(COLLEAGUE, "Catalogue", NEWS)
    world.receive(SIGNING, "Lease", TO_SIGN.replace("by Friday", "when you can"))
    digest = await world.start()
    order = ["Lease", "Catalogue", "Paper weekly"]
    assert sorted(order, key=digest.text.index) == order

    shown = digest.snapshot()
    world.receive(COLLEAGUE, text="Ines, can you check the invoice?", after=told)
    await world.poll()
    await world.click(shown, "Clear 3")
    assert ("2 done" in digest.text, "INBOX" in world.labels(told)) == (True, True)

    await world.click(digest, "Bring back 2")
    assert "Clear 2" in digest.buttons


async def test_older_cards_are_skipped_at_once_but_not_an_emergency(world):
    for subject in ("Covers", "Posters"):
        world.receive(CLIENT, subject)
    world.receive(BOSS, "Site", EMERGENCY)
    await world.start()
    world.receive(CLIENT, "Layouts")
    digest = await world.digest()
    await world.click(digest, "Skip 2 from earlier")
    assert digest.fallback.startswith("2 need you")

    await world.click(digest, "Bring back 2 skipped")
    assert "4 need you" in digest.fallback


@pytest.mark.parametrize("when_done", ["keep", "archive"])
@pytest.mark.parametrize("how", ["Approve", "Skip", "asking back"])
async def test_the_inbox_is_cleared_as_the_owner_goes_if_they_wish(world, when_done, how):
    world.profile["when_done"] = when_done
    mail = world.receive()
    digest = await world.start()
    if how == "asking back":
        await world.answer(digest, "Could you send me the prices first?")
    else:
        await world.click(digest, how)
    await world.advance(minutes=2)

    assert ("INBOX" in world.labels(mail)) == (when_done == "keep")
    assert ("Skipped" if how == "Skip" else "✅ Sent") in digest.text


@pytest.mark.parametrize("wait", [0, 60])
async def test_undo_puts_it_back_in_the_inbox(world, wait):
    world.profile["when_done"] = "archive"
    mail = world.receive()
    digest = await world.start()
    await world.click(digest, "Skip")
    await world.advance(seconds=wait)
    await world.click(digest, "Undo")
    await world.advance(minutes=2)

    assert ("INBOX" in world.labels(mail), "Approve" in digest.buttons) == (True, True)


@pytest.mark.parametrize("how", ["to another", "promise", "aside"])
async def test_what_is_still_open_stays_in_the_inbox(world, how):
    world.profile["when_done"] = "archive"
    mail = world.receive(CLIENT, Cc=BOSS, ago=timedelta(hours=1))
    if how == "aside":
        world.receive(BOSS, text="Ines, can I offer them less?", after=mail)
    digest = await world.start()
    if how == "promise":
        await world.details(digest, "Approve")
    elif how == "aside":
        await world.approve(digest, near="offer them less")
    else:
        await world.answer(digest, "Sana, what do you think?", To="sana@quarry.example", Cc="")
    await world.advance(minutes=2)

    assert (len(world.sent), "INBOX" in mail.labels) == (1, True)


async def test_home_offers_undo_where_the_click_was(world):
    world.receive()
    await world.start()
    home = await world.home()
    await world.click(home, "Skip")
    await world.click(home, "Undo", near="Skipped")

    assert "Approve" in home.buttons


async def test_the_same_words_about_two_matters_are_two_todos(world):
    for subject in ("Invoice 101", "Invoice 202"):
        world.receive(BOSS, subject, "Ines, please approve the attached invoice.")
    await world.start()

    assert "To do (2)" in (await world.home()).text


async def test_a_todo_opens_its_thread_and_a_duplicate_or_an_advert_makes_none(world):
    for subject in ("Budget", "Reminder: Budget"):
        world.receive(BOSS, subject, "Ines, can you send me the budget by Friday?")
    sale = "Our spring sale ends Friday! Order by Friday and save 40% on all frames. Shop now."
    world.receive(CLIENT, "40% off frames", sale)
    await world.start()
    todo = await world.command("todo") and world.latest
    assert "To do (1)" in todo.text

    await world.click(todo, "Open")
    await world.advance(seconds=2)
    assert "the budget by Friday" in world.latest.text
    assert "Skip" in world.latest.buttons


async def test_a_todo_opens_a_thread_that_was_answered(world):
    world.receive(text="Ines, please send the proofs to the printer.")
    await world.approve(await world.start(), near="Will do.")
    await world.click(await world.home(), "Open")
    await world.advance(seconds=2)
    await world.click(world.latest, "Read thread")

    assert "send the proofs" in world.owner.modal.text


async def test_a_card_that_was_answered_comes_back_at_a_chosen_time(world):
    world.receive()
    await world.approve(digest := await world.start())
    await world.details(digest, "Remind me")
    assert not await world.submit({"Bring it back on": "2026-03-03", "At": "14:15"})
    await world.restart(hours=4, minutes=10)
    await world.poll()
    assert "Snoozed until 14:15" in digest.text

    await world.advance(minutes=5)
    assert "Back from snooze" in world.latest.text


@pytest.mark.parametrize("is_answered", [False, True])
async def test_mail_is_filed_under_a_label_and_that_is_undone(world, is_answered):
    mail = world.receive()
    world.receive_notification()
    world.mailbox.label_id("Contracts")
    digest = await world.start()
    if is_answered:
        await world.approve(digest)
    await world.details(digest, "File under…")
    [label] = world.owner.modal.inputs["Label"]["element"]["options"]
    assert not await world.submit({"Label": label})
    await world.poll()
    assert ("Contracts" in world.labels(mail), "INBOX" in mail.labels) == (True, False)
    assert "filed under Contracts" in digest.text

    await (world.details(digest, "Reopen") if is_answered else world.click(digest, "Undo"))
    await world.poll()
    assert ("Contracts" in world.labels(mail), "INBOX" in mail.labels) == (False, True)


async def file_under(world, digest, name):
    world.mailbox.label_id(name)
    await world.details(digest, "File under…")
    assert not await world.submit({"Label": name})
    await world.poll()


@pytest.mark.parametrize("typed", ["Clients/Lantern & Co", " clients/lantern & co "])
async def test_a_label_that_is_typed_is_made_once(world, typed):
    first, second = world.receive(CLIENT, "Posters"), world.receive(BOSS, "Layouts")
    digest = await world.start()
    for near, field, name in (
        ("Posters", "New label", "Clients/Lantern & Co"),
        ("Layouts", "Or a new label", typed),
    ):
        await world.details(digest, "File under…", near=near)
        assert not await world.submit({field: name})
        await world.poll()

    assert "Clients" in world.mailbox.labels.values()
    for mail in (first, second):
        assert "Clients/Lantern & Co" in world.labels(mail)
        assert "INBOX" not in mail.labels


@pytest.mark.parametrize("name", ["Trash", "spam", "Triage/Low", "x" * 300, " "])
async def test_a_name_that_cannot_be_the_owners_label_files_nothing(world, name):
    mail = world.receive()
    digest = await world.start()
    await world.poll()
    before = world.labels(mail)
    await world.details(digest, "File under…")

    assert "label" in (await world.submit({"New label": name}))["New label"]
    await world.poll()
    assert world.labels(mail) == before


async def test_undo_leaves_a_label_that_the_mail_had_before(world):
    mail = world.receive()
    mail.labels.add(world.mailbox.label_id("Contracts"))
    await file_under(world, digest := await world.start(), "Contracts")
    await world.click(digest, "Undo")
    await world.poll()
    assert "Contracts" in world.labels(mail)


async def test_a_later_undo_leaves_an_earlier_filing(world):
    mail = world.receive()
    await file_under(world, digest := await world.start(), "Contracts")
    world.receive(text="And may we print it in blue?", after=mail)
    await world.poll()
    await world.details(digest, "Archive")
    await world.click(digest, "Undo")
    await world.poll()
    assert "Contracts" in world.labels(mail)


async def test_reopening_takes_back_every_filing(world):
    mail = world.receive()
    await world.approve(digest := await world.start())
    await file_under(world, digest, "Contracts")
    await file_under(world, digest, "Bills")
    assert {"Contracts", "Bills"} <= set(world.labels(mail))
    await world.details(digest, "Reopen")
    await world.poll()
    assert not {"Contracts", "Bills"} & set(world.labels(mail))


async def test_a_reminder_outlasts_the_owners_own_postscript(world):
    world.receive()
    sent = await world.approve(digest := await world.start())
    await world.details(digest, "Remind me")
    assert not await world.submit({"Bring it back on": "2026-03-04", "At": "14:15"})
    world.write_in_gmail(BOSS, text="PS: the blue one.", after=sent)
    await world.poll()
    await world.restart(days=1, hours=5)
    await world.advance(minutes=2)
    assert any("Back from snooze" in message.text for message in world.owner.messages)


async def test_a_digest_that_cannot_carry_every_earlier_card_says_so(world):
    for number in range(53):
        world.receive(subject=f"Layouts {number}")
    await world.start()
    await world.advance(minutes=1)
    full = await world.digest()
    assert "50 from earlier, and any others wait for a later digest" in full.text
    assert "53 need you" in (await world.home()).text

    await world.click(full, "Skip 50 from earlier")
    assert "3 from earlier · " in (await world.digest()).text
