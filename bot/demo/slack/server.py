"""The HTTP side: tokens, scopes, rate limits and faults around each method."""

import asyncio
import json
import math
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Self

from aiohttp import web

from bot.clock import Clock, system_clock
from bot.demo.slack.downloads import login_page, send_file
from bot.demo.slack.events import Events
from bot.demo.slack.faults import Fault, Faults, RateLimits
from bot.demo.slack.files import StoredFile
from bot.demo.slack.methods import APP_SCOPE, WebApi
from bot.demo.slack.refusal import Refusal
from bot.demo.slack.sockets import Sockets
from bot.demo.slack.surface import Json, Surface
from bot.demo.slack.uploads import Uploads
from bot.demo.slack.user import User
from bot.demo.slack.workspace import TEAM_ID, Workspace
from bot.setup.slack_checks import manifest

BOT_TOKEN = "xoxb-stand-in"
APP_TOKEN = "xapp-stand-in"


@dataclass(frozen=True)
class Call:
    method: str
    arguments: Json
    error: str = ""
    detail: str = ""

    def __repr__(self) -> str:
        return f"<{' '.join(filter(None, (self.method, self.error, self.detail)))}>"


@cache
def manifest_scopes() -> tuple[str, ...]:
    return tuple(manifest()["oauth_config"]["scopes"]["bot"])


@cache
def manifest_events() -> tuple[str, ...]:
    return tuple(manifest()["settings"]["event_subscriptions"]["bot_events"])


