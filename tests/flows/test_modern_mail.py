"""Reactions, groups, services and sealed mail, in the running bot."""

from datetime import timedelta

import pytest

from tests.support.world import (
    BOSS,
    CLIENT,
    COLLEAGUE,
    OWNER,
    address_of,
    letter,
    recipients_of,
)
from triage.model.call import Task

SUPPORT = "support@quarry.example"
GROUP = {
    "to": SUPPORT,
    "Delivered_To": address_of(OWNER),
    "List_Post": f"<mailto:{SUPPORT}>",
    "List_Id": "<support.quarry.example>",
    "Precedence": "list",
}


def react(world, sender, after, to=OWNER, labels=("INBOX",)):
    mail = letter(sender, "", "👍", world.clock(), to=to, after=after)
    mail.add_alternative('{"emoji": "👍"}', subtype="vnd.google.email-reaction+json")
    return world.mailbox.deliver(bytes(mail), labels=labels, at=world.clock())


@pytest.mark.parametrize("when", ["first connection", "catch-up", "live"])
@pytest.mark.parametrize("who", [COLLEAGUE, OWNER])
async def test_a_reaction_leaves_an_ask_open(world, when, who):
    if when != "first connection":
        await world.start()
        await world.restart(hours=3 * (when == "catch-up"))
    text = "Could one of you send me the proofs?"
    asked = world.receive(CLIENT, text=text, to=f"{OWNER}, {COLLEAGUE}", ago=timedelta(minutes=1))
    react(world, who, asked, f"{CLIENT}, {OWNER}", ("SENT",) if who == OWNER else ("INBOX",))
    await (world.digest() if world.owner.messages else world.start())

    card = next(one for one in world.owner.messages[::-1] if "Approve" in one.buttons)
    sent = await world.approve(card)
    assert recipients_of(sent) == [address_of(CLIENT)]
    assert sent.parsed["In-Reply-To"] == asked.parsed["Message-ID"]


async def test_a_reaction_is_counted_once_but_brings_no_card_back(world):
    asked = world.receive()
    await world.click(await world.start(), "Skip")
    react(world, BOSS, asked)

    assert "1 new = 0 need you" in (await world.digest()).text
    await world.advance(minutes=70)
    assert "0 new" in (await world.digest()).text


async def test_a_reaction_to_the_owners_question_is_shown_with_the_nudge(world):
    world.settings["inboxcue_poll_seconds"] = 600
    await world.start()
    asked = world.write_in_gmail(CLIENT, "Proofs", "Wren, which day suits you for the proofs?")
    await world.poll()
    react(world, CLIENT, asked)
    await world.advance(hours=26)

    shown = (await world.digest()).text
    assert "No answer yet" in shown and "👍" in shown


async def test_a_model_reads_the_mail_and_not_the_reaction_to_it(world, model):
    react(world, BOSS, world.receive(BOSS, text="The Harrow lease.", ago=timedelta(minutes=1)))
    await world.start()

    [call] = model.calls(Task.CLASSIFY)
    assert "Harrow" in call.prompt and "👍" not in call.prompt


async def test_a_customer_of_a_shared_address_is_answered_and_not_the_group(world):
    text = "Hello, two of the prints came bent. Can you send new ones?"
    sender = f"\"'Kit Sorrel' via Support\" <{SUPPORT}>"
    world.receive(sender, "Bent", text, X_Original_Sender="kit@press.example", **GROUP)
    digest = await world.start()

    assert "Kit Sorrel · " in digest.text
    assert recipients_of(await world.answer(digest, "We will.")) == ["kit@press.example"]


@pytest.mark.parametrize(
    ("service", "account", "warns"),
    [
        ("dse@docusign.net", address_of(BOSS), False),
        ("dse@docusign.net", "tobias.renn@elsewhere.example", True),
        ("dse@docusign-mail.example", address_of(BOSS), True),
    ],
)
async def test_a_signing_service_is_judged_by_whose_account_sent_it(world, service, account, warns):
    world.receive(BOSS, "Earlier", ago=timedelta(hours=1))
    text = "Please review and sign this document. It is confidential."
    world.receive(f"Tobias Renn via Docusign <{service}>", "Lease", text, Reply_To=account)

    assert ("may not be who they seem" in (await world.start()).text) == warns


def receive_sealed(world, **options):
    mail = letter(BOSS, "Lease", "", world.clock(), **options)
    mail.set_content(b"0", "application", "pkcs7-mime", filename="smime.p7m")
    return world.mailbox.deliver(bytes(mail), labels=("INBOX",), at=world.clock())


async def test_sealed_mail_gets_a_card_that_says_so_and_no_model_is_asked(world, model):
    receive_sealed(world)
    digest = await world.start()

    assert "1 needs you" in digest.text and "could not read (S/MIME" in digest.text
    assert "asks nothing" not in digest.text and "Approve" not in digest.buttons
    assert not model.requests


@pytest.mark.parametrize("order", ["after an ask", "before thanks"])
async def test_other_mail_in_its_thread_does_not_hide_that_one_is_sealed(world, order):
    if order == "after an ask":
        receive_sealed(world, after=world.receive(ago=timedelta(minutes=1)))
    else:
        sealed = receive_sealed(world)
        world.clock.now += timedelta(minutes=1)
        world.receive(BOSS, text="Thanks!", after=sealed)
    digest = await world.start()

    assert "1 needs you" in digest.text and "could not read (S/MIME" in digest.text


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize("note", ["That is the second time this month.", "Shall we refund them?"])
async def test_a_colleagues_note_to_the_shared_address_answers_no_customer(world, live, note):
    if live:
        await world.start()
    text = "Hello, two of the prints came bent. Can you send new ones?"
    asked = world.receive(
        "Kit <kit@press.example>", "Bent", text, ago=timedelta(minutes=1), **GROUP
    )
    world.receive(COLLEAGUE, text=note, after=asked, **GROUP)
    digest = await (world.digest() if live else world.start())

    sent = await world.answer(digest, "We will.", near="prints came bent")
    assert recipients_of(sent) == ["kit@press.example"]
