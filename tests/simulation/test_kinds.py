"""Every kind of outgoing thing under faults; and that the judge sees each promise broken."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot import jobs
from bot.compose import bodies, message
from bot.domain.card import Ref
from bot.domain.draft import Afterwards
from bot.domain.engagement import CalendarChange
from bot.domain.jobs import Job
from bot.domain.reply import Reply
from bot.domain.transitions import by_time
from bot.listeners import attachments
from bot.mailboxes.gmail import calendar as google_calendar
from bot.mailboxes.gmail.calendar import GoogleCalendar
from bot.slack.files import Files
from bot.workflows.assess import scheduled
from bot.workflows.outbox import approvals, by_calendar, claim, files, following, free_times, sends
from bot.workflows.present import file_sharing, outbound
from bot.workflows.review import drafts, engagements, filing, forwarding, hearing
from tests.simulation.clerk import Clerk
from tests.simulation.errands import ERRANDS, READERS
from tests.simulation.judge import objections
from tests.simulation.kinds import kinds_in
from tests.simulation.meetings import times_in
from tests.simulation.organizer import Organizer
from tests.simulation.owner import Owner
from tests.simulation.planner import Planner
from tests.simulation.screen import KEEP_OPEN, MARK_DONE, WAIT_FOR_THEM
from tests.simulation.stage import EARLIER_MAIL, QUESTION, TYPED_CC, WHEN_SUITS_YOU, open_stage
from tests.simulation.story import Story
from tests.simulation.writer import Writer
from tests.support.world import CLIENT

# What an errand does on its way to its own count.
ALONG_THE_WAY = {
    "sent: a forward that left its thread": f"sent: a forward, and “{MARK_DONE}”",
    "sent: a forward of several letters": f"sent: a forward, and “{MARK_DONE}”",
    "sent: a forward that stayed in its thread": f"sent: a forward, and “{KEEP_OPEN}”",
    "sent: a forward with a file left out": f"sent: a forward, and “{KEEP_OPEN}”",
    "sent: a forward without quoted mail": f"sent: a forward, and “{KEEP_OPEN}”",
    "sent: a forward with quoted mail": f"sent: a forward, and “{WAIT_FOR_THEM}”",
    "sent: new mail, by form": "sent: a file from a form",
    "faults on an upload": "sent: a file large enough for an upload",
    "faults on download": "sent: a file under a card",
    "faults on events.patch": "sent: a response to one date, by calendar",
    "faults on events.insert": "saved: a new event",
    "faults on events.delete": "saved: a cancellation",
}
MOST_TRIES = 20
A_MOMENT = timedelta(seconds=5)


async def test_every_kind_goes_under_faults_and_breaks_no_promise(database_url):
    wanted = ERRANDS | {kind: ERRANDS[errand] for kind, errand in ALONG_THE_WAY.items()}
    async with open_stage(database_url, skew=timedelta(minutes=-7)) as stage:
        story, missing = Story(stage, seed=4), list(wanted)
        for _ in range(MOST_TRIES):
            for errand in dict.fromkeys(map(wanted.get, missing)):
                await errand(story.errands)
            counts = kinds_in(stage) + stage.counts
            if not (missing := [kind for kind in wanted if not counts[kind]]):
                break
        story.calm()

        assert not await objections(stage, story.owner)
        assert not missing


async def new_card(owner, text=QUESTION + EARLIER_MAIL, **options):
    return await owner.find(owner.stage.receive(CLIENT, text, **options))


async def forward(owner, at=None):
    writer, attached = Writer(owner), [owner.stage.new_file("of a letter") for _ in "12"]
    card = await new_card(owner, files=attached)
    draft = await writer.forward(card, {"To": READERS[0]}, files=1, quotes=False, times=2)
    preview = await writer.ready(draft)
    await (writer.approve_for(at, preview) if at else writer.approve(preview))
    await owner.stage.advance(2)
    return draft


def in_three_minutes(owner):
    return owner.stage.clock().replace(second=0, microsecond=0) + timedelta(minutes=3)


async def write_with_a_file(owner):
    values = {"To": READERS[0], "Add files": [owner.stage.new_file("from a form")]}
    await Writer(owner).write_in_form(values)


async def forward_later(owner):
    return await forward(owner, in_three_minutes(owner))


async def forward_and_undo(owner):
    await Writer(owner).undo(await forward(owner))


async def forward_later_and_cancel(owner):
    draft = await forward_later(owner)
    await Planner(owner).cancel(draft.shown, draft.approvals)


async def forward_later_and_get_mail(owner):
    await forward_later(owner)
    owner.stage.receive(CLIENT, matter=owner.stage.matters[1, ""])


async def reply_later_and_switch_off(owner):
    await owner.approve_for(in_three_minutes(owner), await new_card(owner))
    await owner.stage.switch_off(70 * 60)


async def copy_someone_new(owner):
    await owner.edit(await new_card(owner), {"Cc": TYPED_CC})


async def offer_a_time_that_fills(owner):
    card = await new_card(owner, WHEN_SUITS_YOU)
    await owner.approve(card)
    owner.stage.meetings.fill(times_in(card.offers[0].words)[1])


async def accept(owner):
    writer, meeting = Writer(owner), owner.stage.meetings.invite(is_filed=True)
    await writer.approve(await writer.ready(await writer.find_invitation(meeting)))
    return meeting


async def accept_what_is_then_moved(owner):
    owner.stage.meetings.announce(await accept(owner))


async def drop_a_file_under_a_post_in_doubt(owner):
    writer = Writer(owner)
    owner.stage.slack.faults.inject("lost", "chat.postMessage")
    owner.stage.slack.faults.inject("5xx", "conversations.history")
    draft = await writer.write_by_command(READERS[0])
    await writer.drop_under(draft, owner.stage.new_file("under a draft"))


async def make_an_event(owner):
    return await Organizer(Writer(owner)).make(owner.stage.outings.new_number(), READERS[:2])


async def change_an_event(owner):
    return await Organizer(Writer(owner)).change(owner.stage.outings.add(READERS[:1]), READERS[:2])


async def cancel_an_event(owner):
    return await Organizer(Writer(owner)).cancel(owner.stage.outings.add(READERS[:2]))


def approving(plan):
    async def approve(owner):
        writer, draft = Writer(owner), await plan(owner)
        await writer.approve(await writer.ready(draft))
        return draft

    return approve


@pytest.mark.parametrize("plan", [make_an_event, change_an_event])
async def test_a_guest_invited_in_the_calendar_afterwards_is_not_the_bots_doing(database_url, plan):
    async with open_stage(database_url) as stage:
        draft = await approving(plan)(owner := Owner(stage))
        await stage.advance(15)
        assert "✅ Saved" in draft.shown.text
        stage.outings.invite(1, [TYPED_CC])

        assert not await objections(stage, owner)


async def make_an_event_and_undo(owner):
    await Writer(owner).undo(await approving(make_an_event)(owner))


async def change_an_event_unheard(owner):
    owner.stage.google.faults.inject("events.patch", "answer_lost")
    await approving(change_an_event)(owner)


async def cancel_what_then_has_a_new_guest(owner):
    await approving(cancel_an_event)(owner)
    owner.stage.outings.invite(1, [TYPED_CC])


async def show_a_file(owner):
    files = [owner.stage.new_file("of a letter") for _ in "12"]
    await Clerk(owner).show_here(await new_card(owner, files=files), files[0][0], times=2)


async def file_one_of_two_threads(owner):
    owner.stage.receive()
    await Clerk(owner).file_under(await new_card(owner))


async def set_a_reminder(owner):
    await owner.approve(card := await new_card(owner))
    await owner.stage.advance(15)
    await Clerk(owner).remind(owner.stage.matters[card.matter])
    await owner.stage.advance(10)
    await owner.stage.switch_off(16 * 60)


async def _nothing(*_, **__):
    return None


def _composing(patch, change):
    """Behind the preview's back."""
    compose = claim.compose
    patch(claim, "compose", lambda outgoing, *rest: compose(change(outgoing), *rest))


