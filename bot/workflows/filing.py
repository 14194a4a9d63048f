"""The owner puts threads away, and takes them back."""

from datetime import datetime, time, timedelta

from sqlalchemy import select

from bot.domain.jobs import Job
from bot.domain.states import ANSWERED, Actor, Outcome, Section, State
from bot.store.tables import Entry, InboxChange, Item, Post, PostKind, TodoRow
from bot.store.transaction import Gone, Transaction
from bot.workflows.assessment import lifecycle, records
from bot.workflows.assessment.assessor import reassess
from bot.workflows.posting import list_in, queue_post
from bot.workflows.present.drawing import ARCHIVABLE, ARCHIVED
from bot.workflows.review import Ref, current
from bot.workflows.services import Owner
from triage.daytime import next_local
from triage.followups import working_time_after
from triage.profile import Profile

MORNING = time(9)
WAIT_FOR = timedelta(days=3)
_PUT_AWAY = (State.SENT, State.SKIPPED, State.SNOOZED, State.WAITING, State.CLOSED)


async def _put_away(
    tx: Transaction, item: Item, state: State, action: str, outcome: Outcome | None = None
) -> None:
    await tx.move(item, state, Actor.OWNER, action, outcome)
    item.notice, item.alert = "", None
    if state in (State.SKIPPED, State.CLOSED):
        await records.finish_asks(tx, item)


async def skip(tx: Transaction, ref: Ref) -> None:
    if item := await current(tx, ref, State.PENDING):
        await _put_away(tx, item, State.SKIPPED, "skip")


async def finish(tx: Transaction, ref: Ref) -> None:
    if item := await current(tx, ref, State.PENDING, State.WAITING):
        outcome = item.outcome if item.outcome in ANSWERED else Outcome.DONE
        await _put_away(tx, item, State.CLOSED, "done", outcome)


async def wait(tx: Transaction, owner: Owner, ref: Ref) -> None:
    if item := await current(tx, ref, State.PENDING):
        await _put_away(tx, item, State.WAITING, "wait")
        _return_at(tx, item, working_time_after(tx.now, WAIT_FOR, owner.profile))


async def mute(tx: Transaction, ref: Ref) -> None:
    if item := await current(tx, ref, State.PENDING):
        await _put_away(tx, item, State.CLOSED, "mute", Outcome.MUTED)
        item.muted = True


async def archive(tx: Transaction, ref: Ref) -> None:
    if item := await current(tx, ref, State.PENDING):
        await _put_away(tx, item, State.CLOSED, "archive", Outcome.ARCHIVED)
        item.inbox_change = InboxChange.ARCHIVE


async def snooze(tx: Transaction, owner: Owner, ref: Ref, choice: str) -> None:
    if item := await current(tx, ref, State.PENDING):
        await _put_away(tx, item, State.SNOOZED, "snooze")
        _return_at(tx, item, _wake_time(choice, tx.now, owner.profile))


def _return_at(tx: Transaction, item: Item, moment: datetime) -> None:
    item.wake_at = item.revisit_at = moment
    tx.wake(Job.UPKEEP, at=moment)


def _wake_time(choice: str, now: datetime, profile: Profile) -> datetime:
    if choice == "hours":
        return now + timedelta(hours=3)
    midnight = next_local(now, time(), profile)
    return next_local(midnight, MORNING, profile, weekday=0 if choice == "week" else None)


async def reopen(tx: Transaction, owner: Owner, ref: Ref) -> None:
    item = await current(tx, ref, *_PUT_AWAY)
    if item and item.expired:
        raise Gone("Expired item")
    if item:
        await bring_back(tx, item)
        await records.revive_asks(tx, item)
        await reassess(tx, owner, [item])


async def bring_back(tx: Transaction, item: Item) -> None:
    if item.outcome in (Outcome.ARCHIVED, Outcome.AUTO_ARCHIVED):
        item.inbox_change = InboxChange.RESTORE
    item.muted, item.notice = False, ""
    await tx.move(item, State.PENDING, Actor.OWNER, "reopen")


async def open_card(tx: Transaction, ref: Ref) -> None:
    item = await tx.get(Item, ref.item_id)
    list_in(tx, await queue_post(tx, PostKind.CARD), [item])


async def find_post(tx: Transaction, token: str) -> Post:
    """The post, which will be redrawn."""
    if post := await tx.first(select(Post).where(Post.token == token)):
        await tx.redraw(Post.id == post.id)
        return post
    raise Gone("Post")


async def turn_page(tx: Transaction, token: str, section: Section, offset: int) -> None:
    post = await find_post(tx, token)
    post.showing, post.offset = section, max(0, offset)


async def archive_all(tx: Transaction, token: str, last_entry_id: int) -> None:
    """A digest can grow under the click, so the button names the last entry that it counted."""
    post = await find_post(tx, token)
    shown = (Entry.post_id == post.id, Entry.id <= last_entry_id, *ARCHIVABLE)
    for entry, item in await tx.session.execute(select(Entry, Item).join(Item).where(*shown)):
        await lifecycle.archive(tx, item, Actor.OWNER)
        entry.archived = True


async def restore_all(tx: Transaction, token: str) -> None:
    post = await find_post(tx, token)
    archived = select(Entry, Item).join(Item).where(Entry.post_id == post.id, *ARCHIVED)
    for entry, item in await tx.session.execute(archived):
        await bring_back(tx, item)
        entry.archived, entry.revision = False, item.revision


async def tick_task(tx: Transaction, task_id: int, done: bool) -> None:
    task = await tx.get(TodoRow, task_id)
    task.done_at, task.ticked = tx.now if done else None, done
    tx.audit(Actor.OWNER, "task", await tx.get(Item, task.item_id), done=done)
    await tx.redraw(Post.kind == PostKind.TODO)


async def add_to_calendar(tx: Transaction, ref: Ref) -> None:
    item = await tx.get(Item, ref.item_id)
    if (appointment := await records.find_appointment(tx, item)) and not appointment.wanted:
        appointment.wanted, appointment.due_at = True, tx.now
        tx.audit(Actor.OWNER, "add_to_calendar", item)
        tx.wake(Job.CALENDAR, item.mailbox_id)
        await records.appointment_changed(tx, appointment)
