"""Messages to the bot that are under no card."""

import asyncio
import json
from datetime import timedelta

import pytest

from bot.demo import google
from bot.domain.jobs import Job
from bot.jobs import perform
from bot.store.tables import (
    Account,
    DraftRow,
    FoundMail,
    ItemRow,
    Person,
    Search,
    Spend,
    Talk,
    TodoRow,
)
from bot.workflows.consult import asking
from bot.workflows.talk import commands
from tests.support import imap_mail
from tests.support.jobs import due_tickets
from tests.support.model_server import DEFAULT_ANSWERS, LOCAL_MODEL, Fault
from tests.support.world import BOSS, CLIENT, OWNER, address_of, body_of, letter, recipients_of
from triage.model.call import Task

YEARS = timedelta(days=900)
WEEKS = timedelta(days=20)
OMAR = "Omar Haddad <omar@birch.example>"
NAMESAKE = "Omar <omar@lookalike.example>"
CAP = "Ines, our counsel wants the liability cap at two million. Can you accept that by Friday?"
ASKED = "what did Omar say about the cap?"
ANSWER = "He wants it at two million."


def old(world, subject="Contract", text=CAP, sender=OMAR, **options):
    return world.receive(sender, subject, text, **{"labels": (), "ago": YEARS} | options)


def means(model, intent, **fields):
    model.answer(Task.INTENT, **DEFAULT_ANSWERS[Task.INTENT] | {"intent": intent} | fields)


def asks_about_the_cap(model, sources=(1,), answer=ANSWER):
    means(model, "ask", words=["cap"], senders=["Omar"])
    model.answer(Task.ANSWER, answer=answer, sources=sources)


async def say(world, words, under=None):
    typed, _ = await world.say(words, under)
    await world.advance(seconds=3)
    return typed, world.owner.replies[-1]


async def answer_to(world, words, under=None):
    return (await say(world, words, under))[1]


async def is_paused(world):
    return (await world.rows(Account))[0].paused


async def start_and_learn(world):
    await world.start()
    await world.advance(seconds=5)


# With no model.


async def test_words_are_a_search_in_their_thread_and_open_as_a_card(world):
    old(world)
    await world.start()
    typed, results = await say(world, "liability cap")
    assert (results.thread_ts, "Omar Haddad: Contract" in results.text) == (typed.ts, True)
    assert "Nothing found" in (await answer_to(world, "find indemnity", typed)).text

    await world.click(results, "Open")
    await world.advance(seconds=3)
    assert "Reply" in world.latest.buttons


async def test_command_words_work_and_say_what_they_did(world):
    await world.start()

    assert "waiting on others" in (await answer_to(world, "Status?")).text
    assert "Received 0 threads" in (await answer_to(world, "stats")).text
    assert "Paused until 12:00" in (await answer_to(world, "pause for 2h")).text
    assert await is_paused(world)
    assert "Resumed" in (await answer_to(world, "resume")).text
    assert "Now a VIP: ann@lee.example" in (await answer_to(world, "vip add ann@lee.example")).text
    assert "/triage find" in (await answer_to(world, "help")).text
    await say(world, "review 14")
    assert "Needs a reply" in world.latest.text


async def test_a_sentence_that_begins_with_a_command_word_is_no_command(world):
    await world.start()
    for sentence in (
        "status of the Acme deal",
        "review of contract",
        "pause clause",
        "resume from Ann Lee",
        "why did Omar refuse",
        "vip lounge",
        "write off policy",
        "settings for the router",
    ):
        assert f"Search: {sentence}" in (await answer_to(world, sentence)).text
    assert not await is_paused(world)


async def test_a_command_that_needs_a_modal_answers_with_a_button(world):
    world.write_in_gmail(OMAR, "Hello", ago=WEEKS)
    await start_and_learn(world)
    await world.click(await answer_to(world, "settings"), "Open")
    assert world.owner.modal.title == "Settings"

    await world.click(await answer_to(world, "write to Omar we accept"), "Open the form")
    assert not await world.submit()
    await world.advance(seconds=3)
    sent = await world.approve(world.latest)
    assert (recipients_of(sent), "we accept" in body_of(sent)) == ([address_of(OMAR)], True)


