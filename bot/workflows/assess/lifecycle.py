"""How new mail, time and the owner's doings in Gmail move an item."""

from collections.abc import Sequence
from datetime import timedelta

from bot.domain.mail import DISCARDED, Place
from bot.domain.states import ANSWERED, IN_FLIGHT, Actor, Alert, Outcome, Section, State
from bot.store.tables import InboxChange, Item, Mail
from bot.store.transaction import Transaction
from bot.workflows.assess import bounces, todos
from bot.workflows.assess.conversation import Conversation
from bot.workflows.assess.pairing import Pairing
from triage.verdict import Category, Recommendation, Verdict

OWED_AFTER = timedelta(hours=24)
CRISIS_LASTS = timedelta(hours=12)
_NOTHING_TO_AWAIT = (Recommendation.STOP, Recommendation.NONE)


async def follow(
    tx: Transaction,
    item: Item,
    conversation: Conversation,
    before: Verdict | None,
    came: Sequence[Mail],
    pairing: Pairing,
) -> None:
    """`before` is the verdict that the item had, and `came` is what is new to it."""
    received = [row for row in came if not conversation.is_own(row)]
    is_back = before is not None and _is_back(item, conversation)
    if received or is_back or conversation.uncounted:
        item.news_at = item.news_at or tx.now
    if item.dormant and (before is None or item.outcome is Outcome.LAPSED):
        await _read_for_a_report(tx, item, conversation)
    elif conversation.owner_wrote_last and (len(received) < len(came) or before is None):
        await _owner_wrote(tx, item, conversation, _is_muted(pairing))
    elif received and not conversation.owner_wrote_last:
        await _mail_came(tx, item, conversation, before, pairing)
    elif is_back:
        await _came_back(tx, item, conversation, pairing)
    elif item.inbox_change is None and item.in_inbox and not conversation.in_inbox:
        await _left_inbox(tx, item)
    item.in_inbox = conversation.in_inbox
    if (
        conversation.owner_wrote_last
        and before
        and item.recommendation is not before.recommendation
    ):
        await _follow_up(tx, item)


def note_thread(tx: Transaction, item: Item, rows: Sequence[Mail]) -> None:
    """Someone wrote in another strand: a click on the card as it was no longer counts."""
    known = {*item.seen, *item.strand}
    others = [row for row in rows if row.remote_id not in known and row.is_news]
    others = [row for row in others if not row.places & (DISCARDED | {Place.SENT})]
    if others and item.seen and item.state is State.PENDING:
        item.revision = item.floor = item.revision + 1
        tx.changed(item)
    item.seen = tuple(row.remote_id for row in rows)


async def retire(tx: Transaction, item: Item, heir: Conversation | None) -> None:
    """Its messages now belong to `heir`, which has an item already; or else they were discarded."""
    if not item.is_open or item.state in IN_FLIGHT:
        return
    if heir is None:
        outcome, item.in_inbox = Outcome.LEFT_INBOX, False
    else:
        outcome = _how_answered(heir) if heir.owner_wrote_last else Outcome.MERGED
    await tx.move(item, State.CLOSED, Actor.BOT, "retire", outcome)
    await todos.finish_asks(tx, item)


def _is_back(item: Item, conversation: Conversation) -> bool:
    """Mail that was read before lies in the inbox, though it had left or no digest counts it."""
    known = [row for row in conversation.rows if Place.INBOX in row.places and not row.fresh]
    unannounced = item.news_at is None and not set(known).isdisjoint(conversation.uncounted)
    return item.inbox_change is None and (unannounced or (bool(known) and not item.in_inbox))


def _is_muted(pairing: Pairing) -> bool:
    return any(item.muted for item in pairing.items)


def _how_answered(conversation: Conversation) -> Outcome:
    last_own = next(row for row in reversed(conversation.turns) if conversation.is_own(row))
    return Outcome.SENT if last_own.answers_at else Outcome.ANSWERED_IN_GMAIL


async def _read_for_a_report(tx: Transaction, item: Item, conversation: Conversation) -> None:
    if conversation.owner_wrote_last and item.recommendation is not Recommendation.NUDGE:
        await tx.move(item, State.CLOSED, Actor.BOT, "look_back", Outcome.ANSWERED_IN_GMAIL)
    elif conversation.owner_wrote_last or conversation.in_inbox:
        await tx.move(item, State.PENDING, Actor.BOT, "look_back")
    else:
        await tx.move(item, State.CLOSED, Actor.BOT, "look_back", Outcome.LEFT_INBOX)


