"""When each job is next due."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import datetime
from functools import cache

from sqlalchemy import Executable, case, delete, func, select, update
from sqlalchemy.dialects import postgresql, sqlite

from bot.domain.jobs import CLOCK_TOLERANCE, Ticket
from bot.store.sql import Queries
from bot.store.statements import value
from bot.store.tables import (
    Account,
    Appointment,
    FileRow,
    ItemRow,
    Mail,
    Mailbox,
    Post,
    Search,
    Send,
    Talk,
    Usage,
    Wakeup,
)

# Each is either past or a short wait. Snoozes and deadlines are times on a calendar, and stay.
_NEVER_FAR_AHEAD = (
    *(Account.active_at, Account.last_slot, Account.tidied_at, Account.home_opened_at),
    *(Account.digest_wanted_at, Account.digest_drafting_since),
    *(Mailbox.connected_at, Mailbox.poll_at, Mailbox.read_at, Mailbox.checked_at),
    *(Mailbox.described_at, Mailbox.retry_at, Mailbox.failing_since, Mailbox.quiet_until),
    *(
        ItemRow.label_at,
        ItemRow.arrived_at,
        ItemRow.reading_at,
        ItemRow.classified_at,
        ItemRow.draft_at,
    ),
    *(Post.created_at, Post.draw_at, Post.attempted_at, Post.grown_at),
    *(Send.approved_at, Send.attempted_at),
    *(Search.due_at, Search.consult_at, Talk.consult_at, Talk.act_at),
    *(Mail.fetch_at, FileRow.due_at, Appointment.due_at, Wakeup.due_at, Wakeup.ran_at),
)


_OF_TICKET = select(Wakeup).where(Wakeup.job == value("job"), Wakeup.subject_id == value("subject"))
_SET_BACK = Wakeup.ran_at > value("ahead")
_TIMES = select(Wakeup.job, Wakeup.account_id, Wakeup.subject_id, Wakeup.due_at, _SET_BACK)
_EVER_DUE = _TIMES.where(Wakeup.due_at.is_not(None) | _SET_BACK).order_by(Wakeup.due_at)
_DUE_BY = _TIMES.where((Wakeup.due_at <= value("by")) | _SET_BACK).order_by(Wakeup.due_at)
_ROW = update(Wakeup).where(Wakeup.id == value("row"))
_UNLESS_WOKEN = _ROW.where(Wakeup.calls == value("calls_before"))
_IF_SOONER = _ROW.where(Wakeup.due_at.is_(None) | (Wakeup.due_at > value("next_at")))


class Wakeups(Queries):
    async def due_times(self, by: datetime | None = None) -> dict[Ticket, datetime]:
        """Soonest first. What last ran before the clock was set back is due now."""
        now = self._sql.now
        rows = await self._sql.rows(
            _DUE_BY if by else _EVER_DUE, by=by, ahead=now + CLOCK_TOLERANCE
        )
        return {
            Ticket(job, account_id, subject_id): now if is_set_back else at
            for job, account_id, subject_id, at, is_set_back in rows
        }

    async def of(self, ticket: Ticket) -> Wakeup | None:
        return await self._sql.first(_OF_TICKET, job=ticket.job, subject=ticket.subject_id)

    async def wake(self, due: Mapping[Ticket, datetime]) -> None:
        rows = [{**asdict(ticket), "due_at": at} for ticket, at in due.items()]
        await self._sql.for_each(_upsert(self._sql.dialect), rows)

    async def failed(self, before: Wakeup, retry_at: datetime) -> None:
        failures = {"ran_at": self._sql.now, "failures": before.failures + 1, "due_at": retry_at}
        await self._sql.write(_ROW, row=before.id, **failures)

    async def succeeded(self, before: Wakeup, next_at: datetime | None) -> datetime | None:
        """Returns when it is next due: at once, if it was woken while it ran."""
        sql, ran = self._sql, {"row": before.id, "ran_at": self._sql.now, "failures": 0}
        if await sql.write(_UNLESS_WOKEN, calls_before=before.calls, due_at=next_at, **ran):
            return next_at
        if next_at:  # A worker that overlapped with us may have answered that wake already.
            await sql.write(_IF_SOONER, row=before.id, next_at=next_at, due_at=next_at)
        return sql.now if await sql.write(_ROW, **ran) else None

    async def set_told(self, wakeup: Wakeup, told: bool) -> None:
        await self._sql.write(_ROW, row=wakeup.id, told=told)

    async def latest_run(self) -> datetime | None:
        return await self._sql.first(select(func.max(Wakeup.ran_at)))

    async def pull_back_to_now(self) -> None:
        """For a clock that was set back: all that was due "in a moment" is due now."""
        now = self._sql.now
        for column in _NEVER_FAR_AHEAD:
            await self._sql.execute(update(column.class_).where(column > now).values({column: now}))
        await self._sql.execute(delete(Usage))


@cache
def _upsert(dialect: str) -> Executable:
    insert = (postgresql if dialect == "postgresql" else sqlite).insert(Wakeup)
    asked = insert.excluded.due_at
    sooner = case((Wakeup.due_at < asked, Wakeup.due_at), else_=asked)
    upsert: Executable = insert.on_conflict_do_update(
        index_elements=["job", "subject_id"], set_={"due_at": sooner, "calls": Wakeup.calls + 1}
    )
    return upsert