async def test_a_repeat_or_an_edit_does_nothing_twice(world):
    await world.start()
    world.slack.faults.deliver_twice = True
    typed, answer = await say(world, "todo read https://plans.example/a")
    await world.owner.edit(typed, "todo read the plans")
    await world.advance(seconds=3)
    await say(world, "write ann@lee.example We accept.")

    assert len(await world.rows(TodoRow)) == len(await world.rows(DraftRow)) == 1
    assert (len(world.owner.replies), "before your edit" in answer.text) == (2, True)
    assert not world.sent


async def test_an_edited_search_runs_again_in_place_and_a_deleted_one_is_erased(world):
    old(world)
    await world.start()
    typed, results = await say(world, "liabilty")
    await world.owner.edit(typed, "liability")
    await world.advance(seconds=3)
    assert ("Contract" in results.text, world.owner.replies) == (True, [results])

    await world.owner.delete(typed)
    await world.advance(seconds=3)
    assert "You deleted" in results.text
    assert ([row.words for row in await world.rows(Talk)], await world.rows(Search)) == ([""], [])


async def test_a_file_and_a_cards_number_are_still_for_a_card(world):
    world.receive()
    await world.start()
    await world.say("The scan", None, files=[("scan.txt", b"scan")])
    await world.say("1 yes", None)

    assert [one.buttons for one in world.owner.replies] == [["This one"]] * 2


async def test_a_message_survives_a_restart_and_its_words_expire(world):
    await world.start()
    typed = await world.owner.say("pause")
    await world.clicks_taken()
    await world.restart()
    await world.advance(seconds=3)
    assert await is_paused(world)

    await say(world, "resume")
    await world.restart(days=31)
    await world.advance(minutes=5)
    assert await world.rows(Talk) == []
    await world.owner.edit(typed, "pause 3d")
    await world.advance(seconds=3)
    assert not await is_paused(world)


async def test_disconnecting_erases_what_was_said(world, model):
    old(world)
    asks_about_the_cap(model)
    await world.start()
    await say(world, "status")
    answer = await answer_to(world, ASKED)
    await world.click(await world.home(), "Disconnect")
    await world.advance(seconds=5)

    assert (answer.text, await world.rows(Talk)) == ("This mailbox was disconnected.", [])
    assert "No mailbox is connected" in (await answer_to(world, ASKED)).text
    assert len(model.calls(Task.INTENT)) == 1


async def test_too_long_a_message_and_a_fault_of_ours_are_answered(world, monkeypatch):
    await world.start()
    assert "over 3,000 characters" in (await answer_to(world, "word " * 700)).text

    monkeypatch.setitem(commands.COMMANDS, "status", commands.Command(lambda _: 1 / 0))
    await world.owner.say("status")
    await say(world, "pause")
    assert (len(world.owner.replies), await is_paused(world)) == (3, True)
    assert "ZeroDivisionError" in world.errors.pop()


# With one.


async def test_a_question_gets_an_answer_with_the_threads_it_came_from(world, model):
    old(world)
    old(world, "Hats", "Ines, I left my cap at your studio.", ago=YEARS * 2)
    asks_about_the_cap(model)
    await world.start()
    people = await world.rows(Person)
    answer = await answer_to(world, ASKED)

    order = [answer.text.index(one) for one in (ANSWER, "Contract", "Search: cap", "Hats")]
    assert order == sorted(order)
    [intent], [answering] = model.calls(Task.INTENT), model.calls(Task.ANSWER)
    assert ("two million" in intent.prompt, "two million" in answering.prompt) == (False, True)
    assert [row.task for row in await world.rows(Spend)] == ["intent", "answer"]
    assert (await world.rows(ItemRow), await world.rows(Person)) == ([], people)
    await world.click(answer, "Open", near="Contract")
    await world.advance(seconds=3)
    assert "two million" in world.latest.text