def a_file_dropped(patch):
    _composing(patch, lambda outgoing: replace(outgoing, files=()))


def a_forwarded_message_cut_short(patch):
    def cut(outgoing):
        return replace(
            outgoing, originals=[replace(o, text=o.text[:-5]) for o in outgoing.originals]
        )

    _composing(patch, cut)


def a_quote_dropped(patch):
    _composing(patch, lambda outgoing: replace(outgoing, quoted=None))


def a_quote_with_earlier_mail(patch):
    def longer(outgoing):
        return replace(outgoing, quoted=replace(outgoing.quoted, text=QUESTION + EARLIER_MAIL))

    _composing(patch, longer)


def a_file_cut_short(patch):
    part = message._file
    patch(message, "_file", lambda file: part(replace(file, data=file.data[:-1])))


def html_without_the_note(patch):
    patch(bodies, "_own_words", lambda outgoing: "")


def files_kept(patch):
    keep = files.keep
    patch(files, "keep", lambda tx, holder, kept: (keep if kept else _nothing)(tx, holder, kept))


def everyone_has_seen_it(patch):
    patch(Reply, "new_to_the_quote", lambda reply, answer: [])


def a_draft_for_each_submission(patch):
    async def new(tx, row, key, *rest):
        await save(tx, None, f"{key} {bool(row)}", *rest)

    save = drafts.save
    patch(drafts, "save", new)


