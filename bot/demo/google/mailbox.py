"""One Google account. Its public methods are what the world and the owner do to it."""

import secrets
from bisect import insort
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Literal, NamedTuple
from zlib import crc32

from bot.clock import Clock
from bot.demo.google.invitations import Heard, filed
from bot.demo.google.message import StoredMessage, message_ids, topic
from bot.demo.google.wire import Json
from triage.mail.message import Event

SCOPE_PREFIX = "https://www.googleapis.com/auth/"
GMAIL_SCOPES = frozenset({SCOPE_PREFIX + "gmail.modify"})
CALENDAR_SCOPES = frozenset({SCOPE_PREFIX + "calendar.events", SCOPE_PREFIX + "calendar.freebusy"})
SYSTEM_LABELS = (
    *("INBOX", "SENT", "DRAFT", "SPAM", "TRASH", "UNREAD", "STARRED", "IMPORTANT", "CHAT"),
    *(f"CATEGORY_{name}" for name in ("PERSONAL", "SOCIAL", "PROMOTIONS", "UPDATES", "FORUMS")),
)
UNITS_PER_MINUTE = 6_000


@dataclass(slots=True)
class Grant:
    scopes: frozenset[str]
    mailbox: "Mailbox | None" = None
    """None for a service account."""
    revoked: bool = False


class Record(NamedTuple):
    id: int
    kind: str
    message: StoredMessage
    labels: tuple[str, ...]
    changed: tuple[str, ...]


def listing_order(message: StoredMessage) -> tuple[int, str]:
    return message.milliseconds, message.id


