"""The owner's decisions about to-dos and appointments."""

from bot.domain.card import Ref, change_id
from bot.domain.states import Actor
from bot.store.tables import PostKind
from bot.store.transaction import Transaction
from bot.workflows.assess import appointments
from bot.workflows.review.clicks import clicked


async def tick_task(tx: Transaction, task_id: int, done: bool) -> None:
    task = await tx.todos.get(task_id)
    task.done_at, task.ticked = tx.now if done else None, done
    tx.audit(Actor.OWNER, "task", await tx.items.get(task.item_id), done=done)
    await tx.redraw_all(PostKind.TODO)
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
