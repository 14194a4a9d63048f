from datetime import timedelta

import pytest

from bot.demo.google import Fault
from bot.store.tables import FilePiece
from tests.support.mail_kinds import receive_invitation
from tests.support.world import (
    BOSS,
    CLIENT,
    COLLEAGUE,
    OWNER,
    QUESTION,
    YES,
    address_of,
    body_of,
    files_of,
    letter,
    recipients_of,
    whole_text,
)

SANA, KIT = address_of(COLLEAGUE), "kit@press.example"
FILES = {"layouts.pdf": b"%PDF layouts \x00\xff", "prices.xlsx": b"PK prices"}
NOTE = "Sana, which of these would you pick?"
TAIL = "\n\nOn Mon, 2 Mar 2026 at 09:00, Kit <kit@press.example> wrote:\n> Our margin is 40%."


async def forward(world, surface, near="", **fields):
    await world.click(surface, "Forward", near=near)
    assert not await world.submit({"To": SANA, "Note": NOTE, **fields})
    await world.advance(seconds=2)
    return world.latest


@pytest.fixture
async def digest(world):
    world.asked = world.receive(files=FILES)
    return await world.start()


async def test_the_note_the_original_and_its_files_go_as_previewed(world, digest):
    preview = await forward(world, digest)
    assert not world.sent
    for shown in (f"To {SANA}", NOTE, "Forwards Tobias Renn", "layouts.pdf", "prices.xlsx"):
        assert shown in preview.text

    sent = await world.approve(preview)
    assert (recipients_of(sent), sent.parsed["Subject"]) == ([SANA], "Fwd: Layouts")
    assert whole_text(sent).startswith(NOTE)
    assert whole_text(sent).endswith(QUESTION)
    assert files_of(sent) == FILES
    assert not await world.rows(FilePiece)


async def test_a_file_can_be_left_out_and_another_added(world, digest):
    more = {"Files": ["layouts.pdf"], "Add files": [("notes.txt", b"Mine.")]}
    preview = await forward(world, digest, **more)
    assert "Left out: prices.xlsx" in preview.text

    assert files_of(await world.approve(preview)).keys() == {"layouts.pdf", "notes.txt"}


@pytest.mark.parametrize("leaves", ["never", "when staged", "when sent"])
async def test_the_askers_question_stays_open_and_can_be_answered(world, digest, leaves):
    world.mailbox.forwards_leave_thread = leaves
    await world.approve(await forward(world, digest))
    await world.poll()

    answer = await world.approve(digest, near=YES)
    assert (len(world.sent), recipients_of(answer)) == (2, [address_of(BOSS)])
    assert NOTE not in whole_text(answer)


@pytest.mark.parametrize("leaves", ["never", "when sent"])
async def test_the_card_waits_on_them_until_they_answer(world, digest, leaves):
    world.mailbox.forwards_leave_thread = leaves
    sent = await world.approve(
        await forward(world, digest, **{"Its card": "Wait for their answer"})
    )
    assert f"Waiting on {SANA}" in digest.text
    assert f"waiting on {SANA}" in (await world.home()).text

    world.receive(COLLEAGUE, text="The second one.", after=sent)
    await world.poll()
    assert YES in digest.text


async def test_a_card_waits_for_each_of_those_whom_its_forward_asks(world, digest):
    fields = {"To": f"{SANA}, {KIT}", "Its card": "Wait for their answer"}
    sent = await world.approve(await forward(world, digest, Note="Which do you prefer?", **fields))
    world.receive(COLLEAGUE, text="The second one.", after=sent)
    await world.poll()
    assert f"Waiting on {KIT}" in digest.text

    world.receive(KIT, text="The first one.", after=sent)
    await world.poll()
    assert YES in digest.text


async def test_nothing_happens_to_the_card_unless_it_is_sent(world, digest):
    preview = await forward(world, digest, **{"Its card": "Mark it done"})
    await world.click(preview, "Approve")
    await world.click(preview, "Undo")
    await world.advance(minutes=1)
    assert (world.sent, YES in digest.text) == ([], True)

    await world.approve(preview)
    assert "✅ Done" in digest.text


