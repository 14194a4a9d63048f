"""`/triage find`, and the cards that open from its list."""

import asyncio
import logging
from datetime import timedelta

import pytest

from bot.demo.google import Fault
from bot.domain.jobs import Job
from bot.domain.mailbox_errors import Unavailable
from bot.jobs import perform
from bot.mailboxes.gmail.quota import QUOTA
from bot.mailboxes.gmail.source import GmailSource
from bot.store.tables import ExampleRow, FoundMail, ItemRow, Mail, Person, Search
from bot.workflows.mailbox_session import quota_meter
from bot.workflows.search.access import Access
from tests.support import imap_mail
from tests.support.jobs import due_tickets
from tests.support.world import (
    ALIAS,
    BOSS,
    CLIENT,
    COLLEAGUE,
    EMERGENCY,
    OWNER,
    YES,
    address_of,
    body_of,
    files_of,
    letter,
    recipients_of,
)

YEARS = timedelta(days=900)
OMAR = "Omar Haddad <omar@birch.example>"
CAP = "Ines, our counsel wants the liability cap at two million. Can you accept that by Friday?"


def old(world, subject="Contract", text=CAP, sender=OMAR, ago=YEARS, **options):
    return world.receive(sender, subject, text, ago=ago, **{"labels": ()} | options)


async def find(world, words):
    await world.command(f"find {words}")
    return world.latest


async def press(world, surface, label, near=""):
    await world.click(surface, label, near=near)
    await world.advance(seconds=3)
    return world.latest


async def opened(world, words="liability"):
    return await press(world, await find(world, words), "Open")


async def reply(world, card, words="We accept."):
    await world.click(card, "Reply" if "Reply" in card.buttons else "Edit")
    assert not await world.submit({"Reply": words})
    await world.advance(seconds=15)


async def read_thread(world, card):
    await world.click(card, "Read thread")
    return world.owner.modal.text


def fetches(world):
    return sum(method.startswith("messages.get") for method in world.mailbox.calls)


async def counts(world):
    """All that the owner could count by, and all that the mailbox shows."""
    shown = []
    for command in ("waiting", "review 60"):
        await world.command(command)
        await world.advance(minutes=2)
        shown.append(world.latest.text)
    shown += [(await world.command("status")).split("\n")[1], await world.command("stats")]
    learned = [row.relationship for row in await world.rows(Person)]
    labels = {key: set(one.labels) for key, one in world.mailbox.messages.items()}
    queues = (await world.home()).text.partition("Need")[2]
    return shown, queues, learned, len(await world.rows(ExampleRow)), labels


async def test_mail_from_years_ago_is_found_read_and_answered(world):
    asked = old(world, files={"terms.txt": b"Clause 9"})
    old(world, "Lunch", "Is there a cap on the liability of lunch?", COLLEAGUE)
    await world.start()
    results = await find(world, '"liability cap"')
    assert "Omar Haddad: Contract" in results.text
    assert "wants the liability cap at two million" in results.text
    assert "Lunch" not in results.text

    card = await press(world, results, "Open")
    assert CAP in await read_thread(world, card)
    await world.click(card, "Files")
    assert "terms.txt" in world.owner.modal.text
    await reply(world, card)

    [sent] = world.sent
    assert (recipients_of(sent), sent.thread_id) == ([address_of(OMAR)], asked.thread_id)
    assert "We accept." in body_of(sent)
    assert "✅ Sent" in card.text
    assert "INBOX" not in world.labels(asked)


async def test_from_and_to_narrow_it_and_all_else_is_text(world):
    old(world)
    old(world, "Mine", "The liability is ours.", OWNER, to=CLIENT, labels=("SENT",), dmarc=None)
    await world.start()

    assert "Contract" in (theirs := (await find(world, "liability from:omar")).text)
    assert "You to Wren Adeyemi: Mine" in (mine := (await find(world, "from:me to:wren")).text)
    assert ("Mine" in theirs, "Contract" in mine) == (False, False)
    assert "Nothing found" in (await find(world, "liability in:sent")).text
    assert "Give words" in await world.command('find "" ?')


