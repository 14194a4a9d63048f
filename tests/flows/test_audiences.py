"""An answer goes to whoever asked, and draws only on what they have seen."""

from datetime import timedelta

import pytest

from bot.store.tables import TodoRow
from tests.support.world import (
    BOSS,
    CLIENT,
    COLLEAGUE,
    OWNER,
    QUESTION,
    address_of,
    body_of,
    card_about,
    framed,
    letter,
    recipients_of,
)
from triage.model.call import Task

WREN, TOBIAS, SANA = map(address_of, (CLIENT, BOSS, COLLEAGUE))
PRICE = "Ines, what is the lowest price you would accept?"
DAEMON = "Mail Delivery Subsystem <mailer-daemon@googlemail.example>"


def hours(count):
    return timedelta(hours=count)


def route(email):
    return recipients_of(email), recipients_of(email, "Cc")


@pytest.fixture(params=["first digest", "live", "catch-up"])
async def show(request, world):
    """Mail is read in another order, and in other lots, on each of these occasions."""
    if request.param != "first digest":
        await world.start()
    if request.param == "catch-up":
        await world.restart(hours=6)

    async def digest():
        return await (world.start() if request.param == "first digest" else world.digest())

    return digest


async def test_the_bosss_aside_is_answered_to_the_boss(world, show):
    opening = world.receive(CLIENT, "Offer", "Our offer is attached.", ago=hours(3))
    aside = world.receive(BOSS, text=PRICE, after=opening, ago=hours(2))
    world.receive(CLIENT, text="We are flexible on timing.", after=opening, ago=hours(1))

    reply = await world.answer(await show(), "Thirty thousand.", near="lowest price")

    assert route(reply) == ([TOBIAS], [])
    assert reply.parsed["In-Reply-To"] == aside.parsed["Message-ID"]


async def test_a_colleagues_aside_neither_takes_the_reply_nor_goes_unseen(world, show):
    asked = world.receive(CLIENT, ago=hours(2), Cc=COLLEAGUE)
    world.receive(COLLEAGUE, text="They were slow to pay last year.", after=asked, ago=hours(1))
    digest = await show()
    assert "Apart from this, Sana Okafor wrote: “They were slow" in card_about(digest, QUESTION)

    assert route(await world.approve(digest)) == ([WREN], [SANA])
    assert "2 new" in digest.text


async def test_a_plus_one_leaves_the_reply_with_the_asker(world):
    asked = world.receive(CLIENT, ago=hours(2), Cc=COLLEAGUE)
    world.receive(COLLEAGUE, text="+1", after=asked, Cc=CLIENT)
    digest = await world.start()
    assert "Wren Adeyemi · 08:00" in digest.text

    assert route(await world.approve(digest)) == ([WREN], [SANA])
    assert "✅ Sent · Wren Adeyemi" in digest.text


async def test_each_ask_has_its_card_and_both_can_be_approved_at_once(world, show):
    asked = world.receive(CLIENT, ago=hours(2), Cc=BOSS)
    aside = "Ines, can I offer them a lower price?"
    world.receive(BOSS, text=aside, after=asked, ago=hours(1))
    digest = await show()
    assert "lower price" not in card_about(digest, QUESTION)

    await world.click(digest, "Approve", near=QUESTION)
    await world.click(digest, "Approve", near=aside)
    await world.advance(seconds=12)

    assert sorted(map(route, world.sent)) == [([TOBIAS], []), ([WREN], [TOBIAS])]
    assert "All done" in digest.text
    assert "Triage/Replied" in world.labels(asked)


@pytest.mark.parametrize("label", ["SPAM", "TRASH"])
async def test_spam_and_trash_take_no_part(world, label):
    asked = world.receive(CLIENT, ago=hours(2))
    junk = world.receive("x@elsewhere.example", text="Ines, can you wire it?", after=asked, Cc=WREN)
    digest = await world.start()
    world.mailbox.change_labels([junk], {label}, {"INBOX"})
    await world.poll()

    assert digest.buttons.count("Edit") == 1
    assert route(await world.approve(digest)) == ([WREN], [])


