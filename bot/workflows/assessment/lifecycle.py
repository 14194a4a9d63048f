"""How new mail, time and the owner's doings in Gmail move an item."""

from datetime import timedelta

from bot.domain.states import ANSWERED, OUT_OF_INBOX, Actor, Alert, Outcome, Section, State
from bot.store.tables import InboxChange, Item, Purpose
from bot.store.transaction import Transaction
from bot.workflows.assessment.conversation import Conversation
from bot.workflows.assessment.records import finish_asks
from triage.mail.message import Automation
from triage.verdict import Recommendation

OWED_AFTER = timedelta(hours=24)
_NOTHING_TO_AWAIT = (Recommendation.STOP, Recommendation.NONE)


async def follow(
    tx: Transaction, item: Item, conversation: Conversation, advised: Recommendation | None
) -> None:
    """`advised` is the recommendation that the item had before."""
    received = [row for row in conversation.arrivals if not conversation.is_own(row)]
    if received or conversation.answered_backlog:
        item.news_at = item.news_at or tx.now
    owner_wrote = len(received) < len(conversation.arrivals)
    if conversation.owner_wrote_last and (owner_wrote or advised is None):
        await _owner_wrote(tx, item, conversation)
    elif received and not conversation.owner_wrote_last:
        await _mail_came(tx, item, conversation)
    elif item.inbox_change is None and item.in_inbox != conversation.in_inbox:
        await _moved_in_gmail(tx, item, conversation.in_inbox)
    item.in_inbox = conversation.in_inbox
    if conversation.owner_wrote_last and item.verdict.recommendation is not advised:
        await _follow_up(tx, item)


async def _mail_came(tx: Transaction, item: Item, conversation: Conversation) -> None:
    snoozed = item.state is State.SNOOZED
    item.inbox_change = None
    bounced = item.outcome is Outcome.SENT and conversation.ends_in(Automation.BOUNCE)
    if item.state not in (State.PENDING, State.SNOOZED):
        item.notice, item.reply = "", None  # They belong to a turn that is over.
    if item.muted:
        await tx.move(item, State.CLOSED, Actor.BOT, "muted_mail", Outcome.MUTED)
    elif not conversation.in_inbox and not snoozed:
        await tx.move(item, State.CLOSED, Actor.BOT, "skipped_inbox", Outcome.LEFT_INBOX)
    else:
        await tx.move(item, State.PENDING, Actor.BOT, "new_mail")
        item.remind_at = conversation.last_at + OWED_AFTER if item.verdict.needs_reply else None
        item.arrived_at, item.may_alert = tx.now, conversation.newest.purpose == Purpose.NEW
        if snoozed or bounced:
            pin(item, Alert.SNOOZE_OVER if snoozed else Alert.NOT_SENT)


async def _owner_wrote(tx: Transaction, item: Item, conversation: Conversation) -> None:
    waits = item.verdict.recommendation in (Recommendation.WAIT, Recommendation.NUDGE)
    typed_in_gmail = any(
        conversation.is_own(row) and row.answers_at is None for row in conversation.arrivals
    )
    if item.outcome in ANSWERED and not typed_in_gmail:
        if waits and item.state is State.SENT:
            await tx.move(item, State.WAITING, Actor.BOT, "await_answer", item.outcome)
        return
    state = State.WAITING if waits and not item.muted else State.CLOSED
    await tx.move(item, state, Actor.OWNER, "wrote_in_gmail", Outcome.ANSWERED_IN_GMAIL)
    await finish_asks(tx, item)
    item.reply = None
    if item.verdict.recommendation is Recommendation.NUDGE:
        await _follow_up(tx, item)


async def _moved_in_gmail(tx: Transaction, item: Item, to_inbox: bool) -> None:
    if to_inbox and item.state is State.CLOSED and item.outcome in OUT_OF_INBOX:
        await tx.move(item, State.PENDING, Actor.OWNER, "restored_in_gmail")
    elif not to_inbox and item.state is State.PENDING:
        await tx.move(item, State.CLOSED, Actor.OWNER, "archived_in_gmail", Outcome.LEFT_INBOX)
        await finish_asks(tx, item)


async def _follow_up(tx: Transaction, item: Item) -> None:
    advice = item.verdict.recommendation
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
