"""What a poll remembers for the next, which another process may make. It is stored."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from bot.domain.mail import Listed, MessageRef, Place
from bot.mailboxes.imap.packing import pack, unpack

_KIND = "gmail"


class Mark(NamedTuple):
    validity: int
    next_uid: int


class Followed(NamedTuple):
    ref: MessageRef
    places: frozenset[Place]
    labels: frozenset[str]

    @classmethod
    def of(cls, message: Listed) -> Self:
        return cls(message.ref, message.places, message.labels)


@dataclass(frozen=True, slots=True)
class Cursor:
    all_mail: Mark
    modseq: int | None
    others: dict[Place, Mark]
    followed: dict[int, Followed]
    """The latest of All Mail, by UID."""

    def packed(self) -> str:
        rows = [
            (uid, ref.id, ref.thread_id, sorted(places), sorted(labels))
            for uid, (ref, places, labels) in sorted(self.followed.items())
        ]
        return pack(_KIND, self.all_mail, self.modseq, self.others, rows)

    @classmethod
    def unpacked(cls, text: str) -> Self:
        all_mail, modseq, others, rows = unpack(_KIND, text)
        followed = {
            uid: Followed(MessageRef(key, thread), frozenset(map(Place, places)), frozenset(labels))
            for uid, key, thread, places, labels in rows
        }
        marks = {Place(place): Mark(*mark) for place, mark in others.items()}
        return cls(Mark(*all_mail), modseq, marks, followed)
