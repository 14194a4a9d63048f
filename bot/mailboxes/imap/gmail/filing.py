"""Labelling and archiving. Both only change labels, and in All Mail.

In a label's own folder, Gmail answers OK to the removal of that label and does nothing.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate

from imapclient.exceptions import IMAPClientError

from bot.domain.mail import Place
from bot.domain.mailbox_errors import Refused
from bot.domain.tags import CATEGORY_TAGS, PARENT, TAGS
from bot.mailboxes.imap.gmail import labels
from bot.mailboxes.imap.gmail.view import ALL_MAIL, View


def tag(view: View, thread_id: str, add: Collection[str], remove: Collection[str]) -> None:
    _check([*add, *remove])
    if not TAGS.isdisjoint(add):
        # Every category is made at once, so that the owner can correct a thread to any of them.
        _make(view, (PARENT, *CATEGORY_TAGS.values()))
    view.open(ALL_MAIL, write=True)
    has = {
        uid: {key.casefold() for key in one.labels}
        for uid, one in view.find("X-GM-THRID", [thread_id]).items()
        if Place.DRAFTS not in one.places
    }

    def having(name: str) -> set[int]:
        return {uid for uid, keys in has.items() if labels.key_of(name).casefold() in keys}

    for name in sorted(add):
        view.client.add_gmail_labels(sorted(has.keys() - having(name)), [name], silent=True)
    for name in sorted(remove):
        view.client.remove_gmail_labels(sorted(having(name)), [name], silent=True)


def set_inbox(view: View, ids: Sequence[str], *, is_in: bool) -> None:
    view.open(ALL_MAIL, write=True)
    found = view.find("X-GM-MSGID", ids)
    uids = [uid for uid, one in found.items() if (Place.INBOX in one.places) != is_in]
    store = view.client.add_gmail_labels if is_in else view.client.remove_gmail_labels
    store(uids, [labels.INBOX], silent=True)


def own_label(view: View, name: str) -> str:
    _check([name])
    # A label nests only under one that exists.
    _make(view, accumulate(name.split("/"), "{}/{}".format))
    if found := _spelt(View(view.client), name):
        return labels.key_of(found)
    raise Refused("A label of that name, or one too like it, is hidden from IMAP or is Gmail's own")


def _check(names: Iterable[str]) -> None:
    if any(map(labels.is_reserved, names)):
        raise Refused("Gmail keeps that name for itself")


def _spelt(view: View, name: str) -> str | None:
    return next((one for one in view.label_names if one.casefold() == name.casefold()), None)


def _make(view: View, names: Iterable[str]) -> None:
    for name in names:
        try:
            if not _spelt(view, name):
                view.client.create_folder(name)
        except IMAPClientError as error:
            if "[ALREADYEXISTS]" not in str(error):  # It may be hidden from IMAP.
                raise
