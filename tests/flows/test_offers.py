"""A card with several answers."""

import asyncio

import pytest

from bot.workflows.assess import replies
from tests.support.model_server import Fault
from tests.support.world import body_of
from triage.drafting.drafts import Draft, Drafts

YES, NO, BLANK = "Yes, the first.", "No, neither.", "Let us talk on [day]."


@pytest.fixture
def offered(monkeypatch):
    texts = [YES, NO, BLANK]

    def answers(*_):
        return [Drafts((Draft("concise", text, 1.0, ""),), "template") for text in texts]

    monkeypatch.setattr(replies, "answers_by_rules", answers)
    return texts


@pytest.fixture
async def digest(world, offered):
    world.receive()
    return await world.start()


def buttons(surface, label):
    return [control for control in surface.controls() if control.label == label]


def first_lines(world):
    return [body_of(mail).splitlines()[0] for mail in world.sent]


async def test_approve_sends_the_answer_that_it_stands_under(world, digest):
    assert digest.text.count("To tobias@quarry.example") == 1
    _, second = buttons(digest, "Approve")
    await world.owner.use(digest, second)
    await world.settle()
    assert (YES in digest.text, NO in digest.text) == (False, True)

    await world.advance(seconds=11)
    assert first_lines(world) == [NO]


async def test_two_pressed_at_once_send_one(world, digest):
    shown = digest.snapshot()
    await asyncio.gather(*(world.owner.use(shown, one) for one in buttons(shown, "Approve")))
    await world.advance(minutes=1)

    assert first_lines(world) in ([YES], [NO])


async def test_undo_brings_every_answer_back(world, digest):
    await world.owner.use(digest, buttons(digest, "Approve")[1])
    await world.settle()
    await world.click(digest, "Undo")
    await world.owner.use(digest, buttons(digest, "Approve")[0])
    await world.advance(seconds=11)

    assert first_lines(world) == [YES]


@pytest.mark.parametrize("number", [2, 3])
async def test_an_answer_that_had_no_approve_cannot_be_approved(world, digest, number):
    ref, _, _ = buttons(digest, "Approve")[0].element["value"].rpartition(":")
    await world.owner.act("approve", f"{ref}:{number}", digest)
    await world.advance(minutes=1)

    assert not world.sent


async def test_edit_opens_the_answer_that_it_stands_under(world, digest):
    await world.owner.use(digest, buttons(digest, "Edit")[2])
    await world.settle()
    assert "Replace [day]" in str(await world.submit())

    assert not await world.submit({"Reply": "Let us talk on Friday."})
    await world.advance(seconds=11)
    assert first_lines(world) == ["Let us talk on Friday."]


async def test_an_answer_that_the_card_has_no_room_for_is_not_offered(world, offered):
    offered[1:] = ["No. " * 700, "Perhaps. " * 300]
    world.receive()
    digest = await world.start()

    assert "Perhaps" not in digest.text
    assert len(buttons(digest, "Approve")) == 2


async def test_the_answers_stay_when_a_model_fails_to_draft(world, model, offered):
    model.fail(Fault.REFUSAL, times=100)
    world.receive()
    digest = await world.start()

    assert model.requests
    assert len(buttons(digest, "Approve")) == 2
