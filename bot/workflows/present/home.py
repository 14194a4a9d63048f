"""The Home tab as it should look now."""

from datetime import datetime

from sqlalchemy import ColumnElement, select

from bot.domain.screens import ConnectOffer, Home, Inbox, Queue, Schedule
from bot.domain.states import State
from bot.store.tables import Item, Send
from bot.store.transaction import Transaction
from bot.workflows.owner import Owner
from bot.workflows.present.cards import cards_of, tasks
from bot.workflows.present.digests import NEEDS_YOU
from triage.daytime import next_digest

CARDS = 8
LINES = 6
WAITING = (Item.state == State.WAITING,)
SNOOZED = (Item.state == State.SNOOZED,)


def inboxes(owner: Owner) -> list[Inbox]:
    return [Inbox(m.id, m.address, m.read_at, bool(m.outage)) for m in owner.mailboxes]


def schedule_of(owner: Owner, now: datetime) -> Schedule:
    return Schedule(
        owner.account.paused, owner.account.paused_until, next_digest(now, owner.profile)
    )


async def home_of(tx: Transaction, owner: Owner, connect: ConnectOffer | None) -> Home:
    best = select(Item).where(*NEEDS_YOU).order_by(Item.score.desc(), Item.id).limit(CARDS)
    sending = select(Item).join(Send).where(Send.due_at.is_not(None)).limit(CARDS)
    # A reply on its way keeps its place, so that Undo appears where Approve was.
    items = [*await tx.all(best), *await tx.all(sending)]
    items.sort(key=lambda item: (-item.score, item.id))
    return Home(
        inboxes=inboxes(owner),
        schedule=schedule_of(owner, tx.now),
        needs_you=Queue(await tx.count(Item, *NEEDS_YOU), await cards_of(tx, owner, items[:CARDS])),
        waiting=await _queue(tx, owner, *WAITING),
        snoozed=await _queue(tx, owner, *SNOOZED),
        tasks=await tasks(tx, LINES),
        connect=connect,
    )


async def _queue(tx: Transaction, owner: Owner, *which: ColumnElement[bool]) -> Queue:
    items = await tx.all(
        select(Item).where(*which).order_by(Item.wake_at, Item.id.desc()).limit(LINES)
    )
    return Queue(await tx.count(Item, *which), await cards_of(tx, owner, items))
