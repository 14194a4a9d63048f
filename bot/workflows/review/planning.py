"""The owner's decisions about to-dos and appointments."""

from datetime import datetime

from bot.domain.card import Ref, change_id
from bot.domain.notice import InvalidForm, Notice, NoticeKind
from bot.domain.states import Actor
from bot.store.tables import PostKind, TodoRow
from bot.store.transaction import Transaction
from bot.workflows.assess import appointments
from bot.workflows.owner import Owner
from bot.workflows.review.clicks import clicked
from triage.deadlines import find_deadline, promised_for

LONGEST_TASK = 300


async def add_task(
    tx: Transaction, owner: Owner, typed: str, ref: Ref | None = None
) -> datetime | None:
    """Returns when its words say that it is due."""
    words, zone = " ".join(typed.split()), owner.profile.zone
    if not 0 < len(words) <= LONGEST_TASK:
        raise InvalidForm(words=Notice(NoticeKind.TASK_LENGTH, number=LONGEST_TASK))
    item = await tx.items.get(ref.item_id) if ref else None
    due = find_deadline(words, tx.now, zone) or promised_for(words, tx.now, zone)
    item_id = item.id if item else None
    if not await tx.todos.has_open(words, due, item_id):  # Slack may deliver it twice.
        tx.add(
            TodoRow(
                item_id=item_id,
                remote_id="".join(item.assessment.strand[-1:]) if item else "",
                text=words,
                person="",
                due=due,
                promised=False,
                by_hand=True,
            )
        )
        tx.audit(Actor.OWNER, "add_task", item)
        tx.redraw_all(PostKind.TODO)
    return due


async def tick_task(tx: Transaction, task_id: int, done: bool) -> None:
    task = await tx.todos.get(task_id)
    task.done_at, task.ticked = tx.now if done else None, done
    item = await tx.items.get(task.item_id) if task.item_id else None
    tx.audit(Actor.OWNER, "task", item, done=done)
    tx.redraw_all(PostKind.TODO)
    await tx.redraw_home()


async def add_to_calendar(tx: Transaction, ref: Ref) -> None:
    item = await clicked(tx, ref)
    appointment = await tx.appointments.find(item.mailbox_id, item.assessment.event_key)
    if appointment and not appointment.wanted:
        tx.audit(Actor.OWNER, "add_to_calendar", item)
        await appointments.add(tx, appointment)


async def change_event(tx: Transaction, ref: Ref, shown: str) -> None:
    """`shown` names the change that was offered, as newer mail may have replaced it."""
    item = await clicked(tx, ref)
    appointment = await tx.appointments.find(item.mailbox_id, item.assessment.event_key)
    if appointment and appointment.proposed and change_id(appointment.proposed) == shown:
        tx.audit(Actor.OWNER, "change_event", item)
        await appointments.accept_change(tx, appointment, appointment.proposed)
