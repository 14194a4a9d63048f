"""Bolt, over Socket Mode."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import TraceConfig
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_bolt.authorization.async_authorize import AsyncAuthorize
from slack_sdk.socket_mode.aiohttp import SocketModeClient

from bot.slack.client import Slack

PING_SECONDS = 5


class _OneWorkspace(AsyncAuthorize):
    """Bolt's default calls auth.test before the first click, and fails it if Slack is slow."""

    def __init__(self, token: str | None) -> None:
        self._token = token

    async def __call__(self, **request: object) -> AuthorizeResult:
        return AuthorizeResult(enterprise_id=None, team_id=None, bot_token=self._token)


def bolt_app(slack: Slack) -> AsyncApp:
    logger = logging.getLogger("slack_bolt")
    logger.setLevel(logging.ERROR)  # Its warnings quote whole payloads.
    return AsyncApp(
        name="inboxcue",
        client=slack.web,
        authorize=_OneWorkspace(slack.web.token),
        request_verification_enabled=False,
        logger=logger,
    )


def _use_each_address_once(client: SocketModeClient) -> None:
    """An address soon expires, but the SDK would retry one that failed for ever."""

    async def forget(*_: object) -> None:
        client.wss_uri = None

    trace = TraceConfig()
    trace.on_request_start.append(forget)
    trace.freeze()
    client.aiohttp_client_session.trace_configs.append(trace)


@asynccontextmanager
async def listening(app: AsyncApp, app_token: str) -> AsyncIterator[None]:
    """Connects in the background: mail is read, and approvals are sent, even if Slack is down."""
    handler = AsyncSocketModeHandler(app, app_token, ping_interval=PING_SECONDS)
    handler.client.proxy = app.client.proxy
    _use_each_address_once(handler.client)
    connecting = asyncio.create_task(handler.connect_async())  # type: ignore[no-untyped-call]
    try:
        await asyncio.wait([connecting], timeout=PING_SECONDS)
        yield
    finally:
        connecting.cancel()
        await handler.close_async()  # type: ignore[no-untyped-call]