async def test_mail_that_came_meanwhile_keeps_the_card_open(world, digest):
    preview = await forward(world, digest, **{"Its card": "Mark it done"})
    world.receive(text="And may we print it in blue?", after=world.asked)
    await world.poll()
    sent = await world.approve(preview)

    assert "in blue" not in whole_text(sent)
    assert "in blue" in digest.text


async def test_quoted_mail_goes_only_if_that_is_ticked(world):
    first = world.receive(text="Our margin is 40%.", sender=f"Kit <{KIT}>", Cc=BOSS)
    world.receive(text=QUESTION + TAIL, after=first, Cc=KIT)
    digest = await world.start()

    preview = await forward(world, digest)
    assert "The earlier mail that it quotes is left out" in preview.text
    assert b"Our margin" not in (await world.approve(preview)).raw

    preview = await forward(
        world, digest, **{"Earlier mail": ["Include the earlier mail that they quote"]}
    )
    assert "The earlier mail that it quotes goes too" in preview.text
    assert "margin" in whole_text(await world.approve(preview))


@pytest.mark.parametrize(
    "mark",
    [
        "From: Kit\nSent: Monday 9:00\n",
        "From: Studio 54\n\nDate: Monday\nJob: 12\n",
        "Kit wrote:\n\n",
        "Am Montag schrieb Kit:\n",
    ],
)
async def test_so_does_what_only_may_be_quoted(world, mark):
    first = world.receive(text="Our margin is 40%.", sender=f"Kit <{KIT}>", Cc=BOSS)
    tail = f"\n\n{mark}Our margin is 40%, see https://press.example/margins"
    world.receive(text=QUESTION + tail, after=first, Cc=KIT)

    preview = await forward(world, await world.start())

    assert "The earlier mail that it quotes is left out" in preview.text
    sent = await world.approve(preview)
    assert (whole_text(sent).endswith(QUESTION), b"margin" in sent.raw) == (True, False)


async def test_an_aside_is_not_on_offer(world):
    asked = world.receive(CLIENT)
    world.receive(BOSS, text="Between us: they are hard work. Can you stall them?", after=asked)
    digest = await world.start()
    await world.click(digest, "Forward", near=QUESTION)

    [only] = world.owner.modal.inputs["Messages"]["element"]["options"]
    assert only["text"]["text"].startswith("Wren")


async def test_whoever_usually_gets_this_senders_mail_comes_first(world):
    for number in range(3):
        world.write_in_gmail(COLLEAGUE, f"Keys {number}")
    world.receive(CLIENT, "Invoice 1")
    world.receive(CLIENT, "Invoice 2")
    digest = await world.start()
    await world.advance(minutes=1)

    async def first(near):
        await world.click(digest, "Forward", near=near)
        return (await world.owner.suggestions("To", ""))[0]["value"]

    assert await first("Invoice 2") == SANA
    await world.approve(await forward(world, digest, near="Invoice 1", To=KIT))
    assert await first("Invoice 2") == KIT


async def test_a_secret_is_forwarded_and_never_shown(world):
    world.receive(subject="Password: hunter2-Xy9", text=f"The password is hunter2-Xy9. {QUESTION}")
    preview = await forward(world, await world.start())

    assert "hunter2" not in preview.text + preview.fallback
    assert "hunter2-Xy9" in whole_text(await world.approve(preview))


async def test_an_original_that_cannot_be_fetched_withholds_approve_and_keeps_the_note(
    world, digest
):
    world.google.faults.inject("messages.get", Fault.REFUSED)
    preview = await forward(world, digest)
    assert "Approve" not in preview.buttons
    assert "failed to hand it over" in preview.text

    await world.click(preview, "Edit")
    assert not await world.submit()
    sent = await world.approve(preview)
    assert (body_of(sent).startswith(NOTE), files_of(sent)) == (True, FILES)


@pytest.mark.parametrize("leaves", ["never", "when staged", "when sent"])
@pytest.mark.parametrize("method", ["drafts.create", "drafts.send"])
async def test_a_lost_answer_makes_one_forward(world, digest, method, leaves):
    world.mailbox.forwards_leave_thread = leaves
    preview = await forward(world, digest)
    world.google.faults.inject(method, Fault.ANSWER_LOST)
    await world.click(preview, "Approve")
    await world.advance(minutes=3)

    assert (len(world.sent), world.mailbox.drafts) == (1, {})
    assert preview.text.startswith("✅ Sent")