async def test_a_page_fetches_only_its_lines_and_a_thread_has_one(world):
    for number in range(11):
        first = old(world, f"Lease {number:02}", ago=YEARS - timedelta(days=number))
        old(world, after=first, ago=YEARS - timedelta(days=number, hours=1))
    await world.start()
    results = await find(world, "liability")

    assert (results.buttons.count("Open"), fetches(world)) == (8, 8)
    assert results.text.index("Lease 10") < results.text.index("Lease 03")
    await press(world, results, "Next (3 more)")
    assert ("Lease 00" in results.text, "Lease 03" in results.text) == (True, False)
    await press(world, results, "Previous")
    assert ("Lease 10" in results.text, fetches(world)) == (True, 11)


async def second_mailbox(world):
    other = world.google.add_mailbox("ines@home.example", name="Ines Marlow")
    await world.connect(world.owner, other)
    await world.poll()
    return other


async def test_mailboxes_are_merged_by_date_and_one_that_fails_is_named(world):
    await world.start()
    other = await second_mailbox(world)
    for day in range(12):
        at = world.clock() - YEARS + timedelta(days=day)
        mailbox = other if day in (0, 1, 10) else world.mailbox
        mailbox.deliver(bytes(letter(OMAR, f"Day {day:02}", CAP, at)), labels=(), at=at)
    await world.poll()

    world.google.faults.inject("messages.list", Fault.ERROR_BEFORE, address=other.address)
    results = await find(world, "liability")
    assert "could not search ines@home.example" in results.text
    assert ("Day 11" in results.text, "Day 10" in results.text) == (True, False)

    await press(world, results, "Try again")
    days = [int(part[:2]) for part in results.text.split("Day ")[1:]]
    assert (days, "could not" in results.text) == ([11, 10, 9, 8, 7, 6, 5, 4], False)


async def test_it_waits_for_quota_through_a_restart_while_new_mail_goes_ahead(world):
    old(world)
    await world.start()
    async with world.services.database.writing(world.account_id) as tx:
        await quota_meter((await tx.mailboxes.all())[0].id).record(tx, 4000)
    results = await find(world, "liability")
    assert "Waiting for Gmail" in results.text

    world.receive(CLIENT, "Site down", EMERGENCY)
    await world.poll()
    assert ("Urgent" in world.latest.text, "Waiting" in results.text) == (True, True)
    await world.restart()
    await world.advance(minutes=1)
    assert ("Contract" in results.text, "Waiting" in results.text) == (True, False)


async def test_searching_opening_and_reading_change_no_label_count_or_lesson(world):
    world.settings["inboxcue_poll_seconds"] = 600
    promise = "I will send you the liability schedule by Friday. Could you confirm the cap?"
    month = timedelta(days=20)
    await world.start()
    await world.advance(minutes=1)
    world.mailbox.expire_history()  # So that what follows is not told as new.
    old(world, "Unanswered", ago=month, labels=("INBOX",))
    old(world, "Mine", promise, OWNER, month, to=CLIENT, labels=("SENT",), dmarc=None)
    old(world, "Archived", sender=BOSS)
    first = old(world, "Live", "The liability clause: can you send it by Friday?", BOSS)
    await world.poll()
    world.receive(BOSS, text="Thanks, noted.", after=first)
    await world.poll()
    await world.digest()
    before = await world.rows(Person), await world.command("status"), (await world.home()).text
    labels = {key: set(one.labels) for key, one in world.mailbox.messages.items()}

    results = await find(world, "liability")
    for subject in ("Unanswered", "Mine", "Archived", "Live"):
        card = await press(world, results, "Open", subject)
        assert "liability" in await read_thread(world, card)

    people = await world.rows(Person)
    assert [one.relationship for one in people] == [one.relationship for one in before[0]]
    assert (await world.command("status")).split("\n")[1] == before[1].split("\n")[1]
    assert labels == {key: set(one.labels) for key, one in world.mailbox.messages.items()}
    async with world.services.database.reading(world.account_id) as tx:
        since = tx.now - 2 * month
        assert (await tx.items.count_since(since), await tx.items.worth_reviewing(since)) == (1, [])
        assert sum((await tx.items.received_since(since)).values()) == 1
    assert not await world.rows(ExampleRow)
    posted = len(world.owner.messages)
    await world.advance(days=2)
    assert len(world.owner.messages) == posted

    await world.command("review 30")
    await world.advance(minutes=2)
    assert ("Unanswered" in world.latest.text, "Archived" in world.latest.text) == (True, False)


