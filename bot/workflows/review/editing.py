"""The Edit form. Slack may deliver a submission twice, or keep a form open that we have saved."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from hashlib import sha256

from bot.domain.card import Ref
from bot.domain.item import Item
from bot.domain.notice import InvalidForm, Notice, NoticeKind
from bot.domain.recipients import key_of
from bot.domain.reply import Reply, Source
from bot.domain.states import State
from bot.domain.transitions import on_reply
from bot.store.transaction import Transaction
from bot.workflows.outbox import approvals
from bot.workflows.owner import Owner
from bot.workflows.review.clicks import current
from triage.drafting.commitments import placeholders
from triage.drafting.frame import Frame
from triage.drafting.names import name_of
from triage.envelope import MAX_RECIPIENTS, Envelope, is_address
from triage.mail.message import Address
from triage.profile import Profile
from triage.text.folding import fold


@dataclass(frozen=True, slots=True)
class Edit:
    form_id: str
    words: str
    greeting: str
    sign_off: str
    signed: bool
    """These three are what the form showed around the words."""
    to: Sequence[str]
    cc: Sequence[str]
    bcc: Sequence[str]
    """Each recipient as `key_of` gives them."""
    typed_ts: str
    """Set where the form was opened from the preview of that message."""

    @property
    def submission(self) -> str:
        """Tells a corrected form from one that Slack delivered twice."""
        return f"{self.form_id} {sha256(json.dumps(astuple(self)).encode()).hexdigest()[:16]}"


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
    edited = _edited(_open_reply(item), edit, owner.profile)
    if await current(tx, ref, State.PENDING):
        await approvals.submit_reply(tx, owner, item, edited, key=edit.submission)
    else:
        await tx.apply(item, on_reply.keep_overtaken_edit(item, edited))


async def keep_edit(tx: Transaction, owner: Owner, ref: Ref, edit: Edit) -> None:
    """For a form that was told to try again: its text goes on the card, and is not approved."""
    item = await tx.items.get(ref.item_id)
    await tx.apply(item, on_reply.offer(item, _edited(_open_reply(item), edit, owner.profile)))


def _open_reply(item: Item) -> Reply:
    if item.state is not State.PENDING or item.review.reply is None:
        raise InvalidForm(text=Notice(NoticeKind.DEALT_WITH_WHILE_EDITING))
    return item.review.reply


def _edited(reply: Reply, edit: Edit, profile: Profile) -> Reply:
    if (words := edit.words.strip()) in ("", reply.frame.signature):
        raise InvalidForm(text=Notice(NoticeKind.NO_TEXT))
    in_snippets = (blank for text in profile.snippets.values() for blank in placeholders(text))
    if blanks := [*reply.blanks_in(words), *(blank for blank in in_snippets if blank in words)]:
        raise InvalidForm(text=Notice(NoticeKind.BLANK_LEFT, blanks[0]))
    edited = replace(reply, envelope=_addressed(reply.envelope, edit), wishes=())
    frame = Frame(edit.greeting, edit.sign_off, reply.frame.signature * edit.signed)
    answer = edited.framed(words, Source.EDITED, frame)
    if (stale := _greeted_but_gone(reply, edited.envelope)) and stale in answer.frame.greeting:
        raise InvalidForm(text=Notice(NoticeKind.GREETS_ANOTHER, answer.frame.greeting))
    if stale:
        edited = replace(edited, frame=replace(edited.frame, greeting=""))
    # "Will do" leaves its to-do, and a promise its ask, whichever way they are sent.
    if same := next((one for one in reply.answers if one.words == words), None):
        answer = replace(answer, settles=same.settles, puts_off=same.puts_off)
    # Typed words may also have come from the form's menu.
    typed_in = (reply.typed_in(one) for one in reply.answers if one.words == words)
    answer = replace(answer, typed_ts=edit.typed_ts or max(typed_in, default=""))
    # The other answers may draw on mail that whoever was added has not seen.
    is_wider = not set(edited.envelope.recipients) <= set(reply.envelope.recipients)
    edited = edited.replacing(Source if is_wider else [Source.EDITED], [answer])
    return replace(edited, picked=len(edited.answers) - 1)


def _greeted_but_gone(reply: Reply, now: Envelope) -> str:
    """The first name in the reply's greeting, if nobody of that name is in To any more."""
    name = name_of(reply.envelope.to[0]).first if reply.envelope.to else ""
    stays = any(fold(name) in fold(f"{one.name} {one.email}") for one in now.to)
    return "" if stays else name


def _addressed(before: Envelope, edit: Edit) -> Envelope:
    """Whoever is named twice stays in the first of To, Cc and Bcc."""
    known = {key_of(person.email): person for person in before.people}
    taken: set[str] = set()
    fields: dict[str, tuple[Address, ...]] = {}
    for field, keys in (("to", edit.to), ("cc", edit.cc), ("bcc", edit.bcc)):
        people = fields[field] = tuple(known.get(k, Address(k)) for k in keys if k not in taken)
        taken.update(keys)
        if not all(is_address(person.email) for person in people):
            raise InvalidForm(**{field: Notice(NoticeKind.NOT_AN_ADDRESS)})
        if len(taken) > MAX_RECIPIENTS:
            too_many = Notice(NoticeKind.TOO_MANY_RECIPIENTS, number=MAX_RECIPIENTS)
            raise InvalidForm(**{field: too_many})
    if not fields["to"]:
        raise InvalidForm(to=Notice(NoticeKind.NO_RECIPIENT))
    return replace(before, to=fields["to"], cc=fields["cc"], bcc=fields["bcc"], caution="")