async def test_a_draft_draws_only_on_what_every_recipient_has_seen(world, model):
    first = world.receive(CLIENT, "Offer", "We would like 4,000 copies.", ago=hours(3))
    world.receive(BOSS, text="Between us, our floor is $30,000.", after=first, ago=hours(2))
    world.receive(CLIENT, text="Ines, what is your best price?", after=first, ago=hours(1))
    model.answer(Task.CLASSIFY, asks_owner=False)
    model.draft("Wren, we could do $30,000.\n\nInes")
    digest = await world.start()

    [draft] = model.calls(Task.DRAFT)
    assert ("4,000 copies" in draft.prompt, "floor" in draft.prompt) == (True, False)
    assert '"$30,000", not in the thread' in digest.text


async def test_an_aside_does_not_reach_a_draft_through_the_summary(world, model):
    mail = world.receive(CLIENT, "Offer", "Hello.", ago=hours(9), Cc=COLLEAGUE)
    world.receive(CLIENT, text="Do not tell Sana: we may leave.", after=mail, ago=hours(8))
    for number in range(7):
        world.receive(CLIENT, text=f"Ines, is part {number} fine?", after=mail, Cc=COLLEAGUE)
    model.script(Task.SUMMARIZE, lambda call: {"summary": f"leaving: {'leave' in call.prompt}"})
    await world.start()

    assert "leaving: True" in model.calls(Task.CLASSIFY)[0].prompt
    assert "leaving: False" in model.calls(Task.DRAFT)[0].prompt


async def test_no_draft_is_offered_for_someone_whom_the_owner_added(world, model):
    world.receive(CLIENT)
    digest = await world.start()
    await world.click(digest, "Edit")
    await world.submit({"Cc": "kit@press.example"})
    await world.click(digest, "Undo")
    assert "Diplomatic" not in digest.buttons

    await world.details(digest, "Redraft")
    assert "has not seen" in str(await world.submit())


@pytest.mark.parametrize("where", ["Slack", "Gmail"])
async def test_answering_only_the_aside_leaves_the_clients_question_open(world, where):
    asked = world.receive(CLIENT, ago=hours(2), Cc=BOSS)
    aside = world.receive(BOSS, text=PRICE, after=asked, ago=hours(1))
    digest = await world.start()
    if where == "Slack":
        await world.answer(digest, "Thirty thousand.", near=PRICE)
    else:
        world.write_in_gmail(BOSS, after=aside)
    await world.poll()

    assert "1 needs you" in digest.text
    assert "Triage/Replied" not in world.labels(asked)
    assert "To do (1)" in (await world.home()).text
    assert route(await world.approve(digest)) == ([WREN], [TOBIAS])


async def test_a_reply_that_is_sent_to_a_third_person_leaves_the_question_open(world):
    asked = world.receive(CLIENT)
    digest = await world.start()
    await world.answer(digest, "Sana, which would you pick?", To=SANA)
    await world.poll()

    assert f"Still open: your reply went only to {SANA}" in digest.text
    assert "Triage/Replied" not in world.labels(asked)
    home = (await world.home()).text
    assert ("To do (1)" in home, "Waiting on others (1)" in home) == (True, True)
    assert route(await world.approve(digest)) == ([WREN], [])
    assert "Triage/Replied" in world.labels(asked)


async def test_answering_one_of_two_askers_gives_the_other_a_card_again(world):
    asked = world.receive(CLIENT, ago=hours(2), Cc=BOSS)
    world.receive(BOSS, text="Ines, when is the launch?", after=asked, Cc=CLIENT)
    digest = await world.start()
    assert f"Wren Adeyemi also asks: “{QUESTION}”" in digest.text

    await world.answer(digest, "In May.", Cc="")

    assert route(await world.approve(await world.digest())) == ([WREN], [TOBIAS])


async def test_a_reply_to_all_in_gmail_closes_every_card_that_it_answers(world):
    asked = world.receive(CLIENT, ago=hours(2))
    wider = world.receive(CLIENT, text="Ines, when is the launch?", after=asked, Cc=COLLEAGUE)
    digest = await world.start()
    assert "2 need you" in digest.text

    world.write_in_gmail(CLIENT, after=wider, Cc=COLLEAGUE)
    await world.poll()

    assert digest.text.count("Answered in Gmail") == 2
    assert "To do (0)" in (await world.home()).text


