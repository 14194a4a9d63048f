"""What a thread leaves behind beside its card: to-dos, an appointment, how it was judged."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from sqlalchemy import ColumnElement, select, update

from bot.domain.jobs import Job
from bot.domain.states import Section
from bot.store.tables import Appointment, Item, Judgement, Post, PostKind, TodoRow
from bot.store.transaction import Transaction
from bot.workflows.assessment.conversation import Conversation
from triage.mail.message import Event, Message
from triage.model.redaction import redact
from triage.todos import todos_in


async def note_todos(
    tx: Transaction, item: Item, conversation: Conversation, message: Message
) -> None:
    of_item = TodoRow.item_id == item.id
    same = (
        r for r in conversation.rows if r.content and r.content.message_id == message.message_id
    )
    gmail_id = [*same][-1].gmail_id
    found = todos_in(message, item.verdict, conversation.profile)
    if not found or await tx.count(TodoRow, of_item, TodoRow.gmail_id == gmail_id):
        return
    if not conversation.owner_wrote_last:
        await _finish(tx, of_item, ~TodoRow.promised)  # The newer ask replaces it.
    person = item.gist.correspondent
    for todo in found:
        tx.add(
            TodoRow(
                item_id=item.id,
                gmail_id=gmail_id,
                text=todo.text,
                person=person.name or person.email,
                due=todo.due,
                promised=todo.promised,
            )
        )


async def finish_asks(tx: Transaction, item: Item) -> None:
    """Dealing with a thread settles what it asked. What has a date stays until it is ticked."""
    await _finish(tx, TodoRow.item_id == item.id, ~TodoRow.promised, TodoRow.due.is_(None))


async def revive_asks(tx: Transaction, item: Item) -> None:
    asks = select(TodoRow).where(TodoRow.item_id == item.id, ~TodoRow.promised)
    last = await tx.first(asks.order_by(TodoRow.id.desc()))
    if last and item.needs_reply and not last.ticked:
        last.done_at = None
        await tx.redraw(Post.kind == PostKind.TODO)


async def _finish(tx: Transaction, *which: ColumnElement[bool]) -> None:
    if await tx.execute(
        update(TodoRow).where(TodoRow.done_at.is_(None), *which).values(done_at=tx.now)
    ):
        await tx.redraw(Post.kind == PostKind.TODO)


async def note_event(
    tx: Transaction, item: Item, conversation: Conversation, event: Event | None
) -> None:
    organizer = next((row.content.sender.email for row in conversation.received if row.content), "")
    if event is None:
        item.event_key = None
        return
    event = replace(event, title=redact(event.title), location=redact(event.location))
    mailbox = conversation.mailbox
    item.event_key = sha256(f"{mailbox.address} {event.uid or item.thread_id}".encode()).hexdigest()
    known = await find_appointment(tx, item)
    if known is None:
        known = tx.add(
            Appointment(
                mailbox_id=mailbox.id,
                key=item.event_key,
                organizer=organizer,
                event=event,
                told_at=conversation.last_at,
            )
        )
    elif known.organizer != organizer:
        # Anyone who has seen an invitation knows its id; only its sender may change it.
        item.event_key = None
        return
    elif event != known.event and (event.sequence, conversation.last_at) >= (
        known.event.sequence,
        known.told_at,
    ):
        known.event, known.told_at, known.clashes = event, conversation.last_at, False
        await appointment_changed(tx, known)
    else:
        return
    if mailbox.has_calendar:
        known.due_at = tx.now
        tx.wake(Job.CALENDAR, mailbox.id)


async def find_appointment(tx: Transaction, item: Item) -> Appointment | None:
    same = (Appointment.mailbox_id == item.mailbox_id, Appointment.key == item.event_key)
    return await tx.first(select(Appointment).where(*same)) if item.event_key else None


async def appointment_changed(tx: Transaction, appointment: Appointment) -> None:
    same = (Item.mailbox_id == appointment.mailbox_id, Item.event_key == appointment.key)
    for item in await tx.all(select(Item).where(*same)):
        tx.changed(item)


def note_judgement(
    tx: Transaction,
    item: Item,
    conversation: Conversation,
    earlier: Sequence[Judgement],
    *,
    attended: bool,
) -> None:
    """`earlier` are the item's judgements, oldest first."""
    last = earlier[-1] if earlier else None
    newest = conversation.newest
    if last and newest.gmail_id != last.gmail_id:
        askers = [r.content.sender for r in conversation.rows if r.content and not r.fresh]
        for row in conversation.arrivals:
            if conversation.is_own(row):
                last.answered = True
            elif row.content and not row.content.automation and row.content.sender not in askers:
                last.answered_by_another = True
    if conversation.is_own(newest):
        return
    surfaced = item.section is not Section.CAN_GO
    if last and last.gmail_id == newest.gmail_id:
        if item.news_at:  # Until a digest has shown it, the model may still change the verdict.
            last.category, last.surfaced = item.verdict.category, surfaced
    elif newest in conversation.arrivals:
        tx.add(
            Judgement(
                item_id=item.id,
                gmail_id=newest.gmail_id,
                received_at=conversation.last_at,
                category=item.verdict.category,
                surfaced=surfaced,
                attended=attended,
                features=item.verdict.features or None,
            )
        )
