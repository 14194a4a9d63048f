from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import delete, select

from bot.store.sql import Queries
from bot.store.tables import DraftRow, Send

_IS_SENT = select(Send.id).where(Send.draft_id == DraftRow.id, Send.sent).exists()


class Drafts(Queries):
    async def get(self, draft_id: int) -> DraftRow:
        return await self._sql.get(DraftRow, draft_id)

    async def add(self, row: DraftRow) -> DraftRow:
        self._sql.add(row)
        await self._sql.session.flush()
        return row

    async def erase(self, row: DraftRow) -> None:
        await self._sql.execute(delete(DraftRow).where(DraftRow.id == row.id))

    async def with_key(self, key: str) -> DraftRow | None:
        return await self._sql.first(select(DraftRow).where(DraftRow.key == key))

    async def unsent(self, mailbox_id: int) -> Sequence[DraftRow]:
        return await self._sql.all(
            select(DraftRow).where(DraftRow.mailbox_id == mailbox_id, ~_IS_SENT)
        )

    async def sent_as(self, mailbox_id: int, remote_ids: Collection[str]) -> dict[str, DraftRow]:
        """By the id of the message that each became."""
        its = (
            Send.mailbox_id == mailbox_id,
            Send.draft_id.is_not(None),
            Send.remote_id.in_(remote_ids),
        )
        return dict(
            await self._sql.rows(select(Send.remote_id, DraftRow).join(DraftRow).where(*its))
        )

    async def at_hand(
        self, since: datetime, but: Collection[int], limit: int
    ) -> Sequence[DraftRow]:
        """Those that are not sent yet, or have changed since then. A doubt, then the newest."""
        is_open = ~(_IS_SENT | DraftRow.discarded)
        found = select(DraftRow).where(
            is_open | (DraftRow.changed_at > since), DraftRow.id.not_in(but)
        )
        asked = (Send.draft_id == DraftRow.id, Send.due_at.is_not(None), Send.owner_asked)
        order = (
            ~select(Send.id).where(*asked).exists(),
            DraftRow.changed_at.desc(),
            DraftRow.id.desc(),
        )
        return await self._sql.all(found.order_by(*order).limit(limit))
