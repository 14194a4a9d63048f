"""Which cards a page holds, while the owner works through it and later."""

import re

import pytest

from tests.support.world import EMERGENCY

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


@pytest.mark.parametrize(("label", "outcome"), [("Skip", "Skipped"), ("Approve", "✅ Sent")])
async def test_a_card_that_was_dealt_with_stays_when_another_grows(world, digest, label, outcome):
    first, second, *_, last = subjects_on(digest)
    await world.click(digest, label, near=last)
    await world.advance(seconds=12)
    await keep_own_words(world, digest, first)
    await keep_own_words(world, digest, second)

    assert lines_on(digest)
    assert re.search(f"{outcome}.*{last}", digest.text)


async def test_a_line_says_what_became_of_its_card_and_has_its_undo(world, digest):
    first, *_, shrunk, last = subjects_on(digest)
    await keep_own_words(world, digest, last)
    await keep_own_words(world, digest, first)
    await world.click(await world.home(), "Skip", near=shrunk)
    await world.advance(seconds=5)
    assert f"Skipped · 🟠 Tobias Renn: {shrunk} [Undo]" in digest.text

    await world.click(digest, "Undo", near=shrunk)
    assert "Skipped" not in digest.text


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
