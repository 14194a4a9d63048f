"""procrastinate's connector, with what its workers need to keep our promises.

Each addition has a test in `tests/bot/runners/test_postgres.py` that fails with the stock one.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any, LiteralString

from procrastinate import PsycopgConnector
from procrastinate.connector import Notify
from procrastinate.exceptions import ConnectorException
from procrastinate.manager import get_channel_for_queues
from psycopg import AsyncConnection, OperationalError
from psycopg.sql import SQL, Identifier
from psycopg_pool import AsyncConnectionPool

CONNECT_SECONDS = 5.0
RETRY_SECONDS = 1.0
RING_AFTER_SECONDS = 0.1
_NEW_JOB = json.dumps({"type": "job_inserted"})


class _Pool(AsyncConnectionPool):
    async def getconn(self, timeout: float | None = None) -> AsyncConnection:  # noqa: ASYNC109
        """Python 3.11 loses a cancellation that comes just as a connection is handed over."""
        task = asyncio.current_task()
        assert task
        before = task.cancelling()
        connection = await super().getconn(timeout)
        if task.cancelling() > before:
            await self.putconn(connection)
            raise asyncio.CancelledError
        return connection


class Connector(PsycopgConnector):
    def __init__(self, arguments: dict[str, Any]) -> None:
        """`arguments` are psycopg's, for a connection."""
        super().__init__()
        self.is_stopping = False
        self._arguments: dict[str, Any] = arguments | {"autocommit": True}
        self._listeners: dict[str, Notify] = {}
        self._to_ring: set[str] = set()
        self._has_some_to_ring = asyncio.Event()

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        async with _Pool(
            kwargs=self._arguments,
            # A worker that meets a dead connection stops, and cuts its jobs off.
            check=_Pool.check_connection,
            min_size=1,
            max_size=2,
            timeout=CONNECT_SECONDS,
            # By default the pool would wait ever longer between attempts to reconnect.
            reconnect_timeout=CONNECT_SECONDS,
            open=False,
        ) as pool:
            await self.open_async(pool)
            yield

    async def execute_query_async(self, query: LiteralString, **arguments: Any) -> None:
        """Outlasts a dropped connection. These are a worker's heartbeats and the ends of its jobs.

        A worker repeats neither: it would be taken for dead, or keep a job's lock for ever.
        """
        while True:
            try:
                await super().execute_query_async(query, **arguments)
                return
            except ConnectorException as error:
                if self.is_stopping or not isinstance(error.__cause__, OperationalError):
                    raise
            await asyncio.sleep(RETRY_SECONDS)

    async def listen_notify(self, on_notification: Notify, channels: Iterable[str]) -> None:
        """Workers share the connection of `listen`. One each would double what a process uses."""
        self._listeners |= dict.fromkeys(channels, on_notification)
        await asyncio.Event().wait()

    async def listen(self, queues: Iterable[str]) -> None:
        """Until the connection is lost."""
        channels = get_channel_for_queues(queues)
        async with await AsyncConnection.connect(**self._arguments) as connection:
            for channel in channels:
                await connection.execute(SQL("LISTEN {}").format(Identifier(channel)))
            self._ring(channels)  # For what was queued while nobody listened.
            while True:
                async for notification in connection.notifies(timeout=0):
                    await self._tell(notification.channel, notification.payload)
                    # A worker forgets what it is told while it asks for a job, so it is told twice.
                    self._ring([notification.channel])
                # Left to wait by itself, psycopg would wake ten times a second.
                await _until_readable(connection.fileno())

    def ring(self, queue: str) -> None:
        """Has this process's worker look at the queue in a moment."""
        self._ring(get_channel_for_queues([queue]))

    def _ring(self, channels: Iterable[str]) -> None:
        self._to_ring.update(channels)
        self._has_some_to_ring.set()

    async def keep_ringing(self) -> None:
        while await self._has_some_to_ring.wait():
            self._has_some_to_ring.clear()
            channels, self._to_ring = self._to_ring, set()
            await asyncio.sleep(RING_AFTER_SECONDS)
            for channel in channels:
                await self._tell(channel, _NEW_JOB)

    async def _tell(self, channel: str, payload: str) -> None:
        if listener := self._listeners.get(channel):
            await listener(channel=channel, payload=payload)


async def _until_readable(socket: int) -> None:
    loop, is_readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(socket, is_readable.set)
    try:
        await is_readable.wait()
    finally:
        loop.remove_reader(socket)
