"""What the Edit form offers around its one field."""

import pytest

from tests.support.world import (
    BOSS,
    CLIENT,
    COLLEAGUE,
    NO,
    SIGNATURE,
    YES,
    address_of,
    body_of,
    framed,
    recipients_of,
)

SNIPPETS = {"Ring me": "Easier by phone.\nTry my desk.", "Visit": "Come by on [day]."}


@pytest.fixture
async def digest(world):
    world.profile["snippets"] = SNIPPETS
    world.write_in_gmail(COLLEAGUE, "Paper", framed("The paper is here.", "Sana"))
    world.receive("Sandy Quill <sandy@elsewhere.example>", "Hello", "Nice work on the posters.")
    world.receive()
    digest = await world.start()
    await world.advance(minutes=2)
    await world.click(digest, "Edit")
    return digest


async def sent(world, values=None):
    assert not await world.submit(values)
    await world.advance(minutes=1)
    return world.sent[-1]


async def test_the_frame_is_shown_around_the_field_and_goes_with_it(world, digest):
    assert f"│ Hi Tobias,\nReply: \n│ Best,\n{SIGNATURE}" in world.owner.modal.text
    assert body_of(await sent(world, {"Reply": "Fine 🎉"})) == framed("Fine 🎉")


async def test_the_frame_can_be_left_out(world, digest):
    values = {"Reply": "ok", "Greeting and ending": ["Send only what I typed"]}
    assert body_of(await sent(world, values)) == "ok"


async def test_names_are_completed_from_those_whom_the_owner_writes_to(world, digest):
    async def suggested(typed):
        return [option["value"] for option in await world.owner.suggestions("Cc", typed)]

    assert await suggested("SAN") == await suggested("okafor s") == [address_of(COLLEAGUE)]
    assert await suggested("kit@press.example") == ["kit@press.example"]
    assert await suggested("nobody") == []


async def test_a_whole_name_is_suggested_before_a_longer_one_and_a_firm(world):
    people = ["Jo Hart <jo@linley.example>", "Kurt Lindo <k@x.example>", "Lin Zhao <z@x.example>"]
    for rank, person in enumerate(people):
        for number in range(3 - rank):
            world.write_in_gmail(person, f"Note {rank} {number}")
    await world.start()
    await world.advance(minutes=1)
    await world.command("write")

    found = [option["value"] for option in await world.owner.suggestions("To", "lin")]
    assert found == [address_of(person) for person in reversed(people)]


async def test_bcc_goes_blind_and_is_shown_until_it_has_gone(world, digest):
    await world.submit({"Reply": "Fine.", "Bcc": "sana, tobias"})
    assert f"To {address_of(BOSS)} · Bcc {address_of(COLLEAGUE)} ·" in digest.text
    await world.advance(minutes=1)

    fields = [recipients_of(world.sent[0], field) for field in ("To", "Cc", "Bcc")]
    assert fields == [[address_of(BOSS)], [], [address_of(COLLEAGUE)]]


async def test_an_asker_who_is_moved_to_bcc_is_answered(world, digest):
    values = {"Reply": "Over to you.", "To": address_of(CLIENT), "Bcc": "tobias"}
    assert "would open “Hi Tobias,”" in (await world.submit(values))["Reply"]
    reply = await sent(world, {"Reply": "Hi Wren,\n\nOver to you."})

    assert body_of(reply) == framed("Over to you.", "Wren")

    assert "✅ Sent" in digest.text


async def test_a_snippet_replaces_an_answer_but_never_the_owners_words(world, digest):
    await world.owner.enter({"Cc": "sana"})
    for label in (YES, NO):
        await world.click(world.owner.modal, label)
    assert f"Reply: {NO}\n" in world.owner.modal.text
    world.owner.fill({"Reply": "Not by mail."})
    await world.click(world.owner.modal, "Ring me")

    reply = await sent(world)
    assert body_of(reply) == framed(f"Not by mail.\n\n{SNIPPETS['Ring me']}")
    assert recipients_of(reply, "Cc") == [address_of(COLLEAGUE)]


async def test_a_snippets_blank_must_be_filled_in(world, digest):
    await world.click(world.owner.modal, "Visit")

    assert await world.submit() == {"Reply": "Replace [day] before sending."}


async def test_snippets_are_kept_and_changed_in_settings(world, digest):
    await world.command("settings")
    assert "# Ring me\nEasier by phone.\nTry my desk.\n---\n# Visit" in world.owner.modal.text
    assert not await world.submit({"Saved answers": "# Thanks\nThank you!\n---\n\nNote: away."})
    await world.click(digest, "Edit")

    assert [one.label for one in world.owner.modal.controls()] == ["Thanks", "Note: away.", YES, NO]


@pytest.mark.parametrize(
    ("values", "told"),
    [
        (["a@b.example\nBcc: c@d.example"], "not valid"),
        ([f"p{n}@x.example" for n in range(100)], "at most 100"),
    ],
)
async def test_recipients_that_the_menu_never_offered_are_checked(world, digest, values, told):
    options = [{"text": {"type": "plain_text", "text": "x"}, "value": value} for value in values]
    world.owner.modal.entered["cc", "cc"] = options

    assert told in (await world.submit({"Reply": "Fine."}))["Cc"]