async def _mail_came(
    tx: Transaction,
    item: Item,
    conversation: Conversation,
    before: Verdict | None,
    pairing: Pairing,
) -> None:
    snoozed = item.state is State.SNOOZED
    item.inbox_change = None
    if item.state not in (State.PENDING, State.SNOOZED):
        item.notice, item.reply = None, None  # They belong to a turn that is over.
    # The owner muted the thread as it was. An emergency that comes later must still sound.
    if item.verdict.category is Category.URGENT and not _is_same_crisis(conversation, before):
        item.muted = False
    elif before is None:
        item.muted = _is_muted(pairing)
    if await bounces.offer_again(tx, item, conversation):
        await tx.move(item, State.PENDING, Actor.BOT, "bounced")
        pin(item, Alert.NOT_SENT)
    elif item.muted:
        await tx.move(item, State.CLOSED, Actor.BOT, "muted_mail", Outcome.MUTED)
    elif not conversation.in_inbox and not snoozed:
        await tx.move(item, State.CLOSED, Actor.BOT, "skipped_inbox", Outcome.LEFT_INBOX)
    else:
        await tx.move(item, State.PENDING, Actor.BOT, "new_mail")
        item.remind_at = conversation.last_at + OWED_AFTER if item.verdict.needs_reply else None
        item.arrived_at = tx.now
        if snoozed:
            pin(item, Alert.SNOOZE_OVER)


def _is_same_crisis(conversation: Conversation, before: Verdict | None) -> bool:
    if before is None or before.category is not Category.URGENT:
        return False
    row = conversation.row_of(before.about)
    return bool(row and row.received_at and conversation.last_at - row.received_at < CRISIS_LASTS)


async def _owner_wrote(
    tx: Transaction, item: Item, conversation: Conversation, muted: bool
) -> None:
    waits = item.recommendation in (Recommendation.WAIT, Recommendation.NUDGE)
    outcome = _how_answered(conversation)
    if item.outcome in ANSWERED and outcome is Outcome.SENT:
        if waits and item.state is State.SENT:
            await tx.move(item, State.WAITING, Actor.BOT, "await_answer", item.outcome)
        return
    state = State.WAITING if waits and not muted else State.CLOSED
    action = "answered_with_another" if outcome is Outcome.SENT else "wrote_in_gmail"
    await tx.move(item, state, Actor.OWNER, action, outcome)
    await todos.finish_asks(tx, item)
    item.reply = None
    if item.recommendation is Recommendation.NUDGE:
        await _follow_up(tx, item)


async def _came_back(
    tx: Transaction, item: Item, conversation: Conversation, pairing: Pairing
) -> None:
    """From Gmail's snooze, or by the owner's hand. Either way they mean to look at it."""
    strands = pairing.thread.conversations
    # What they have answered is why it came back only if nothing else in the thread can be.
    is_the_cause = conversation is strands[-1] and all(one.owner_wrote_last for one in strands)
    if item.muted or item.state is State.SNOOZED:
        return
    if conversation.owner_wrote_last and not is_the_cause:
        return
    await tx.move(item, State.PENDING, Actor.OWNER, "restored_in_gmail")
    if item.section is not Section.CAN_GO:
        pin(item, item.alert)


async def _left_inbox(tx: Transaction, item: Item) -> None:
    if item.state is State.PENDING:
        await tx.move(item, State.CLOSED, Actor.OWNER, "archived_in_gmail", Outcome.LEFT_INBOX)
        await todos.finish_asks(tx, item)


async def _follow_up(tx: Transaction, item: Item) -> None:
    advice = item.recommendation
    if advice is Recommendation.NUDGE and item.state is State.WAITING:
        await tx.move(item, State.PENDING, Actor.BOT, "offer_nudge")
        item.remind_at, item.reply = tx.now, None
    elif advice in _NOTHING_TO_AWAIT and item.state in (State.WAITING, State.PENDING):
        await tx.move(item, State.CLOSED, Actor.BOT, "stop_following", item.outcome)


def pin(item: Item, alert: Alert | None) -> None:
    item.pinned, item.section, item.alert = True, Section.NEEDS_YOU, alert


async def archive(tx: Transaction, item: Item, actor: Actor) -> None:
    outcome = Outcome.ARCHIVED if actor is Actor.OWNER else Outcome.AUTO_ARCHIVED
    await tx.move(item, State.CLOSED, actor, "archive", outcome)
    item.inbox_change = InboxChange.ARCHIVE
    await todos.finish_asks(tx, item)
