"""What a card offers beyond replying."""

from datetime import timedelta

import pytest

from bot.store.tables import CorrectionRow
from tests.support.world import BOSS, COLLEAGUE, EMERGENCY, address_of, recipients_of


@pytest.fixture
async def asked(world):
    world.settings["inboxcue_poll_seconds"] = 600
    mail = world.receive()
    return mail, await world.start()


async def test_the_whole_thread_can_be_read_and_opened_in_gmail(world, asked):
    mail, digest = asked
    world.receive(text="And the paper: matt or gloss?", after=mail)
    await world.poll()
    await world.details(digest, "Read thread")
    text = world.owner.modal.text

    assert text.index("two layouts") < text.index("matt or gloss")
    assert world.owner.modal.control("Open in Gmail").element["url"].endswith(mail.thread_id)


async def test_the_breakdown_adds_up_to_the_score(world, asked):
    await world.click(asked[1], "⋯")
    lines = world.owner.modal.text.splitlines()
    points = [int(line.split()[0]) for line in lines if line[0] in "+-"]

    assert len(points) >= 5
    assert f"= {sum(points)}, Important" in lines
    assert sum(points) == (await world.item(asked[0])).score


async def test_a_snooze_ends_on_time_across_a_restart(world, asked):
    mail, digest = asked
    await world.details(digest, "3 hours")
    assert "Snoozed until 13:00" in digest.text
    assert "Triage/Snoozed" in world.labels(mail)

    await world.restart(hours=1)
    await world.advance(minutes=119)
    assert world.latest is digest
    await world.advance(minutes=2)
    assert "Back from snooze" in world.latest.text
    assert "Approve" in world.latest.buttons
    assert "Triage/Snoozed" not in world.labels(mail)


async def test_a_snooze_ends_on_new_mail(world, asked):
    mail, digest = asked
    await world.details(digest, "Next week")
    assert "Mon 9 Mar 09:00" in digest.text
    world.receive(text="Any thoughts on those yet?", after=mail)
    await world.poll()

    assert "Back from snooze" in world.latest.text


async def test_archiving_one_thread_can_be_undone(world, asked):
    mail, digest = asked
    await world.details(digest, "Archive")
    await world.poll()
    assert "INBOX" not in world.labels(mail)

    await world.click(digest, "Undo")
    await world.poll()
    assert "INBOX" in world.labels(mail)
    assert "Approve" in digest.buttons


async def test_a_muted_thread_stays_quiet_but_is_counted(world, asked):
    mail, digest = asked
    await world.details(digest, "Mute thread")
    world.receive(text="Ines, any news on those?", after=mail)
    await world.poll()
    assert world.latest is digest
    assert "1 already handled" in (await world.digest()).text

    await world.command("learned")
    await world.click(world.owner.modal, "Undo", near="Muted")
    assert "Skip" in digest.buttons


async def test_a_correction_holds_and_can_be_listed_and_undone(world, asked):
    mail, digest = asked
    await world.details(digest, "Low")
    assert world.labels(mail) & {"Triage/Low", "Triage/Important"} == {"Triage/Low"}

    await world.click(await world.home(), "What I've learned")
    await world.click(world.owner.modal, "Undo", near=f"{address_of(BOSS)} was Low")
    assert "was Low" not in world.owner.modal.text
    assert world.labels(mail) & {"Triage/Low", "Triage/Important"} == {"Triage/Important"}


async def test_changing_the_label_in_gmail_is_a_correction_but_our_own_is_not(world, asked):
    mail, digest = asked
    await world.poll()
    await world.command("learned")
    assert " was " not in world.owner.modal.text

    world.mailbox.relabel(mail.thread_id, add=["Triage/Urgent"])
    await world.poll()
    assert "Urgent" in digest.text
    assert "Triage/Important" not in world.labels(mail)
    assert world.latest is digest
    await world.command("learned")
    assert "was Urgent" in world.owner.modal.text


@pytest.mark.parametrize("order", [(0, 1, 2, 3, 4), (3, 0, 4, 2, 1), (1, 2, 0, 4, 3, 1)])
async def test_corrections_between_two_polls_are_learnt_in_the_owners_order(world, order):
    mails = [world.receive(subject=f"Layouts {number}") for number in range(5)]
    await world.start()
    await world.poll()
    for number in order:
        world.mailbox.relabel(mails[number].thread_id, remove=["Triage/Low"])
        world.mailbox.relabel(mails[number].thread_id, add=["Triage/Low"])
    await world.poll()

    learnt = [row.item_id for row in await world.rows(CorrectionRow)]
    assert learnt == [(await world.item(mails[number])).id for number in order[-5:]]


