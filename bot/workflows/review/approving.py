"""The owner's decisions about a reply. Approving only queues it; the outbox sends."""

import json
from dataclasses import dataclass, replace
from hashlib import sha256

from bot.domain.card import Ref
from bot.domain.jobs import Job
from bot.domain.notice import InvalidForm, Notice, NoticeKind
from bot.domain.outgoing import Outgoing
from bot.domain.reply import Reply
from bot.domain.states import IN_FLIGHT, Actor, Alert, Outcome, State
from bot.store.tables import Item
from bot.store.transaction import Transaction
from bot.workflows.assess import lifecycle, replies
from bot.workflows.assess.conversation import thread_of
from bot.workflows.assess.memory import Memory
from bot.workflows.outbox.approvals import hand_back, mark_sent, submit
from bot.workflows.owner import Owner
from triage.envelope import parse_recipients
from triage.mail.message import Address


@dataclass(frozen=True, slots=True)
class Edit:
    form_id: str
    text: str
    to: str
    cc: str
    signed: bool
    """The signature was shown beneath the field, and not in it."""

    @property
    def submission(self) -> str:
        """Tells a corrected form from one that Slack delivered twice."""
        typed = json.dumps([self.text, self.to, self.cc])
        return f"{self.form_id} {sha256(typed.encode()).hexdigest()[:16]}"


async def current(tx: Transaction, ref: Ref, *states: State) -> Item | None:
    """The item, unless its state or its thread changed since the card. Either way it is redrawn."""
    item = await tx.items.get(ref.item_id)
    tx.changed(item)
    return item if item.state in states and item.floor <= ref.revision <= item.revision else None


async def approve(tx: Transaction, owner: Owner, ref: Ref) -> None:
    item = await tx.items.get(ref.item_id)
    tx.changed(item)
    if item.state is not State.PENDING:
        return
    if item.revision != ref.revision:
        item.notice = item.notice or Notice(NoticeKind.CARD_CHANGED)
    elif item.reply and item.reply.obstacle(item.verdict) is None:
        await _queue_send(tx, owner, item, item.reply)


async def withdraw_if_corrected(tx: Transaction, owner: Owner, ref: Ref, edit: Edit) -> None:
    """Slack keeps a form open when our answer is late, and the owner may then correct it."""
    earlier = await tx.sends.from_form(ref.item_id, edit.form_id)
    if not earlier or any(send.form_id == edit.submission for send in earlier):
        return
    item = await tx.items.get(ref.item_id)
    if earlier[-1].due_at and item.state is State.APPROVED:
        seen = item.seen
        await hand_back(tx, owner, item, earlier[-1], Actor.OWNER)
        if item.seen == seen:
            item.floor = ref.revision  # The form still shows the thread as it is.


async def submit_edit(tx: Transaction, owner: Owner, ref: Ref, edit: Edit) -> None:
    item, earlier = (
        await tx.items.get(ref.item_id),
        await tx.sends.from_form(ref.item_id, edit.form_id),
    )
    if any(send.form_id == edit.submission and (send.due_at or send.sent) for send in earlier):
        return  # Slack may deliver a submission twice.
    if any(send.form_id == edit.submission for send in earlier):
        raise InvalidForm(text=Notice(NoticeKind.TEXT_WITHDRAWN))
    if earlier and (earlier[-1].due_at or earlier[-1].sent):
        raise InvalidForm(text=Notice(NoticeKind.TOO_LATE_TO_CORRECT))
    edited = _edited(_open_reply(item), edit)
    if await current(tx, ref, State.PENDING):
        await _queue_send(tx, owner, item, edited, edit.submission)
    else:
        replies.offer(item, edited)
        item.notice = Notice(NoticeKind.THREAD_CHANGED_WHILE_EDITING)
        lifecycle.pin(item, Alert.NOT_SENT)


async def keep_edit(tx: Transaction, ref: Ref, edit: Edit) -> None:
    """For a form that was told to try again: its text goes on the card, and is not approved."""
    item = await tx.items.get(ref.item_id)
    replies.offer(item, _edited(_open_reply(item), edit))
    tx.changed(item)


def _open_reply(item: Item) -> Reply:
    if item.state is not State.PENDING or item.reply is None:
        raise InvalidForm(text=Notice(NoticeKind.DEALT_WITH_WHILE_EDITING))
    return item.reply


