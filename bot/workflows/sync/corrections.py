"""Noticing that the owner has put one of our labels on a thread, in the mailbox itself."""

from collections.abc import Sequence
from contextlib import suppress

from bot.domain.item import leading
from bot.domain.mail import Change, ChangeKind, labels_among
from bot.domain.mailbox_errors import NotFound
from bot.domain.tags import TAGS
from bot.store.tables import Mailbox
from bot.workflows.mailbox_session import MailboxSession
from bot.workflows.services import Services

THREADS_CONFIRMED = 10


async def relabelled_by_owner(
    services: Services, session: MailboxSession, mailbox: Mailbox, changes: Sequence[Change]
) -> dict[int, set[str]]:
    """By item, the labels of each thread that gained one which we are not keeping there.

    They are in the order of the owner's changes, since a sender's last correction counts most.
    """
    if not (gained := _tags_gained(session, changes)):
        return {}
    async with services.database.reading(mailbox.account_id) as tx:
        # Nearly always they are the echo of our own labelling.
        kept = await tx.items.labels_on(mailbox.id, gained)
        if not (changed := {thread_id for thread_id, labels in kept if gained[thread_id] - labels}):
            return {}
        threads = await tx.items.by_thread(mailbox.id, [one for one in gained if one in changed])
    items = [
        item
        for item in map(leading, threads.values())
        if item and gained[item.thread_id] - item.filing.labels
    ]
    names = {item.id: gained[item.thread_id] | item.filing.labels for item in items}
    # Our own labelling comes back as changes too, so the thread is asked, as far as quota allows.
    for item in items[:THREADS_CONFIRMED]:
        with suppress(NotFound):
            thread = await session.source.thread(item.thread_id)
            names[item.id] = session.names_of(labels_among(thread))
    return names


def _tags_gained(session: MailboxSession, changes: Sequence[Change]) -> dict[str, set[str]]:
    gained: dict[str, set[str]] = {}
    for change in changes:
        tags, thread_id = session.names_of(change.labels) & TAGS, change.message.thread_id
        if tags and change.kind is ChangeKind.GAINED:
            gained[thread_id] = gained.pop(thread_id, set()) | tags  # This moves it to the end.
        elif change.kind is ChangeKind.LOST:
            gained.get(thread_id, set()).difference_update(tags)
    return gained
