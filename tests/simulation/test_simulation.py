from contextlib import asynccontextmanager
from datetime import timedelta

import pytest

from bot.domain.outgoing import Seen
from bot.workflows.assess import lifecycle, replies
from bot.workflows.assess.conversation import Conversation
from bot.workflows.outbox.claim import Claim
from bot.workflows.outbox.following import following
from bot.workflows.present import alerts, digests
from tests.simulation.judge import objections
from tests.simulation.owner import Owner
from tests.simulation.stage import AT_HOME, EMERGENCY, LAWYER, REMARK, open_stage
from tests.simulation.story import HARD_TO_ACCOUNT_FOR, Story
from tests.simulation.typist import Typist
from tests.support.world import ALIAS, SISTER
from triage.envelope import address_reply


@pytest.mark.parametrize(("seed", "model", "skew_minutes"), [(1, True, 7), (2, False, -7)])
async def test_a_seeded_run_breaks_no_promise(database_url, seed, model, skew_minutes):
    skew = timedelta(minutes=skew_minutes)
    async with open_stage(database_url, model=model, skew=skew) as stage:
        story = Story(stage, seed)
        for _ in range(3):
            await story.scene(bulk=3)
        story.calm()

        assert not await objections(stage, story.owner)
        assert len(stage.mailbox.sent_by_api) >= 3


async def test_mail_that_is_hard_to_account_for_breaks_no_promise(database_url):
    async with open_stage(database_url) as stage:
        story = Story(stage, seed=3)
        await story.scene(bulk=0)
        story.calm()
        for mishap in HARD_TO_ACCOUNT_FOR:
            await mishap(story)

        assert not await objections(stage, story.owner)


async def approve_new_mail(stage, owner):
    matter = stage.receive(text=EMERGENCY)
    await stage.advance(32)
    await owner.approve(owner.cards("Approve", matter.key)[0])
    return matter


async def test_a_reply_that_comes_back_on_a_card_about_someone_else_is_not_lost(database_url):
    async with open_stage(database_url) as stage:
        owner = Owner(stage)
        matter = await approve_new_mail(stage, owner)
        owner.answer_in_gmail(matter)
        await stage.advance(1)
        stage.write_aside(matter, "Odile Vance", REMARK)
        await stage.switch_off(40)
        stage.google.faults.inject("threads.get", "error_before", times=3)

        assert not await objections(stage, owner)
        assert any("Odile" in seen and "Not sent:" in seen for _, seen in stage.diary[1])


async def test_an_answer_in_gmail_to_a_web_forms_visitor_stops_an_open_edit(database_url):
    async with open_stage(database_url) as stage:
        owner = Owner(stage)
        matter = stage.receive(f"Website <{ALIAS}>", Reply_To="visitor@web.example")
        await stage.advance(35)
        await owner.ask_for_digest()

        async def meanwhile():
            owner.answer_in_gmail(matter)
            await stage.advance(35)

        await owner.edit(owner.cards("Edit", matter.key)[0], meanwhile=meanwhile)

        assert not await objections(stage, owner)
        assert [bool(approval.why_not) for approval in matter.approvals] == [True]
        assert not stage.mailbox.sent_by_api


async def test_a_holding_line_does_not_pass_for_an_answer_that_is_in_doubt(database_url):
    async with open_stage(database_url) as stage:
        owner, matter = Owner(stage), stage.receive()
        await stage.advance(35)
        await owner.ask_for_digest()
        assert await owner.put_off(owner.cards("Approve", matter.key)[0])
        await stage.advance(45)

        async def delete_it(call):
            stage.mailbox.delete(stage.mailbox.drafts[call.target].id)

        stage.google.faults.before("drafts.send", delete_it)
        await owner.approve(owner.cards("Approve", matter.key)[0])
        await stage.advance(900)
        assert owner.cards("It was sent", matter.key)
        await owner.answer_doubts()

        assert owner.cards("Approve", matter.key)
        assert len(stage.mailbox.sent_by_api) == 1
        assert not await objections(stage, owner)


async def test_a_web_forms_visitor_who_writes_again_keeps_one_card(database_url):
    async with open_stage(database_url) as stage:
        owner = Owner(stage)
        matter = stage.receive(f"Website <{ALIAS}>", Reply_To="visitor@web.example")
        await stage.advance(35)
        await owner.ask_for_digest()
        stage.receive(matter.sender, matter=matter)
        await stage.advance(35)

        assert not await objections(stage, owner)


async def at_each_step(stage, accident, job, deed):
    """Repeats the deed, with the accident one step later each time, until it comes too late."""
    for step in range(100):
        await stage.host.plan(accident, job, step)
        await deed()
        await stage.host.heal()
        happened, _ = await stage.host.report()
        if happened[f"{accident} in {job}"] == step:
            return step + 1
    raise AssertionError("The job has no last step.")


@pytest.mark.parametrize("accident", ["crash", "stall"])
async def test_an_accident_at_each_step_of_a_send_leaves_one_email(database_url, accident):
    async with open_stage(database_url) as stage:
        owner = Owner(stage)

        async def send():
            await approve_new_mail(stage, owner)
            await stage.advance(11)

        approvals = await at_each_step(stage, accident, "send", send)

        assert not await objections(stage, owner)
        assert len(stage.mailbox.sent_by_api) == approvals > 10