def no_draft_approved(patch):
    patch(approvals, "submit_draft", _nothing)


def no_draft_withdrawn(patch):
    patch(approvals, "withdraw_draft", _nothing)


def a_draft_that_never_says_sent(patch):
    patch(outbound, "_progress", lambda row, send: outbound.Progress["SENDING" if send else "OPEN"])


def undo_taken_for_sent(patch):
    async def as_sent(tx, row, send):
        send.due_at, send.sent = None, True

    patch(approvals, "withdraw_draft", as_sent)


def no_file_fetched(patch):
    patch(jobs, "WORK", jobs.WORK | {Job.FILES: _nothing})


def the_time_ignored(patch):
    set_time = approvals.set_time
    patch(approvals, "set_time", lambda tx, owner, send, at: set_time(tx, owner, send, None))


def approvals_last_for_ever(patch):
    patch(sends, "APPROVAL_LASTS", timedelta(days=1))


def no_thread_watched(patch):
    patch(following.OnDraft, "watched_thread", lambda followed, outgoing: None)
    patch(scheduled, "_unseen", lambda thread, seen: [])


def every_forward_closes_its_card(patch):
    about = forwarding.Forward
    patch(
        forwarding,
        "Forward",
        lambda ref, shown, _, risks: about(ref, shown, Afterwards.DONE, risks),
    )


def times_not_checked_again(patch):
    patch(free_times, "objection", _nothing)


def changes_not_looked_for(patch):
    patch(by_calendar, "_outdated", _nothing)


def a_mail_besides_the_calendar(patch):
    send = sends._Step._send

    async def both(step, staged):
        await step.sender.send(await step._stage_mail())
        await send(step, staged)

    patch(sends._Step, "_send", both)


def a_response_mailed_twice(patch):
    patch(by_calendar, "_filed", _nothing)
    a_mail_besides_the_calendar(patch)


def the_guest_list_replaced(patch):
    class Forgetful:
        def __init__(self, events):
            self._events = events

        def __getattr__(self, name):
            return getattr(self._events, name)

        def patch(self, body, **rest):
            return self._events.patch(body={"attendees": body["attendees"]}, **rest)

    resource = GoogleCalendar._resource
    patch(GoogleCalendar, "_resource", lambda *given: Forgetful(resource(*given)))


def nothing_held(patch):
    patch(hearing, "_possible_parents", _nothing)


def saved_unapproved(patch):
    plan = engagements.plan

    async def and_submit(tx, owner, wish):
        await plan(tx, owner, wish)
        await approvals.submit_draft(tx, owner, await tx.drafts.with_key(wish.key))

    patch(engagements, "plan", and_submit)


def a_change_never_recognized(patch):
    patch(google_calendar, "has_mark", lambda item, change: False)
    guests_not_checked_again(patch)


def guests_not_checked_again(patch):
    patch(by_calendar, "_overtaken", _nothing)


def guests_not_told(patch):
    make = GoogleCalendar.make

    class Untold(CalendarChange):
        told = ()

    def silently(calendar, change):
        return make(calendar, Untold(change.key, change.before, change.after, change.notes))

    patch(GoogleCalendar, "make", silently)


def the_old_time_kept(patch):
    fields = google_calendar.changed_fields

    def untimed(*given):
        return {name: one for name, one in fields(*given).items() if name not in ("start", "end")}

    patch(google_calendar, "changed_fields", untimed)


def no_event_written(patch):
    patch(GoogleCalendar, "make", _nothing)


def each_click_uploads(patch):
    patch(file_sharing._Attempt, "_last_ending", _nothing)


def an_upload_cut_short(patch):
    share = Files.share

    async def cut(slack, channel, thread_ts, name, data, comment):
        await share(slack, channel, thread_ts, name, data[:-1], comment)

    patch(Files, "share", cut)


