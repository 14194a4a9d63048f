"""The Home tab."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.domain.card import Card, Task
from bot.domain.choices import ListName
from bot.domain.states import State
from bot.slack import controls
from bot.slack.blocks import (
    DIVIDER,
    VIEW_BLOCKS,
    Block,
    actions,
    button,
    confirmed,
    context,
    header,
    link,
    markup,
    section,
)
from bot.slack.views.cards import status, title
from bot.slack.views.paging import card_list
from bot.slack.views.posts import task_blocks
from bot.slack.views.wording import Calendar, needing_you

CARDS = 8
LINES = 6

_PITCH = (
    "I read your Gmail, show you the few threads that need you and why, and draft replies for you"
    " to approve. Nothing is sent without your click, and nothing is deleted or marked read."
)


@dataclass(frozen=True, slots=True)
class Inbox:
    id: int
    address: str
    read_at: datetime | None
    blind: bool


@dataclass(frozen=True, slots=True)
class Queue:
    total: int
    cards: Sequence[Card]


@dataclass(frozen=True, slots=True)
class Door:
    """Where connecting a mailbox from Slack stands."""

    url: str = ""
    awaits_code: bool = False


@dataclass(frozen=True, slots=True)
class Rhythm:
    paused: bool
    paused_until: datetime | None
    next_digest: datetime | None


@dataclass(frozen=True, slots=True)
class Home:
    inboxes: Sequence[Inbox]
    rhythm: Rhythm
    needs_you: Queue
    waiting: Queue
    snoozed: Queue
    tasks: Sequence[Task]
    open_tasks: int


def welcome(door: Door | None) -> list[Block]:
    if door is None:
        how = (
            "No mailbox is connected for you here. This Inboxcue serves one owner: to run your own,"
            " install it and run `inboxcue init`. Whoever runs this one can open it to the whole"
            " workspace by setting `INBOXCUE_PUBLIC_URL`."
        )
        return [header("Welcome to Inboxcue"), section(_PITCH), markup(how)]
    return [
        header("Welcome to Inboxcue"),
        section(_PITCH),
        *_connecting(door),
        context("Your first digest arrives in Messages about a minute after you connect."),
    ]


def _connecting(door: Door) -> list[Block]:
    connect = link("Connect Gmail", door.url, controls.Connect())
    if not door.awaits_code:
        return actions(connect)
    return [
        section("One step is left: enter the code that your browser shows."),
        *actions(button("Enter code", controls.EnterCode(), style="primary"), connect),
    ]


def inbox_line(inbox: Inbox, calendar: Calendar) -> str:
    read = f"last read {calendar.time(inbox.read_at)}" if inbox.read_at else "not read yet"
    return f"{'⚠️ Cannot read ' if inbox.blind else ''}{inbox.address}, {read}"


def rhythm_line(rhythm: Rhythm, calendar: Calendar) -> str:
    if rhythm.paused:
        until = f" until {calendar.time(rhythm.paused_until)}" if rhythm.paused_until else ""
        return f"⏸ Paused{until}: no digests or alerts"
    at = rhythm.next_digest
    return f"next digest {calendar.time(at)}" if at else "no scheduled digests"


def home_blocks(home: Home, door: Door | None, calendar: Calendar) -> list[Block]:
    needs, paused = home.needs_you, home.rhythm.paused
    top = [
        header(needing_you(needs.total) if needs.total else "Nothing needs you"),
        context(
            *(inbox_line(inbox, calendar) for inbox in home.inboxes),
            rhythm_line(home.rhythm, calendar),
        ),
        *actions(
            button("Digest now", controls.DigestNow()),
            button("Resume" if paused else "Pause", controls.Pause(not paused)),
            button("Settings", controls.OpenSettings()),
            button("What I've learned", controls.OpenLearned()),
        ),
    ]
    rest = [
        *_queue("Waiting on others", ListName.WAITING, home.waiting, calendar),
        *_queue("Snoozed", ListName.SNOOZED, home.snoozed, calendar),
        *_list_title("To do", ListName.TODO, home.open_tasks),
        *task_blocks(home.tasks, calendar),
        *_mailboxes(home.inboxes, door),
    ]
    cards = list(needs.cards)
    while len(top) + len(card_list(cards, calendar)) + len(rest) >= VIEW_BLOCKS and cards:
        cards.pop()
    hidden = needs.total - sum(card.state is State.PENDING for card in cards)
    more = [context(f"and {hidden:,} more, as you deal with these")] if hidden > 0 else []
    return [*top, *card_list(cards, calendar), *more, *rest][:VIEW_BLOCKS]


def _list_title(name: str, key: ListName, total: int) -> list[Block]:
    show_all = button("Show all", controls.ShowList(key)) if total > LINES else None
    return [DIVIDER, markup(f"*{name} ({total:,})*", show_all)]


def _queue(name: str, key: ListName, queue: Queue, calendar: Calendar) -> list[Block]:
    def row(card: Card) -> Block:
        if card.state is State.SNOOZED:
            text = f"{status(card, calendar)} · {title(card)}"
            return section(text, button("Wake", controls.Wake(*card.ref)))
        text = f"{title(card)} · since {calendar.day(card.last_at)}"
        return section(text, button("Done", controls.Done(*card.ref)))

    return [*_list_title(name, key, queue.total), *map(row, queue.cards)]


def _mailboxes(inboxes: Sequence[Inbox], door: Door | None) -> list[Block]:
    def row(inbox: Inbox) -> Block:
        leave = button("Disconnect", controls.Disconnect(inbox.id))
        result = "My access is revoked and all that I stored of it is erased. Your mail stays."
        return section(inbox.address, confirmed(leave, "Disconnect this mailbox?", result))

    return [
        DIVIDER,
        markup("*Mailboxes*"),
        *map(row, inboxes),
        *(_connecting(door) if door else ()),
    ]