async def test_an_aside_holds_back_a_reply_whose_card_did_not_show_it(world):
    asked = world.receive(CLIENT)
    digest = await world.start()
    before = digest.snapshot()
    aside = world.receive(COLLEAGUE, text="Their account is frozen.", after=asked)
    await world.poll()
    await world.click(before, "Approve")
    assert ("Not sent" in digest.text, "account is frozen" in digest.text) == (True, True)

    await world.click(digest, "Approve")
    world.receive(COLLEAGUE, text="It is thawed again.", after=aside)
    await world.advance(seconds=15)
    assert not world.sent
    assert "thawed again" in world.latest.text


async def test_archiving_one_card_leaves_the_others_mail_in_the_inbox(world):
    asked = world.receive(CLIENT, ago=hours(2))
    aside = world.receive(BOSS, text=PRICE, after=asked, ago=hours(1))
    digest = await world.start()
    await world.details(digest, "Archive", near=PRICE)
    await world.poll()

    assert ["INBOX" in mail.labels for mail in (asked, aside)] == [True, False]
    assert "Approve" in digest.buttons


async def test_two_asks_are_two_todos_each_with_its_own_date(world, show):
    first = world.receive(CLIENT, "VAT", "Send the VAT return by 15 March.", ago=hours(2))
    world.receive(CLIENT, text="Same office address?", after=first, ago=hours(1))
    assert "also asks: “Same office address?”" in (await show()).text

    todos = (await world.home()).text.partition("To do (2)")[2]
    assert "15 March.\nFor Wren Adeyemi · VAT · due Sun 15 Mar\n" in todos
    assert "Same office address?\nFor Wren Adeyemi · VAT\n" in todos


async def test_a_second_ask_that_comes_later_replaces_no_todo(world):
    first = world.receive(CLIENT, "VAT", "Send the VAT return by 15 March.")
    await world.start()
    world.receive(CLIENT, text="Same office address?", after=first)
    await world.poll()
    world.receive(CLIENT, text="Please send the VAT return by 20 March.", after=first)
    await world.poll()

    todos = (await world.home()).text.partition("To do (2)")[2]
    assert (todos.count("due"), "due Fri 20 Mar" in todos) == (1, True)


@pytest.mark.parametrize(
    ("cc", "copied", "named"),
    [
        ("Team: a@x.example;, b@x.example\r\nCc: c@x.example", "abc", ""),
        ("a@x.example (not old@x.example), nobody", "a", ""),
        ("a@x.example, josé@x.example", "a", "josé@x.example"),
        ('"b c"@x.example, a@x.example', "a", '"b c"@x.example'),
    ],
)
async def test_whoever_is_in_cc_is_copied_or_named_on_the_card(world, cc, copied, named):
    mail = bytes(letter(CLIENT, "Layouts", QUESTION, world.clock()))
    world.mailbox.deliver(f"Cc: {cc}\r\n".encode() + mail)
    digest = await world.start()
    assert (f"I can't write to {named}" in digest.text) == bool(named)
    assert ("Approve" in digest.buttons) != bool(named)

    reply = await world.answer(digest, "The second.")
    assert recipients_of(reply, "Cc") == [f"{letter}@x.example" for letter in copied]


async def test_without_message_ids_the_card_still_quotes_and_answers_the_ask(world):
    thread_id = None
    for sender, text, other in ((CLIENT, QUESTION, SANA), (COLLEAGUE, "Lovely work.", WREN)):
        mail = letter(sender, "Layouts", text, world.clock(), Cc=other)
        del mail["Message-ID"]
        thread_id = world.mailbox.deliver(bytes(mail), thread_id=thread_id).thread_id
        world.clock.now += timedelta(minutes=1)
    digest = await world.start()

    assert f"Layouts “{QUESTION}”" in digest.text
    assert f"To {WREN}" in digest.text


def bounce(world, *failed):
    headers = {"X_Failed_Recipients": ", ".join(failed)} if failed else {}
    world.receive(DAEMON, text="Address not found.", after=world.sent[-1], to=OWNER, **headers)