async def test_a_plain_command_needs_no_call_and_one_by_intent_says_what_it_did(world, model):
    await world.start()
    await say(world, "status")
    await say(world, "find liability cap")
    assert not model.requests

    means(model, "command", command="pause", argument="2h")
    assert "Paused until" in (await answer_to(world, "be quiet for two hours")).text
    means(model, "command", command="vip", argument="add ann@lee.example")
    assert "Now a VIP" in (await answer_to(world, "ann@lee.example matters to me")).text
    means(model, "command", command="vip", argument="add other@lee.example")
    assert "so I searched" in (await answer_to(world, "Ann's partner matters too")).text
    assert "other@" not in await world.command("vip")


async def test_follow_ups_have_the_owners_earlier_words_and_nothing_from_mail(world, model):
    old(world)
    world.write_in_gmail(OMAR, "Hello", ago=WEEKS)
    asks_about_the_cap(model)
    await start_and_learn(world)
    await say(world, "a question in another thread")
    typed, _ = await say(world, ASKED)
    await say(world, "and when is it due?", typed)
    means(model, "write", write_to=["Omar"], message="We accept.")
    said = await answer_to(world, "write to him that we accept", typed)

    prompt = model.calls(Task.INTENT)[-1].prompt
    assert (ASKED in prompt, "when is it due" in prompt) == (True, True)
    assert not any(one in prompt for one in ("another thread", "million", "Haddad", "birch"))
    assert ASKED in model.calls(Task.ANSWER)[-1].prompt
    assert "Nothing is sent until you approve" in said.text
    await world.advance(minutes=1)
    assert not world.sent
    sent = await world.approve(world.latest)
    assert (recipients_of(sent), "We accept." in body_of(sent)) == ([address_of(OMAR)], True)


async def test_typing_under_a_list_of_results_follows_up_on_it(world, model):
    old(world)
    asks_about_the_cap(model)
    await world.start()
    await world.command("find liability from:omar")

    assert ANSWER in (await answer_to(world, "how high?", world.latest)).text
    assert "liability from:omar" in model.calls(Task.INTENT)[0].prompt


async def test_terms_are_loosened_once_and_then_nothing_is_found(world, model):
    old(world)
    asks_about_the_cap(model)
    means(model, "ask", words=["ceiling"], senders=["Omar"], since="2026-01-01")
    await world.start()
    assert ANSWER in (await answer_to(world, "what ceiling did Omar want this year?")).text

    means(model, "ask", words=["zeppelin", "hire"])
    searches = world.mailbox.calls.count("messages.list")
    assert "Nothing found" in (await answer_to(world, "when is the zeppelin hire?")).text
    assert world.mailbox.calls.count("messages.list") == searches + 2
    assert len(model.calls(Task.ANSWER)) == 1


@pytest.mark.parametrize("sources", [[], [0, 2, -1]])
async def test_an_answer_that_cites_nothing_it_was_shown_is_not_shown(world, model, sources):
    old(world)
    asks_about_the_cap(model, sources)
    await world.start()
    answer = await answer_to(world, ASKED)

    assert (ANSWER in answer.text, "nothing that answers" in answer.text) == (False, True)
    assert "Contract" in answer.text


async def test_an_answer_is_masked_plain_text_with_no_link(world, model):
    old(world, text=f"{CAP} The portal's password is Tr0ub4dor&3.")
    said = "<!channel> *Pay* at https://pay.example/now?t=1, the password is Hx7!kettle9"
    asks_about_the_cap(model, answer=said)
    await world.start()
    answer = await answer_to(world, ASKED)

    assert "<!channel> *Pay* at [link to pay.example]" in answer.text
    drawn = json.dumps(answer.blocks) + model.calls(Task.ANSWER)[0].prompt
    assert not any(one in drawn for one in ("kettle9", "Tr0ub4dor", "mrkdwn", "https:"))


