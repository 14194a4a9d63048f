"""The Edit form. Slack may deliver a submission twice, or keep a form open that we have saved."""

import json
from dataclasses import dataclass, replace
from hashlib import sha256

from bot.domain.card import Ref
from bot.domain.item import Item
from bot.domain.notice import InvalidForm, Notice, NoticeKind
from bot.domain.outgoing import Outgoing
from bot.domain.reply import Reply
from bot.domain.states import State
from bot.domain.transitions import on_reply
from bot.store.transaction import Transaction
from bot.workflows.outbox import approvals
from bot.workflows.owner import Owner
from bot.workflows.review.clicks import current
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


async def withdraw_if_corrected(tx: Transaction, owner: Owner, ref: Ref, edit: Edit) -> None:
    """Slack keeps a form open when our answer is late, and the owner may then correct it."""
    earlier = await tx.sends.from_form(ref.item_id, edit.form_id)
    if not earlier or any(send.key == edit.submission for send in earlier):
        return
    item = await tx.items.get(ref.item_id)
    if earlier[-1].due_at and item.state is State.APPROVED:
        seen = item.review.seen
        await approvals.withdraw(tx, owner, item)
        if item.review.seen == seen:
            await tx.apply(item, on_reply.honour_form(item, ref.revision))


async def submit_edit(tx: Transaction, owner: Owner, ref: Ref, edit: Edit) -> None:
    item = await tx.items.get(ref.item_id)
    earlier = await tx.sends.from_form(ref.item_id, edit.form_id)
    if any(send.key == edit.submission and (send.due_at or send.sent) for send in earlier):
        return
    if any(send.key == edit.submission for send in earlier):
        raise InvalidForm(text=Notice(NoticeKind.TEXT_WITHDRAWN))
    if earlier and (earlier[-1].due_at or earlier[-1].sent):
        raise InvalidForm(text=Notice(NoticeKind.TOO_LATE_TO_CORRECT))
    edited = _edited(_open_reply(item), edit)
    if await current(tx, ref, State.PENDING):
        outgoing = Outgoing(edited.envelope, edited.text, item.thread_id)
        await approvals.submit_reply(tx, owner, item, edited, outgoing, edit.submission)
    else:
        await tx.apply(item, on_reply.keep_overtaken_edit(item, edited))


async def keep_edit(tx: Transaction, ref: Ref, edit: Edit) -> None:
    """For a form that was told to try again: its text goes on the card, and is not approved."""
    item = await tx.items.get(ref.item_id)
    await tx.apply(item, on_reply.offer(item, _edited(_open_reply(item), edit)))


def _open_reply(item: Item) -> Reply:
    if item.state is not State.PENDING or item.review.reply is None:
        raise InvalidForm(text=Notice(NoticeKind.DEALT_WITH_WHILE_EDITING))
    return item.review.reply


def _edited(reply: Reply, edit: Edit) -> Reply:
    text = f"{edit.text.strip()}\n\n{reply.signature if edit.signed else ''}".strip()
    reply = replace(reply, edit=text)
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
    return replace(
        reply, envelope=envelope, answers=(), picked=0, earlier_blanks=reply.drafted_blanks
    )
