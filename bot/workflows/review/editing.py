"""The Edit form. Slack may deliver a submission twice, or keep a form open that we have saved."""

from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256

from bot.domain.card import Ref
from bot.domain.item import Item
from bot.domain.notice import InvalidForm, Notice, NoticeKind
from bot.domain.reply import Quoting, Reply, Source
from bot.domain.states import State
from bot.domain.transitions import on_reply
from bot.store.transaction import Transaction
from bot.workflows.assess.checking import Checker
from bot.workflows.assess.conversation import thread_of
from bot.workflows.outbox import approvals, files
from bot.workflows.owner import Owner
from bot.workflows.review import searching
from bot.workflows.review.clicks import current
from bot.workflows.review.form_checks import FileChoice, People, addressed, check_time, chosen_files
from triage.drafting.commitments import placeholders
from triage.drafting.frame import Frame
from triage.drafting.names import name_of
from triage.envelope import Envelope, for_the_silent, held_against
from triage.profile import Profile
from triage.text.folding import fold


@dataclass(frozen=True, slots=True)
class Edit:
    form_id: str
    words: str
    greeting: str
    sign_off: str
    signed: bool
    """With `greeting` and `sign_off`: what the form showed around the words."""
    people: People
    quoting: Quoting
    files: FileChoice
    not_before: datetime | None
    typed_ts: str
    """Set where the form was opened from the preview of that message."""
    answered: str

    @property
    def submission(self) -> str:
        """Tells a corrected form from one that Slack delivered twice."""
        return f"{self.form_id} {sha256(ascii(self).encode()).hexdigest()[:16]}"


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
    edited = await _taken_in(tx, owner, item, ref, edit)
    if not await current(tx, ref, State.PENDING):
        await tx.apply(item, on_reply.keep_overtaken_edit(item, edited))
    elif await _are_as_shown(tx, item, edited, edit):
        await approvals.submit_reply(tx, owner, item, edited, key=edit.submission)
    else:
        await tx.apply(item, on_reply.keep_edit_for_files(item, edited))


async def _are_as_shown(tx: Transaction, item: Item, reply: Reply, edit: Edit) -> bool:
    """The form listed each of its files, and we hold their bytes."""
    copies = await files.copies_of(tx, item, reply.files)
    return all(copy.is_ready and copy.file.key in edit.files.listed for copy in copies)


async def keep_edit(tx: Transaction, owner: Owner, ref: Ref, edit: Edit) -> None:
    """For a form that was told to try again: its text goes on the card, and is not approved."""
    item = await tx.items.get(ref.item_id)
    await tx.apply(item, on_reply.offer(item, await _taken_in(tx, owner, item, ref, edit)))


async def _taken_in(tx: Transaction, owner: Owner, item: Item, ref: Ref, edit: Edit) -> Reply:
    """The card's reply as the form has it. Its files are sent for."""
    await searching.take_up(tx, owner, ref)
    if item.state is not State.PENDING or item.review.reply is None:
        raise InvalidForm(text=Notice(NoticeKind.DEALT_WITH_WHILE_EDITING))
    reply = _edited(item.review.reply, edit, owner.profile)
    if edit.answered != reply.answered:
        envelope = held_against(reply.envelope, item.review.reply.envelope)
        answers = tuple(one.for_another_message() for one in reply.answers)
        reply = replace(reply, envelope=envelope, answers=answers)
    if ref.revision < item.review.valid_from:
        reply = replace(reply, envelope=for_the_silent(reply.envelope, item.verdict.awaited))
    await files.keep(tx, item, reply.files)
    if reply.times and (thread := await thread_of(tx, owner, item)):
        answer = Checker(thread, owner.profile, tx.now).timed(reply.answers[-1], reply)
        reply = replace(reply, answers=(*reply.answers[:-1], answer))
    check_time(edit.not_before, tx.now, reply.outgoing(reply.answers[-1], item.thread_id))
    return reply


def _edited(reply: Reply, edit: Edit, profile: Profile) -> Reply:
    if (words := edit.words.strip()) in ("", reply.frame.signature):
        raise InvalidForm(text=Notice(NoticeKind.NO_TEXT))
    in_snippets = (blank for text in profile.snippets.values() for blank in placeholders(text))
    if blanks := [*reply.blanks_in(words), *(blank for blank in in_snippets if blank in words)]:
        raise InvalidForm(text=Notice(NoticeKind.BLANK_LEFT, blanks[0]))
    envelope = addressed(reply.envelope, edit.people)
    edited = replace(
        reply, envelope=envelope, files=chosen_files(reply.files, edit.files), wishes=()
    )
    frame = Frame(edit.greeting, edit.sign_off, reply.frame.signature * edit.signed)
    answer = edited.framed(words, Source.EDITED, frame)
    if (stale := _greeted_but_gone(reply, edited.envelope)) and stale in answer.frame.greeting:
        raise InvalidForm(text=Notice(NoticeKind.GREETS_ANOTHER, answer.frame.greeting))
    if stale:
        edited = replace(edited, frame=replace(edited.frame, greeting=""))
    same = [one for one in reply.answers if one.words == words and not one.rsvp]
    # "Will do" leaves its to-do, and a promise its ask, whichever way they are sent.
    if same:
        answer = replace(answer, settles=same[0].settles, puts_off=same[0].puts_off)
    # Typed words may also have come from the form's menu.
    typed_ts = edit.typed_ts or max(map(reply.typed_in, same), default="")
    answer = replace(answer, typed_ts=typed_ts, quoting=edit.quoting, not_before=edit.not_before)
    # The other answers may draw on mail that whoever was added has not seen.
    is_wider = not set(edited.envelope.recipients) <= set(reply.envelope.recipients)
    edited = edited.replacing(Source if is_wider else [Source.EDITED], [answer])
    return replace(edited, picked=len(edited.answers) - 1)


def _greeted_but_gone(reply: Reply, now: Envelope) -> str:
    """The first name in the reply's greeting, if nobody of that name is in To any more."""
    name = name_of(reply.envelope.to[0]).first if reply.envelope.to else ""
    stays = any(fold(name) in fold(f"{one.name} {one.email}") for one in now.to)
    return "" if stays else name
