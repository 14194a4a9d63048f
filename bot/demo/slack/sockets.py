"""Socket Mode: up to ten connections, each payload going to one of them."""

import asyncio
import secrets
import time
from contextlib import suppress
from itertools import count
from uuid import uuid4

from aiohttp import WSMsgType, web

from bot.demo.slack.faults import Faults
from bot.demo.slack.surface import Json
from bot.demo.slack.workspace import ANSWER_SECONDS, APP_ID

MAX_SOCKETS = 10


class NotAcknowledged(Exception):
    """The person in Slack would see an error: the bot is away, or took over three seconds."""


class Sockets:
    def __init__(self, faults: Faults) -> None:
        self.ack_seconds: list[float] = []
        self.connected = asyncio.Event()
        self._faults = faults
        self._open: list[web.WebSocketResponse] = []
        self._tickets: set[str] = set()
        self._awaited: dict[str, asyncio.Future[Json]] = {}
        self._turns = count()

    def __len__(self) -> int:
        return len(self._open)

    def issue_ticket(self) -> str:
        self._tickets.add(ticket := secrets.token_hex(16))
        return ticket

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        ticket = request.query.get("ticket", "")
        if ticket not in self._tickets:
            raise web.HTTPUnauthorized
        self._tickets.remove(ticket)
        socket = web.WebSocketResponse(timeout=1, compress=False)
        await socket.prepare(request)
        if len(self._open) >= MAX_SOCKETS:
            await socket.send_json({"type": "disconnect", "reason": "too_many_websockets"})
            await socket.close()
            return socket
        self._open.append(socket)
        self.connected.set()
        try:
            hello = {"num_connections": len(self._open), "connection_info": {"app_id": APP_ID}}
            await socket.send_json({"type": "hello", **hello})
            async for frame in socket:
                answer = frame.json() if frame.type is WSMsgType.TEXT else {}
                awaited = self._awaited.get(answer.get("envelope_id", ""))
                if awaited and not awaited.done():
                    awaited.set_result(answer.get("payload") or {})
        finally:
            self._forget(socket)
        return socket

    async def deliver(self, kind: str, payload: Json) -> Json:
        """Returns what the bot put in its acknowledgement."""
        if not self._faults.deliver_twice:
            return await self._deliver(kind, payload, 0)
        first, _ = await asyncio.gather(*(self._deliver(kind, payload, n) for n in range(2)))
        return first

    async def drop(self) -> None:
        sockets = list(self._open)
        for socket in sockets:
            self._forget(socket)
        await asyncio.gather(*(socket.close() for socket in sockets))

    async def _deliver(self, kind: str, payload: Json, attempt: int) -> Json:
        if not self._open:
            raise NotAcknowledged("The bot is not connected.")
        envelope_id = str(uuid4())
        envelope: Json = {"envelope_id": envelope_id, "type": kind, "payload": payload}
        envelope["accepts_response_payload"] = kind != "events_api"
        if kind == "events_api":
            envelope |= {"retry_attempt": attempt, "retry_reason": "timeout" * attempt}
        self._awaited[envelope_id] = asyncio.get_running_loop().create_future()
        started = time.monotonic()
        try:
            await self._open[next(self._turns) % len(self._open)].send_json(envelope)
            return await asyncio.wait_for(self._awaited[envelope_id], ANSWER_SECONDS)
        except (TimeoutError, ConnectionError):
            raise NotAcknowledged(f"No acknowledgement within {ANSWER_SECONDS} seconds.") from None
        finally:
            self.ack_seconds.append(time.monotonic() - started)
            del self._awaited[envelope_id]

    def _forget(self, socket: web.WebSocketResponse) -> None:
        with suppress(ValueError):
            self._open.remove(socket)
        if not self._open:
            self.connected.clear()
