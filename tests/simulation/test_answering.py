"""Choosing among answers, typing and putting off; and that the judge sees each go wrong."""

from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from bot.domain.reply import Source
from bot.domain.screens import Preview
from bot.domain.transitions import by_outbox
from bot.slack.views import offers
from bot.store.queries.posts import Posts
from bot.workflows.assess import replies
from bot.workflows.outbox import approvals
from bot.workflows.present import contents
from bot.workflows.review import editing, saying
from tests.simulation.judge import objections
from tests.simulation.owner import Owner
from tests.simulation.screen import cards_in
from tests.simulation.stage import LAWYER, REMARK, TYPED_BCC, open_stage
from tests.simulation.typist import Typist
from tests.support.world import CLIENT, body_of
from triage.mail.message import Address


@asynccontextmanager
async def at_a_card(database_url, cards=1, **options):
    """The last card on show, once so many have come in one message."""
    async with open_stage(database_url, **options) as stage:
        owner = Owner(stage)
        for _ in range(cards):
            stage.receive(CLIENT)
        await stage.advance(32)
        yield stage, owner, owner.cards("Edit")[-1]


async def choose_the_second(owner, card):
    await owner.approve(card, card.offers[1])


async def copy_blindly(owner, card):
    await owner.edit(card, {"Bcc": TYPED_BCC})


async def only_type(owner, card):
    await Typist(owner).say(card)


async def type_and_approve(owner, card):
    await owner.approve((await Typist(owner).say(card)).shown)


async def type_and_correct(owner, card):
    typist = Typist(owner)
    await typist.correct(await typist.say(card))


async def approve_and_delete(owner, card):
    typist = Typist(owner)
    typed = await typist.say(card)
    await owner.approve(typed.shown)
    await typist.delete(typed)


async def put_off(owner, card):
    assert await owner.put_off(card)


async def put_off_and_answer(owner, card):
    await put_off(owner, card)
    await owner.stage.advance(12)
    await choose_the_second(owner, owner.cards("Approve", card.matter)[0])


async def press_two(owner, card):
    await owner.approve_at_once([(card, offer) for offer in card.offers[:2]])


async def press_with_the_written_out(owner, card):
    preview = (await Typist(owner).say(card)).shown
    await owner.approve_at_once([(preview, preview.offers[1]), (card, card.offers[2])])


async def say_which_and_correct_an_approval(owner, card):
    typist = Typist(owner)
    typed = await typist.say(card, number="")
    await typist.choose_card(typed, by_number=True)
    await owner.approve(typed.shown)
    await typist.correct(typed)
    await owner.approve(typed.shown)


EMAILS_FROM = {
    say_which_and_correct_an_approval: 1,
    press_two: 1,
    press_with_the_written_out: 1,
    copy_blindly: 1,
    put_off_and_answer: 2,
    approve_and_delete: 0,
    type_and_correct: 0,
}


async def test_each_way_of_answering_breaks_no_promise(database_url):
    async with at_a_card(database_url, len(EMAILS_FROM), model=True) as (stage, owner, _):
        stage.slack.faults.deliver_twice = True
        for deed, emails in EMAILS_FROM.items():
            await owner.ask_for_digest()
            before = len(stage.mailbox.sent_by_api)
            fresh = (
                one for one in owner.cards("Approve") if not stage.matters[one.matter].approvals
            )
            await deed(owner, next(fresh))
            await stage.advance(12)
            assert len(stage.mailbox.sent_by_api) - before == emails, deed.__name__

        assert not await objections(stage, owner)


async def test_a_holding_line_is_not_held_to_mail_that_came_after_it(database_url):
    async with at_a_card(database_url) as (stage, owner, card):
        await put_off(owner, card)
        await stage.advance(12)
        stage.receive(CLIENT, REMARK, matter=stage.matters[card.matter])
        await stage.advance(32)
        await owner.edit(owner.cards("Edit", card.matter)[0])

        assert not await objections(stage, owner)
        assert stage.counts["answers sent after a holding line"] == 1


@pytest.mark.parametrize("change", [Typist.delete, Typist.correct])
async def test_a_preview_pressed_just_after_its_words_changed_is_outdated(database_url, change):
    async with at_a_card(database_url) as (stage, owner, card):
        typist = Typist(owner)
        typed = await typist.say(card)
        [before] = cards_in(replace(typed.preview))
        await change(typist, typed)
        # The next click replaces the card's word on the refusal before Slack has shown it.
        stage.slack.faults.inject("429", "response_url")
        stage.slack.faults.inject("429", "chat.update", seconds=5)
        await owner.approve(before)
        await put_off(owner, owner.cards("⋯", card.matter)[0])
        await stage.advance(60)

        assert ["take" in body_of(email) for email in stage.mailbox.sent_by_api] == [False]
        assert not await objections(stage, owner)


