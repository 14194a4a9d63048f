"""What Gmail returns, and how it is read from JSON. Google omits a key whose value is empty."""

from base64 import urlsafe_b64decode
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from io import BytesIO
from typing import Any, Literal, Self

from bot.clock import system_clock

Json = dict[str, Any]
HistoryKind = Literal["added", "deleted", "labelled", "unlabelled"]

_PIECE_CHARACTERS = 2**16
_CHANGES: dict[str, HistoryKind] = {
    "messagesAdded": "added",
    "labelsAdded": "labelled",
    "labelsRemoved": "unlabelled",
    "messagesDeleted": "deleted",
}


def _decoded(text: str) -> bytes:
    """In pieces, since decoding copies its input three times, and a message can be 35 MB."""
    buffer = BytesIO()
    for start in range(0, len(text), _PIECE_CHARACTERS):
        buffer.write(urlsafe_b64decode(text[start : start + _PIECE_CHARACTERS] + "=="))
    return buffer.getvalue()


def from_milliseconds(value: str | int) -> datetime:
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=int(value))


def _labels(data: Json) -> frozenset[str]:
    return frozenset(data.get("labelIds") or ())


def _received_at(data: Json) -> datetime:
    return from_milliseconds(data["internalDate"]) if "internalDate" in data else system_clock()


@dataclass(frozen=True, slots=True)
class MailboxProfile:
    address: str
    history_id: str

    @classmethod
    def read(cls, data: Json) -> Self:
        return cls(data["emailAddress"].lower(), str(data["historyId"]))


@dataclass(frozen=True, slots=True)
class Alias:
    address: str
    name: str = ""
    signature_html: str = ""
    is_default: bool = False
    reply_to: str = ""

    @classmethod
    def read(cls, data: Json) -> Self:
        return cls(
            data["sendAsEmail"].lower(),
            data.get("displayName") or "",
            data.get("signature") or "",
            bool(data.get("isDefault")),
            (data.get("replyToAddress") or "").lower(),
        )


@dataclass(frozen=True, slots=True)
class MessageStub:
    id: str
    thread_id: str
    labels: frozenset[str] = frozenset()
    """Label ids. Gmail may leave them out, so an empty set proves nothing."""

    @classmethod
    def read(cls, data: Json) -> Self:
        return cls(data["id"], data["threadId"], _labels(data))


@dataclass(frozen=True, slots=True)
class MessagePage:
    refs: list[MessageStub]
    next_page_token: str | None = None

    @classmethod
    def read(cls, data: Json) -> Self:
        refs = [MessageStub.read(message) for message in data.get("messages") or ()]
        return cls(refs, data.get("nextPageToken") or None)


@dataclass(frozen=True, slots=True)
class HistoryChange:
    kind: HistoryKind
    message: MessageStub
    labels: frozenset[str] = frozenset()
    """The label ids that were put on or taken off."""


@dataclass(frozen=True, slots=True)
class HistoryPage:
    changes: list[HistoryChange]
    next_page_token: str | None
    history_id: str
    """The next cursor, but only on the last page."""

    @classmethod
    def read(cls, data: Json, cursor: str) -> Self:
        changes = [
            HistoryChange(kind, MessageStub.read(entry["message"]), _labels(entry))
            for record in data.get("history") or ()
            if int(record["id"]) > int(cursor)  # One that comes again is no new change.
            for key, kind in _CHANGES.items()
            for entry in record.get(key) or ()
        ]
        return cls(changes, data.get("nextPageToken") or None, str(data.get("historyId", cursor)))


@dataclass(frozen=True, slots=True, repr=False)
class RawMessage:
    id: str
    thread_id: str
    labels: frozenset[str]
    received_at: datetime
    raw: bytes

    @classmethod
    def read(cls, data: Json) -> Self:
        raw = _decoded(data.get("raw", ""))
        return cls(data["id"], data["threadId"], _labels(data), _received_at(data), raw)


@dataclass(frozen=True, slots=True)
class ThreadMessage:
    id: str
    labels: frozenset[str]
    received_at: datetime

    @classmethod
    def read(cls, data: Json) -> Self:
        return cls(data["id"], _labels(data), _received_at(data))


@dataclass(frozen=True, slots=True)
class DraftRef:
    id: str
    message_id: str
    thread_id: str

    @classmethod
    def read(cls, data: Json) -> Self:
        message = data.get("message", {})
        return cls(data["id"], message.get("id", ""), message.get("threadId", ""))
