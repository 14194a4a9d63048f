"""What a poll remembers for the next, which another process may make. It is stored."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, Self

from bot.mailboxes.imap.packing import pack, unpack

_KIND = "folders"


class Followed(NamedTuple):
    id: str
    keywords: frozenset[str]


@dataclass(slots=True)
class Cursor:
    at: datetime
    folders: dict[str, tuple[int, int]] = field(default_factory=dict)
    """By path: the UIDVALIDITY, and the first UID that is new."""
    modseq: int | None = None
    """The inbox's."""
    floor: int = 1
    inbox: dict[int, Followed] = field(default_factory=dict)
    """By UID: each message in the inbox, from `floor` on."""

    def packed(self) -> str:
        # Like things side by side compress best.
        ids = [one.id for one in self.inbox.values()]
        keywords = [sorted(one.keywords) for one in self.inbox.values()]
        head = [self.at.isoformat(), self.folders, self.modseq, self.floor]
        return pack(_KIND, *head, list(self.inbox), ids, keywords)

    @classmethod
    def unpacked(cls, text: str) -> Self:
        at, folders, modseq, floor, uids, ids, keywords = unpack(_KIND, text)
        marks = {path: (validity, next_uid) for path, (validity, next_uid) in folders.items()}
        inbox = dict(zip(uids, map(Followed, ids, map(frozenset, keywords)), strict=True))
        return cls(datetime.fromisoformat(at), marks, modseq, floor, inbox)