async def test_what_is_found_before_the_poll_is_still_news(world):
    await world.start()
    world.receive(CLIENT, "Site down", EMERGENCY)
    await opened(world, "production")
    await world.poll()

    assert sum("Urgent" in one.fallback for one in world.owner.messages) == 1
    assert "1 needs you" in (await world.digest()).text
    assert [row.relationship.received for row in await world.rows(Person)] == [1]


async def test_a_hit_that_the_poll_has_not_seen_does_not_let_an_old_approve_through(world):
    asked = world.receive()
    digest = await world.start()
    world.receive(text="Stop: the liability is unclear, so do not answer yet.", after=asked)
    as_it_was = digest.control("Approve", YES)
    await opened(world)
    await world.owner.use(digest, as_it_was)
    await world.advance(seconds=15)

    assert not world.sent


async def test_a_thread_that_went_on_is_answered_from_its_end_and_shows_the_hit(world):
    last = hit = old(world, files={"terms.txt": b"Clause 9"})
    for day in range(1, 12):
        ago, words = YEARS - timedelta(days=day), f"Note {day}. {'More of the same. ' * 300}"
        if day == 1:
            last = world.write_in_gmail(OMAR, after=last, ago=ago)
        else:
            last = old(world, text=words, sender=CLIENT, after=last, ago=ago, Cc=OMAR)
    await world.start()
    card = await opened(world)

    assert fetches(world) == 12
    assert CAP in (thread := await read_thread(world, card))
    assert "Note 11" in thread
    await world.click(world.owner.modal, "Files")
    assert "terms.txt" in world.owner.modal.text
    await reply(world, card)
    [sent] = world.sent
    assert recipients_of(sent) == [address_of(CLIENT)]
    assert sent.parsed["In-Reply-To"] == last.parsed["Message-ID"] != hit.parsed["Message-ID"]


async def test_it_is_forwarded_with_its_file(world):
    old(world, files={"terms.txt": b"Clause 9"})
    await world.start()
    await world.click(await opened(world), "Forward")
    assert not await world.submit({"To": address_of(COLLEAGUE)})
    await world.advance(seconds=3)
    sent = await world.approve(world.latest)

    assert (recipients_of(sent), files_of(sent)) == (
        [address_of(COLLEAGUE)],
        {"terms.txt": b"Clause 9"},
    )


async def test_typing_under_what_the_owner_wrote_last_answers_it_after_an_undo_too(world):
    world.write_in_gmail(OMAR, after=old(world), ago=YEARS - timedelta(days=1))
    await world.start()
    _, preview = await world.say("One more thing.", await opened(world))
    await world.click(preview, "Approve")
    await world.click(preview, "Undo")
    sent = await world.approve(preview)

    assert (recipients_of(sent), len(world.sent)) == ([address_of(OMAR)], 1)


async def test_what_a_model_has_fetched_of_a_found_thread_teaches_nothing(world, model):
    last = old(world)
    for day in range(1, 8):
        last = old(world, after=last, ago=YEARS - timedelta(days=day))
    await world.start()
    _, preview = await world.say("yes fine", await opened(world))

    assert "in other words" in preview.text
    assert (len(await world.rows(Mail)), await world.rows(Person)) == (8, [])


