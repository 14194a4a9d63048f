"""Type-aheads, dates and menus in the stand-in's modals."""

import pytest

from bot.demo.slack.refusal import Refusal
from tests.bot.demo.bolt import listening, option, serve_address_form


@pytest.fixture
def people():
    return ["Sana", "Sanjay", "Bob"]


@pytest.fixture
async def states(slack, app, ann, people):
    states = serve_address_form(app, people)
    async with listening(slack, app):
        await ann.command()
        yield states


async def test_each_entry_takes_its_first_suggestion(ann, states):
    assert ann.modal.text == "Edit\nHello [ ▾]\nCc: Kim\nUntil: 2027-03-01\nReply: "
    assert await ann.suggestions("Cc", "s") == []
    assert await ann.suggestions("Cc", "san") == [option("Sana"), option("Sanjay")]
    assert await ann.submit({"Cc": "san, nobody"}) == {"Cc": "No results"}
    assert await ann.submit({"Cc": "san, bob, sana", "Until": "2027-03-05"}) == {}
    (state,) = states
    assert state["Cc"]["field"]["selected_options"] == [option("Sana"), option("Bob")]
    assert state["Until"]["field"] == {"type": "datepicker", "selected_date": "2027-03-05"}


async def test_an_empty_string_clears_a_field(ann, states):
    await ann.submit({"Cc": "", "Until": ""})
    assert states[0]["Cc"]["field"]["selected_options"] == []
    assert states[0]["Until"]["field"]["selected_date"] is None


async def test_a_menu_sends_the_state_and_a_redraw_keeps_it(ann, states):
    ann.fill({"Reply": "R&D <3 a.example 👍"})
    await ann.click(ann.modal, "Warm")
    assert states[0]["Reply"]["field"]["value"] == "R&D <3 a.example :+1:"
    assert states[0]["top"]["tone"]["selected_option"] == option("Warm")
    assert "Redrawn [Warm ▾]" in ann.modal.text
    assert "Reply: R&D <3 a.example 👍" in ann.modal.text


@pytest.mark.parametrize("people", [[f"xx{n}" for n in range(101)], ["x" * 76], ["xx", "xx"]])
async def test_suggestions_beyond_slacks_limits_are_violations(slack, ann, states):
    with pytest.raises(Refusal):
        await ann.suggestions("Cc", "xx")
    assert len(slack.violations) == 1
