"""Stored messages. Those that are still to be fetched are the fetch queue."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, func, insert, select

from bot.domain.mail import MessageRef, Place, Purpose
from bot.store.sql import Queries
from bot.store.statements import LIMIT, NOW, Among, blind_update, value
from bot.store.tables import Mail

_QUEUED = Mail.fetch_at.is_not(None)
_IN_MAILBOX = Mail.mailbox_id == value("mailbox")
_IS_NAMED = (_IN_MAILBOX, Among(Mail.remote_id, "ids"))
_NAMED = select(Mail).where(*_IS_NAMED)
_KNOWN = select(Mail.remote_id).where(*_IS_NAMED)
_UNCOUNTED = _NAMED.where(~Mail.counted)
_TO_HASTEN = _NAMED.where(_QUEUED | Mail.found, Mail.purpose > value("purpose"))
_COUNT = blind_update(Mail).where(*_IS_NAMED).values(counted=True)
_OF_THREADS = select(Mail).where(_IN_MAILBOX, Among(Mail.thread_id, "threads"))
_NEXT_TO_FETCH = (
    select(Mail)
    .where(_IN_MAILBOX, Mail.fetch_at <= NOW)
    .order_by(Mail.purpose, Mail.id)
    .limit(LIMIT)
)
_UNREAD = select(func.count(Mail.id)).where(
    _IN_MAILBOX, Mail.purpose == value("purpose"), _QUEUED, Mail.error == ""
)
_ADD = insert(Mail)


def _in_thread(mailbox_id: int, thread_id: str) -> ColumnElement[bool]:
    return (Mail.mailbox_id == mailbox_id) & (Mail.thread_id == thread_id)


class Messages(Queries):
    async def find(self, mailbox_id: int, remote_ids: Iterable[str]) -> dict[str, Mail]:
        named = [*remote_ids]
        rows = await self._sql.all(_NAMED, mailbox=mailbox_id, ids=named) if named else ()
        return {row.remote_id: row for row in rows}

    async def unknown(self, mailbox_id: int, remote_ids: Collection[str]) -> set[str]:
        """A rescan names a month of mail, so nothing but ids is loaded."""
        named = [*remote_ids]
        known = await self._sql.all(_KNOWN, mailbox=mailbox_id, ids=named) if named else ()
        return set(named).difference(known)

    async def of_threads(self, mailbox_id: int, thread_ids: Collection[str]) -> Sequence[Mail]:
        return await self._sql.all(_OF_THREADS, mailbox=mailbox_id, threads=[*thread_ids])

    async def is_alone(self, mailbox_id: int, message: MessageRef) -> bool:
        """We hold nothing else of its thread, and are not about to."""
        others = _in_thread(mailbox_id, message.thread_id) & (Mail.remote_id != message.id)
        coming = _QUEUED & (Mail.purpose <= Purpose.BACKLOG)
        return not await self._sql.count(Mail, others, Mail.content.is_not(None) | coming)

    async def latest_in_thread(self, mailbox_id: int, thread_id: str) -> datetime | None:
        latest = select(func.max(Mail.received_at)).where(_in_thread(mailbox_id, thread_id))
        return await self._sql.first(latest)

    async def places_since(self, mailbox_id: int, since: datetime) -> dict[str, frozenset[Place]]:
        recent = (Mail.mailbox_id == mailbox_id, Mail.received_at > since)
        return dict(await self._sql.rows(select(Mail.remote_id, Mail.places).where(*recent)))

    async def last_fetched(self, mailbox_id: int) -> str | None:
        had = (Mail.mailbox_id == mailbox_id, Mail.stored_at.is_not(None), ~_QUEUED)
        newest = select(Mail.remote_id).where(*had).order_by(Mail.stored_at.desc())
        return await self._sql.first(newest)

    async def uncounted(self, mailbox_id: int, remote_ids: Iterable[str]) -> Sequence[Mail]:
        return await self._sql.all(_UNCOUNTED, mailbox=mailbox_id, ids=[*remote_ids])

    async def mark_counted(self, mailbox_id: int, remote_ids: Iterable[str]) -> None:
        await self._sql.execute(_COUNT, mailbox=mailbox_id, ids=[*remote_ids])

    async def enqueue(self, mailbox_id: int, refs: Sequence[MessageRef], purpose: Purpose) -> None:
        """Queues, in this order, those that are not known yet, and hastens those that wait.

        What only a search has come upon counts as not known.
        """
        sql, threads = self._sql, {ref.id: ref.thread_id for ref in refs}
        new = await self.unknown(mailbox_id, threads)
        if purpose < Purpose.HISTORY and (known := [*threads.keys() - new]):
            for row in await sql.all(_TO_HASTEN, mailbox=mailbox_id, ids=known, purpose=purpose):
                row.purpose, row.fetch_at, row.found = purpose, row.fetch_at or sql.now, False
        shared = {"account_id": sql.account_id, "mailbox_id": mailbox_id, "purpose": purpose}
        rows = [
            {**shared, "remote_id": remote_id, "thread_id": thread_id, "fetch_at": sql.now}
            for remote_id, thread_id in threads.items()
            if remote_id in new
        ]
        await sql.for_each(_ADD, rows)

    async def next_to_fetch(self, mailbox_id: int, limit: int) -> Sequence[Mail]:
        return await self._sql.all(_NEXT_TO_FETCH, mailbox=mailbox_id, limit=limit)

    async def awaiting_reader(self, mailbox_id: int, limit: int) -> Sequence[Mail]:
        """Newest first."""
        since = Mail.awaits_reader_since
        waiting = select(Mail).where(Mail.mailbox_id == mailbox_id, since.is_not(None))
        return await self._sql.all(waiting.order_by(since.desc()).limit(limit))

    async def unread(self, mailbox_id: int, purpose: Purpose) -> int:
        """A message that keeps failing has a card of its own by now, and is not waited for."""
        return await self._sql.first(_UNREAD, mailbox=mailbox_id, purpose=purpose) or 0

    async def queued(self, *purposes: Purpose) -> int:
        return await self._sql.count(Mail, _QUEUED, Mail.purpose.in_(purposes))