async def test_an_expired_card_comes_back_as_it_was_and_stays_a_month(world):
    asked = world.receive(OMAR, "Contract", CAP)
    await world.click(await world.start(), "Skip")
    await world.restart(days=32)
    await world.advance(minutes=5)
    assert (await world.item(asked)).assessment.expired
    before = await counts(world)

    card = await opened(world)
    assert ("two million" in card.text, "Skipped" in card.text) == (True, True)
    assert await counts(world) == before
    await world.restart(days=2)
    await world.advance(minutes=5)
    assert CAP in await read_thread(world, card)
    assert "need" not in (await world.digest()).text.replace("Nothing needs", "")
    await reply(world, card)
    assert recipients_of(world.sent[0]) == [address_of(OMAR)]


async def test_found_mail_and_the_words_expire_and_are_never_logged(world, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    old(world)
    await world.start()
    card = await opened(world)
    await world.restart(days=29)
    await world.advance(minutes=5)
    assert CAP in await read_thread(world, card)

    await world.restart(days=2)
    await world.advance(minutes=5)
    assert (await world.rows(FoundMail), await world.rows(Search)) == ([], [])
    assert [row.content for row in await world.rows(Mail)] == [None]
    ours = [vars(record) for record in caplog.records if record.name.startswith("bot.")]
    assert "liability" not in str(ours)

    await reply(world, await opened(world))
    assert len(world.sent) == 1


async def test_disconnecting_erases_it(world):
    old(world)
    await world.start()
    results = await find(world, "liability")
    card = await press(world, results, "Open")
    await press(world, await world.home(), "Disconnect")
    await world.advance(seconds=5)

    assert results.text == card.text == "This mailbox was disconnected."
    assert [await world.rows(table) for table in (FoundMail, Search, ItemRow)] == [[], [], []]


async def test_a_line_masks_secrets_and_carries_its_warning(world):
    old(world, "Access", "The liability portal's password is Tr0ub4dor&3, keep it safe.")
    forged = "Tobias Renn <tobias@quarry-mail.example>"
    old(
        world,
        "Wire",
        "Our bank details have changed. Pay the liability to the new account.",
        forged,
    )
    await world.start()
    results = await find(world, "liability")

    assert ("Access" in results.text, "Tr0ub4dor" in results.text) == (True, False)
    assert "⚠️ Tobias Renn, tobias@quarry-mail.example: Wire" in results.text


async def test_a_thread_that_is_gone_says_so_and_a_double_click_opens_once(world):
    gone, _ = old(world, "Gone"), old(world, "Here")
    await world.start()
    results = await find(world, "liability")
    world.mailbox.delete(gone.id)
    assert await press(world, results, "Open", "Gone") is results
    assert "Not opened: it is no longer in your mailbox" in results.text

    await world.owner.click(results, "Open", near="Here")
    await press(world, results, "Open", "Here")
    assert world.owner.messages[-2] is results


@pytest.mark.dovecot
@pytest.mark.parametrize("post", ["full", "poor"], indirect=True)
async def test_over_imap(world, post):
    asked = post.receive(OMAR, "Contract", CAP, ago=YEARS, files={"terms.txt": b"Clause 9"})
    post.receive(COLLEAGUE, "Lunch", "Noodles?", ago=YEARS)
    await imap_mail.start(world, post)
    results = await find(world, '"liability cap" from:omar')
    assert ("Contract" in results.text, "Lunch" in results.text) == (True, False)

    card = await press(world, results, "Open")
    assert CAP in await read_thread(world, card)
    assert not post.flags() - {"\\Recent"}
    await reply(world, card)
    [sent] = post.sent
    assert sent.recipients == (address_of(OMAR),)
    assert sent.parsed["In-Reply-To"] == asked.parsed["Message-ID"]


ASIDE = "Ines, between us: Omar is bluffing. How low can we go?"


@pytest.mark.parametrize("is_live", [False, True])
@pytest.mark.parametrize("is_answered", [False, True])
async def test_an_aside_opens_as_its_own_card_however_the_thread_went_on(
    world, is_live, is_answered
):
    last = old(world)
    aside = old(world, text=ASIDE, sender=COLLEAGUE, after=last, ago=YEARS - timedelta(days=1))
    if is_answered:
        world.write_in_gmail(COLLEAGUE, after=aside, ago=YEARS - timedelta(days=2))
    for day in range(3, 10):
        last = old(world, text=f"Any news {day}?", after=last, ago=YEARS - timedelta(days=day))
    await world.start()
    if is_live:
        world.receive(OMAR, text="Ines, any news on the cap?", after=last)
        await world.poll()
    before = await counts(world)
    card = await opened(world, "bluffing")
    assert await counts(world) == before

    await world.click(card, "Forward")
    assert "Any news" not in str(world.owner.modal.blocks)
    await world.owner.close_modal()
    await reply(world, card, "One million.")
    assert [recipients_of(one) for one in world.sent] == [[address_of(COLLEAGUE)]]
    await reply(world, await opened(world, "counsel"))
    assert recipients_of(world.sent[-1]) == [address_of(OMAR)]


async def test_a_card_says_who_has_joined_since_the_hit(world):
    remark = old(world, text="Between us, he is bluffing.", sender=COLLEAGUE)
    old(world, after=remark, ago=YEARS - timedelta(days=1), Cc=COLLEAGUE)
    await world.start()

    caution = f"also reaches {address_of(OMAR)}, who did not get"
    assert caution in (await opened(world, "bluffing")).text
    assert "also reaches" not in (await opened(world, "counsel")).text


async def test_a_hit_that_was_binned_does_not_open_as_the_rest_of_its_thread(world):
    aside = old(world, text=ASIDE, sender=COLLEAGUE, after=old(world), ago=YEARS / 2)
    await world.start()
    results = await find(world, "bluffing")
    world.mailbox.delete(aside.id)

    assert "Not opened" in (await press(world, results, "Open")).text


@pytest.mark.parametrize("is_old", [False, True])
async def test_a_reply_that_is_cancelled_changes_nothing(world, is_old):
    old(world) if is_old else world.receive(OMAR, "Contract", CAP)
    digest = await world.start()
    if not is_old:
        await world.click(digest, "Skip")
    card = await opened(world)
    before = await counts(world), card.text, [row.review for row in await world.rows(ItemRow)]

    await world.click(card, "Reply")
    assert world.owner.modal.title == "Edit reply"
    await world.owner.close_modal()
    after = await counts(world), card.text, [row.review for row in await world.rows(ItemRow)]
    assert after == before


async def test_a_reply_to_a_closed_card_is_held_if_mail_comes_meanwhile(world):
    asked = old(world)
    await world.start()
    await world.click(await opened(world), "Reply")
    world.receive(OMAR, text="Ines, can you make it three million?", after=asked)
    await world.poll()
    await world.submit({"Reply": "We accept."})
    await world.advance(seconds=15)

    assert (world.sent, "thread changed" in world.latest.text) == ([], True)


async def test_the_poll_does_not_spoil_a_form_for_what_a_search_found_first(world):
    await world.start()
    world.receive(CLIENT, "Site down", EMERGENCY)
    await opened(world, "production")
    card = next(one for one in world.owner.messages if "Read thread" in one.buttons)
    await world.click(card, "Edit")
    await world.poll()
    await world.submit({"Reply": "On it."})
    await world.advance(seconds=15)

    assert len(world.sent) == 1


async def put_away_and_back(world, card, is_filed):
    await world.say("Perhaps.", card)
    if is_filed:
        await world.details(card, "File under…")
        assert not await world.submit({[*world.owner.modal.inputs][-1]: "Leases"})
    else:
        await world.details(card, "Archive")
    await world.advance(seconds=5)
    await world.click(card, "Undo")
    await world.poll()


@pytest.mark.parametrize("is_filed", [False, True])
async def test_undo_does_not_bring_archived_mail_into_the_inbox(world, is_filed):
    asked = old(world)
    await world.start()
    await put_away_and_back(world, await opened(world), is_filed)

    assert not {"INBOX", "Leases"} & set(world.labels(asked))
    assert "1 new" not in (await world.digest()).text


@pytest.mark.dovecot
@pytest.mark.parametrize("is_filed", [False, True])
@pytest.mark.parametrize("folder", ["Clients", "Archive"])
async def test_undo_leaves_filed_mail_in_its_folder(world, post, folder, is_filed):
    post.receive(OMAR, "Contract", CAP, ago=YEARS, folder=folder)
    await imap_mail.start(world, post)
    await put_away_and_back(world, await opened(world), is_filed)

    assert (post.subjects(folder), post.subjects("INBOX")) == (["Contract"], [])
    assert "1 new" not in (await world.digest()).text


async def test_me_is_any_of_the_owners_addresses(world):
    old(world, "Theirs", to=ALIAS)
    old(world, "Mine", sender=ALIAS, to=CLIENT, labels=("SENT",), dmarc=None)
    await world.start()

    for terms, wanted in (("from:me", (True, False)), ("to:me", (False, True))):
        text = (await find(world, f"liability {terms}")).text
        assert ("Mine" in text, "Theirs" in text) == wanted


async def test_a_search_costs_what_the_mailbox_asks(world, monkeypatch):
    paid, afford = [], Access._afford

    async def noted(access, calls, units):
        paid.append(calls * units)
        return await afford(access, calls, units)

    monkeypatch.setattr(Access, "_afford", noted)
    await world.start()
    await find(world, "zeppelin")

    assert paid == [QUOTA.search]


async def test_a_hit_that_could_not_be_fetched_can_be_tried_again(world, monkeypatch):
    shy, _ = old(world, "Shy"), old(world, "Here")
    await world.start()
    fetch = GmailSource.fetch

    async def withholding(source, ids, keep):
        return await fetch(source, ids, keep) | {shy.id: Unavailable("not now")}

    with monkeypatch.context() as patched:
        patched.setattr(GmailSource, "fetch", withholding)
        results = await find(world, "liability")
    assert ("Shy" in results.text, "could not be fetched" in results.text) == (False, True)
    await press(world, results, "Try again")
    assert ("Shy" in results.text, "could not be fetched" in results.text) == (True, False)


async def test_a_slow_search_holds_up_neither_open_nor_another_mailbox(world, monkeypatch):
    old(world)
    await world.start()
    other, at = await second_mailbox(world), world.clock() - YEARS
    other.deliver(bytes(letter(OMAR, "Lease", "The lease.", at)), labels=(), at=at)
    earlier = await find(world, "liability")
    search, answered, slow = Access.search, asyncio.Event(), {}

    async def stalling(access, terms):
        if access.mailbox.address != other.address:
            await answered.wait()
        return await search(access, terms)

    monkeypatch.setattr(Access, "search", stalling)
    await world.owner.command("find lease")
    await world.owner.click(earlier, "Open")
    await world.clicks_taken()
    for _ in range(10):
        world.clock.now += timedelta(seconds=1)
        for ticket in await due_tickets(world.services.database):
            if (ticket.job, ticket.subject_id) != (Job.SEARCH, 1):
                await perform(world.services, ticket)
            elif ticket not in slow:
                slow[ticket] = asyncio.create_task(perform(world.services, ticket))
    results, card = world.owner.messages[-2:]
    shown = results.text, card.buttons
    answered.set()
    await asyncio.gather(*slow.values())

    assert "Omar Haddad: Lease" in shown[0]
    assert f"Searching {address_of(OWNER)}…" in shown[0]
    assert "Reply" in shown[1]
    await world.advance(seconds=3)
    assert "Searching" not in results.text


@pytest.mark.dovecot
async def test_an_aside_over_imap(world, post):
    asked = post.receive(OMAR, "Contract", CAP, ago=YEARS, folder="Archive")
    post.receive(COLLEAGUE, "", ASIDE, after=asked, ago=YEARS / 2, folder="Archive")
    await imap_mail.start(world, post)
    post.receive(OMAR, "", "Ines, any news on the cap?", after=asked)
    await world.poll()
    await reply(world, await opened(world, "bluffing to:me"), "One million.")

    assert [one.recipients for one in post.sent] == [(address_of(COLLEAGUE),)]