class Mailbox:
    def __init__(
        self,
        address: str,
        clock: Clock,
        *,
        name: str,
        aliases: Iterable[str],
        signature_html: str,
        calendar: bool,
    ) -> None:
        self.address = address
        self.clock = clock
        self.name = name
        self.aliases = list(aliases)
        self.unverified_aliases: list[str] = []
        self.signature_html = signature_html
        self.reply_to = ""
        self.allows_calendar = calendar

        self.labels = {label: label for label in SYSTEM_LABELS}
        """Names by id."""
        self.messages: dict[str, StoredMessage] = {}
        """By id, in order of delivery. Drafts are among them, as in Gmail."""
        self.threads: dict[str, list[StoredMessage]] = {}
        self.by_date: list[StoredMessage] = []
        self.drafts: dict[str, StoredMessage] = {}
        self.sent_draft_ids: set[str] = set()
        self.sent_by_api: list[StoredMessage] = []
        self.forwards_leave_thread: Literal["never", "when staged", "when sent"] = "never"
        """Whether Gmail takes "Fwd:" for its thread's subject is not documented."""
        self.events: dict[str, Json] = {}
        self.deleted_events: dict[str, Json] = {}
        self.hidden_uids: set[str] = set()
        self.organizers_heard: list[Heard] = []
        self.guests_heard: list[tuple[str, str]] = []
        """Each an address, and the id of the owner's event that it was told of."""
        self.calendar_has_errors = False
        self.shared_calendars: dict[str, Mailbox] = {}
        """By address: those who let the owner see when they are busy."""

        self.history: list[Record] = []
        self.history_id = self.oldest_cursor = 1000
        self.watched_until: datetime | None = None
        self.on_change: Callable[[Mailbox], None] = lambda mailbox: None

        self.calls: list[str] = []
        self.units_spent = 0
        self._last_minute: deque[tuple[datetime, int]] = deque()
        self._units_in_last_minute = 0
        self._by_message_id: dict[str, StoredMessage] = {}
        self._last_id = crc32(address.encode()) << 28

        self.grants: dict[str, Grant] = {}
        self.refresh_token = self.grant(GMAIL_SCOPES | (CALENDAR_SCOPES if calendar else set()))

    def deliver(
        self,
        raw: bytes,
        *,
        labels: Iterable[str] = ("INBOX", "UNREAD"),
        thread_id: str | None = None,
        at: datetime | None = None,
    ) -> StoredMessage:
        """Labels are names or ids. Without `thread_id`, references and subject find the thread."""
        new_id = self.new_id()
        thread_id = thread_id or self._thread_of(raw) or new_id
        label_ids = {self.label_id(label) for label in labels}
        message = StoredMessage(new_id, thread_id, label_ids, raw, at or self.clock())
        self.messages[new_id] = message
        insort(self.threads.setdefault(thread_id, []), message, key=listing_order)
        insort(self.by_date, message, key=listing_order)
        for message_id in message_ids(raw, "Message-ID"):
            self._by_message_id[message_id] = message
        if "DRAFT" in label_ids:
            self.drafts[f"r{int(new_id, 16)}"] = message
        self._record("messagesAdded", message)
        return message

    def delete(self, message_id: str) -> None:
        message = self.messages.pop(message_id)
        self.by_date.remove(message)
        self.threads[message.thread_id].remove(message)
        if not self.threads[message.thread_id]:
            del self.threads[message.thread_id]
        for draft_id in [key for key, draft in self.drafts.items() if draft is message]:
            del self.drafts[draft_id]
        self._record("messagesDeleted", message)

    def label_names(self, thread_id: str) -> set[str]:
        return {
            self.labels[label] for message in self.threads[thread_id] for label in message.labels
        }

    def relabel(self, thread_id: str, add: Iterable[str] = (), remove: Iterable[str] = ()) -> None:
        """The owner changes a thread's labels, by name."""
        self.change_labels(
            self.threads[thread_id], set(map(self.label_id, add)), set(map(self.label_id, remove))
        )

    def change_labels(
        self, messages: Iterable[StoredMessage], add: set[str], remove: set[str]
    ) -> None:
        for message in messages:
            if "DRAFT" in message.labels:
                continue
            if added := add - message.labels:
                message.labels |= added
                self._record("labelsAdded", message, added)
            if removed := remove & message.labels:
                message.labels -= removed
                self._record("labelsRemoved", message, removed)

    def label_id(self, name: str) -> str:
        """Makes the label if it is new."""
        if name in self.labels:
            return name
        for label_id, known in self.labels.items():
            if known.casefold() == name.casefold():
                return label_id
        label_id = f"Label_{int(self.new_id(), 16) % 2**28}"
        self.labels[label_id] = name
        return label_id

    def delete_label(self, name: str) -> None:
        label_id = self.label_id(name)
        for message in self.messages.values():
            message.labels.discard(label_id)
        del self.labels[label_id]

    def add_event(self, start: datetime, end: datetime, title: str = "Busy", uid: str = "") -> None:
        """An event that was there already, or that Google made from an invitation."""
        event_id = self.new_id()
        self.events[event_id] = {
            "id": event_id,
            "iCalUID": uid or f"{event_id}@google.com",
            "status": "confirmed",
            "summary": title,
            "start": {"dateTime": start.isoformat()},
            "end": {"dateTime": end.isoformat()},
        }

    def add_invitation(
        self, event: Event, *, status: str = "needsAction", hidden: bool = False
    ) -> str:
        """Files it, or its change or cancellation, as Google does on its arrival. Returns its id.

        `status` is the owner's response so far. A stranger's is `hidden` until it is answered.
        """
        event_id = sha256(event.uid.encode()).hexdigest()[:26]
        own = [self.address, *self.aliases]
        items = [filed(one, event_id, own, status) for one in (event, *event.exceptions)]
        for item in items:
            self.keep_event(item)
        if hidden:
            self.hidden_uids.add(event.uid)
        return str(items[0]["id"])

    def keep_event(self, event: Json) -> None:
        """Cancelling a series cancels the dates that were changed, too."""
        self.events.pop(event["id"], None)
        self.deleted_events.pop(event["id"], None)
        if event["status"] != "cancelled":
            self.events[event["id"]] = event
            return
        self.deleted_events[event["id"]] = event
        for other in list(self.events.values()):
            if other.get("recurringEventId") == event["id"]:
                self.keep_event(other | {"status": "cancelled"})

    def expire_history(self) -> None:
        self.history.clear()
        self.history_id = self.oldest_cursor = self.history_id + 1

    def grant(self, scopes: frozenset[str]) -> str:
        refresh_token = f"1//stand-in-{secrets.token_urlsafe()}"
        self.grants[refresh_token] = Grant(scopes, self)
        return refresh_token

    def revoke(self) -> None:
        for grant in self.grants.values():
            grant.revoked = True

    def restore_access(self) -> None:
        for grant in self.grants.values():
            grant.revoked = False

    def spend(self, units: int, enforce: bool) -> bool:
        """False, and nothing is spent, when it would pass the quota of the last sixty seconds."""
        now = self.clock()
        while self._last_minute and self._last_minute[0][0] <= now - timedelta(minutes=1):
            self._units_in_last_minute -= self._last_minute.popleft()[1]
        if enforce and self._units_in_last_minute + units > UNITS_PER_MINUTE:
            return False
        self._last_minute.append((now, units))
        self._units_in_last_minute += units
        self.units_spent += units
        return True

    def new_id(self) -> str:
        self._last_id += 1
        return f"1{self._last_id:015x}"

    def _thread_of(self, raw: bytes) -> str | None:
        for reference in reversed(message_ids(raw, "References") + message_ids(raw, "In-Reply-To")):
            parent = self._by_message_id.get(reference)
            if parent and parent.thread_id in self.threads and topic(parent.raw) == topic(raw):
                return parent.thread_id
        return None

    def _record(self, kind: str, message: StoredMessage, changed: Iterable[str] = ()) -> None:
        # Gmail's ids rise, but with gaps.
        self.history_id += 3
        labels = tuple(sorted(message.labels))
        self.history.append(Record(self.history_id, kind, message, labels, tuple(sorted(changed))))
        self.on_change(self)
