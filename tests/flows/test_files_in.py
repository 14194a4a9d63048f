"""The files that came with mail: their list, Show here and Read."""

import asyncio
import logging
import math
from datetime import timedelta

import pytest

from bot.demo.invented.documents import pdf
from bot.slack.controls import ReadFile, ShowFile
from bot.workflows.mailbox_session import quota_meter
from tests.support.documents import PROGRAM, zipped
from tests.support.world import BOSS, CLIENT, COLLEAGUE, QUESTION, letter

PLAN = pdf("The second layout has wider margins.")
SHARED = "It is in the thread under its card."
SHARING = "files.completeUploadExternal"


def receive(world, files, sender=BOSS, subject="Layouts", text=QUESTION, **options):
    world.clock.now += timedelta(seconds=1)
    mail = letter(sender, subject, text, world.clock(), **options)
    for name, data in files.items():
        mail.add_attachment(data, "application", "octet-stream", filename=name)
    return world.mailbox.deliver(bytes(mail))


async def open_files(world, surface):
    await world.details(surface, "Read thread")
    await world.click(world.owner.modal, "Files")
    return world.owner.modal


async def listed(world, files, **options):
    mail = receive(world, files, **options)
    return mail, await open_files(world, await world.start())


async def reading(world, name, data, **options):
    _, modal = await listed(world, {name: data}, **options)
    await world.click(modal, "Read")
    return modal


def shared(world):
    return [(file.name, file.data) for one in world.owner.shared for file in one.files]


def fetches(world):
    return sum(call.startswith("messages.get") for call in world.mailbox.calls)


async def quota_used(world, mail):
    meter = quota_meter((await world.item(mail)).mailbox_id)
    async with world.services.database.reading(world.account_id) as tx:
        return await meter.used(tx)


# The list.


async def test_a_thread_of_several_lists_the_newest_first_and_shows_the_one_asked_for(world):
    first = receive(world, {"plan.pdf": PLAN, "photo.jpg": b"\xff\xd8"}, cc=CLIENT)
    receive(world, {"plan.pdf": b"hers"}, CLIENT, after=first, cc=BOSS)
    receive(world, {"aside.txt": b"Between us"}, COLLEAGUE, after=first)
    modal = await open_files(world, await world.start())

    order = ["Sana Okafor", "aside.txt", "Wren Adeyemi", "Tobias Renn", "photo.jpg"]
    assert sorted(order, key=modal.text.index) == order
    assert (modal.buttons.count("Show here"), modal.buttons.count("Read")) == (4, 3)
    await world.click(modal, "Show here", near="Wren Adeyemi")
    assert shared(world) == [("plan.pdf", b"hers")]
    assert "From Wren Adeyemi, wren@lanternworks.example" in world.owner.shared[0].text
    await world.click(modal, "Back")
    await world.click(modal, "Back")
    assert modal.title == "Details"


async def test_a_long_list_says_how_many_more_there_are(world):
    _, modal = await listed(world, {f"{n} {'😀' * 90}.txt": b"x" for n in range(120)})
    assert f"Gmail has {120 - modal.buttons.count('Show here')} more files." in modal.text
    assert modal.buttons[-1] == "Back"


async def test_a_thread_without_files_has_no_button_for_them(world):
    world.receive()
    await world.details(await world.start(), "Read thread")
    assert "Files" not in world.owner.modal.buttons


# Show here.


async def test_a_file_is_fetched_on_the_click_and_put_under_its_card(world):
    mail, modal = await listed(world, {"plan.pdf": PLAN})
    before, used, meanwhile = fetches(world), await quota_used(world, mail), []

    async def look(_):
        meanwhile.append(modal.text)

    world.google.faults.before("messages.get", look)
    assert not world.slack.files
    await world.click(modal, "Show here")

    assert "Fetching it from Gmail" in meanwhile[0] and SHARED in modal.text
    assert shared(world) == [("plan.pdf", PLAN)]
    assert world.owner.shared[0].thread_ts == world.owner.messages[0].ts
    assert fetches(world) == before + 1 and await quota_used(world, mail) > used


