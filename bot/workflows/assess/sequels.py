"""What comes back after a draft was sent: a bounce, or the answer that a card waits for."""

from collections.abc import Sequence
from dataclasses import replace

from bot.domain.draft import Forward
from bot.domain.mail import Place
from bot.domain.notice import Notice, NoticeKind
from bot.domain.states import State
from bot.domain.transitions import by_mail
from bot.store.tables import DraftRow, Mail
from bot.store.transaction import Transaction
from bot.workflows.assess.bounces import failed_among
from bot.workflows.assess.conversation import StoredThread
from bot.workflows.posting import post_draft, revise_draft
from triage.awaited import awaited
from triage.envelope import after_bounce
from triage.mail.message import TAKES_NO_TURN, Automation, Message


async def follow(tx: Transaction, thread: StoredThread) -> None:
    ours = [row for row in thread.rows if row.answers_at]
    # A message is observed once, however often its thread is judged.
    news = [row for row in thread.rows if row.is_news and not (row.observed or row.answers_at)]
    if not (ours and news):
        return
    drafts = await tx.drafts.sent_as(thread.mailbox.id, [row.remote_id for row in ours])
    for row in news:
        if not (message := row.content) or message.automation in TAKES_NO_TURN:
            continue
        earlier = thread.rows[: thread.rows.index(row)]
        is_bounce = message.automation is Automation.BOUNCE
        for sent in _bounced(message, earlier, thread) if is_bounce else earlier:
            if not (draft := drafts.get(sent.remote_id)):
                continue
            if is_bounce and not await _give_back(tx, draft, message):
                continue
            if draft.draft.forward:
                silent = _silent(sent, [*earlier, row], thread) if not is_bounce else set()
                await _end_wait(tx, draft.draft.forward, message, silent)


def _bounced(bounce: Message, earlier: Sequence[Mail], thread: StoredThread) -> list[Mail]:
    """The message that it names, or else the last that the owner sent."""
    parent = thread.parent_of(bounce)
    sent = [row for row in earlier if Place.SENT in row.places]
    return [row for row in sent if parent is None or row.content is parent][-1:]


def _silent(sent: Mail, so_far: Sequence[Mail], thread: StoredThread) -> set[str]:
    run, messages = filter(None, [sent.content]), filter(None, (row.content for row in so_far))
    return {person.email for person in awaited([*run], messages, thread.profile)}


async def _end_wait(tx: Transaction, forward: Forward, message: Message, silent: set[str]) -> None:
    item = await tx.items.get(forward.card.item_id)
    people = item.review.waiting_on
    is_theirs = any(person.email == message.sender.email for person in people)
    if item.state is not State.WAITING or not people:
        return
    if rest := tuple(person for person in people if person.email in silent):
        await tx.apply(item, by_mail.heard_from_some(item, rest))
    elif is_theirs or message.automation is Automation.BOUNCE:
        await tx.apply(item, by_mail.heard_back(item, tx.now))


async def _give_back(tx: Transaction, sent: DraftRow, bounce: Message) -> bool:
    """As a new draft, for those whom it did not reach. False if the bounce is about others."""
    outgoing = sent.draft.outgoing
    named = failed_among(bounce, outgoing.envelope)
    failed = tuple(email for email in outgoing.envelope.recipients if email in named)
    key = f"bounce of {sent.id} {' '.join(failed)}"
    if (named and not failed) or await tx.drafts.with_key(key):
        return False
    notice = Notice(NoticeKind.DRAFT_BOUNCED, names=failed or outgoing.envelope.recipients)
    await revise_draft(tx, sent, notice)
    if not outgoing.rsvp:  # Its files are fetched again once it has been through Edit.
        again = replace(outgoing, envelope=after_bounce(outgoing.envelope, failed))
        draft = replace(sent.draft, outgoing=again)
        row = DraftRow(mailbox_id=sent.mailbox_id, key=key, draft=draft, changed_at=tx.now)
        sent = await tx.drafts.add(row)
    await post_draft(tx, sent, notice)
    return True
