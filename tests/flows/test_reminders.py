"""What can still be done with mail that is put away or sent."""

import pytest

from tests.support.world import COLLEAGUE, QUESTION, address_of, recipients_of

SANA = address_of(COLLEAGUE)


async def remind(world, surface, day="2026-03-04"):
    await world.details(surface, "Remind me")
    assert not await world.submit({"Bring it back on": day, "At": "10:15"})


async def comes_back(world, words):
    await world.restart(hours=24)
    await world.poll()
    shown = len(world.owner.messages)
    await world.advance(minutes=20)
    [back] = world.owner.messages[shown:]
    assert "Back from snooze" in back.text and words in back.text
    return back


@pytest.mark.parametrize("how", ["Skip", "Archive", "Mute thread"])
async def test_a_card_that_was_put_away_can_come_back(world, how):
    world.receive()
    digest = await world.start()
    await (world.click if how == "Skip" else world.details)(digest, how)
    assert {"Undo", "⋯"} <= set(digest.buttons)
    await remind(world, digest)
    await comes_back(world, QUESTION)


async def test_a_skipped_card_is_forwarded_and_stays_skipped(world):
    world.receive()
    digest = await world.start()
    await world.click(digest, "Skip")
    await world.details(digest, "Forward")
    assert not await world.submit({"To": SANA})
    await world.advance(seconds=2)
    assert recipients_of(await world.approve(world.latest)) == [SANA]
    assert "Skipped" in digest.text
    await world.click(digest, "Undo")
    assert "Approve" in digest.buttons


@pytest.mark.parametrize("words", ["The proofs are on your desk.", "Could you read the proofs?"])
async def test_new_mail_comes_back_and_can_be_put_off_again(world, words):
    await world.start()
    await world.command(f"write {SANA} {words}")
    preview = world.latest
    assert "⋯" not in preview.buttons
    await world.approve(preview)
    await remind(world, preview)
    back = await comes_back(world, words)

    await world.click(back, "Skip")
    await remind(world, preview, "2026-03-05")
    assert "Snoozed until" in back.text


async def test_a_forward_comes_back_and_leaves_its_card_alone(world):
    world.receive()
    digest = await world.start()
    await world.click(digest, "Forward")
    assert not await world.submit({"To": SANA, "Note": "This is for your files."})
    await world.advance(seconds=2)
    await world.approve(preview := world.latest)
    await remind(world, preview)
    assert "Approve" in digest.buttons
    await comes_back(world, "This is for your files.")
