"""What a poll remembers for the next, which another process may make. It is stored."""

import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, Self

from bot.domain.mailbox_errors import CursorExpired

_PREFIX = "folders:"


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
        text = json.dumps([*head, list(self.inbox), ids, keywords])
        return _PREFIX + b64encode(zlib.compress(text.encode())).decode()

    @classmethod
    def unpacked(cls, text: str) -> Self:
        if not text.startswith(_PREFIX):
            raise CursorExpired("the mailbox was read in another way until now")
        fields = json.loads(zlib.decompress(b64decode(text.removeprefix(_PREFIX))))
        at, folders, modseq, floor, uids, ids, keywords = fields
        marks = {path: (validity, next_uid) for path, (validity, next_uid) in folders.items()}
        inbox = dict(zip(uids, map(Followed, ids, map(frozenset, keywords)), strict=True))
        return cls(datetime.fromisoformat(at), marks, modseq, floor, inbox)
