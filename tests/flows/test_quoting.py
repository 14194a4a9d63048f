"""A reply looks like anyone else's."""

import pytest

from tests.support.world import (
    CLIENT,
    COLLEAGUE,
    QUESTION,
    YES,
    address_of,
    framed,
    recipients_of,
    whole_text,
)

ATTRIBUTION = "On Tue, 3 Mar 2026 at 10:00, Tobias Renn <tobias@quarry.example> wrote:"
WREN = address_of(CLIENT)


@pytest.fixture
async def digest(world):
    world.asked = world.receive(Cc=COLLEAGUE)
    return await world.start()


async def test_the_answered_message_is_quoted_and_the_html_has_the_real_signature(world, digest):
    assert "quotes this mail" in digest.text
    sent = await world.approve(digest)

    assert whole_text(sent).startswith(f"{framed(YES)}\n\n{ATTRIBUTION}\n")
    assert whole_text(sent).endswith(f"\n> {QUESTION}")
    assert "<div>Ines Marlow<br>Quarry Studio</div>" in whole_text(sent, "html")


async def test_their_words_stay_text_and_what_they_quoted_stays_out(world):
    tail = "\n\nOn Mon, 2 Mar 2026 at 09:00, Kit <kit@press.example> wrote:\n> Our margin is 40%."
    world.receive(text=f"<img src=x> {QUESTION}{tail}")
    sent = await world.answer(await world.start(), "Fine.")

    assert "&lt;img src=x&gt;" in whole_text(sent, "html")
    assert b"Our margin" not in sent.raw


@pytest.mark.parametrize("field", ["Cc", "Bcc"])
async def test_someone_who_has_not_seen_it_gets_no_quote_and_the_card_says_so(world, digest, field):
    await world.click(digest, "Edit")
    await world.submit({"Reply": "Fine.", field: WREN})
    assert f"leaves out the quote, which {WREN} may not have seen" in digest.text

    await world.advance(seconds=11)
    assert b"catalogue" not in world.sent[0].raw


async def test_the_owner_may_quote_it_to_them_but_that_does_not_carry_over(world, digest):
    await world.click(digest, "Edit")
    await world.submit({"Reply": "Fine.", "Cc": WREN, "Quote": ["Quote it to them too"]})
    assert f"quotes this mail, which {WREN} may not have seen" in digest.text
    world.receive(text="Between us: may we fire them?", after=world.asked, Cc=COLLEAGUE)
    await world.advance(minutes=1)
    assert not world.sent

    sent = await world.answer(world.latest, "Fine.")
    assert b"fire them" not in sent.raw


async def test_nor_does_it_hold_for_mail_that_came_while_the_form_was_open(world, digest):
    await world.click(digest, "Edit")
    world.receive(text="Between us: may we fire them?", after=world.asked, Cc=COLLEAGUE)
    await world.poll()
    await world.submit({"Reply": "Fine.", "Cc": WREN, "Quote": ["Quote it to them too"]})
    assert f"leaves out the quote, which {WREN} may not have seen" in digest.text

    sent = await world.answer(digest, "Fine.")
    assert WREN in recipients_of(sent, "Cc")
    assert b"fire them" not in sent.raw


async def test_only_what_was_typed_goes_if_that_is_ticked(world, digest):
    sent = await world.answer(
        digest, "Fine.", **{"Greeting and ending": ["Send only what I typed"]}
    )

    assert whole_text(sent) == "Fine."
    assert "Quarry" not in whole_text(sent, "html")


async def test_their_question_in_the_quote_is_not_taken_for_the_owners(world, digest):
    await world.approve(digest)
    await world.poll()

    assert "0 waiting on others" in await world.command("status")


async def test_a_web_forms_visitor_gets_no_quote_of_the_notice(world):
    text = f"New enquiry. Lead score: 12.\n\n{QUESTION}"
    world.receive("Site <forms@quarry.example>", text=text, Reply_To=CLIENT)
    sent = await world.answer(await world.start(), "Gladly.")

    assert (recipients_of(sent), b"Lead score" in sent.raw) == ([WREN], False)
