"""Finding messages in folders. Headers are remembered; where a message lies is always asked."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from imapclient import DELETED, IMAPClient
from imapclient.exceptions import IMAPClientError

from bot.domain.mailbox_errors import Unavailable
from bot.mailboxes.imap.dialer import is_broken
from bot.mailboxes.imap.folders import entries, layout
from bot.mailboxes.imap.folders.entries import Entry
from bot.mailboxes.imap.folders.layout import Folder, Use
from bot.mailboxes.imap.spans import days_around

_UIDS_AT_ONCE = 500
_MOST_REMEMBERED = 20_000
_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class State:
    """Of a folder, when it was opened."""

    validity: int
    next_uid: int
    size: int
    modseq: int | None
    """Rises with any change, where the server counts them."""
    takes_keywords: bool


@dataclass(frozen=True, slots=True)
class Copy:
    """A message in one folder."""

    folder: Folder
    uid: int
    entry: Entry
    keywords: frozenset[str]


class Catalogue:
    """`search`, `newest`, `between`, `keywords` and `read` look in the folder that is `open`."""

    def __init__(self, client: IMAPClient) -> None:
        self.client = client
        self.folders: Sequence[Folder] = ()
        self.ancestors: dict[str, str] = {}
        """By Message-ID."""
        self._open = layout.INBOX
        self._opened: tuple[State, bool] | None = None
        """How that went, and whether it was for writing."""
        self._validity: dict[str, int] = {}
        self._entries: defaultdict[str, dict[int, Entry]] = defaultdict(dict)
        self._last_seen: defaultdict[str, set[tuple[str, int]]] = defaultdict(set)

    @cached_property
    def namespace(self) -> layout.Namespace:
        return layout.namespace_of(self.client)

    def list_folders(self) -> Sequence[Folder]:
        self.folders = layout.list_folders(self.client, self.namespace)[: layout.MOST_FOLDERS]
        return self.folders

    def forget_if_full(self) -> None:
        if len(self._last_seen) > _MOST_REMEMBERED:
            for memory in (self._entries, self._last_seen, self.ancestors):
                memory.clear()

    def open(self, folder: Folder, *, write: bool = False) -> State | None:
        """None if it cannot be. One such folder must not stop the rest, unless it matters."""
        self._opened = None
        try:
            told = self.client.select_folder(folder.path, readonly=not write)
        except IMAPClientError as error:
            if is_broken(error) or write or folder.use in (Use.INBOX, Use.SENT):
                raise
            return None
        self._open, validity, size = folder, told[b"UIDVALIDITY"], told[b"EXISTS"]
        if self._validity.get(folder.path) != validity:
            self._validity[folder.path], self._entries[folder.path] = validity, {}
        next_uid = told.get(b"UIDNEXT") or max(self.search("*") if size else (), default=0) + 1
        takes_keywords = b"\\*" in told.get(b"PERMANENTFLAGS", ())
        state = State(validity, next_uid, size, told.get(b"HIGHESTMODSEQ"), takes_keywords)
        self._opened = state, write
        return state

    def stay_in(self, folder: Folder, *, write: bool = False) -> State | None:
        """As `open`, for work on known UIDs. A server may scan a whole folder to open it again."""
        if self._opened and self._open == folder and (self._opened[1] or not write):
            return self._opened[0]
        return self.open(folder, write=write)

    def search(self, *criteria: object) -> list[int]:
        """In order."""
        return sorted(self.client.search(list(criteria)))

    def newest(self, state: State, count: int) -> list[int]:
        """Those that were put in the folder last."""
        uids = self.search(f"{max(1, state.size - count + 1)}:*") if state.size else []
        return [uid for uid in uids if uid < state.next_uid]

    def between(self, since: datetime, until: datetime | None) -> dict[int, datetime]:
        """When each arrived."""
        uids = self.search("UNDELETED", *days_around(since, until))
        known = self._entries[self._open.path]
        times = {uid: entries.received_at(known[uid].id) for uid in uids if uid in known}
        for uid, told in self._fetch([uid for uid in uids if uid not in known], "INTERNALDATE"):
            times[uid] = told.get(b"INTERNALDATE") or entries.EPOCH
        return {uid: at for uid, at in times.items() if since <= at and not (until and at >= until)}

    def keywords(self, uids: Sequence[int]) -> dict[int, frozenset[str]]:
        """Of those that are still there. What is flagged as deleted is not."""
        return {
            uid: entries.keywords_among(told[b"FLAGS"])
            for uid, told in self._fetch(uids, "FLAGS")
            if DELETED not in told[b"FLAGS"]
        }

    def learn(self, uids: Iterable[int]) -> None:
        path, known = self._open.path, self._entries[self._open.path]
        new = [uid for uid in uids if uid not in known]
        for uid, told in self._fetch(new, "INTERNALDATE", "RFC822.SIZE", entries.HEADERS):
            # Servers spell the name of this item in ways of their own.
            headers = [value for name, value in told.items() if name.startswith(b"BODY[")]
            if not headers:
                continue
            at = told.get(b"INTERNALDATE") or entries.EPOCH
            known[uid] = entry = entries.entry_from(at, told[b"RFC822.SIZE"], headers[0] or b"")
            self._last_seen[entry.id].add((path, uid))
            if entry.message_id and entry.ancestor:
                self.ancestors.setdefault(entry.message_id, entry.ancestor)

    def read(self, uids: Iterable[int]) -> list[Copy]:
        self.learn(uids := sorted(uids))
        folder, known, present = self._open, self._entries[self._open.path], self.keywords(uids)
        if not present.keys() <= known.keys():
            raise Unavailable("the mail server withheld a message's headers")
        for uid in known.keys() & uids:
            seen_at = self._last_seen[known[uid].id]
            (seen_at.add if uid in present else seen_at.discard)((folder.path, uid))
        return [Copy(folder, uid, known[uid], keywords) for uid, keywords in present.items()]

    def remembered(self, folder: Folder) -> dict[int, Entry]:
        """By UID. Some may have left since."""
        return self._entries[folder.path]

    def locate(
        self, ids: Collection[str], among: Sequence[Folder] | None = None
    ) -> dict[str, list[Copy]]:
        """The copies of each that is not gone, in the order of the folders."""
        found: dict[str, list[Copy]] = {}

        def note(uids: Iterable[int]) -> None:
            for copy in self.read(uids):
                if copy.entry.id in ids:
                    found.setdefault(copy.entry.id, []).append(copy)

        last_seen = [spot for key in ids for spot in self._last_seen.get(key, ())]
        for folder in (self.folders or self.list_folders()) if among is None else among:
            uids = [uid for path, uid in last_seen if path == folder.path]
            if uids and self.stay_in(folder):
                note(uids)
        if found.keys() != set(ids):
            for folder in self.list_folders() if among is None else among:
                times = {entries.received_at(key) for key in ids if key not in found}
                if times and self.open(folder):
                    note(self._arrived_at(times))
        return found

    def _arrived_at(self, times: Collection[datetime]) -> Iterator[int]:
        for day in {at.replace(hour=0, minute=0, second=0) for at in times}:
            yield from (uid for uid, at in self.between(day, day + _DAY).items() if at in times)

    def _fetch(self, uids: Sequence[int], *items: str) -> Iterator[tuple[int, dict[bytes, Any]]]:
        for start in range(0, len(uids), _UIDS_AT_ONCE):
            yield from self.client.fetch(uids[start : start + _UIDS_AT_ONCE], items).items()
