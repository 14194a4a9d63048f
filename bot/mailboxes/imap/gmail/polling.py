"""What has changed since a cursor.

Mail that comes into a folder gets a new UID there, which tells of arrivals, of a return to the
inbox, of spam and of the bin. MODSEQ tells which messages were relabelled, but not how. For the
latest, the cursor has what they were; of an older one, all that it has and lacks is told.
"""

from collections.abc import Iterator

from bot.domain.mail import DISCARDED, Change, ChangeKind, Listed, Place
from bot.domain.mailbox_errors import CursorExpired
from bot.mailboxes.imap import commands
from bot.mailboxes.imap.commands import State
from bot.mailboxes.imap.gmail import labels
from bot.mailboxes.imap.gmail.cursor import Cursor, Followed, Mark
from bot.mailboxes.imap.gmail.view import View

FOLLOWED = 200
"""How many of the latest messages are seen to go, even if they leave no trace in the bin."""
WATCHED = 10_000
"""How many are watched for labels. "Mark all as read" changes every message that there is."""
MOST_ARRIVALS = 5000

_INBOX, _TRASH = frozenset({Place.INBOX}), frozenset({Place.TRASH})


def cursor_now(view: View) -> Cursor:
    others = {place: _mark(view.open(place)) for place in (*view.bins, Place.INBOX)}
    state = view.open_all_of_it()
    latest = view.read(commands.latest(view.client, state, FOLLOWED))
    followed = {uid: Followed.of(one) for uid, one in latest.items()}
    return Cursor(_mark(state), state.modseq, others, followed)


def poll(view: View, old: Cursor) -> tuple[list[Change], Cursor]:
    # All Mail is read last and told last, so it has the last word on mail that moves meanwhile.
    others: dict[Place, Mark] = {}
    entered: list[Listed] = []
    for place in (*view.bins, Place.INBOX):
        others[place] = _mark(state := view.open(place))
        entered += _new(view, state, old.others.get(place, others[place])).values()

    state = view.open_all_of_it()
    new = _new(view, state, old.all_mail)
    changed = view.read(_changed(view, state, old))
    kept = _still_there(view, old)

    discarded = [one for one in entered if one.places & DISCARDED]
    seen = {one.id for one in (*discarded, *new.values())}
    deleted = [one.ref for uid, one in old.followed.items() if uid not in kept]
    told_by_all_mail = {one.ref.id for one in kept.values()} | {one.id for one in new.values()}
    returned = [one for one in entered if Place.INBOX in one.places]
    arrived = [
        *(one for one in returned if one.id not in told_by_all_mail),
        *view.with_chats_apart(new).values(),
    ]
    changes = [
        *(Change(ChangeKind.LOST, one.ref, _INBOX) for one in discarded),
        *(Change(ChangeKind.GAINED, one.ref, one.places & DISCARDED) for one in discarded),
        *(Change(ChangeKind.GAINED, ref, _TRASH) for ref in deleted if ref.id not in seen),
        *(Change(ChangeKind.ARRIVED, one.ref, one.places, one.labels) for one in arrived),
        *(one for one in _relabellings(view, changed, kept) if one.places or one.labels),
    ]
    current = {uid: one for uid, one in changed.items() if uid in kept} | new
    followed = kept | {uid: Followed.of(one) for uid, one in current.items()}
    latest = {uid: followed[uid] for uid in sorted(followed)[-FOLLOWED:]}
    return changes, Cursor(_mark(state), state.modseq, others, latest)


def _mark(state: State) -> Mark:
    return Mark(state.validity, state.next_uid)


def _new(view: View, state: State, mark: Mark) -> dict[int, Listed]:
    if state.validity != mark.validity or state.next_uid < mark.next_uid:
        raise CursorExpired("Gmail has renumbered a folder")
    if state.next_uid - mark.next_uid > MOST_ARRIVALS:
        raise CursorExpired("too much has changed to follow")
    if state.next_uid == mark.next_uid:
        return {}
    return view.read(view.search("UID", f"{mark.next_uid}:{state.next_uid - 1}"))


def _changed(view: View, state: State, old: Cursor) -> list[int]:
    if state.modseq is None or old.modseq is None:
        return sorted(old.followed)
    if state.modseq < old.modseq:
        raise CursorExpired("Gmail counts its changes afresh")
    if state.modseq == old.modseq:
        return []
    # As CHANGEDSINCE would, which the library cannot ask of a range.
    uids = commands.latest(view.client, state, WATCHED, "MODSEQ", old.modseq + 1)
    return [uid for uid in uids if uid < old.all_mail.next_uid]


def _still_there(view: View, old: Cursor) -> dict[int, Followed]:
    if not old.followed:
        return {}
    uids = view.search("UID", f"{min(old.followed)}:{max(old.followed)}")
    return {uid: old.followed[uid] for uid in uids if uid in old.followed}


def _relabellings(
    view: View, changed: dict[int, Listed], before: dict[int, Followed]
) -> Iterator[Change]:
    """Losses come first, lest what one message lacks cancel what another in its thread gained."""
    every_label = frozenset(labels.names_by_key(view.label_names).keys() - labels.CATEGORIES.keys())
    for uid, now in changed.items():
        _, places, keys = before.get(uid) or (now.ref, _INBOX, every_label)
        yield Change(ChangeKind.LOST, now.ref, places - now.places, keys - now.labels)
    for uid, now in changed.items():
        # To gain a place is to be news, which old mail must not be for being read or starred.
        _, places, keys = before.get(uid) or (now.ref, now.places, frozenset())
        yield Change(ChangeKind.GAINED, now.ref, now.places - places, now.labels - keys)
