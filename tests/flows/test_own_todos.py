"""To-dos that the owner adds."""

import pytest

from bot.store.tables import TodoRow
from tests.support.world import QUESTION

WORDS = "Ask the printer about paper"


async def listed(world):
    await world.command("todo")
    return world.latest


async def add_on_card(world, surface):
    await world.details(surface, "Add to-do")
    assert not await world.submit({"To do": WORDS})


@pytest.mark.parametrize(
    ("words", "when"),
    [
        ("renew the lease by Friday", "due Fri 6 Mar"),
        ("call the bank tomorrow at 3pm", "due Wed 4 Mar 15:00"),
        ("draft the bid on March 13, due March 20", "due Fri 20 Mar"),
        ("Steuer bis Freitag abgeben", "due Fri 6 Mar"),
        ("file the notes from Monday", "with no date"),
        ("read *this* & https://paper.example/a?b=1", "with no date"),
    ],
)
async def test_the_command_adds_its_words_with_their_date(world, words, when):
    await world.start()
    todo = await listed(world)
    assert await world.command(f"todo {words}") == f"On your to-do list, {when}: {words}"
    assert words in todo.text and words in (await world.home()).text
    assert todo.buttons == ["Done"]


async def test_it_is_added_once_ticked_undone_and_added_anew(world):
    await world.start()
    for _ in range(2):
        await world.command(f"todo {WORDS}")
    todo = await listed(world)
    for label, title in [("Done", "Nothing to do"), ("Undo", "To do (1)"), ("Done", "Nothing")]:
        await world.click(todo, label)
        assert title in todo.text
    await world.command(f"todo {WORDS}")
    assert "To do (1)" in todo.text


async def test_words_that_do_not_fit_are_given_back(world):
    world.receive()
    digest = await world.start()
    long = "paper " * 60 + "ink"
    answer = await world.command(f"todo {long}")
    assert answer.startswith("Not added") and answer.endswith(long)
    await world.details(digest, "Add to-do")
    assert "300 characters" in (await world.submit({"To do": long}))["To do"]
    assert not await world.rows(TodoRow, TodoRow.by_hand)


async def test_one_from_a_card_outlasts_all_that_happens_to_its_thread(world):
    asked = world.receive()
    digest = await world.start()
    await add_on_card(world, digest)
    await world.click(digest, "Skip")
    await world.click(digest, "Undo")
    world.receive(text="Ines, could you send me the cover instead?", after=asked)
    await world.poll()
    await world.answer(digest, "Here it is.")

    todo = await listed(world)
    assert "To do (1)" in todo.text and WORDS in todo.text
    await world.click(todo, "Open", near=WORDS)
    assert "Layouts" in world.latest.text
    await world.click(todo, "Done", near=WORDS)
    world.receive(text=QUESTION, after=asked)
    await world.poll()
    assert f"✅ {WORDS}" in todo.text


async def test_it_outlasts_its_mail_and_is_erased_a_month_after_done(world):
    world.receive()
    digest = await world.start()
    await world.click(digest, "Skip")
    await add_on_card(world, digest)
    await world.restart(days=32)
    await world.poll()
    todo = await listed(world)
    assert WORDS in todo.text and todo.buttons == ["Done"]

    await world.click(todo, "Done")
    await world.restart(days=32)
    await world.poll()
    assert not await world.rows(TodoRow)
