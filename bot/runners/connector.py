"""procrastinate's connector, with what its workers need to keep our promises.

Each addition has a test in `tests/bot/runners/test_postgres.py` that fails with the stock one.
"""

import asyncio
import json
import logging
from collections.abc import Iterable
from typing import Any, LiteralString

import psycopg
from procrastinate import PsycopgConnector
from procrastinate.connector import Notify
from procrastinate.exceptions import ConnectorException
from procrastinate.manager import get_channel_for_queues

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
RING_AFTER_SECONDS = 0.1
_NEW_JOB = json.dumps({"type": "job_inserted"})


class Connector(PsycopgConnector):
    def __init__(self) -> None:
        super().__init__()
        self.is_stopping = False
        self._listeners: dict[str, Notify] = {}
        self._to_ring: set[str] = set()
        self._has_some_to_ring = asyncio.Event()

    async def execute_query_async(self, query: LiteralString, **arguments: Any) -> None:
        """Outlasts a dropped connection. These are a worker's heartbeats and the ends of its jobs.

        A worker repeats neither: it would be taken for dead, or keep a job's lock for ever.
        """
        while True:
            try:
                await super().execute_query_async(query, **arguments)
                return
            except ConnectorException as error:
                if self.is_stopping or not isinstance(error.__cause__, psycopg.OperationalError):
                    raise
            await asyncio.sleep(RETRY_SECONDS)

    async def listen_notify(self, on_notification: Notify, channels: Iterable[str]) -> None:
        """Workers share the connection of `listen`. One each would double what a process uses."""
        self._listeners |= dict.fromkeys(channels, on_notification)
        await asyncio.Event().wait()

    async def listen(self, queues: Iterable[str]) -> None:
        """Ends when the connection is lost, and none can be made."""
        await super().listen_notify(self._pass_on, get_channel_for_queues(queues))

    async def _pass_on(self, *, channel: str, payload: str) -> None:
        await self._tell(channel, payload)
        # A worker forgets what it is told while it is asking for a job, so it is told twice.
        self._ring([channel])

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
