"""The owner asks several people, and waits for each."""

import pytest

from tests.support.world import BOSS, CLIENT, COLLEAGUE, address_of, card_about, recipients_of

RAVI = "Ravi Menon <ravi@quarry.example>"
ALL = (BOSS, COLLEAGUE, RAVI)
ASK = "Could you each send me your hours for February?"
ANSWER = "I worked 140 hours."


async def waiting(world):
    await world.command("waiting")
    return world.latest.text


@pytest.fixture
async def asked(world):
    await world.start()
    asked = world.write_in_gmail(", ".join(ALL), "Hours", ASK)
    await world.poll()
    return asked


@pytest.mark.parametrize("in_a_catch_up", [False, True])
async def test_the_list_and_the_nudge_name_whoever_has_not_answered(world, in_a_catch_up):
    await world.start()
    asked = world.write_in_gmail(", ".join(ALL), "Hours", ASK)
    await (world.restart(hours=3) if in_a_catch_up else world.poll())
    world.receive(BOSS, text=ANSWER, after=asked)
    await world.poll()
    assert "Sana Okafor, Ravi Menon: Hours" in await waiting(world)

    await world.restart(hours=25)
    await world.poll()
    digest = await world.digest()
    assert "No answer yet from Sana Okafor, Ravi Menon" in card_about(digest, ASK)
    nudge = await world.approve(digest, near="following up")
    assert recipients_of(nudge) == [address_of(COLLEAGUE), address_of(RAVI)]
    assert not recipients_of(nudge, "Cc")

    world.receive(RAVI, text=ANSWER, after=nudge)
    await world.poll()
    assert "Sana Okafor: Re: Hours" in await waiting(world)
    world.receive(COLLEAGUE, text=ANSWER, after=nudge)
    await world.poll()
    assert "Worth a nudge: 0 · Waiting on others: 0" in await waiting(world)


@pytest.mark.parametrize("approved", [False, True])
async def test_an_answer_takes_its_writer_off_a_nudge_that_is_on_screen(world, asked, approved):
    await world.restart(hours=25)
    await world.poll()
    digest = await world.digest()
    assert address_of(RAVI) in digest.text
    if approved:
        await world.click(digest, "Approve")
    world.receive(RAVI, text=ANSWER, after=asked)
    await world.poll()
    assert not world.sent
    nudge = await world.approve(digest, near="following up")
    assert recipients_of(nudge) == [address_of(BOSS), address_of(COLLEAGUE)]


async def test_answers_to_all_share_a_card_and_the_last_ends_the_wait(world, asked):
    for sender in ALL:
        assert "Waiting on others: 1" in await waiting(world)
        others = ", ".join(one for one in ALL if one != sender)
        world.receive(sender, text=ANSWER, after=asked, Cc=others)
        await world.poll()
    assert "Waiting on others: 0" in await waiting(world)
    assert "1 new" in (await world.digest()).text


async def test_new_mail_from_slack_waits_for_each(world):
    await world.start()
    await world.command(f"write {address_of(BOSS)} {address_of(RAVI)} {ASK}")
    sent = await world.approve(world.latest)
    world.receive(BOSS, text=ANSWER, after=sent)
    await world.poll()
    listed = await waiting(world)
    assert "Waiting on others: 1" in listed
    assert "ravi" in listed.lower() and "tobias" not in listed.lower()


async def test_a_reply_waits_for_each(world):
    theirs = world.receive(CLIENT, Cc=COLLEAGUE)
    sent = await world.answer(await world.start(), "Could you both send me your comments first?")
    assert sent.thread_id == theirs.thread_id
    world.receive(CLIENT, text="I have no comments.", after=sent, Cc=COLLEAGUE)
    await world.poll()
    assert "Sana Okafor: Re: Layouts" in await waiting(world)


@pytest.mark.parametrize("how", ["thanks", "Archive"])
async def test_dealing_with_one_answer_leaves_the_others_awaited(world, asked, how):
    world.receive(BOSS, text=f"{ANSWER} Is that right?", after=asked, Cc=f"{COLLEAGUE}, {RAVI}")
    await world.poll()
    digest = await world.digest()
    await (world.answer(digest, "Yes, thanks.") if how == "thanks" else world.details(digest, how))
    await world.restart(hours=25)
    await world.poll()
    listed = await waiting(world)
    assert "Worth a nudge: 1" in listed and "Sana Okafor, Ravi Menon: Hours" in listed


async def test_a_forward_waits_for_each(world):
    world.receive(CLIENT)
    await world.click(await world.start(), "Forward")
    assert not await world.submit({"To": f"{address_of(BOSS)}, {address_of(RAVI)}", "Note": ASK})
    await world.advance(seconds=2)
    sent = await world.approve(world.latest)
    world.receive(BOSS, text=ANSWER, after=sent)
    await world.restart(hours=25)
    await world.poll()
    nudge = await world.approve(await world.digest(), near="following up")
    assert recipients_of(nudge) == [address_of(RAVI)]


async def test_a_nudge_has_the_question_and_date_of_whoever_is_silent(world):
    await world.start()
    text = "Tobias, can you send the rota by tomorrow? Ravi, can you order gloves by March 27?"
    asked = world.write_in_gmail(f"{BOSS}, {RAVI}", "Jobs", text)
    world.receive(BOSS, text=ANSWER, after=asked)
    await world.poll()
    await world.restart(days=1)
    await world.poll()
    assert "Worth a nudge: 0 · Waiting on others: 1" in await waiting(world)

    await world.restart(days=23)
    await world.poll()
    assert "due Fri 27 Mar" in card_about(await world.digest(), "No answer yet from Ravi")


async def test_a_bounce_for_one_leaves_the_wait_for_the_others(world, asked):
    failed = address_of(RAVI)
    report = f"Your message wasn't delivered to {failed}."
    world.receive(
        "mailer-daemon@googlemail.com", "", report, after=asked, X_Failed_Recipients=failed
    )
    world.receive(BOSS, text=ANSWER, after=asked)
    await world.poll()
    world.write_in_gmail("Ravi Menon <menon@quarry.example>", text=ASK, after=asked)
    await world.poll()

    assert "Sana Okafor, Ravi Menon: Re: Hours" in await waiting(world)


@pytest.mark.parametrize("is_open", [False, True])
async def test_an_edited_nudge_needs_a_look_once_someone_on_it_has_answered(world, asked, is_open):
    await world.restart(hours=25)
    await world.poll()
    await world.click(digest := await world.digest(), "Edit")
    if not is_open:
        await world.submit({"Reply": "Any news?"})
        await world.click(digest, "Undo")
    world.receive(RAVI, text=ANSWER, after=asked)
    await world.poll()
    if is_open:
        await world.submit({"Reply": "Any news?"})
        await world.advance(seconds=2)

    assert f"no longer waits for {address_of(RAVI)}" in digest.text
    assert "Approve" not in digest.buttons


async def test_an_aside_to_one_of_them_waits_by_itself(world, asked):
    aside = "Between us, should we let Ravi go?"
    world.write_in_gmail(BOSS, text=aside, after=asked)
    await world.restart(hours=25)
    await world.poll()
    digest = await world.digest()

    assert "Tobias Renn, Sana Okafor, Ravi Menon" in card_about(digest, ASK)
    assert "Sana" not in card_about(digest, aside)