async def test_making_a_vip_lifts_their_open_mail_until_it_is_undone(world):
    mail = world.receive(COLLEAGUE, text="Where do we keep the spare keys?")
    digest = await world.start()
    before = (await world.item(mail)).score
    await world.details(digest, "Make sender a VIP")
    assert (await world.item(mail)).score > before
    assert "VIP" in digest.text

    await world.click(world.owner.modal, "Remove VIP")
    assert (await world.item(mail)).score == before


async def test_a_thread_that_was_answered_can_be_reopened_to_say_more(world, asked):
    digest = asked[1]
    await world.click(digest, "Approve")
    await world.advance(seconds=11)
    await world.details(digest, "Reopen")
    await world.click(digest, "Edit")
    await world.submit({"Reply": "One more thing: the cover."})
    await world.advance(seconds=11)

    assert [recipients_of(reply) for reply in world.sent] == [[address_of(BOSS)]] * 2


async def test_an_ask_leaves_the_todo_list_with_its_thread_and_returns_with_it(world, asked):
    home = await world.home()
    await world.click(asked[1], "Skip")
    assert "To do (0)" in home.text

    await world.click(asked[1], "Undo")
    assert "To do (1)" in home.text


async def test_the_learned_ranking_can_be_forgotten(world, asked):
    world.receive(COLLEAGUE)
    await world.poll()
    await world.command("learned")
    await world.click(world.owner.modal, "Forget", near="Whom you answer")

    assert "Nothing yet" in world.owner.modal.text


async def test_mail_that_cannot_be_answered_offers_done(world):
    text = "Your card was declined. Update your payment method or your account will be suspended."
    world.receive(
        "Hostly <no-reply@hostly.example>", "Payment failed", text, ago=timedelta(hours=1)
    )
    digest = await world.start()
    assert not {"Approve", "Edit"} & set(digest.buttons)

    await world.click(digest, "Done")
    assert "All done" in digest.text


async def test_every_message_that_shows_an_item_is_redrawn(world):
    await world.start()
    world.receive(text=EMERGENCY)
    await world.poll()
    surfaces = [world.latest, await world.digest(), await world.home()]
    await world.click(surfaces[2], "Approve")
    assert all("Undo" in surface.buttons for surface in surfaces)

    await world.advance(seconds=11)
    assert not any({"Approve", "Undo"} & set(surface.buttons) for surface in surfaces)


async def test_an_open_urgent_card_stays_ahead_of_newer_mail(world):
    world.receive(subject="Site down", text=EMERGENCY)
    await world.start()
    for number in range(6):
        world.receive(subject=f"Layout {number}")

    assert "Site down" in (await world.digest()).text


async def test_waiting_on_someone_comes_back_after_three_working_days(world, asked):
    await world.details(asked[1], "Waiting on someone")
    await world.restart(days=2, hours=23)
    await world.advance(minutes=59)
    assert "Approve" not in asked[1].buttons

    await world.advance(minutes=2)
    assert "Approve" in asked[1].buttons


async def test_a_snooze_outlasts_archiving_and_a_pause(world):
    world.settings["inboxcue_poll_seconds"] = 3600
    mail = world.receive(COLLEAGUE, "Notes", "The notes are in the folder. No reply needed.")
    await world.start()
    await world.command("why notes")
    await world.click(world.latest, "Open")
    await world.advance(seconds=2)
    await world.details(world.latest, "3 hours")
    world.mailbox.relabel(mail.thread_id, remove=["INBOX"])
    await world.command("pause")
    await world.advance(hours=4)
    await world.command("resume")

    assert "Catching up" in world.latest.text
    assert "Notes" in world.latest.text


async def test_a_click_on_what_is_no_longer_stored_says_so(world, asked):
    await world.click(asked[1], "Skip")
    skipped = asked[1].snapshot()
    await world.restart(days=32)
    await world.settle()
    await world.click(skipped, "Undo")

    assert "expires after 30 days" in world.owner.ephemeral[-1].text


@pytest.mark.parametrize("headers", [{}, {"Auto_Submitted": "auto-replied"}])
async def test_the_card_quotes_the_ask_and_then_what_came_after_it(world, headers):
    ask = world.receive(Cc=COLLEAGUE, ago=timedelta(hours=1))
    world.receive(COLLEAGUE, text="I am away this week.", after=ask, Cc=BOSS, **headers)
    text = (await world.start()).text

    assert text.index("Tobias Renn") < text.index("two layouts") < text.index("Then Sana Okafor")
    assert ("Hi Tobias" in text) == (f"To {address_of(BOSS)}" in text)