async def test_a_text_file_keeps_its_charset(world):
    mail = letter(BOSS, "Prices", QUESTION, world.clock())
    mail.add_attachment("Preis: 5 €\n", subtype="csv", charset="iso-8859-15", filename="p.csv")
    world.mailbox.deliver(bytes(mail))
    sent = await world.approve(await forward(world, await world.start()))

    [file] = sent.parsed.iter_attachments()
    assert file.get_content().strip() == "Preis: 5 €"


async def test_the_asker_in_cc_is_not_thereby_answered(world, digest):
    await world.approve(await forward(world, digest, Cc=address_of(BOSS)))
    await world.poll()

    assert body_of(await world.approve(digest, near=YES)).count(YES) == 1


async def test_after_a_reply_it_is_still_their_mail_that_goes(world, digest):
    await world.approve(digest)
    await world.details(digest, "Forward")
    await world.submit({"To": SANA})
    await world.advance(seconds=2)
    sent = await world.approve(world.latest)

    assert (files_of(sent), YES in whole_text(sent)) == (FILES, False)


async def test_a_file_does_not_go_without_its_message(world, digest):
    world.receive(text="And may we print it in blue?", after=world.asked)
    await world.poll()
    await world.click(digest, "Forward")
    fields = world.owner.modal.inputs["Messages"]["element"]["options"]
    [later] = [one for one in fields if "in blue" in one["text"]["text"]]
    errors = await world.submit({"To": SANA, "Messages": [later], "Files": ["prices.xlsx"]})

    assert "“prices.xlsx” is from a message that is not ticked" in errors["Messages"]


async def test_the_preview_names_what_a_forward_holds_in_turn(world):
    headers = f"From: Kit <{KIT}>\nDate: Mon, 2 Mar 2026 at 09:00\nSubject: Wren\nTo: {BOSS}"
    inner = f"---------- Forwarded message ---------\n{headers}\n\nThey pay late."
    world.receive(subject="Fwd: Wren", text=f"{QUESTION}\n\n{inner}")
    preview = await forward(world, await world.start())

    assert f"the mail from Kit <{KIT}> in it goes too" in preview.text


async def test_an_invitation_goes_with_its_calendar_part(world):
    receive_invitation(world, world.clock() + timedelta(days=2), guests=[OWNER])
    sent = await world.approve(await forward(world, await world.start()))

    assert b"SUMMARY:Press check" in files_of(sent)["invite.ics"]


async def test_a_bounce_brings_it_back_and_ends_the_wait(world, digest):
    waiting = {"To": KIT, "Its card": "Wait for their answer"}
    sent = await world.approve(await forward(world, digest, **waiting))
    report = f"Your message wasn't delivered to {KIT} because the address couldn't be found."
    world.receive("mailer-daemon@googlemail.com", "", report, after=sent, X_Failed_Recipients=KIT)
    await world.poll()
    [again] = [one for one in world.owner.messages if "Discard" in one.buttons]
    assert f"may not have reached {KIT}" in again.text
    assert YES in digest.text
    assert "also wrote" not in digest.text

    await world.click(again, "Edit")
    await world.submit({"To": SANA})
    assert files_of(await world.approve(again)) == FILES


async def test_mail_that_cannot_be_taken_apart_names_the_cause(world):
    mail = letter(BOSS, "Layouts", QUESTION, world.clock())
    mail.add_attachment(b"%PDF", "application", "pdf", disposition="inline")
    world.mailbox.deliver(bytes(mail))
    preview = await forward(world, await world.start())

    assert "only from your mailbox, as it has a file without a name" in preview.text
    assert "Approve" not in preview.buttons


async def test_after_a_reply_to_several_people_nobodys_mail_is_ticked(world):
    first = world.receive(cc=COLLEAGUE)
    world.receive(COLLEAGUE, text="Ines, may I tell them our margin?", after=first, cc=BOSS)
    await world.answer(digest := await world.start(), "Yes.")
    await world.details(digest, "Forward")

    assert not world.owner.modal.inputs["Messages"]["element"].get("initial_options")
