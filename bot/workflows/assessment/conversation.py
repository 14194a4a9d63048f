"""A thread as the database holds it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from sqlalchemy import select

from bot.store.tables import Item, Mail, Mailbox, Purpose
from bot.store.transaction import Transaction
from bot.workflows.services import Owner
from triage.mail.limits import MAX_THREAD_MESSAGES
from triage.mail.message import Automation, Message, Thread
from triage.profile import Profile

DISCARDED = frozenset({"SPAM", "TRASH"})


def label_names(mailbox: Mailbox, label_ids: Collection[str]) -> frozenset[str]:
    """As triage spells them. Only Gmail's own labels have ids that are their names."""
    return frozenset(
        name.lower().replace("_", " ") if name == label_id else name.lower()
        for label_id in label_ids
        for name in [mailbox.label_names.get(label_id, label_id)]
    )


@dataclass(frozen=True)
class Conversation:
    mailbox: Mailbox
    profile: Profile
    rows: Sequence[Mail]
    """Oldest first and never empty. A row holds content, or the reason why it has none."""

    @cached_property
    def turns(self) -> list[Mail]:
        """The rows, less what the owner wrote to others, such as a forward, while someone waits."""
        turns: list[Mail] = []
        waiting: list[Message] = []
        for row in self.rows:
            if not self.is_own(row):
                waiting += [row.content] if row.content and not row.content.automation else []
            elif row.content and row.answers_at is None and _passes_by(row.content, waiting):
                continue
            else:
                waiting = []
            turns.append(row)
        return turns

    @property
    def newest(self) -> Mail:
        return self.turns[-1]

    def ends_in(self, automation: Automation) -> bool:
        return self.newest.content is not None and self.newest.content.automation is automation

    @cached_property
    def thread(self) -> Thread | None:
        readable = [(row, row.content) for row in self.turns if row.content]
        if len(readable) > MAX_THREAD_MESSAGES:
            del readable[1 : 1 - MAX_THREAD_MESSAGES]
        # The owner may have put a private label on a message since it was fetched.
        messages = tuple(
            replace(message, labels=message.labels | label_names(self.mailbox, row.label_ids))
            for row, message in readable
        )
        return Thread(messages) if messages else None

    def is_own(self, row: Mail) -> bool:
        return self.profile.wrote(row.content) if row.content else "SENT" in row.label_ids

    @cached_property
    def received(self) -> list[Mail]:
        return [row for row in self.rows if not self.is_own(row)]

    @cached_property
    def owner_wrote_last(self) -> bool:
        """An auto-reply does not make it the owner's turn."""
        for row in reversed(self.turns):
            if not row.content or row.content.automation is not Automation.AUTO_REPLY:
                return self.is_own(row)
        return False

    @cached_property
    def arrivals(self) -> list[Mail]:
        """What is new to the item. A backlog comes newest first, so the rest of it is old news."""
        return [
            row
            for row in self.turns
            if row.fresh
            and (
                row.purpose == Purpose.NEW
                or (row.purpose == Purpose.BACKLOG and row is self.newest)
            )
        ]

    @property
    def answered_backlog(self) -> bool:
        """Mail came and was answered while we were not looking. It is counted all the same."""
        backlog = any(row.fresh and row.purpose == Purpose.BACKLOG for row in self.received)
        return backlog and self.owner_wrote_last

    @property
    def in_inbox(self) -> bool:
        return any("INBOX" in row.label_ids and not row.label_ids & DISCARDED for row in self.rows)

    @property
    def last_at(self) -> datetime:
        return _received_at(self.newest)

    def parent_of(self, message: Message) -> Message | None:
        earlier = (row.content for row in self.rows if row.content)
        return next((m for m in earlier if m.message_id == message.in_reply_to), None)


def _passes_by(own: Message, waiting: Sequence[Message]) -> bool:
    """It reaches nobody who waits. A list is reached by its own address, whichever that is."""
    recipients = {person.email for person in (*own.to, *own.cc)}
    authors = {person.email for one in waiting for person in (one.sender, *one.reply_to)}
    through_list = any(one.list_id for one in waiting)
    return bool(recipients and authors) and not through_list and recipients.isdisjoint(authors)


def _received_at(row: Mail) -> datetime:
    assert row.received_at, "a row is given its time with its content or error"
    return row.received_at


async def load_conversations(
    tx: Transaction, mailbox: Mailbox, profile: Profile, thread_ids: Collection[str]
) -> dict[str, Conversation]:
    """A thread whose text has all expired is left out."""
    threads: dict[str, list[Mail]] = defaultdict(list)
    query = select(Mail).where(Mail.mailbox_id == mailbox.id, Mail.thread_id.in_(thread_ids))
    for row in await tx.all(query):
        if row.content or row.error:
            threads[row.thread_id].append(row)
    for rows in threads.values():
        rows.sort(key=lambda row: (row.answers_at or _received_at(row), _tie_break(row)))
    return {key: Conversation(mailbox, profile, rows) for key, rows in threads.items()}


async def thread_of(tx: Transaction, owner: Owner, item: Item) -> Thread | None:
    mailbox = owner.mailbox(item.mailbox_id)
    found = await load_conversations(tx, mailbox, owner.profile, [item.thread_id])
    return found[item.thread_id].thread if found else None


def _tie_break(row: Mail) -> int:
    """New mail is queued oldest first, and everything else newest first."""
    return row.id if row.purpose == Purpose.NEW else -row.id
