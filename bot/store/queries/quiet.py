"""Mailboxes that need nothing but their polls."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select, update

from bot.domain.jobs import Job
from bot.store.sql import Queries
from bot.store.statements import NOW, Among, blind_update, value
from bot.store.tables import Mailbox, Wakeup

_NAMED = Among(Mailbox.id, "ids")
_DUE_A_POLL = select(Mailbox).where(_NAMED, Mailbox.poll_at <= NOW, Mailbox.quiet_until > NOW)
_LAST_READ = select(Mailbox.id, Mailbox.read_at).where(_NAMED, Mailbox.quiet_until.is_not(None))
_END = blind_update(Mailbox).where(Mailbox.quiet_until.is_not(None)).values(quiet_until=None)
_END_SOME = _END.where(_NAMED)
# It waits for no row, or it could deadlock with the polls of a process that is running already.
_END_ALL = _END.where(Mailbox.id.in_(select(Mailbox.id).with_for_update(skip_locked=True)))
_POLLED = update(Mailbox).where(Mailbox.id == value("mailbox"))
_NEXT_DUE = update(Wakeup).where(Wakeup.job == Job.SYNC, Wakeup.subject_id == value("mailbox"))


@dataclass(frozen=True, slots=True)
class EmptyPoll:
    mailbox: Mailbox
    """As it was before."""
    cursor: str
    at: datetime
    next_at: datetime


class QuietMailboxes(Queries):
    async def due_a_poll(self, mailbox_ids: Sequence[int]) -> Sequence[Mailbox]:
        return await self._sql.all(_DUE_A_POLL, ids=mailbox_ids)

    async def record(self, polls: Collection[EmptyPoll]) -> list[EmptyPoll]:
        """Returns those that count: their mailboxes are still quiet, and were not read since."""
        sql = self._sql
        as_polled = {(poll.mailbox.id, poll.mailbox.read_at): poll for poll in polls}
        rows = await sql.rows(_LAST_READ, ids=[poll.mailbox.id for poll in polls])
        fresh = [poll for row in rows if (poll := as_polled.get(tuple(row)))]
        await sql.for_each(
            _POLLED,
            [
                {"mailbox": p.mailbox.id, "cursor": p.cursor, "read_at": p.at, "poll_at": p.next_at}
                for p in fresh
            ],
        )
        await sql.for_each(
            _NEXT_DUE,
            [{"mailbox": p.mailbox.id, "due_at": p.next_at, "ran_at": p.at} for p in fresh],
        )
        return fresh

    async def end(self, mailbox_ids: Sequence[int]) -> None:
        await self._sql.execute(_END_SOME, ids=mailbox_ids)

    async def end_all(self) -> None:
        await self._sql.execute(_END_ALL)