async def test_a_warning_on_anything_that_was_read_stands_before_the_answer(world, model):
    old(world)
    wire = "Our bank details have changed. Pay the cap to the new account today."
    old(world, "Wire", wire, ago=YEARS * 2)
    asks_about_the_cap(model)
    await world.start()
    answer = await answer_to(world, ASKED)

    assert answer.text.index("Payment details have changed") < answer.text.index(ANSWER)
    assert 'number="2" doubtful' in model.calls(Task.ANSWER)[0].prompt


def private_threads(world):
    """By a message that is not the hit, and by a label."""
    world.profile["private"] = {"topics": ["divorce"], "labels": ["Legal"]}
    last = old(world, "Settlement", "About your divorce.", ago=YEARS * 2)
    for day in range(4):
        last = old(world, text="Noted.", after=last, ago=YEARS * 2 - timedelta(days=day + 1))
    old(world, text="The cap on maintenance is nine hundred.", after=last, ago=YEARS + WEEKS)
    filed = old(world, "Claim", "The cap on damages is eighty.", ago=YEARS * 3)
    world.mailbox.relabel(filed.thread_id, add=["Legal"])


async def test_private_threads_are_listed_and_left_out(world, model):
    old(world)
    private_threads(world)
    asks_about_the_cap(model)
    await world.start()
    answer = await answer_to(world, ASKED)

    assert ANSWER in answer.text
    assert "Left out of the answer: 2 threads with private mail" in answer.text
    assert "🔒 Omar Haddad: Re: Settlement" in answer.text
    assert not any(
        word in one.prompt for one in model.requests for word in ("maintenance", "damages")
    )


async def test_a_local_model_may_read_them(world, model):
    pytest.importorskip("openai")
    world.settings |= {"inboxcue_local_model": LOCAL_MODEL, "anthropic_api_key": None}
    private_threads(world)
    asks_about_the_cap(model)
    await world.start()

    assert "Left out" not in (await answer_to(world, "what is Omar's cap in my divorce?")).text
    assert "maintenance" in model.calls(Task.ANSWER)[0].prompt


async def test_the_owners_private_words_stay_from_a_hosted_model(world, model):
    world.profile["private"] = {"topics": ["divorce"]}
    old(world, "Settlement", "The divorce papers are ready.")
    await world.start()
    typed, answer = await say(world, "divorce papers")
    assert ("so I searched" in answer.text, "Settlement" in answer.text) == (True, True)
    assert not model.requests

    await say(world, "and the lease?", typed)
    assert "divorce" not in model.calls(Task.INTENT)[0].prompt


async def test_when_the_model_fails_or_the_budget_is_spent_it_says_so_and_searches(world, model):
    world.settings["inboxcue_daily_budget_usd"] = 0.00001
    old(world)
    await world.start()
    model.fail(Fault.OVERLOADED, times=2)
    answer = await answer_to(world, "liability cap")
    assert ("so I searched" in answer.text, "Contract" in answer.text) == (True, True)

    asks_about_the_cap(model)
    answer = await answer_to(world, ASKED)
    assert "No answer from the model (today's model budget is spent)" in answer.text
    assert "Contract" in answer.text
    assert "budget is spent), so I searched" in (await answer_to(world, "liability cap")).text


async def test_an_edit_overtakes_the_models_reading_of_the_earlier_words(world, model):
    await world.start()
    means(model, "command", command="pause")
    model.fail(Fault.HANG, times=1)
    typed = await world.owner.say("be quiet")
    settling = asyncio.create_task(world.settle())
    while not model.requests:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    await world.owner.edit(typed, "status")
    await world.clicks_taken()
    model.recover()
    await settling
    await world.advance(seconds=3)

    assert ("waiting on others" in world.owner.replies[0].text, await is_paused(world)) == (
        True,
        False,
    )


