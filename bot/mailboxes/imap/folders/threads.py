"""Threads across folders, joined by Message-ID, In-Reply-To and References, never by subject."""

import re
from collections.abc import Callable, Iterable, Sequence

from imapclient.exceptions import IMAPClientError

from bot.domain.mail import Listed, MessageRef
from bot.mailboxes.imap import entries
from bot.mailboxes.imap.commands import State
from bot.mailboxes.imap.dialer import is_broken
from bot.mailboxes.imap.entries import Entry
from bot.mailboxes.imap.folders.catalogue import Catalogue, Copy
from bot.mailboxes.imap.folders.layout import Folder, Use
from triage.mail.limits import MAX_THREAD_MESSAGES

# The latest mail of each folder is matched here, since a server's search can lag or be missing.
_LATEST = {Use.INBOX: 300, Use.SENT: 300}
_LATEST_ELSEWHERE = 50
_LATEST_WITHOUT_SEARCH = 3000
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
        """Oldest first. Every folder is searched, as one of them may make the thread private."""
        catalogue, root = self._catalogue, entries.root_of(thread_id)
        if root is None:
            return [self.listed(one) for one in catalogue.locate([thread_id]).values()]
        folders = catalogue.list_folders()
        self.learn_parents()
        copies = [one for folder in folders for one in self._in(folder, root, self._search)]
        if not copies:  # Some servers answer a search that they cannot make with nothing.
            main = (folder for folder in folders if folder.use <= Use.ARCHIVE)
            copies = [one for folder in main for one in self._in(folder, root, self._far_back)]
        return sorted(map(self.listed, _by_id(copies)), key=lambda one: one.received_at)

    def _search(self, root: str, state: State) -> list[int]:
        try:
            return self._catalogue.search(*_naming(root))[-MAX_THREAD_MESSAGES:]
        except IMAPClientError as error:
            if is_broken(error):
                raise
            return self._far_back(root, state)

    def _far_back(self, root: str, state: State) -> list[int]:
        return self._catalogue.newest(state, _LATEST_WITHOUT_SEARCH)

    def _in(
        self, folder: Folder, root: str, older: Callable[[str, State], list[int]]
    ) -> list[Copy]:
        catalogue = self._catalogue
        if not (state := catalogue.open(folder)):
            return []
        self.learn_latest(folder, state)
        if state.size > _LATEST.get(folder.use, _LATEST_ELSEWHERE):
            catalogue.learn(older(root, state))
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
