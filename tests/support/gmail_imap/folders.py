"""A stand-in Google mailbox as IMAP shows it: a folder for each label, with UIDs of its own."""

from collections import Counter, defaultdict
from threading import RLock

from bot.demo.google.mailbox import SYSTEM_LABELS

ALL = "ALL"
# In German, so that nothing can be found by its English name.
SPECIAL = {
    ALL: ("[Gmail]/Alle Nachrichten", "\\All"),
    "SENT": ("[Gmail]/Gesendet", "\\Sent"),
    "DRAFT": ("[Gmail]/Entwürfe", "\\Drafts"),
    "SPAM": ("[Gmail]/Spam", "\\Junk"),
    "TRASH": ("[Gmail]/Papierkorb", "\\Trash"),
    "STARRED": ("[Gmail]/Markiert", "\\Flagged"),
    "IMPORTANT": ("[Gmail]/Wichtig", "\\Important"),
}
SYSTEM_NAMES = {
    label: f"\\{label.title()}"
    for label in ("INBOX", "SENT", "DRAFT", "SPAM", "TRASH", "STARRED", "IMPORTANT")
}


class Folders:
    """A folder goes by the id of its label."""

    def __init__(self, mailbox):
        self.mailbox, self.lock = mailbox, RLock()
        self.hidden = set()
        self.size_limit = None
        self.validity, self.modseqs, self.last_uid = 11, {}, Counter()
        self._uids = defaultdict(dict)
        mailbox.on_change = lambda _: self._file(mailbox.history[-1].message)

    def _file(self, message):
        with self.lock:
            self.modseqs[message] = self.mailbox.history_id
            now = message.labels & {"SPAM", "TRASH"} or {ALL, *message.labels}
            for folder in {*now, *self._uids}:
                if folder not in now or message.id not in self.mailbox.messages:
                    self._uids[folder].pop(message, None)
                elif message not in self._uids[folder]:
                    self.last_uid[folder] += 1
                    self._uids[folder][message] = self.last_uid[folder]

    def renumber(self):
        with self.lock:
            self.validity += 1
            for folder, uids in self._uids.items():
                self._uids[folder] = {message: uid for uid, message in enumerate(uids, 1)}
                self.last_uid[folder] = len(uids)

    def messages(self, folder):
        """Each after its UID, in order."""
        shown = [(uid, message) for message, uid in self._uids[folder].items()]
        return shown[-self.size_limit :] if self.size_limit else shown

    def own(self):
        return {key: name for key, name in self.mailbox.labels.items() if key not in SYSTEM_LABELS}

    def paths(self):
        special = {key: path for key, (path, _) in SPECIAL.items()}
        every = {"INBOX": "INBOX"} | special | self.own()
        return {key: path for key, path in every.items() if key not in self.hidden}

    def label_names(self, message, open_folder=None):
        """Categories and being unread are not among them, nor is the open folder's own."""
        names = SYSTEM_NAMES | self.own()
        return sorted(names[key] for key in message.labels - {open_folder} if key in names)