async def test_a_double_click_uploads_once_and_a_later_click_again(world):
    _, modal = await listed(world, {"plan.pdf": PLAN})
    drawn = modal.snapshot()
    await asyncio.gather(*(world.owner.click(drawn, "Show here") for _ in range(2)))
    await world.settle()
    await world.click(drawn, "Show here")
    assert len(shared(world)) == 1 and SHARED in modal.text

    await world.advance(minutes=2)
    await world.click(drawn, "Show here")
    assert len(shared(world)) == 2


async def test_a_settled_card_still_has_its_files(world):
    receive(world, {"plan.pdf": PLAN})
    digest = await world.start()
    modal = await open_files(world, digest)
    await world.approve(digest)
    await world.click(modal, "Show here")
    assert [one.thread_ts for one in world.owner.shared] == [digest.ts]


async def test_where_the_card_was_deleted_the_file_goes_into_the_dm(world):
    _, modal = await listed(world, {"plan.pdf": PLAN})
    world.owner.remove(world.owner.messages[0])
    await world.click(modal, "Show here")

    assert [one.thread_ts for one in world.owner.shared] == [""]
    assert "It is in your messages with me." in modal.text
    world.slack.violations.clear()


async def test_an_unclear_answer_is_told_and_not_tried_again(world):
    _, modal = await listed(world, {"plan.pdf": PLAN})
    drawn = modal.snapshot()
    world.slack.faults.inject("lost", SHARING)
    for _ in range(2):
        await world.click(drawn, "Show here")
        assert "Slack has not said whether the file arrived" in modal.text
    await world.advance(minutes=10)
    assert len(shared(world)) == 1


async def test_after_a_clear_failure_the_next_click_works(world):
    _, modal = await listed(world, {"plan.pdf": PLAN})
    world.slack.faults.inject("429", SHARING)
    await world.click(modal, "Show here")
    assert "Try again" in modal.text and not shared(world)
    await world.click(modal, "Show here")
    assert len(shared(world)) == 1


@pytest.mark.parametrize(
    ("name", "data", "why"),
    [
        ("plan.pdf", PROGRAM, "its contents can run as a program"),
        ("plans.zip", zipped("plan.pdf.exe"), "It holds a program"),
        ("plan.pdf", b"", "This file is empty"),
    ],
    ids=["disguised", "zipped", "empty"],
)
async def test_what_is_kept_out_of_slack_is_told_why(world, name, data, why):
    _, modal = await listed(world, {name: data})
    await world.click(modal, "Show here")
    assert why in modal.text and modal.buttons == ["Open in Gmail", "Back"]
    assert not world.slack.files


async def test_a_program_has_no_button_and_a_forged_one_fails(world):
    mail, modal = await listed(world, {"plan.pdf.EXE": b"x"})
    assert "could run as a program" in modal.text and "Show here" not in modal.buttons
    forged = ShowFile((await world.item(mail)).id, 0, 0, True, mail.id)
    await world.owner.act(forged.name, forged.value, modal)
    await world.settle()
    assert "Its name is that of a file that can run" in modal.text and not world.slack.files


async def test_a_warning_asks_first_even_if_it_came_after_the_button(world):
    mail, modal = await listed(world, {"plan.pdf": PLAN})
    assert "confirm" not in modal.control("Show here").element
    world.receive("Kit <kit@elsewhere.example>", text="Agreed.", after=mail, dmarc="fail")
    await world.poll()
    await world.click(modal, "Show here")
    assert "has a warning" in modal.text and not world.slack.files
    assert "confirm" in modal.control("Show here").element

    await world.click(modal, "Back")
    assert "confirm" in modal.control("Show here").element
    await world.click(modal, "Show here")
    assert shared(world) == [("plan.pdf", PLAN)] and "has a warning" in world.owner.shared[0].text