def always_the_first_answer(patch):
    submit = approvals.submit_reply

    async def the_first(tx, owner, item, reply, **how):
        await submit(tx, owner, item, replace(reply, picked=0), **how)

    patch(approvals, "submit_reply", the_first)


def an_ending_that_is_not_shown(patch):
    around = offers._around
    patch(offers, "_around", lambda frame: around(replace(frame, signature="")))


def a_blind_copy_dropped(patch):
    addressed = editing.addressed
    patch(editing, "addressed", lambda *given: replace(addressed(*given), bcc=()))


def a_blind_copy_added(patch):
    address, bcc = replies.address_reply, (Address(LAWYER),)
    patch(replies, "address_reply", lambda *given: replace(address(*given), bcc=bcc))


def typing_sends(patch):
    offer = saying._offer

    async def and_send(tx, owner, item, typed):
        await offer(tx, owner, item, typed)
        await approvals.submit_reply(tx, owner, item, replace(item.review.reply, picked=-1))

    patch(saying, "_offer", and_send)


async def _nothing(*_, **__):
    return None


def typing_ignored(patch):
    patch(saying, "hear", _nothing)


def an_edit_taken_for_a_new_message(patch):
    patch(Posts, "preview_of", _nothing)


def edits_ignored(patch):
    hear = saying.hear

    async def only_new(tx, owner, thread_ts, typed):
        await (hear if typed.changed_ts == typed.ts else _nothing)(tx, owner, thread_ts, typed)

    patch(saying, "hear", only_new)


def nothing_withdrawn(patch):
    patch(approvals, "withdraw", _nothing)


def the_wrong_card(patch):
    patch(saying, "_named_card", lambda words, parent, cards: (cards[0], words[2:]))


def sent_as_soon_as_approved(patch):
    patch(contents, "Preview", lambda *given: Preview(*given[:-1], bool(given[-2])))


def a_preview_that_forgets_its_approval(patch):
    patch(contents, "Preview", lambda *given: Preview(*given[:-2], None, False))


def a_holding_line_closes_the_card(patch):
    def closed(item, actor, _):
        [line] = item.review.reply.by(Source.HOLDING)
        return by_outbox.sent(item, actor, line)

    patch(by_outbox, "put_off", closed)


def no_approve_taken(patch):
    patch(approvals, "submit_reply", _nothing)


@pytest.mark.parametrize(
    ("defect", "deed", "objection"),
    [
        (always_the_first_answer, choose_the_second, "unapproved"),
        (an_ending_that_is_not_shown, choose_the_second, "unapproved"),
        (a_blind_copy_dropped, copy_blindly, "unapproved"),
        (a_blind_copy_added, type_and_approve, "a blind copy that the owner never typed"),
        (no_approve_taken, press_two, "approval lost"),
        (typing_sends, only_type, "unapproved"),
        (typing_ignored, only_type, "no response"),
        (the_wrong_card, only_type, "is about another card"),
        (an_edit_taken_for_a_new_message, type_and_correct, "previewed twice"),
        (edits_ignored, type_and_correct, "offers words that were corrected"),
        (nothing_withdrawn, approve_and_delete, "unapproved"),
        (sent_as_soon_as_approved, type_and_approve, "says that it was sent"),
        (a_preview_that_forgets_its_approval, type_and_approve, "says that it was not sent"),
        (a_holding_line_closes_the_card, put_off, "closed, though nobody dealt with it"),
    ],
)
async def test_with_a_defect_the_simulation_objects(
    database_url, monkeypatch, defect, deed, objection
):
    defect(monkeypatch.setattr)
    async with at_a_card(database_url, cards=2) as (stage, owner, card):
        await deed(owner, card)

        assert objection in "\n".join(await objections(stage, owner))


async def test_words_sent_from_a_previews_edit_form_are_not_denied(database_url):
    async with at_a_card(database_url) as (stage, owner, card):
        typed = await Typist(owner).say(card)
        await owner.edit(typed.shown, {"Bcc": TYPED_BCC}, keep_words=True)

        assert not await objections(stage, owner)


async def test_words_typed_before_an_undo_are_not_called_outdated(database_url):
    async with at_a_card(database_url) as (stage, owner, card):
        await owner.approve(card)
        await Typist(owner).say(card)
        await owner.undo(owner.cards("Undo", card.matter)[0])

        assert not await objections(stage, owner)


async def test_a_preview_outlives_an_undone_edit_that_added_a_recipient(database_url):
    async with at_a_card(database_url) as (stage, owner, card):
        await only_type(owner, card)
        await copy_blindly(owner, card)
        await owner.undo(owner.cards("Undo", card.matter)[0])

        assert not await objections(stage, owner)