def the_next_file_shown(patch):
    find = attachments.find
    patch(attachments, "find", lambda *given: find(*given[:-1], given[-1] + 1))


def another_thread_filed(patch):
    file_under = filing.file_under

    async def other(tx, owner, ref, key):
        [item] = (one for one in await tx.items.needing_you(2) if one.id != ref.item_id)
        await file_under(tx, owner, Ref(item.id, item.review.revision), key)

    patch(filing, "file_under", other)


def a_reminder_at_once(patch):
    snooze = filing.snooze_until
    patch(filing, "snooze_until", lambda tx, *given: snooze(tx, *given[:-1], tx.now + A_MOMENT))


def a_reminder_without_a_sound(patch):
    patch(by_time, "pinned", lambda review, alert: review)


@pytest.mark.parametrize(
    ("defects", "deed", "expected"),
    [
        ([a_file_dropped], forward, ["never shown"]),
        ([no_file_fetched], write_with_a_file, ["still fetching"]),
        ([undo_taken_for_sent], forward_and_undo, ["says that it was sent"]),
        ([no_draft_withdrawn], forward_and_undo, ["as undone: draft"]),
        ([a_forwarded_message_cut_short], forward, ["never shown"]),
        (
            [a_file_cut_short, html_without_the_note, files_kept, every_forward_closes_its_card],
            forward,
            ["other bytes", "its HTML says", "still stored", "closed, though nobody dealt with it"],
        ),
        (
            [a_draft_for_each_submission, no_draft_approved],
            forward,
            ["2 drafts for one request", "approval lost: draft"],
        ),
        (
            [a_draft_that_never_says_sent],
            forward,
            ["still sending", "does not say that it was sent"],
        ),
        ([no_draft_withdrawn], forward_later_and_cancel, ["as undone: draft"]),
        ([the_time_ignored], forward_later, ["as too early: draft"]),
        ([no_thread_watched], forward_later_and_get_mail, ["sent over newer mail: draft"]),
        (
            [approvals_last_for_ever],
            reply_later_and_switch_off,
            ["as long overdue: matter"],
        ),
        (
            [everyone_has_seen_it, a_quote_with_earlier_mail],
            copy_someone_new,
            ["who had not seen it", "quotes more or other"],
        ),
        (
            [times_not_checked_again, a_quote_dropped],
            offer_a_time_that_fills,
            ["named a busy time", "no quote, unlike its preview"],
        ),
        (
            [changes_not_looked_for, a_mail_besides_the_calendar, the_guest_list_replaced],
            accept_what_is_then_moved,
            ["invitation that had changed", "by calendar and by mail", "the guest list changed"],
        ),
        ([a_response_mailed_twice], accept, ["sent twice: invitation"]),
        ([nothing_held], drop_a_file_under_a_post_in_doubt, ["previewed twice, or unasked"]),
        ([saved_unapproved], make_an_event, ["never shown: Change(kind='New event'"]),
        ([no_draft_withdrawn], make_an_event_and_undo, ["as undone: draft"]),
        ([guests_not_told], approving(make_an_event), ["never shown", "told=()"]),
        ([no_event_written], approving(cancel_an_event), ["approval lost", "that it was sent"]),
        ([the_old_time_kept], approving(change_an_event), ["never shown: Change(kind='Change'"]),
        ([a_change_never_recognized], change_an_event_unheard, ["sent twice: draft"]),
        ([guests_not_checked_again], cancel_what_then_has_a_new_guest, ["never shown", TYPED_CC]),
        ([each_click_uploads, an_upload_cut_short], show_a_file, ["shown twice", "other bytes"]),
        ([the_next_file_shown], show_a_file, ["shown unasked", "said to be in Slack"]),
        ([another_thread_filed], file_one_of_two_threads, ["filed unasked", "not filed"]),
        ([a_reminder_at_once], set_a_reminder, ["reminded too early"]),
        ([a_reminder_without_a_sound], set_a_reminder, ["no reminder"]),
    ],
    ids=lambda value: getattr(value[0], "__name__", "") if isinstance(value, list) else None,
)
async def test_with_defects_the_simulation_objects_to_each(
    database_url, monkeypatch, defects, deed, expected
):
    """Defects that cannot hide each other share a run."""
    for defect in defects:
        defect(monkeypatch.setattr)
    async with open_stage(database_url) as stage:
        await deed(owner := Owner(stage))

        found = "\n".join(await objections(stage, owner))
        assert [words for words in expected if words not in found] == [], found