async def test_a_reply_that_bounces_can_be_readdressed_and_sent_again(world):
    asked = world.receive(CLIENT)
    await world.answer(await world.start(), "The second.")
    bounce(world)
    await world.poll()
    card = world.latest
    assert card.fallback == "About your reply · Wren Adeyemi: Layouts"
    assert (QUESTION in card.text, "Approve" in card.buttons) == (True, False)
    assert "Triage/Replied" not in world.labels(asked)
    assert "To do (1)" in (await world.home()).text

    await world.click(card, "Edit")
    await world.submit({"To": "wren@lantern.example"})
    await world.advance(minutes=1)

    assert [(body_of(e), *route(e)) for e in world.sent[1:]] == [
        (framed("The second.", "Wren"), ["wren@lantern.example"], [])
    ]
    assert "✅ Sent" in card.text


async def test_a_bounce_for_one_recipient_is_sent_again_to_that_one_alone(world):
    world.receive(CLIENT)
    await world.answer(await world.start(), "The second.", Cc="kit@pres.example")
    bounce(world, "kit@pres.example")
    await world.poll()
    assert "It did not reach kit@pres.example" in world.latest.text

    await world.click(world.latest, "Edit")
    assert "To: kit@pres.example\n" in world.owner.modal.text
    assert WREN not in world.owner.modal.text.partition("To: ")[2]


async def test_a_mistyped_recipient_is_corrected_from_the_bounce(world):
    world.receive(CLIENT)
    digest = await world.start()
    await world.answer(digest, "The second.", To="wren@lanternwork.example")
    bounce(world, "wren@lanternwork.example")
    await world.poll()
    await world.click(world.latest, "Edit")
    await world.submit({"To": WREN})
    await world.advance(minutes=1)

    assert (body_of(world.sent[1]), *route(world.sent[1])) == (
        framed("The second.", "Wren"),
        [WREN],
        [],
    )
    assert "Nothing needs you" in (await world.home()).text


async def test_a_notice_of_delay_offers_no_second_send(world):
    world.receive(CLIENT)
    digest = await world.start()
    await world.answer(digest, "The second.")
    report = f"Final-Recipient: rfc822; {WREN}\nAction: delayed"
    world.receive(DAEMON, text=report, after=world.sent[0])

    assert "The second." not in (await world.digest()).text
    assert "✅ Sent" in digest.text


async def test_a_private_question_stays_private_when_it_is_chased_in_front_of_others(world):
    asked = world.receive(BOSS, "Offer", PRICE, ago=timedelta(hours=3))
    world.receive(BOSS, text="Ines, any news?", after=asked, Cc=CLIENT)

    assert address_of(CLIENT) not in card_about(await world.start(), PRICE)


@pytest.mark.parametrize(
    "second",
    ["Ines, how are you?", "Ines, any update on the lease?", "Ines, is it 4418 or 4419?"],
)
async def test_a_short_question_does_not_replace_an_earlier_ask(world, second):
    first = "Ines, please pay invoice 4417 by 15 March."
    mail = world.receive(COLLEAGUE, "Things", first, ago=timedelta(hours=2))
    await world.start()
    world.receive(COLLEAGUE, text=second, after=mail)
    await world.poll()

    todos = await world.rows(TodoRow, TodoRow.done_at.is_(None))
    assert {(todo.text, todo.due is None) for todo in todos} == {(first, False), (second, True)}


async def test_archiving_an_aside_leaves_a_snoozed_question_in_the_inbox(world):
    world.settings["inboxcue_poll_seconds"] = 600
    asked = world.receive(CLIENT, ago=timedelta(hours=2))
    world.receive(BOSS, text=PRICE, after=asked, ago=timedelta(hours=1))
    digest = await world.start()
    await world.details(digest, "3 hours", near=QUESTION)
    await world.details(digest, "Archive", near=PRICE)
    await world.advance(hours=3, minutes=5)

    assert world.latest.fallback.startswith("Back from snooze · Wren")


async def test_a_skipped_question_can_be_reopened_after_its_thread_was_archived(world):
    asked = world.receive(CLIENT, ago=timedelta(hours=2))
    world.receive(BOSS, text=PRICE, after=asked, ago=timedelta(hours=1))
    digest = await world.start()
    await world.click(digest, "Skip", near=QUESTION)
    await world.details(digest, "Archive", near=PRICE)
    await world.advance(seconds=5)
    await world.click(digest, "Undo", near="Wren")

    assert "Edit" in card_about(digest, QUESTION)


