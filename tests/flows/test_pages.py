"""Which cards a page holds, while the owner works through it and later."""

import re
from datetime import timedelta

import pytest

from tests.support.world import COLLEAGUE, EMERGENCY

LONG_ANSWER = "I have been through it twice, and it is fine by me. " * 25


def subjects_on(page):
    return list(dict.fromkeys(re.findall(r"Layout \d+", page.text)))


def lines_on(page):
    return re.findall(r"^.*\[Open\]$", page.text, re.MULTILINE)


def onward(page):
    return next((label for label in page.buttons if label.startswith("Next")), None)


async def keep_own_words(world, page, subject):
    await world.click(page, "Edit", near=subject)
    assert not await world.submit({"Reply": LONG_ANSWER})
    await world.click(page, "Undo", near=subject)


@pytest.fixture
async def digest(world):
    for number in range(10, 22):
        world.receive(subject=f"Layout {number}")
    return await world.start()


async def test_a_digest_leads_with_a_few_cards_and_pages_the_rest(world, digest):
    seen = []
    while True:
        assert 1 <= digest.buttons.count("Skip") <= 8
        seen += subjects_on(digest)
        if not onward(digest):
            break
        await world.click(digest, onward(digest))
    assert sorted(seen) == [f"Layout {number}" for number in range(10, 22)]


async def test_a_card_that_grows_stays_and_the_one_above_it_makes_room(world, digest):
    subjects = subjects_on(digest)
    await keep_own_words(world, digest, subjects[-1])

    assert subjects_on(digest) == subjects
    assert LONG_ANSWER.strip() in digest.text
    assert lines_on(digest)[-1] == f"{len(subjects) - 1} · 🟠 Tobias Renn: {subjects[-2]} [Open]"
    assert subjects[0] not in "".join(lines_on(digest))


@pytest.mark.parametrize(("label", "status"), [("Skip", "Skipped"), ("Approve", "Sending…")])
async def test_a_card_that_was_dealt_with_stays_as_a_line_with_undo(world, digest, label, status):
    first, second, *_, last = subjects_on(digest)
    await world.click(digest, label, near=last)
    await keep_own_words(world, digest, first)
    await keep_own_words(world, digest, second)
    assert f"{status} · 🟠 Tobias Renn: {last} [Undo]" in digest.text

    await world.click(digest, "Undo", near=last)
    await world.advance(seconds=15)
    assert digest.text.startswith("12 need you")
    assert not world.sent


async def test_a_page_that_is_turned_to_has_only_whole_cards(world, digest):
    await keep_own_words(world, digest, subjects_on(digest)[-1])
    assert lines_on(digest)
    await world.click(digest, onward(digest))
    await world.click(digest, "Previous")

    assert not lines_on(digest)


async def test_a_card_that_was_edited_earlier_crowds_no_later_digest(world):
    world.receive(subject="Layout 1")
    await keep_own_words(world, await world.start(), "Layout 1")
    world.receive(subject="Site down", text=EMERGENCY)
    for number in range(2, 8):
        world.receive(subject=f"Layout {number}")
    digest = await world.digest()
    assert "1 · 🔴 Urgent" in digest.text
    assert not lines_on(digest)

    await world.click(digest, onward(digest))
    assert LONG_ANSWER.strip() in digest.text


async def test_an_urgent_card_stays_whole_while_others_are_worked_on(world, digest):
    world.receive(subject="Site down", text=EMERGENCY)
    digest = await world.digest()
    await keep_own_words(world, digest, subjects_on(digest)[-1])
    for subject in subjects_on(digest)[:2]:
        await world.click(digest, "Skip", near=subject)
        await world.click(digest, "Undo", near=subject)

    assert lines_on(digest)
    assert "1 · 🔴 Urgent" in digest.text


async def look(world, digest):
    pass


async def skip_and_undo(world, digest):
    await world.click(digest, "Skip")
    await world.click(digest, "Undo")


async def open_edit(world, digest):
    await world.click(digest, "Edit")


async def type_an_answer(world, digest):
    await world.say("The second one.", under=digest)


@pytest.mark.parametrize("use", [look, skip_and_undo, open_edit, type_an_answer])
async def test_a_digest_that_grows_puts_nothing_before_cards_that_are_in_use(world, use):
    world.google.enforce_quota = True
    world.receive(subject="Layout 1", ago=timedelta(hours=5))
    for number in range(150):
        world.receive_notification(number, ago=timedelta(minutes=200 - number))
    world.receive(COLLEAGUE, "Layout 2")
    digest = await world.start()
    assert subjects_on(digest) == ["Layout 2"]
    await use(world, digest)
    await world.advance(minutes=3)

    assert subjects_on(digest) == sorted(["Layout 1", "Layout 2"], reverse=use is not look)
