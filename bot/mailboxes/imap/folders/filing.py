"""Keywords for our labels, and folders for the owner's. No other message is ever expunged."""

from collections.abc import Collection, Iterable, Sequence

from imapclient import DELETED

from bot.domain.mailbox_errors import Refused, Unavailable
from bot.domain.tags import TAGS
from bot.mailboxes.imap.folders.catalogue import Catalogue, Copy
from bot.mailboxes.imap.folders.layout import INBOX, Folder, Use, use_by_name

_USUAL_NAMES = {Use.ARCHIVE: "Archive", Use.SENT: "Sent"}


def can_move(catalogue: Catalogue) -> bool:
    """Without either, taking one message out of a folder expunges all that are flagged."""
    return any(map(catalogue.client.has_capability, ("MOVE", "UIDPLUS")))


def tag(
    catalogue: Catalogue, ids: Sequence[str], add: Iterable[str], remove: Iterable[str]
) -> None:
    client, on, off = catalogue.client, TAGS.intersection(add), TAGS.intersection(remove)
    located = catalogue.locate(ids).values() if on or off else ()
    for folder, copies in _by_folder(copy for each in located for copy in each).items():
        lacking = [copy.uid for copy in copies if not on <= copy.keywords]
        having = [copy.uid for copy in copies if off & copy.keywords]
        if (lacking or having) and _takes_keywords(catalogue, folder):
            client.remove_flags(having, sorted(off), silent=True)
            client.add_flags(lacking, sorted(on), silent=True)


def _takes_keywords(catalogue: Catalogue, folder: Folder) -> bool:
    state = catalogue.stay_in(folder, write=True)
    return state is not None and state.takes_keywords


def archive(catalogue: Catalogue, ids: Sequence[str], under: Sequence[str]) -> None:
    if not under:
        copies = [copy for each in catalogue.locate(ids, [INBOX]).values() for copy in each]
        if copies:
            _move(catalogue, copies, folder_for(catalogue, Use.ARCHIVE))
        return
    target = own_folder(catalogue, under[-1])
    located = catalogue.locate(ids).values()
    _move(catalogue, [copy for each in located for copy in _to_file(each, target)], target)


def _to_file(copies: Sequence[Copy], target: Folder) -> list[Copy]:
    """Of one message. What was archived or filed before can be filed too."""
    loose = [copy for copy in copies if copy.folder.use in (Use.INBOX, Use.ARCHIVE)]
    if loose or any(copy.folder == target for copy in copies):
        return loose
    return [copy for copy in copies if copy.folder.use is Use.OWN][:1]


def restore(catalogue: Catalogue, ids: Sequence[str], under: Sequence[str]) -> None:
    """Of several copies, the one that was put away: the owner may keep another of their own."""

    def is_where_it_was_put(folder: Folder) -> bool:
        return folder.name == under[-1] if under else folder.use is Use.ARCHIVE

    absent = set(ids) - catalogue.locate(ids, [INBOX]).keys()
    likely = catalogue.locate(absent, list(filter(is_where_it_was_put, catalogue.list_folders())))
    firsts = (copies[0] for copies in (catalogue.locate(absent) | likely).values())
    _move(catalogue, [one for one in firsts if one.folder.use in (Use.ARCHIVE, Use.OWN)], INBOX)


def folder_for(catalogue: Catalogue, use: Use) -> Folder:
    """It is made if there is none."""
    found = next((folder for folder in catalogue.list_folders() if folder.use is use), None)
    return found or _make(catalogue, _USUAL_NAMES[use])


def own_folder(catalogue: Catalogue, name: str) -> Folder:
    folder = _named(catalogue, name)
    if (folder.use if folder else use_by_name(name)) is not Use.OWN:
        raise Refused("That folder has a use of its own")
    if not all(level.strip() for level in name.split("/")):
        raise Refused("Each level of a folder needs a name")
    return folder or _make(catalogue, name)


def _named(catalogue: Catalogue, name: str) -> Folder | None:
    folders = catalogue.list_folders()
    return next((one for one in folders if one.name.casefold() == name.casefold()), None)


def _make(catalogue: Catalogue, name: str) -> Folder:
    separator = catalogue.namespace.separator
    if separator != "/" and separator in name:
        raise Refused(f"A folder's name cannot hold “{separator}” there")
    catalogue.client.create_folder(path := catalogue.namespace.path_of(name))
    catalogue.client.subscribe_folder(path)
    if folder := _named(catalogue, name):
        return folder
    raise Refused("I cannot use a folder of that name")


def _move(catalogue: Catalogue, copies: Collection[Copy], target: Folder) -> None:
    client = catalogue.client
    if copies and not can_move(catalogue):
        raise Refused("This server cannot move a message safely")
    for source, its_copies in _by_folder(copies).items():
        if not client.has_capability("MOVE"):
            _copy_once(catalogue, source, its_copies, target)
        uids = _still_there(catalogue, source, its_copies)
        if uids and client.has_capability("MOVE"):
            client.move(uids, target.path)
        elif uids:
            client.add_flags(uids, [DELETED], silent=True)
            client.uid_expunge(uids)


def _copy_once(
    catalogue: Catalogue, source: Folder, copies: Sequence[Copy], target: Folder
) -> None:
    """Returns only when each is seen in the target, where an earlier try may have left it."""
    there = catalogue.locate([copy.entry.id for copy in copies], [target])
    # One in a folder of the owner's may be their own, which an Undo must not take away.
    enough = 2 if target.use is Use.OWN else 1
    if not (lacking := [one for one in copies if len(there.get(one.entry.id, ())) < enough]):
        return
    before = catalogue.open(target)
    if before and (uids := _still_there(catalogue, source, lacking)):
        catalogue.client.copy(uids, target.path)
    if not (before and catalogue.open(target)):
        raise Unavailable("the folder to move it to cannot be opened")
    made = catalogue.read(catalogue.search("UID", f"{before.next_uid}:*"))
    if not {copy.entry.digest for copy in lacking} <= {copy.entry.digest for copy in made}:
        raise Unavailable("a message's copy is not in the folder that it is to move to")


def _still_there(catalogue: Catalogue, folder: Folder, copies: Sequence[Copy]) -> list[int]:
    """Opens it for writing."""
    catalogue.open(folder, write=True)
    return [copy.uid for copy in copies if catalogue.still_names(copy)]


def _by_folder(copies: Iterable[Copy]) -> dict[Folder, list[Copy]]:
    by_folder: dict[Folder, list[Copy]] = {}
    for copy in copies:
        by_folder.setdefault(copy.folder, []).append(copy)
    return by_folder
