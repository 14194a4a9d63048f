"""What the owner is given to decide on: the gist of a card, and Read thread."""

import json
from datetime import timedelta

from bot.store.tables import Mail
from tests.support.world import BOSS, CLIENT, QUESTION, letter
from triage.model.call import Task

HOLD = "We are holding the $12,800 until the proofs are corrected."
ADDED = f"{QUESTION}\n\nOn Mon, 2 Mar 2026 at 09:12, {CLIENT} wrote:\n> {HOLD}"
RESET = "https://files.quarry.example/invite/Zk39dK2mQp7xW4nB8vT1"


def links_in(modal):
    texts = (block for block in modal.blocks if block["type"] == "rich_text")
    runs = (run for block in texts for part in block["elements"] for run in part["elements"])
    return [run["url"] for run in runs if run["type"] == "link"]


def receive_html(world, html, sender=BOSS, subject="Layouts", **options):
    mail = letter(sender, subject, "", world.clock(), **options)
    mail.set_content(html, subtype="html")
    return world.mailbox.deliver(bytes(mail))


async def read_thread(world, surface):
    await world.details(surface, "Read thread")
    return world.owner.modal


async def stored_quotes(world):
    return [row.content.quoted.text for row in await world.rows(Mail) if row.content.quoted]


async def test_an_owner_who_was_just_added_reads_what_came_before_as_does_the_model(world, model):
    mail = world.receive(subject="Re: Proofs", text=ADDED)
    modal = await read_thread(world, await world.start())

    assert f"Quoted, from {CLIENT}:\n{HOLD}" in modal.text
    assert (await world.item(mail)).gist.background.excerpt == HOLD
    assert HOLD in model.calls(Task.CLASSIFY)[0].prompt


async def test_a_quote_of_mail_in_the_mailbox_is_not_stored(world):
    def exchange(subject, ago):
        first = world.receive(CLIENT, subject, HOLD, cc=BOSS, ago=ago)
        return world.receive(text=ADDED, after=first, cc=CLIENT)

    in_the_backlog = exchange("Proofs", timedelta(hours=1))
    await world.start()
    assert await stored_quotes(world) == []
    new = exchange("More proofs", timedelta(seconds=5))
    await world.poll()

    assert await stored_quotes(world) == []
    for mail in (in_the_backlog, new):
        assert (await world.item(mail)).gist.background is None


async def test_links_work_and_name_their_hosts_but_reach_no_card_or_model(world, model):
    disguised = '<a href="https://other.example/x">quarry.example</a>'
    receive_html(world, f"<p>{QUESTION}</p><p>Both are at {RESET} and on {disguised}.</p>")
    digest = await world.start()
    modal = await read_thread(world, digest)

    assert links_in(modal) == [RESET, "https://other.example/x"]
    assert "invite/[masked key] and on quarry.example (other.example)." in modal.text
    elsewhere = json.dumps([digest.blocks, [request.body for request in model.requests]])
    assert "Zk39" not in elsewhere + modal.text and "other.example" not in elsewhere


async def test_a_thread_with_a_warning_has_no_live_link(world):
    mail = world.receive(text=f"{QUESTION} See {RESET}")
    digest = await world.start()
    assert links_in(await read_thread(world, digest))
    world.receive("Kit <kit@elsewhere.example>", text="Agreed.", after=mail, dmarc="fail")
    await world.poll()
    await world.click(world.owner.modal, "Back")
    await world.click(world.owner.modal, "Read thread")

    assert "Agreed." in world.owner.modal.text and not links_in(world.owner.modal)


async def test_a_thread_of_long_links_fits_the_view(world):
    mail = world.receive()
    digest = await world.start()
    for number in range(20):
        links = (f'<a href="https://a.example/{number}/{n}/{"x" * 2900}">😀</a>' for n in range(9))
        receive_html(world, f"<p>{'😀' * 500}</p>{' '.join(links)}", after=mail)
        world.clock.now += timedelta(seconds=1)
    await world.poll()
    modal = await read_thread(world, digest)

    assert len(json.dumps(modal.blocks)) < 250_000
    assert "/19/" in links_in(modal)[-1]


async def test_a_notice_has_its_errand_and_mail_its_files(world):
    html = f'<p>Payroll needs your approval.</p><a href="{RESET}">Approve payroll</a>'
    notice = receive_html(world, html, "Payroll <no-reply@quarry.example>", "March payroll")
    mail = letter(BOSS, "Layouts", QUESTION, world.clock())
    mail.add_attachment(b"%PDF", "application", "pdf", filename="layouts.pdf")
    asked = world.mailbox.deliver(bytes(mail))
    await world.start()

    errand, gist = (await world.item(notice)).gist.errand, (await world.item(asked)).gist
    assert (errand.verb, errand.host, errand.is_secret) == ("Approve", "files.quarry.example", True)
    assert (gist.excerpt, gist.files) == (QUESTION, ("layouts.pdf",))