async def test_what_looks_like_phishing_says_so_in_the_digest_and_asks_first(world):
    text = "Your mailbox will be closed. Confirm your password here: https://keep.example/login"
    receive(world, {"form.pdf": PLAN}, "Desk <desk@keep.example>", "Verify your account", text)
    digest = await world.start()
    assert "⚠️ This looks like phishing." in digest.text

    await world.command("why verify")
    await world.click(world.latest, "Open")
    await world.click(world.latest, "Files")
    assert "confirm" in world.owner.modal.control("Show here").element


async def test_a_secret_in_a_name_stays_masked(world):
    text = f"{QUESTION} The password is Kettle77x"
    _, modal = await listed(world, {"Kettle77x.pdf": PLAN}, text=text)
    await world.click(modal, "Show here")
    assert shared(world) == [("[masked password].pdf", PLAN)]


# Failures.

FAILURES = {
    "was deleted": lambda world, mail: world.mailbox.delete(mail.id),
    "trash or spam": lambda world, mail: world.mailbox.relabel(mail.thread_id, ["TRASH"]),
    "did not hand": lambda world, _: world.google.faults.inject("messages.get", "error_before"),
    "no more requests": lambda world, _: world.google.faults.inject("messages.get", "rate_limit"),
    "Connect Gmail again": lambda world, _: world.mailbox.revoke(),
    "does not allow this upload": lambda world, _: setattr(world.slack, "forbids_uploads", True),
    "scope files:write": lambda world, _: world.slack.scopes.remove("files:write"),
}


@pytest.mark.parametrize("words", FAILURES)
async def test_a_failure_is_named_with_the_way_to_the_mailbox(world, caplog, words):
    caplog.set_level(logging.INFO, "bot")
    mail, modal = await listed(world, {"merger.pdf": PLAN})
    FAILURES[words](world, mail)
    await world.click(modal, "Show here")

    assert words in modal.text and "Open in Gmail" in modal.buttons and not shared(world)
    assert "merger" not in str([vars(one) for one in caplog.records if one.name.startswith("bot")])
    world.slack.violations.clear()


async def test_a_failure_is_told_in_the_dm_when_the_modal_cannot_show_it(world):
    mail, modal = await listed(world, {"plan.pdf": PLAN})
    world.mailbox.delete(mail.id)
    world.slack.faults.inject("5xx", "views.update", times=math.inf)
    await world.click(modal, "Show here")
    assert "plan.pdf: Its message was deleted" in world.latest.text


async def test_expired_mail_points_to_the_mailbox(world):
    _, modal = await listed(world, {"plan.pdf": PLAN})
    await world.click(world.owner.messages[0], "Skip")
    await world.restart(days=32)
    await world.advance(minutes=5)
    for label in ("Read", "Back"):
        await world.click(modal, label)
        assert "expires after 30 days" in modal.text and "Open in Gmail" in modal.buttons


@pytest.mark.parametrize("kind", [ShowFile, ReadFile])
async def test_a_forged_button_reaches_no_other_thread_or_owner(world, kind):
    other = receive(world, {"pay.txt": b"Salaries"}, CLIENT, "Pay")
    mail = receive(world, {"plan.txt": b"Margins"})
    await world.start()
    await world.connect(world.stranger, world.google.add_mailbox("sana@quarry.example"))
    await world.advance(seconds=2)
    item_id, before = (await world.item(mail)).id, fetches(world)

    for user, message_id, position in [
        (world.owner, other.id, 0),
        (world.owner, mail.id, 1),
        (world.stranger, mail.id, 0),
    ]:
        forged = kind(item_id, 0, position, True, message_id)
        await user.act(forged.name, forged.value)
        await world.settle()
    assert fetches(world) == before and not world.slack.files and world.stranger.modal is None
    assert "I no longer have this mail" in world.owner.modal.text


async def test_one_message_is_held_at_a_time(world):
    _, modal = await listed(world, {"a.txt": b"A", "b.txt": b"B"})
    drawn, before = modal.snapshot(), fetches(world)
    async with world.services.large_mail:
        await world.owner.click(drawn, "Read", near="a.txt")
        await world.owner.click(drawn, "Show here", near="b.txt")
        await asyncio.sleep(0.3)
        assert fetches(world) == before
    await world.settle()
    assert fetches(world) == before + 2