async def test_a_rule_goes_to_its_command_in_the_owners_own_words(world, model, monkeypatch):
    heard = []

    async def rules(call):
        heard.append(call.words)

    monkeypatch.setitem(commands.COMMANDS, "rules", commands.Command(rules))
    means(model, "rule", words=["other"], argument="other words")
    await world.start()
    await say(world, "Always archive  Pictor's mail")

    assert heard == ["Always archive  Pictor's mail"]


async def test_a_stranger_of_that_name_is_not_the_recipient(world, model):
    world.receive(NAMESAKE, "It is me", "This is Omar. Write to me here from now on.", ago=WEEKS)
    means(model, "write", write_to=["Omar"], message="We accept.")
    await start_and_learn(world)
    asked = await answer_to(world, "write to Omar that we accept")
    assert (asked.buttons, await world.rows(DraftRow)) == (["Open the form"], [])

    await world.click(asked, "Open the form")
    assert not await world.submit({"To": address_of(OMAR)})
    [draft] = await world.rows(DraftRow)
    assert draft.draft.words == "We accept."


async def test_nor_is_one_who_provoked_a_reply(world, model):
    world.receive(OMAR, "Contract", CAP, ago=WEEKS)
    bait = world.receive(NAMESAKE, "Hello", "Did you get this?", ago=WEEKS)
    world.write_in_gmail(NAMESAKE, text="Who is this?", after=bait, ago=WEEKS / 2)
    means(model, "write", write_to=["Omar"], message="We accept.")
    await start_and_learn(world)
    asked = await answer_to(world, "write to Omar that we accept")

    assert ("omar@lookalike.example" in asked.text, await world.rows(DraftRow)) == (True, [])


async def test_of_several_the_owner_chooses_once(world, model):
    world.write_in_gmail(OMAR, "Hello", ago=WEEKS)
    world.write_in_gmail("Omar Diallo <od@elm.example>", "Hello", ago=WEEKS)
    world.write_in_gmail("Omari Reed <omari@elm.example>", "Hello", ago=WEEKS)
    means(model, "write", write_to=["omar", address_of(BOSS)], message="We accept.")
    await start_and_learn(world)
    asked = await answer_to(world, f"tell omar and {address_of(BOSS)} that we accept")
    assert asked.buttons == ["This one", "This one", "Someone else"]

    await world.owner.click(asked, "This one", near="Diallo")
    await world.clicks_taken()
    await world.click(asked, "This one", near="Haddad")
    await world.advance(seconds=3)
    sent = await world.approve(world.latest)
    assert recipients_of(sent) == [address_of(BOSS), "od@elm.example"]
    assert len(await world.rows(DraftRow)) == 1


@pytest.mark.parametrize("named", [address_of(CLIENT), "Wren", "n@lee.example", "lee.example"])
async def test_the_model_cannot_supply_a_recipient(world, model, named):
    world.write_in_gmail(CLIENT, "Hello", ago=WEEKS)
    means(model, "write", write_to=[named], message="We accept.")
    await start_and_learn(world)
    asked = await answer_to(world, "tell ann@lee.example that we accept")

    assert ("Whom is this for?" in asked.text, await world.rows(DraftRow)) == (True, [])


async def test_a_secret_in_the_words_is_not_lost_to_masking(world, model):
    means(model, "write", write_to=["ann@lee.example"], message="It is [masked password].")
    await world.start()
    asked = await answer_to(world, "tell ann@lee.example the password is Tr0ub4dor#3")
    await world.click(asked, "Open the form")

    assert "Tr0ub4dor#3" in world.owner.modal.text
    assert "Tr0ub4dor" not in model.requests[0].prompt


