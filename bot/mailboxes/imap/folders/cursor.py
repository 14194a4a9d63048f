"""What a poll remembers for the next, which another process may make. It is stored."""

import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from datetime import datetime
from itertools import accumulate, pairwise
from typing import Self


@dataclass(slots=True)
class Cursor:
    at: datetime
    folders: dict[str, tuple[int, int]] = field(default_factory=dict)
    """By path: the UIDVALIDITY, and the first UID that is new."""
    modseq: int | None = None
    """The inbox's."""
    floor: int = 1
    inbox: dict[int, frozenset[str]] = field(default_factory=dict)
    """The keywords of each message in the inbox, from the UID `floor` on."""

    def packed(self) -> str:
        uids = sorted(self.inbox)
        steps = [after - before for before, after in pairwise([0, *uids])]
        keywords = [sorted(self.inbox[uid]) for uid in uids]
        fields = [self.at.isoformat(), self.folders, self.modseq, self.floor, steps, keywords]
        return b64encode(zlib.compress(json.dumps(fields).encode())).decode()

    @classmethod
    def unpacked(cls, text: str) -> Self:
        at, folders, modseq, floor, steps, keywords = json.loads(zlib.decompress(b64decode(text)))
        marks = {path: (validity, next_uid) for path, (validity, next_uid) in folders.items()}
        inbox = dict(zip(accumulate(steps), map(frozenset, keywords), strict=True))
        return cls(datetime.fromisoformat(at), marks, modseq, floor, inbox)