async def test_kept_text_is_not_offered_to_someone_whom_the_asker_has_since_dropped(world):
    asked = world.receive(CLIENT, Cc=COLLEAGUE)
    digest = await world.start()
    await world.click(digest, "Edit")
    await world.submit({"Reply": "The second."})
    await world.click(digest, "Undo")
    world.receive(CLIENT, text="Any update on this? I have taken Sana off.", after=asked)
    await world.poll()

    assert f"left out {SANA}" in digest.text
    assert "Approve" not in digest.buttons


async def test_nor_is_the_text_of_a_form_that_was_open_meanwhile(world):
    asked = world.receive(CLIENT, Cc=COLLEAGUE)
    await world.click(digest := await world.start(), "Edit")
    world.receive(CLIENT, text="Any update on this? I have taken Sana off.", after=asked)
    await world.poll()
    assert not await world.submit({"Reply": "The second."})
    await world.advance(seconds=2)

    assert f"left out {SANA}" in digest.text
    assert "Approve" not in digest.buttons


async def test_a_form_that_was_overtaken_but_answers_the_same_mail_keeps_an_added_cc(world):
    world.receive(CLIENT)
    await world.click(digest := await world.start(), "Edit")
    await world.click(digest, "Skip")
    await world.click(digest, "Undo")
    assert not await world.submit({"Reply": "The second.", "Cc": SANA})
    await world.advance(seconds=2)

    assert SANA in digest.text
    assert "left out sana" not in digest.text
    assert "Approve" in digest.buttons


async def test_a_promise_is_not_called_open_once_it_is_kept_in_gmail(world):
    asked = world.receive(CLIENT)
    digest = await world.start()
    await world.click(digest, "⋯")
    await world.click(world.owner.modal, "Approve", near="get back to you")
    await world.advance(seconds=15)
    assert "Still open" in digest.text
    world.write_in_gmail(CLIENT, text="The second.", after=asked)
    await world.poll()

    assert "Still open" not in digest.text


async def test_a_forward_in_bcc_alone_leaves_the_question_open(world):
    asked = world.receive(CLIENT)
    digest = await world.start()
    world.write_in_gmail("undisclosed-recipients:;", text="FYI", after=asked, Bcc=COLLEAGUE)
    await world.poll()

    assert digest.text.startswith("1 needs you")


async def test_a_bounce_is_not_hidden_or_repeated_by_auto_replies(world):
    world.receive(CLIENT, Cc=COLLEAGUE)
    sent = await world.answer(await world.start(), "The second.")
    world.receive(DAEMON, text="Address not found.", after=sent, X_Failed_Recipients=WREN)
    for _ in range(2):
        world.receive(COLLEAGUE, text="I am away.", after=sent, Auto_Submitted="auto-replied")
        await world.poll()

    [_, alert] = world.owner.messages
    assert alert.fallback.startswith("About your reply")
    assert "The second." in alert.text


async def test_a_digest_is_not_done_while_one_of_its_askers_waits(world):
    crowd = ", ".join(f"p{number}@lanternworks.example" for number in range(9))
    first = world.receive(CLIENT, ago=timedelta(hours=1), Cc=f"{crowd}, {BOSS}")
    world.receive(BOSS, text=PRICE, after=first, Cc=f"{crowd}, {CLIENT}")
    digest = await world.start()
    await world.answer(digest, "Thirty thousand.")
    await world.poll()

    assert digest.text.startswith("1 needs you")
    assert "Edit" in card_about(digest, QUESTION)


async def test_a_return_from_gmails_snooze_does_not_reopen_an_answered_aside(world):
    asked = world.receive(CLIENT, ago=timedelta(hours=2))
    world.receive(BOSS, text=PRICE, after=asked, ago=timedelta(hours=1))
    await world.answer(await world.start(), "Thirty thousand.", near=PRICE)
    world.mailbox.relabel(asked.thread_id, remove=["INBOX"])
    await world.poll()
    world.mailbox.relabel(asked.thread_id, add=["INBOX"])

    assert (await world.digest()).text.startswith("1 needs you")