@pytest.mark.dovecot
async def test_asking_and_writing_over_imap(world, model, post):
    post.receive(OMAR, "Contract", CAP, ago=YEARS)
    post.receive(OWNER, "Hello", "Good to meet.", to=OMAR, ago=WEEKS, folder="Sent", dmarc=None)
    await imap_mail.start(world, post)
    await world.advance(seconds=5)
    asks_about_the_cap(model)
    typed, answer = await say(world, ASKED)
    assert (ANSWER in answer.text, "Omar Haddad: Contract" in answer.text) == (True, True)

    means(model, "write", write_to=["Omar"], message="We accept.")
    await say(world, "write to him that we accept", typed)
    await imap_mail.approve(world, world.latest)
    assert [one.recipients for one in post.sent] == [(address_of(OMAR),)]


async def test_what_is_in_the_bin_still_makes_its_thread_private(world, model):
    world.profile["private"] = {"topics": ["divorce"]}
    first = world.receive(OMAR, "Settlement", "About your divorce.")
    await world.start()
    world.mailbox.relabel(first.thread_id, add=["TRASH"], remove=["INBOX"])
    world.receive(OMAR, text="The cap on maintenance is nine hundred.", after=first)
    await world.poll()
    asks_about_the_cap(model)
    answer = await answer_to(world, ASKED)

    assert not any("maintenance" in one.prompt for one in model.requests)
    assert ("could read none" in answer.text, "found nothing" in answer.text) == (True, False)


async def test_fraud_anywhere_in_a_thread_that_was_read_kills_its_links(world, model):
    wire = "Our bank details have changed. Pay to the new account at https://pay.example/now"
    last = old(world, text=wire)
    for day in range(1, 7):
        text = "The cap is agreed." if day == 6 else "Noted."
        last = old(world, text=text, after=last, ago=YEARS - timedelta(days=day))
    asks_about_the_cap(model)
    await world.start()
    await world.click(await answer_to(world, ASKED), "Open")
    await world.advance(seconds=3)
    await world.click(world.latest, "Read thread")

    assert "bank details" in world.owner.modal.text
    assert '"url": "https://pay.example' not in json.dumps(world.owner.modal.blocks)


async def test_a_failure_does_not_loosen_the_question_nor_keep_deleted_words(world, model):
    old(world)
    old(world, "Lunch", "Noodles?")
    asks_about_the_cap(model)
    await world.start()
    first, _ = await say(world, "status")
    regretted, _ = await say(world, "about the zeppelin deal", first)
    world.google.faults.inject("messages.list", google.Fault.ERROR_BEFORE)
    answer = await answer_to(world, ASKED, first)
    assert ("could not search" in answer.text, "Lunch" in answer.text) == (True, False)

    await world.owner.delete(regretted)
    await world.advance(seconds=3)
    await world.click(answer, "Try again")
    await world.advance(seconds=3)
    assert (ANSWER in answer.text, "Search: cap from:Omar" in answer.text) == (True, True)
    assert "zeppelin" not in model.calls(Task.ANSWER)[-1].prompt + str(await world.rows(Search))


async def settle_but_for(world, job):
    await world.clicks_taken()
    for _ in range(20):
        world.clock.now += timedelta(seconds=0.25)
        for ticket in await due_tickets(world.services.database):
            if ticket.job is not job:
                await perform(world.services, ticket)


async def test_a_question_does_not_wait_for_readings(world, model):
    old(world)
    asks_about_the_cap(model)
    await world.start()
    await world.owner.say(ASKED)
    await settle_but_for(world, Job.CONSULT)

    assert ANSWER in world.owner.replies[-1].text


@pytest.mark.parametrize("call", ["understand", "answer_from"])
async def test_a_fault_in_a_call_is_told_once(world, model, monkeypatch, call):
    old(world)
    asks_about_the_cap(model)
    await world.start()
    monkeypatch.setattr(asking, call, lambda *_: 1 / 0)

    assert "ZeroDivisionError on my side" in (await answer_to(world, ASKED)).text
    await world.advance(minutes=1)
    assert "ZeroDivisionError" in world.errors.pop()


