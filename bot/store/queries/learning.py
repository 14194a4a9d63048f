"""What the bot has learned about an owner."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from sqlalchemy import delete, func, or_, select

from bot.domain.item import Item
from bot.store.sql import Queries
from bot.store.statements import LIMIT, Among, value
from bot.store.tables import CorrectionRow, ExampleRow, ItemRow, Judgement, Mail, Person
from triage.drafting.voice import Example
from triage.history import Correction
from triage.verdict import Category

_CONTACTS = select(Person).where(Person.mailbox_id == value("mailbox"), Person.written_to)
_AT = select(Person).where(
    Person.mailbox_id == value("mailbox"), Among(Person.address, "addresses")
)
_LATEST = (
    select(ExampleRow)
    .where(ExampleRow.mailbox_id == value("mailbox"))
    .order_by(ExampleRow.written_at.desc())
    .limit(LIMIT)
)
_LATEST_TO = _LATEST.where(ExampleRow.recipient == value("recipient"))
_CORRECTIONS = (
    select(CorrectionRow.correction)
    .where(CorrectionRow.mailbox_id == value("mailbox"))
    .order_by(CorrectionRow.id)
)
_JUDGEMENTS = select(Judgement).where(Among(Judgement.item_id, "ids")).order_by(Judgement.id)


class People(Queries):
    async def written_to(self, mailbox_id: int) -> Sequence[Person]:
        return await self._sql.all(_CONTACTS, mailbox=mailbox_id)

    async def all(self) -> Sequence[Person]:
        return await self._sql.all(select(Person))

    async def at(self, mailbox_id: int, addresses: Iterable[str]) -> Sequence[Person]:
        return await self._sql.all(_AT, mailbox=mailbox_id, addresses=[*addresses])

    async def erase_strangers(self) -> None:
        await self._sql.execute(delete(Person).where(~Person.written_to))


class Examples(Queries):
    async def latest(
        self, mailbox_id: int, limit: int, recipient: str | None = None
    ) -> Sequence[ExampleRow]:
        latest = _LATEST_TO if recipient else _LATEST
        return await self._sql.all(latest, mailbox=mailbox_id, recipient=recipient, limit=limit)

    async def threads_of(self, mailbox_id: int, example: Example) -> Sequence[str]:
        """An example is known by its time, which two may share."""
        same = (ExampleRow.mailbox_id == mailbox_id, ExampleRow.written_at == example.written_at)
        its = (Mail.mailbox_id == mailbox_id, Mail.remote_id == ExampleRow.remote_id)
        return await self._sql.all(select(Mail.thread_id).where(*same, *its).distinct())

    async def keep(self, mailbox_id: int, remote_id: str, example: Example | None) -> None:
        """Replaces whatever was learned from that message before."""
        same = (ExampleRow.mailbox_id == mailbox_id, ExampleRow.remote_id == remote_id)
        await self._sql.execute(delete(ExampleRow).where(*same))
        if example and example.recipients:
            row = ExampleRow(
                mailbox_id=mailbox_id,
                remote_id=remote_id,
                recipient=example.recipients[0],
                written_at=example.written_at,
                example=example,
                stored_at=self._sql.now,
            )
            self._sql.add(row)

    async def count(self) -> int:
        return await self._sql.count(ExampleRow)

    async def erase_all(self) -> None:
        await self._sql.execute(delete(ExampleRow))


class Corrections(Queries):
    async def of(self, mailbox_id: int) -> Sequence[Correction]:
        """Oldest first."""
        return await self._sql.all(_CORRECTIONS, mailbox=mailbox_id)

    async def latest(self, limit: int) -> Sequence[CorrectionRow]:
        return await self._sql.all(
            select(CorrectionRow).order_by(CorrectionRow.id.desc()).limit(limit)
        )

    async def keep(self, item: Item, correction: Correction) -> None:
        """Replaces any earlier correction of that item."""
        await self._sql.execute(delete(CorrectionRow).where(CorrectionRow.item_id == item.id))
        self._sql.add(
            CorrectionRow(mailbox_id=item.mailbox_id, item_id=item.id, correction=correction)
        )

    async def take_out(self, correction_id: int) -> CorrectionRow:
        row = await self._sql.get(CorrectionRow, correction_id)
        await self._sql.session.delete(row)
        return row


class Judgements(Queries):
    async def by_item(self, items: Collection[Item]) -> dict[int, list[Judgement]]:
        """Oldest first."""
        found = defaultdict(list)
        ids = [item.id for item in items]
        for judgement in await self._sql.all(_JUDGEMENTS, ids=ids) if ids else ():
            found[judgement.item_id].append(judgement)
        return found

    async def to_learn_from(
        self, passed_over: datetime, limit: int
    ) -> Sequence[tuple[Judgement, int]]:
        """Those that were answered, or came before that time. Each with its mailbox's id."""
        settled = or_(Judgement.answered, Judgement.received_at < passed_over)
        query = (
            select(Judgement, ItemRow.mailbox_id)
            .join(ItemRow)
            .where(Judgement.features.is_not(None), settled)
        )
        return await self._sql.rows(query.order_by(Judgement.id).limit(limit))

    async def sample_filed_low(self, since: datetime, limit: int) -> Sequence[Judgement]:
        """Whether mail was answered is already known, so chance need not decide if it is seen."""
        filed_low = select(Judgement).where(
            Judgement.received_at > since,
            Judgement.category.in_([Category.LOW, Category.ARCHIVE]),
            ~Judgement.reported,
        )
        was_answered = or_(Judgement.answered, Judgement.answered_by_another)
        return await self._sql.all(
            filed_low.order_by(was_answered.desc(), func.random()).limit(limit)
        )

    async def answered_and_surfaced(self, since: datetime) -> tuple[int, int]:
        answered = (Judgement.received_at >= since, Judgement.answered.is_(True))
        surfaced = await self._sql.count(Judgement, *answered, Judgement.surfaced.is_(True))
        return await self._sql.count(Judgement, *answered), surfaced
