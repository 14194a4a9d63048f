"""Threads across folders, joined by Message-ID, In-Reply-To and References, never by subject."""

import re
from collections.abc import Iterable, Sequence

from bot.domain.mail import Listed, MessageRef
from bot.mailboxes.imap.folders import entries
from bot.mailboxes.imap.folders.catalogue import Catalogue, Copy, State
from bot.mailboxes.imap.folders.entries import Entry
from bot.mailboxes.imap.folders.layout import Folder, Use
from triage.mail.limits import MAX_THREAD_MESSAGES

# The latest mail of each folder is matched here, since a server's search can lag or be missing.
_LATEST = {Use.INBOX: 300, Use.SENT: 300}
_LATEST_ELSEWHERE = 50
_SEARCHED = (Use.INBOX, Use.SENT, Use.ARCHIVE)
_PLAIN = re.compile(r"[\w.@$+=/-]+", re.ASCII)


class Threads:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._learned: dict[str, State] = {}

    def learn_latest(self, folder: Folder, state: State) -> None:
        """Of the folder that is open."""
        if self._learned.get(folder.path) != state or not self._catalogue.remembered(folder):
            count = _LATEST.get(folder.use, _LATEST_ELSEWHERE)
            self._catalogue.learn(self._catalogue.newest(state, count))
            self._learned[folder.path] = state

    def learn_parents(self) -> None:
        """Comes before any thread is named, since some replies name only their parent."""
        for folder in self._catalogue.folders:
            if folder.use in _LATEST and (state := self._catalogue.open(folder)):
                self.learn_latest(folder, state)

    def _lineage(self, entry: Entry) -> list[str]:
        """Message-IDs, from its own back to the earliest that is known."""
        lineage = [one for one in (entry.message_id, entry.ancestor) if one]
        while lineage and len(lineage) < MAX_THREAD_MESSAGES:
            earlier = self._catalogue.ancestors.get(lineage[-1])
            if earlier is None or earlier in lineage:
                break
            lineage.append(earlier)
        return lineage

    def ref(self, entry: Entry) -> MessageRef:
        lineage = self._lineage(entry)
        return MessageRef(entry.id, entries.thread_id_of(lineage[-1]) if lineage else entry.id)

    def listed(self, copies: Sequence[Copy]) -> Listed:
        """Of one message."""
        ref = self.ref(copies[0].entry)
        kept = [one for one in copies if one.folder.use not in (Use.TRASH, Use.SPAM)] or copies
        places = frozenset(place for one in kept for place in one.folder.places)
        labels = frozenset(label for one in copies for label in one.keywords | one.folder.labels)
        return Listed(ref.id, ref.thread_id, places, labels, entries.received_at(ref.id))

    def members(self, thread_id: str) -> list[Listed]:
        """Oldest first."""
        catalogue, root = self._catalogue, entries.root_of(thread_id)
        if root is None:
            return [self.listed(one) for one in catalogue.locate([thread_id]).values()]
        folders = catalogue.list_folders()
        self.learn_parents()
        copies = [one for each in folders for one in self._in(each, root, each.use in _SEARCHED)]
        if not copies:
            rest = (folder for folder in folders if folder.use not in _SEARCHED)
            copies = [one for folder in rest for one in self._in(folder, root, is_searched=True)]
        return sorted(map(self.listed, _by_id(copies)), key=lambda one: one.received_at)

    def _in(self, folder: Folder, root: str, is_searched: bool) -> list[Copy]:
        catalogue = self._catalogue
        if not (state := catalogue.open(folder)):
            return []
        self.learn_latest(folder, state)
        if is_searched and state.size > _LATEST.get(folder.use, _LATEST_ELSEWHERE):
            catalogue.learn(catalogue.search(*_naming(root))[-MAX_THREAD_MESSAGES:])
        known = catalogue.remembered(folder)
        return catalogue.read(uid for uid, entry in known.items() if root in self._lineage(entry))


def _naming(message_id: str) -> list[str]:
    """Mail's text must not become a search. A plain piece will do, as each hit is matched here."""
    term = max(_PLAIN.findall(message_id), key=len, default="@")
    fields = ("Message-ID", "In-Reply-To", "References")
    return ["OR", "OR", *(word for field in fields for word in ("HEADER", field, term))]


def _by_id(copies: Iterable[Copy]) -> Iterable[list[Copy]]:
    by_id: dict[str, list[Copy]] = {}
    for copy in copies:
        by_id.setdefault(copy.entry.id, []).append(copy)
    return by_id.values()