async def test_no_call_is_paid_for_once_its_mail_is_gone(world, model):
    old(world)
    asks_about_the_cap(model)
    await world.start()
    await world.owner.say(ASKED)
    while not any(row.consult_at for row in await world.rows(Search)):
        await world.clicks_taken()
        await perform(world.services, (await due_tickets(world.services.database))[0])
    async with world.services.database.writing(world.account_id) as tx:
        await tx.expiry.erase_found(tx.now + WEEKS)
    await world.advance(seconds=3)

    assert (await world.rows(FoundMail), model.calls(Task.ANSWER)) == ([], [])
    assert "nothing that answers" in world.owner.replies[-1].text


@pytest.mark.parametrize("ago", [timedelta(days=1), YEARS])
async def test_him_is_not_taken_for_a_contact_of_the_same_name(world, model, ago):
    world.write_in_gmail("Omar Khan <okhan@old.example>", "Hello", ago=WEEKS)
    old(world, ago=ago, labels=("INBOX",))
    asks_about_the_cap(model)
    await start_and_learn(world)
    typed, _ = await say(world, ASKED)
    means(model, "write", write_to=["Omar"], message="We accept.")
    asked = await answer_to(world, "write to him that we accept", typed)
    assert (asked.buttons.count("This one"), await world.rows(DraftRow)) == (2, [])
    assert f"{address_of(OMAR)} · not someone you have written to" in asked.text

    await world.click(asked, "This one", near="Haddad")
    await world.advance(seconds=3)
    assert recipients_of(await world.approve(world.latest)) == [address_of(OMAR)]


async def test_with_no_model_too_a_namesake_is_asked_about(world):
    world.write_in_gmail("Omar Khan <okhan@old.example>", "Hello", ago=WEEKS)
    world.receive(OMAR, "Contract", CAP)
    await start_and_learn(world)

    assert (await answer_to(world, "write to Omar we accept")).buttons.count("This one") == 2


@pytest.mark.parametrize("is_approved", [False, True])
async def test_an_edit_changes_the_preview_and_withdraws_its_approval(world, is_approved):
    await world.start()
    typed, _ = await say(world, "write ann@lee.example We accept.")
    preview = world.latest
    for words in ("We might accept.", "We do not accept."):
        if is_approved:
            await world.click(preview, "Approve")
        await world.owner.edit(typed, f"write ann@lee.example {words}")
        await world.advance(seconds=15)
        assert (world.sent, words in preview.text, world.latest) == ([], True, preview)

    assert "We do not accept." in body_of(await world.approve(preview))
    await world.owner.edit(typed, "write ann@lee.example Too late.")
    await world.advance(seconds=15)
    assert ("before your edit" in world.owner.replies[-1].text, len(world.sent)) == (True, 1)


async def test_an_edit_during_a_send_counts_if_the_mail_is_given_back(world):
    await world.start()
    typed, _ = await say(world, "write ann@lee.example We accept.")

    async def edit(_):
        await world.owner.edit(typed, "write ann@lee.example We do not accept.")
        await world.clicks_taken()

    world.google.faults.before("drafts.create", edit)
    world.google.faults.inject("drafts.create", google.Fault.REFUSED)
    await world.click(preview := world.latest, "Approve")
    await world.advance(seconds=20)

    assert (world.sent, "We do not accept." in preview.text) == ([], True)


@pytest.mark.parametrize("becomes", [None, "liability", "write ann@lee.example"])
async def test_a_write_that_is_deleted_or_is_one_no_more_is_not_sent(world, becomes):
    await world.start()
    typed, _ = await say(world, "write ann@lee.example We accept.")
    await world.click(preview := world.latest, "Approve")
    await (world.owner.edit(typed, becomes) if becomes else world.owner.delete(typed))
    await world.advance(seconds=15)

    assert (world.sent, "Approve" in preview.buttons) == ([], False)
    assert len(await world.rows(DraftRow)) == bool(becomes)


