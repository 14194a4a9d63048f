"""The owner's decisions about a reply. Approving only queues it; the outbox sends."""

from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy import select

from bot.domain.jobs import Job
from bot.domain.reply import Reply
from bot.domain.states import IN_FLIGHT, Actor, Alert, Outcome, State
from bot.store.tables import Item, Send
from bot.store.transaction import Transaction
from bot.workflows.assessment import lifecycle, replies
from bot.workflows.assessment.conversation import thread_of
from bot.workflows.assessment.memory import Memory
from bot.workflows.outbox.claim import hand_back, mark_sent
from bot.workflows.services import Owner
from triage.drafting.commitments import placeholders
from triage.drafting.drafts import template_drafts
from triage.envelope import parse_recipients
from triage.mail.message import Address


@dataclass(frozen=True, slots=True)
class Ref:
    """What a button says of the card that it was drawn on."""

    item_id: int
    revision: int


@dataclass(frozen=True, slots=True)
class Edit:
    form_id: str
    text: str
    to: str
    cc: str
    signed: bool
    """The signature was shown beneath the field, and not in it."""


class Invalid(Exception):
    """What is wrong with a form, by field."""

    def __init__(self, **errors: str) -> None:
        self.errors = errors


async def current(tx: Transaction, ref: Ref, *states: State) -> Item | None:
    """The item, unless its state or its thread changed since the card. Either way it is redrawn."""
    item = await tx.get(Item, ref.item_id)
    tx.changed(item)
    return item if item.state in states and item.floor <= ref.revision <= item.revision else None


async def approve(tx: Transaction, ref: Ref, undo_window: timedelta) -> None:
    item = await tx.get(Item, ref.item_id)
    tx.changed(item)
    if item.state is not State.PENDING:
        return
    if item.revision != ref.revision:
        item.notice = item.notice or "Not sent: this card changed before your click."
    elif item.reply and item.reply.obstacle(item.verdict) is None:
        await _queue_send(tx, item, item.reply, undo_window)


async def submit_edit(tx: Transaction, ref: Ref, edit: Edit, undo_window: timedelta) -> None:
    item = await tx.get(Item, ref.item_id)
    if await tx.count(Send, Send.item_id == item.id, Send.form_id == edit.form_id):
        return  # Slack may deliver a submission twice.
    if item.state is not State.PENDING or item.reply is None:
        raise Invalid(text="Not sent: this thread was dealt with while you were editing.")
    edited = _edited(item.reply, edit)
    if await current(tx, ref, State.PENDING):
        await _queue_send(tx, item, edited, undo_window, edit.form_id)
    else:
        replies.offer(item, edited)
        item.notice = "Not sent: the thread changed while you were editing. Your text is kept."
        lifecycle.pin(item, Alert.NOT_SENT)


def _edited(reply: Reply, edit: Edit) -> Reply:
    text = f"{edit.text.strip()}\n\n{reply.signature if edit.signed else ''}".strip()
    reply = replace(reply, edit=text, flags=())
    if not reply.words:
        raise Invalid(text="Write a reply first.")
    if blanks := placeholders(reply.words):
        raise Invalid(text=f"Replace {blanks[0][:80]} before sending.")
    before = reply.envelope
    known = {person.email: person for person in (*before.to, *before.cc)}
    recipients: dict[str, tuple[Address, ...]] = {}
    for field, typed in (("to", edit.to), ("cc", edit.cc)):
        try:
            people = parse_recipients(typed) if typed.strip() else ()
        except ValueError as error:
            raise Invalid(**{field: str(error)}) from None
        recipients[field] = tuple(known.get(person.email, person) for person in people)
    if not recipients["to"]:
        raise Invalid(to="Name at least one recipient.")
    copied = tuple(person for person in recipients["cc"] if person not in recipients["to"])
    return replace(reply, envelope=replace(before, to=recipients["to"], cc=copied, caution=""))


async def _queue_send(
    tx: Transaction, item: Item, reply: Reply, undo_window: timedelta, form_id: str | None = None
) -> None:
    await tx.move(item, State.APPROVED, Actor.OWNER, "approve")
    item.reply, item.notice, item.alert = reply, "", None
    offered = {replace(reply, edit=None, chosen=n).text for n in range(len(reply.options))}
    due_at = tx.now + undo_window
    tx.add(
        Send(
            mailbox_id=item.mailbox_id,
            item_id=item.id,
            envelope=reply.envelope,
            text=reply.text,
            edited=reply.text not in offered,
            form_id=form_id,
            approved_at=tx.now,
            due_at=due_at,
        )
    )
    tx.wake(Job.SEND, item.mailbox_id, at=due_at)


async def _live_send(tx: Transaction, item: Item) -> Send:
    live = select(Send).where(Send.item_id == item.id, Send.due_at.is_not(None))
    return (await tx.session.scalars(live)).one()


async def undo(tx: Transaction, owner: Owner, ref: Ref) -> None:
    if item := await current(tx, ref, State.APPROVED):
        await hand_back(tx, owner, item, await _live_send(tx, item), Actor.OWNER)
        return
    item = await tx.get(Item, ref.item_id)
    if item.state in IN_FLIGHT - {State.APPROVED} or item.outcome is Outcome.SENT:
        item.notice = "Too late to undo: it had already been handed to Gmail."


async def settle_doubt(tx: Transaction, owner: Owner, ref: Ref, was_sent: bool) -> None:
    if not (item := await current(tx, ref, State.UNKNOWN)):
        return
    send = await _live_send(tx, item)
    if send.owner_asked and was_sent:
        await mark_sent(tx, owner, item, send, Actor.OWNER)
    elif send.owner_asked:
        await hand_back(tx, owner, item, send, Actor.OWNER)
        item.alert = None


async def choose_style(tx: Transaction, owner: Owner, ref: Ref, index: int) -> None:
    item = await current(tx, ref, State.PENDING)
    if not (item and item.reply and item.reply.drafts and 0 <= index < len(item.reply.options)):
        return
    if thread := await thread_of(tx, owner, item):
        replies.offer(item, replies.with_drafts(item.reply, item.reply.drafts, thread, index))
        item.draft_at = None
        tx.audit(Actor.OWNER, "choose_style", item, style=item.reply.options[index].style)


async def request_draft(tx: Transaction, owner: Owner, ref: Ref, instruction: str = "") -> None:
    item = await tx.get(Item, ref.item_id)
    thread = await thread_of(tx, owner, item)
    if not (item.state is State.PENDING and item.reply and thread):
        raise Invalid(instruction="This thread has been dealt with since the card was drawn.")
    tx.audit(Actor.OWNER, "request_draft", item)
    tx.changed(item)
    item.notice = ""
    if owner.has_model:
        item.reply = replace(item.reply, instruction=instruction, model_asked=False)
        item.draft_at = tx.now
        tx.wake(Job.CONSULT)
    elif not item.reply.text:
        memory = Memory(tx, owner.mailbox(item.mailbox_id), owner.profile)
        voice = await memory.voice(thread, item.reply.envelope)
        drafts = template_drafts(thread, owner.profile, item.verdict, voice)
        replies.offer(item, replies.with_drafts(item.reply, drafts, thread))
        item.notice = "" if drafts.options else "A stock line would not suit this one. Use Edit."