@pytest.mark.parametrize("accident", ["crash", "stall"])
async def test_an_accident_at_each_step_of_a_post_leaves_one_digest(database_url, accident):
    async with open_stage(database_url) as stage:
        owner = Owner(stage)

        async def post():
            await owner.ask_for_digest()
            await stage.advance(34)

        posts = await at_each_step(stage, accident, "present", post)

        assert not await objections(stage, owner)
        # Besides these, the first digest and the one that the judge asks for.
        assert len(owner.user.messages) - 2 == posts > 10


@pytest.mark.parametrize("accident", ["crash", "stall"])
async def test_an_accident_at_each_step_of_a_preview_leaves_one(database_url, accident):
    async with open_stage(database_url) as stage:
        owner = Owner(stage)
        typist = Typist(owner)
        stage.receive()
        await stage.advance(32)
        [card] = owner.cards("Skip")
        await owner.skip(card)  # Or each preview would add the steps of redrawing the earlier ones.

        async def say():
            await typist.say(card)
            await stage.advance(34)

        typed = await at_each_step(stage, accident, "present", say)

        assert not await objections(stage, owner)
        assert len(owner.user.replies) == typed > 10


async def test_without_the_claim_the_simulation_objects(database_url, monkeypatch):
    @asynccontextmanager
    async def unguarded(claim):
        async with claim.services.database.writing(claim.send.account_id) as tx:
            claim.send = await tx.sends.get(claim.send.id)
            yield await following(tx, claim.send)

    monkeypatch.setattr(Claim, "writing", unguarded)
    async with open_stage(database_url) as stage:
        owner = Owner(stage)
        await approve_new_mail(stage, owner)
        await stage.host.plan("stall", "send", 3)  # Past the thread check, and before the draft.
        await stage.advance(11)

        assert "sent twice: matter 1" in await objections(stage, owner)


async def test_without_the_thread_check_the_simulation_objects(database_url, monkeypatch):
    monkeypatch.setattr(Seen, "written_since", lambda seen, thread: [])
    async with open_stage(database_url) as stage:
        owner = Owner(stage)
        stage.receive(matter=await approve_new_mail(stage, owner))

        assert await objections(stage, owner) == ["sent over newer mail: matter 1"]


async def test_with_replies_addressed_from_the_newest_mail_the_simulation_objects(
    database_url, monkeypatch
):
    def from_the_newest(about, thread, *rest):
        return address_reply(thread.whole[-1], thread, *rest)

    monkeypatch.setattr(replies, "address_reply", from_the_newest)
    monkeypatch.setattr(replies, "seen_by", lambda readers, about, thread, profile: thread)
    async with open_stage(database_url) as stage:
        owner = Owner(stage)
        matter = stage.receive()
        await stage.switch_off(1)
        stage.receive(matter.sender, REMARK, matter=matter, Cc=LAWYER)
        await stage.advance(32)
        await owner.approve(owner.cards("Approve", matter.key)[0])

        assert any("outside the ask's audience" in one for one in await objections(stage, owner))


async def test_mail_that_leaves_and_returns_while_polls_fail_is_in_a_digest(
    database_url, monkeypatch
):
    monkeypatch.setattr(digests, "EARLIER_CARDS", 1)
    async with open_stage(database_url) as stage:
        owner, matter = Owner(stage), stage.receive()
        stage.write_aside(matter, "Kit Sorrel", REMARK)
        await owner.ask_for_digest()
        stage.google.faults.inject("history.list", "error_before", times=100)
        owner.archive_in_gmail(matter)
        await stage.advance(40)
        owner.move_to_inbox(matter)
        await stage.google.faults.heal()
        stage.receive(text=EMERGENCY)  # It takes the only place among the cards from earlier.
        await stage.advance(35)
        for _ in range(4):
            await owner.ask_for_digest()

        assert not await objections(stage, owner)


async def test_when_mail_that_comes_back_is_not_counted_the_simulation_objects(
    database_url, monkeypatch
):
    monkeypatch.setattr(lifecycle, "_is_back", lambda item, conversation: False)
    monkeypatch.setattr(Conversation, "uncounted", [])
    async with open_stage(database_url) as stage:
        owner, matter = Owner(stage), stage.receive()
        owner.archive_in_gmail(matter)
        await owner.ask_for_digest()
        owner.move_to_inbox(matter)

        assert "in no digest: matter 1" in await objections(stage, owner)


async def test_when_every_alert_joins_the_last_the_simulation_objects(database_url, monkeypatch):
    monkeypatch.setattr(alerts, "_alarm", lambda item: "any")
    async with open_stage(database_url) as stage:
        stage.receive(text=EMERGENCY)
        await stage.advance(32)
        stage.receive(SISTER, AT_HOME)
        await stage.advance(32)

        assert await objections(stage, Owner(stage)) == ["no notification: matter 2"]
