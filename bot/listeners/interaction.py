"""Who acted, and a transaction that can see only what is theirs."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import TypeVar

from bot.domain.click import Click
from bot.domain.notice import Notice, NoticeKind
from bot.listeners.origins import carrying
from bot.slack.blocks import Block
from bot.slack.controls import OnCard, Payload
from bot.store.errors import DatabaseBusy
from bot.store.transaction import Transaction
from bot.workflows.owner import Owner
from bot.workflows.services import Services

T = TypeVar("T")

# Slack allows three seconds, the network's share included.
ANSWER_WITHIN = 2.0
DATABASE_TRIES = 4
NOT_SAVED = Notice(NoticeKind.NOT_SAVED)


class InProgress:
    """Listeners that are still working. Once a click is acknowledged, only we know of it."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()

    def join(self) -> None:
        if task := asyncio.current_task():
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def finish(self, within: float) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=within)


@dataclass(frozen=True, slots=True)
class Interaction:
    services: Services
    account_id: int
    trigger_id: str = ""
    modal: Block | None = None
    """The open modal that the control is in, as Slack reports it."""
    origin: Click | None = None
    """The click on a message that this is, or that opened its modal."""
    control: Payload | None = None
    """The button that was pressed, or the form that was submitted."""

    @property
    def _item_id(self) -> int | None:
        return self.control.item_id if isinstance(self.control, OnCard) else None

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[tuple[Transaction, Owner]]:
        async with self.services.database.writing(self.account_id) as tx:
            owner = await self.services.owner(tx)
            yield tx, owner
            owner.account.active_at = tx.now
            if self.origin and self.origin.channel == owner.account.channel_id:
                await tx.posts.note_click(self.origin, self._item_id)

    async def keep_card_in_place(self) -> None:
        """For a press on a message's card that wrote nothing. A failure is not worth telling."""
        if self.modal or not (self.origin and self._item_id):
            return
        with suppress(DatabaseBusy):
            async with self.services.database.writing(self.account_id) as tx:
                if post := await tx.posts.posted_at(self.origin.message_ts):
                    post.work_on(self._item_id)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[tuple[Transaction, Owner]]:
        async with self.services.database.reading(self.account_id) as tx:
            yield tx, await self.services.owner(tx)

    async def show(self, view: Block) -> str:
        """Returns the modal's id."""
        if not self.modal:
            return await self.services.slack.open_modal(
                self.trigger_id, carrying(view, self.origin)
            )
        await self.replace(self.modal["id"], view)
        return str(self.modal["id"])

    async def replace(self, view_id: str, view: Block) -> None:
        await self.services.slack.replace_modal(view_id, carrying(view, self.origin))


async def persistently(work: Callable[[], Awaitable[T]]) -> T:
    """Slack does not repeat a click, so a database that is briefly locked must not lose one."""
    for _ in range(DATABASE_TRIES - 1):
        with suppress(DatabaseBusy):
            return await work()
        await asyncio.sleep(1)
    return await work()