# Read.


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_text_reads_right_however_it_was_saved(world, encoding):
    text = "Name;Sum\r\nZoë Müller;€5 – café\r\n"
    modal = await reading(world, "sums.CSV", text.encode(encoding))
    assert modal.text.endswith("\nName;Sum\nZoë Müller;€5 – café")
    assert "This is all of it." in modal.text and not world.slack.files


async def test_a_log_loses_its_colour_codes_and_stray_bytes(world):
    modal = await reading(world, "run.log", b"\x1b[32mpassed\x1b[0m in 3\0 s")
    assert modal.text.endswith("\npassed in 3 s")


async def test_a_declared_charset_is_believed(world):
    mail = letter(BOSS, "Layouts", QUESTION, world.clock())
    mail.add_attachment("Total: 5 €", charset="iso-8859-15", filename="sum.txt")
    world.mailbox.deliver(bytes(mail))
    await world.click(modal := await open_files(world, await world.start()), "Read")
    assert "Total: 5 €" in modal.text


async def test_text_is_masked_and_never_markup(world):
    words = "<!channel> *bold* <https://a.example|here>"
    data = f"{words}\nCard 4111 1111 1111 1111\nKettle77x".encode()
    modal = await reading(world, "notes.txt", data, text=f"{QUESTION} The password is Kettle77x")

    assert f"{words}\nCard [masked card number]\n[masked password]" in modal.text
    [paragraph] = modal.blocks[-1]["elements"]
    assert [run["type"] for run in paragraph["elements"]] == ["text"]


async def test_long_text_says_how_much_is_left_out_and_cuts_no_secret_in_two(world):
    start = "😀" * 14_990 + " 4111 1111 1111 1111 "
    modal = await reading(world, "run.log", (start + "😀" * 44_989).encode())
    assert "About 75% is left out." in modal.text and modal.text.endswith("[masked card number]")


async def test_an_attached_message_is_read_as_mail(world):
    inner = letter(CLIENT, "Proofs", "Grüße aus Köln.\n\n> The earlier word.", world.clock())
    mail = letter(BOSS, "Layouts", QUESTION, world.clock())
    mail.add_attachment(inner)
    world.mailbox.deliver(bytes(mail))
    await world.click(modal := await open_files(world, await world.start()), "Read")

    assert "Subject: Proofs\n\nGrüße aus Köln.\n\n> The earlier word." in modal.text
    await world.click(modal, "Show here")
    assert shared(world)[0][0].endswith(".eml")


async def test_a_pdf_shows_its_first_pages_masked(world):
    pages = ["Card 4111 1111 1111 1111", "", *(f"Clause {n}." for n in range(3, 15))]
    modal = await reading(world, "terms.pdf", pdf(*pages))

    assert "10 of 14 pages. Left out: 4 more pages." in modal.text
    assert "Page 1\nCard [masked card number]" in modal.text and "Page 2\n(no text)" in modal.text
    assert modal.text.endswith("Page 10\nClause 10.")


async def test_a_pdf_of_long_pages_says_where_it_stops(world):
    modal = await reading(world, "terms.pdf", pdf(*["A line of the terms.\n" * 300] * 5))
    assert "3 of 5 pages. Left out: the rest of page 3 and 2 more pages." in modal.text


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("scan.pdf", pdf("", ""), "probably a scan"),
        ("locked.pdf", pdf("Terms", password="sesame"), "encrypted"),
        ("cut.pdf", PLAN[:200], "damaged"),
        ("picture.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        ("blank.txt", b"\xef\xbb\xbf\r\n", "blank space"),
    ],
    ids=["scanned", "encrypted", "damaged", "binary", "blank"],
)
async def test_what_cannot_be_read_says_why_and_can_be_shown(world, name, data, cause):
    modal = await reading(world, name, data)
    assert cause in modal.text
    await world.click(modal, "Show here")
    assert shared(world) == [(name, data)]