class SlackStandIn:
    def __init__(
        self,
        clock: Clock = system_clock,
        *,
        scopes: Collection[str] | None = None,
        events: Collection[str] | None = None,
        enforce_rate_limits: bool = False,
    ) -> None:
        self.scopes = set(manifest_scopes() if scopes is None else scopes)
        self.enforce_rate_limits = enforce_rate_limits
        self.faults = Faults()
        self.calls: list[Call] = []
        """Every call that reached Slack, in order. Those stopped by a fault did not."""
        self.violations: list[Call] = []
        """The calls that Slack refused."""
        self._workspace = Workspace(clock, self.scopes)
        self._sockets = Sockets(self.faults)
        subscribed = set(manifest_events() if events is None else events)
        self._events = Events(self._workspace, self._sockets, subscribed)
        self._workspace.changed = self._events.echo
        self._workspace.on_shared = self._events.file_shared
        self._uploads = Uploads(self._workspace)
        self._api = WebApi(self._workspace, self._sockets, self._uploads)
        self._limits = RateLimits(clock)

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=4 * 2**20)
        app.router.add_route("*", "/api/{method}", self._serve_method)
        app.router.add_post("/respond/{key}", self._serve_response_url)
        app.router.add_post("/upload/v1/{id}", self._serve_upload)
        app.router.add_get(f"/files-pri/{TEAM_ID}-{{id}}/{{rest:.*}}", self._serve_download)
        app.router.add_get("/link", self._sockets.serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self._workspace.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self._events.stop()
        await self._runner.cleanup()

    def environment(self) -> dict[str, str]:
        return {
            "SLACK_BOT_TOKEN": BOT_TOKEN,
            "SLACK_APP_TOKEN": APP_TOKEN,
            "INBOXCUE_SLACK_API_URL": f"{self._workspace.url}/api/",
        }

    def add_user(self, user_id: str, *, name: str = "", tz: str = "UTC", email: str = "") -> User:
        workspace = self._workspace
        user = User(
            user_id,
            name,
            tz,
            email,
            channel=f"D{user_id}",
            workspace=workspace,
            sockets=self._sockets,
            events=self._events,
            recorded=self._recorded,
        )
        workspace.members[user.id] = workspace.by_channel[user.channel] = user
        return user

    @property
    def events(self) -> set[str]:
        """The events that the app subscribes to."""
        return self._events.names

    @events.setter
    def events(self, names: set[str]) -> None:
        self._events.names = names

    @property
    def echoes(self) -> bool:
        """Whether the bot hears of its own messages, as it does from the real Slack."""
        return self._events.echoes

    @echoes.setter
    def echoes(self, on: bool) -> None:
        self._events.echoes = on

    async def echoed(self) -> None:
        """Waits until every echo so far is acknowledged or given up."""
        await self._events.echoed()

    @property
    def forbids_uploads(self) -> bool:
        """Whether the workspace refuses the bot's files."""
        return self._workspace.forbids_uploads

    @forbids_uploads.setter
    def forbids_uploads(self, on: bool) -> None:
        self._workspace.forbids_uploads = on

    @property
    def files(self) -> dict[str, StoredFile]:
        """Those whose bytes Slack holds, by id."""
        return self._workspace.files

    @property
    def ack_seconds(self) -> list[float]:
        return self._sockets.ack_seconds

    @property
    def socket_count(self) -> int:
        return len(self._sockets)

    @property
    def in_channels(self) -> list[Surface]:
        """Whatever the bot has shown to a whole channel."""
        return self._workspace.in_channels

    async def connected(self, seconds: float = 30) -> None:
        await asyncio.wait_for(self._sockets.connected.wait(), seconds)

    async def drop_sockets(self) -> None:
        await self._sockets.drop()

    @contextmanager
    def _recorded(self, method: str, arguments: Json) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.calls.append(Call(method, arguments, refusal.error, refusal.detail))
            self.violations.append(self.calls[-1])
            raise
        self.calls.append(Call(method, arguments))

    async def _serve_method(self, request: web.Request) -> web.Response:
        name, arguments = request.match_info["method"], await _arguments(request)
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        token = token or arguments.get("token", "")
        response = await self._serve(
            request, name, arguments, lambda: self._call(name, token, arguments)
        )
        if token in (BOT_TOKEN, APP_TOKEN):
            granted = sorted(self.scopes) if token == BOT_TOKEN else [APP_SCOPE]
            response.headers["x-oauth-scopes"] = ",".join(granted)
        return response

    async def _serve_response_url(self, request: web.Request) -> web.Response:
        key, content = request.match_info["key"], await _arguments(request)
        recorded = content | self._workspace.source_of(key)
        return await self._serve(
            request, "response_url", recorded, lambda: self._workspace.respond(key, content), 404
        )

    async def _serve_upload(self, request: web.Request) -> web.Response:
        file_id, data = request.match_info["id"], await request.content.read()
        return await self._serve(
            request, "upload", {"file": file_id}, lambda: self._uploads.receive(file_id, data), 400
        )

    async def _serve_download(self, request: web.Request) -> web.StreamResponse:
        fault, file_id = self.faults.take("download"), request.match_info["id"]
        if (spoiled := await _spoiled(request, fault)) is not None:
            return spoiled
        try:
            with self._recorded("download", {"file": file_id}):
                if request.headers.get("Authorization") != f"Bearer {BOT_TOKEN}":
                    raise Refusal("not_authed")
                if "files:read" not in self.scopes:
                    raise Refusal("missing_scope", "files:read")
        except Refusal:
            return login_page()
        if file_id not in self.files:
            return web.Response(status=404, text="Not Found")
        cut = fault is not None and fault.kind == "lost"
        return await send_file(request, self.files[file_id], cut=cut)

    async def _serve(
        self,
        request: web.Request,
        name: str,
        arguments: Json,
        run: Callable[[], Json],
        refusal_status: int = 200,
    ) -> web.Response:
        fault = self.faults.take(name)
        if (spoiled := await _spoiled(request, fault)) is not None:
            return spoiled
        if fault and fault.kind == "msg_blocks_too_long" and arguments.get("blocks"):
            return _refused(Refusal("msg_blocks_too_long"), refusal_status)
        if fault and fault.kind == "expired_url" and name == "response_url":
            return _refused(Refusal("expired_url"), refusal_status)
        try:
            with self._recorded(name, arguments):
                response = web.json_response({"ok": True, **run()})
        except Refusal as refusal:
            response = _refused(refusal, refusal_status)
        return _hang_up(request) if fault and fault.kind == "lost" else response

    def _call(self, name: str, token: str, arguments: Json) -> Json:
        method = self._api.methods.get(name)
        if method is None:
            raise Refusal("unknown_method")
        if token not in (BOT_TOKEN, APP_TOKEN):
            raise Refusal("invalid_auth" if token else "not_authed")
        if (token == APP_TOKEN) != (method.scope == APP_SCOPE):
            raise Refusal("not_allowed_token_type")
        if method.scope not in ("", APP_SCOPE, *self.scopes):
            raise Refusal("missing_scope", method.scope)
        if self.enforce_rate_limits:
            key = f"{name} {arguments.get('channel')}" if name == "chat.postMessage" else name
            if wait := self._limits.retry_after(key, method.per_minute, method.burst):
                raise Refusal("ratelimited", str(wait))
        return method.run(arguments)


async def _spoiled(request: web.Request, fault: Fault | None) -> web.Response | None:
    """The answer, if the fault keeps the request from reaching Slack."""
    match fault and fault.kind:
        case "down":
            return _hang_up(request)
        case "5xx":
            return web.Response(status=503, text="Service Unavailable")
        case "429" if fault:
            return _refused(Refusal("ratelimited", str(math.ceil(fault.seconds))))
        case "slow" if fault:
            await asyncio.sleep(fault.seconds)
    return None


async def _arguments(request: web.Request) -> Json:
    if request.content_type == "application/json":
        return {**request.query, **json.loads(await request.read() or "{}")}
    form = {**request.query, **await request.post()}
    return {
        key: json.loads(str(value)) if key in ("blocks", "view", "metadata") else value
        for key, value in form.items()
    }


def _refused(refusal: Refusal, status: int = 200) -> web.Response:
    body: Json = {"ok": False, "error": refusal.error}
    if refusal.error == "ratelimited":
        return web.json_response(body, status=429, headers={"Retry-After": refusal.detail})
    if refusal.error == "missing_scope":
        body["needed"] = refusal.detail
    elif refusal.detail:
        body["response_metadata"] = {"messages": [f"[ERROR] {refusal.detail}"]}
    return web.json_response(body, status=status)


def _hang_up(request: web.Request) -> web.Response:
    if request.transport:
        request.transport.abort()
    return web.Response()