def _edited(reply: Reply, edit: Edit) -> Reply:
    text = f"{edit.text.strip()}\n\n{reply.signature if edit.signed else ''}".strip()
    reply = replace(reply, edit=text, flags=())
    if not reply.words:
        raise InvalidForm(text=Notice(NoticeKind.NO_TEXT))
    if blanks := reply.blanks:
        raise InvalidForm(text=Notice(NoticeKind.BLANK_LEFT, blanks[0]))
    before = reply.envelope
    known = {person.email: person for person in (*before.to, *before.cc)}
    recipients: dict[str, tuple[Address, ...]] = {}
    for field, typed in (("to", edit.to), ("cc", edit.cc)):
        try:
            people = parse_recipients(typed) if typed.strip() else ()
        except ValueError as error:
            raise InvalidForm(**{field: Notice(NoticeKind.VERBATIM, cause=str(error))}) from None
        recipients[field] = tuple(known.get(person.email, person) for person in people)
    if not recipients["to"]:
        raise InvalidForm(to=Notice(NoticeKind.NO_RECIPIENT))
    copied = tuple(person for person in recipients["cc"] if person not in recipients["to"])
    envelope = replace(before, to=recipients["to"], cc=copied, caution="")
    if set(envelope.recipients) <= set(before.recipients):
        return replace(reply, envelope=envelope)
    # The drafts may draw on mail that whoever was added has not seen.
    return replace(reply, envelope=envelope, drafts=None, earlier_blanks=reply.drafted_blanks)


async def _queue_send(
    tx: Transaction, owner: Owner, item: Item, reply: Reply, form_id: str | None = None
) -> None:
    await tx.move(item, State.APPROVED, Actor.OWNER, "approve")
    drafted = item.reply or reply
    offered = {replace(drafted, edit=None, chosen=n).text for n in range(len(drafted.options))}
    item.reply, item.notice, item.alert = reply, None, None
    outgoing = Outgoing(reply.envelope, reply.text, item.thread_id)
    submit(
        tx,
        owner,
        item.mailbox_id,
        outgoing,
        item=item,
        edited=reply.text not in offered,
        form_id=form_id,
    )


async def undo(tx: Transaction, owner: Owner, ref: Ref) -> None:
    if item := await current(tx, ref, State.APPROVED):
        await hand_back(tx, owner, item, await tx.sends.live_for(item.id), Actor.OWNER)
        return
    item = await tx.items.get(ref.item_id)
    if item.state in IN_FLIGHT - {State.APPROVED} or item.outcome is Outcome.SENT:
        item.notice = Notice(NoticeKind.TOO_LATE_TO_UNDO)


async def settle_doubt(tx: Transaction, owner: Owner, ref: Ref, was_sent: bool) -> None:
    if not (item := await current(tx, ref, State.UNKNOWN)):
        return
    send = await tx.sends.live_for(item.id)
    if send.owner_asked and was_sent:
        await mark_sent(tx, owner, item, send, Actor.OWNER)
    elif send.owner_asked:
        await hand_back(tx, owner, item, send, Actor.OWNER)
        item.alert = None


async def choose_style(tx: Transaction, owner: Owner, ref: Ref, index: int) -> None:
    item = await current(tx, ref, State.PENDING)
    if not (item and item.reply and item.reply.drafts and 0 <= index < len(item.reply.options)):
        return
    thread = await thread_of(tx, owner, item)
    if seen := thread and replies.grounds(item.reply, item.verdict, thread, owner.profile):
        replies.offer(item, replies.with_drafts(item.reply, item.reply.drafts, seen, index))
        item.draft_at = None
        tx.audit(Actor.OWNER, "choose_style", item, style=item.reply.options[index].style)


async def request_draft(tx: Transaction, owner: Owner, ref: Ref, instruction: str = "") -> None:
    item = await tx.items.get(ref.item_id)
    thread = await thread_of(tx, owner, item)
    if not (item.state is State.PENDING and item.reply and thread):
        raise InvalidForm(instruction=Notice(NoticeKind.DEALT_WITH))
    if not replies.grounds(item.reply, item.verdict, thread, owner.profile):
        raise InvalidForm(instruction=Notice(NoticeKind.RECIPIENT_HAS_NOT_SEEN))
    tx.audit(Actor.OWNER, "request_draft", item)
    tx.changed(item)
    item.notice = None
    if owner.has_model:
        item.reply = replace(item.reply, instruction=instruction, model_asked=False)
        item.draft_at = tx.now
        tx.wake(Job.CONSULT)
    elif not item.reply.text:
        memory = Memory(tx, owner.mailbox(item.mailbox_id), owner.profile)
        replies.offer(item, await replies.with_template(item.reply, item.verdict, thread, memory))
        item.notice = None if item.reply.text else Notice(NoticeKind.NO_STOCK_LINE)
