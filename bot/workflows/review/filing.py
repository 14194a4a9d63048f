"""The owner puts threads away, and takes them back."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from bot.domain.card import Ref, change_id
from bot.domain.choices import SnoozeFor
from bot.domain.jobs import Job
from bot.domain.states import ANSWERED, Actor, Outcome, Section, State
from bot.store.errors import Gone
from bot.store.tables import InboxChange, Item, Post, PostKind
from bot.store.transaction import Transaction
from bot.workflows.assess import appointments, lifecycle, todos
from bot.workflows.assess.assessor import reassess
from bot.workflows.owner import Owner
from bot.workflows.posting import queue_post
from bot.workflows.review.approving import current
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
    item.notice, item.alert = None, None
    if state in (State.SKIPPED, State.CLOSED):
        await todos.finish_asks(tx, item)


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
        await lifecycle.archive(tx, item, Actor.OWNER)
        item.notice, item.alert = None, None


async def snooze(tx: Transaction, owner: Owner, ref: Ref, choice: SnoozeFor) -> None:
    if item := await current(tx, ref, State.PENDING):
        await _put_away(tx, item, State.SNOOZED, "snooze")
        _return_at(tx, item, _wake_time(choice, tx.now, owner.profile))


def _return_at(tx: Transaction, item: Item, moment: datetime) -> None:
    item.wake_at = item.revisit_at = moment
    tx.wake(Job.UPKEEP, at=moment)


def _wake_time(choice: SnoozeFor, now: datetime, profile: Profile) -> datetime:
    if choice is SnoozeFor.HOURS:
        return now + timedelta(hours=3)
    midnight = next_local(now, time(), profile)
    return next_local(midnight, MORNING, profile, weekday=0 if choice is SnoozeFor.WEEK else None)


async def reopen(tx: Transaction, owner: Owner, ref: Ref) -> None:
    item = await current(tx, ref, *_PUT_AWAY)
    if item and item.expired:
        raise Gone("Expired item")
    if item:
        await bring_back(tx, owner, [item])


async def wake(tx: Transaction, owner: Owner, ref: Ref) -> None:
    """It comes back as it would have when its time was up."""
    if item := await current(tx, ref, State.SNOOZED):
        lifecycle.pin(item, None)
        await bring_back(tx, owner, [item])


async def bring_back(tx: Transaction, owner: Owner, items: Sequence[Item]) -> None:
    """The one way back from wherever the owner, or a rule of theirs, put them."""
    cards = [item for item in items if item.section is Section.NEEDS_YOU]
    for item in items:
        if item.outcome in (Outcome.ARCHIVED, Outcome.AUTO_ARCHIVED):
            item.inbox_change = InboxChange.RESTORE
        item.muted, item.notice = False, None
        await tx.move(item, State.PENDING, Actor.OWNER, "reopen")
    await reassess(tx, owner, items)
    # What was a card is one again, and so is what would otherwise be shown nowhere.
    unseen = [item for item in items if item.section is Section.HANDLED and not item.dormant]
    if sunk := [item for item in (*cards, *unseen) if item.section is not Section.NEEDS_YOU]:
        for item in sunk:
            lifecycle.pin(item, None)
        await reassess(tx, owner, sunk)
    await promote(tx, items)


async def promote(tx: Transaction, items: Sequence[Item]) -> None:
    """What the owner took up again, or ranked higher, moves up in the digests that count it."""
    for item in items:
        if item.state is State.PENDING and item.news_at is None:
            await tx.entries.promote(item)


async def open_card(tx: Transaction, ref: Ref) -> None:
    item = await tx.items.get(ref.item_id)
    tx.entries.add(await queue_post(tx, PostKind.CARD), [item])


async def find_post(tx: Transaction, token: str) -> Post:
    """The post, which will be redrawn."""
    post = await tx.posts.with_token(token)
    await tx.redraw(post)
    return post


async def turn_page(tx: Transaction, token: str, section: Section, offset: int) -> None:
    post = await find_post(tx, token)
    starts = {*post.trail, post.offset} if section is post.showing else ()
    post.trail = tuple(sorted(start for start in starts if start < offset))
    post.showing, post.offset = section, max(0, offset)


async def archive_all(tx: Transaction, token: str, last_entry_id: int) -> None:
    """A digest can grow under the click, so the button names the last entry that it counted."""
    post = await find_post(tx, token)
    for entry, item in await tx.entries.archivable(post, last_entry_id):
        await lifecycle.archive(tx, item, Actor.OWNER)
        entry.archived = True


async def restore_all(tx: Transaction, owner: Owner, token: str) -> None:
    post = await find_post(tx, token)
    rows = await tx.entries.archived(post)
    for entry, _ in rows:
        entry.archived = False
    await bring_back(tx, owner, [item for _, item in rows])


async def tick_task(tx: Transaction, task_id: int, done: bool) -> None:
    task = await tx.todos.get(task_id)
    task.done_at, task.ticked = tx.now if done else None, done
    tx.audit(Actor.OWNER, "task", await tx.items.get(task.item_id), done=done)
    await tx.redraw_all(PostKind.TODO)


async def add_to_calendar(tx: Transaction, ref: Ref) -> None:
    item = await tx.items.get(ref.item_id)
    appointment = await tx.appointments.find(item.mailbox_id, item.event_key)
    if appointment and not appointment.wanted:
        tx.audit(Actor.OWNER, "add_to_calendar", item)
        await appointments.add(tx, appointment)


async def change_event(tx: Transaction, ref: Ref, shown: str) -> None:
    """`shown` names the change that was offered, as newer mail may have replaced it."""
    item = await tx.items.get(ref.item_id)
    tx.changed(item)
    appointment = await tx.appointments.find(item.mailbox_id, item.event_key)
    if appointment and appointment.proposed and change_id(appointment.proposed) == shown:
        tx.audit(Actor.OWNER, "change_event", item)
        await appointments.accept_change(tx, appointment, appointment.proposed)