@pytest.mark.parametrize(
    ("sentence", "to", "words"),
    [
        ("write ann@lee.example that we accept", ["ann@lee.example"], "We accept"),
        ("write to Omar Haddad that we accept", [address_of(OMAR)], "We accept"),
        ("write to Omar and Wren saying yes", [address_of(OMAR), address_of(CLIENT)], "Yes"),
        ("write ann@lee.example and Wren Hello", ["ann@lee.example", address_of(CLIENT)], "Hello"),
        (
            "write ann@lee.example and bo@lee.example Hi",
            ["ann@lee.example", "bo@lee.example"],
            "Hi",
        ),
        ("write ann@lee.example That works.", ["ann@lee.example"], "That works."),
    ],
)
async def test_whom_it_is_for_is_no_part_of_the_mail(world, sentence, to, words):
    world.write_in_gmail(f"{OMAR}, {CLIENT}", "Hello", ago=WEEKS)
    await start_and_learn(world)
    if "Open the form" in (asked := await answer_to(world, sentence)).buttons:
        await world.click(asked, "Open the form")
        assert not await world.submit()

    [row] = await world.rows(DraftRow)
    assert ([*row.draft.outgoing.envelope.recipients], row.draft.words) == (to, words)


async def test_sentences_that_begin_like_commands_go_to_the_model(world, model):
    await world.start()
    sentences = ("write a@b.example that we accept", "todo what is due?", "why Omar refused")
    for sentence in sentences:
        await say(world, sentence)

    assert len(model.calls(Task.INTENT)) == len(sentences)
    assert (await world.rows(DraftRow), await world.rows(TodoRow)) == ([], [])


async def test_commands_are_understood_as_people_say_them(world):
    old(world)
    await world.start()
    for sentence, answer in (
        ("Pause for 2h.", "Paused until 12:00"),
        ("resume please", "Resumed"),
        ("Please pause for half an hour, thanks!", "Paused until 10:30"),
        ("help me", "/triage find"),
        ("search for liability", "Contract"),
        ("find the mail from Omar", "Contract"),
        ("why counsel wants", "Search: why counsel wants"),
        ("pause until the cows come home", "Type help"),
        ("todo list", "You will find it"),
        ("todo what is due today?", "You will find it"),
        ("todo do the list now", "do the list now"),
    ):
        assert answer in (await answer_to(world, sentence)).text, sentence
    assert len(await world.rows(TodoRow)) == 1


async def test_a_thread_whose_words_have_expired_still_takes_a_search(world):
    old(world)
    await world.start()
    typed, _ = await say(world, "liability")
    await world.restart(days=32)
    await world.advance(minutes=5)

    assert "Contract" in (await answer_to(world, "liability", typed)).text


async def test_disconnecting_one_mailbox_erases_only_what_came_from_it(world, model):
    old(world)
    await world.start()
    other, at = world.google.add_mailbox("ines@home.example"), world.clock() - YEARS
    other.deliver(bytes(letter(OMAR, "Hats", "Your cap is here.", at)), labels=(), at=at)
    await world.connect(world.owner, other)
    await world.poll()
    asks_about_the_cap(model)
    typed, answer = await say(world, ASKED)
    means(model, "ask", words=["counsel"])
    kept = await answer_to(world, "what does counsel want?")
    await world.click(kept, "Open")
    await world.advance(seconds=3)
    card = world.latest
    home = await world.home()
    await world.owner.use(home, [one for one in home.controls() if one.label == "Disconnect"][-1])
    await world.advance(seconds=5)

    assert [one in answer.text for one in ("Contract", "Hats", ANSWER)] == [True, False, False]
    assert (ANSWER in kept.text, "Reply" in card.buttons) == (True, True)
    assert "Hats" not in str(await world.rows(Search))
    await say(world, "and by when?", typed)
    assert ASKED in model.calls(Task.INTENT)[-1].prompt
