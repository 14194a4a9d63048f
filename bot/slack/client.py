"""Slack's Web API. It takes what there is to show, so that its callers need no Block Kit."""

import json
import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit
from urllib.request import proxy_bypass

import aiohttp
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.config import Settings, is_loopback
from bot.domain.notice import Notice
from bot.domain.screens import Content, Home, Welcome
from bot.domain.viewer import Viewer
from bot.slack.blocks import Block, Message
from bot.slack.calls import answer, granted_scopes
from bot.slack.errors import MissingScope, SlackRefused
from bot.slack.files import READ_SCOPE, Files, lost_without_scopes
from bot.slack.responses import on_response_host, respond
from bot.slack.views.home import home_blocks, welcome_blocks
from bot.slack.views.mail_fields import without_file_fields
from bot.slack.views.messages import message_for
from bot.slack.views.notices import sentence
from bot.slack.views.posts import text_message

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    timezone: str
    email: str
    """Empty unless the app has the optional `users:read.email` scope."""


class Drawn:
    """A message that is ready to be posted."""

    def __init__(self, message: Message) -> None:
        self.message = message
        self.fingerprint = sha256(json.dumps([message.text, message.blocks]).encode()).hexdigest()


def _whole(drawn: Drawn, token: str) -> dict[str, Any]:
    return {
        "text": drawn.message.text,
        "blocks": drawn.message.blocks,
        "metadata": {"event_type": "inboxcue_post", "event_payload": {"token": token}},
        "unfurl_links": False,
        "unfurl_media": False,
    }


class Slack:
    def __init__(self, settings: Settings) -> None:
        self._session = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS))
        # The default handler repeats a call after a lost answer, which can post twice.
        self.web = AsyncWebClient(
            token=settings.require("slack_bot_token"),
            base_url=settings.inboxcue_slack_api_url,
            session=self._session,
            retry_handlers=[],
        )
        self._proxy = self.web.proxy
        self.web.proxy = self.proxy_for(self.web.base_url)
        self.files = Files(self.web, self._session)
        self._may_read_files = True

    def proxy_for(self, url: str) -> str | None:
        """The SDK takes HTTPS_PROXY from the environment, but not the exceptions to it."""
        if not self._proxy or is_loopback(url) or proxy_bypass(urlsplit(url).hostname or ""):
            return None
        return self._proxy

    async def close(self) -> None:
        await self._session.close()

    async def check_token(self, app_token: str | None = None) -> None:
        """The bot token, or else the app-level token that is given."""
        if app_token:
            await answer(self.web.apps_connections_open(app_token=app_token))
        elif lost := lost_without_scopes(self._note_scopes(await answer(self.web.auth_test()))):
            log.warning("the Slack app lacks a scope for files", extra={"remedy": lost})

    async def open_dm(self, user_id: str) -> str:
        return str((await answer(self.web.conversations_open(users=user_id)))["channel"]["id"])

    async def member(self, user_id: str) -> Member:
        user = (await answer(self.web.users_info(user=user_id)))["user"]
        email = (user.get("profile") or {}).get("email") or ""
        return Member(user.get("real_name") or "", user.get("tz") or "", email.lower())

    def draw(self, content: Content, viewer: Viewer, halvings: int) -> Drawn:
        return Drawn(message_for(content, viewer, halvings))

    async def tell(self, user_id: str, notice: Notice) -> None:
        await self.post(await self.open_dm(user_id), Drawn(text_message(sentence(notice))), "")

    async def post(
        self, channel: str, drawn: Drawn, token: str, thread_ts: str | None = None
    ) -> str:
        posting = self.web.chat_postMessage(
            channel=channel, thread_ts=thread_ts, **_whole(drawn, token)
        )
        return str((await answer(posting))["ts"])

    async def find(self, channel: str, token: str, thread_ts: str | None) -> str | None:
        """The timestamp of our message with this token, if it arrived."""
        if thread_ts:  # Oldest first, so the page must hold them all.
            history = self.web.conversations_replies(
                channel=channel, ts=thread_ts, include_all_metadata=True, limit=999
            )
        else:
            history = self.web.conversations_history(channel=channel, include_all_metadata=True)
        for message in (await answer(history)).get("messages") or ():
            if message.get("metadata", {}).get("event_payload", {}).get("token") == token:
                return str(message["ts"])
        return None

    async def update(self, channel: str, ts: str, drawn: Drawn) -> None:
        message = drawn.message
        await answer(
            self.web.chat_update(channel=channel, ts=ts, text=message.text, blocks=message.blocks)
        )

    async def replace(self, response_url: str, drawn: Drawn, token: str) -> None:
        """Redraws the message that was clicked. Slack does not promise to keep any part of it."""
        url = on_response_host(response_url, self.web.base_url)
        if url is None:
            raise SlackRefused("not an address of Slack's")
        body = _whole(drawn, token) | {"replace_original": True}
        await respond(self._session, url, self.proxy_for(str(url)), body)

    async def publish_home(self, user_id: str, home: Home, viewer: Viewer) -> None:
        await self._publish(user_id, home_blocks(home, viewer))

    async def welcome(self, user_id: str, welcome: Welcome) -> None:
        await self._publish(user_id, welcome_blocks(welcome.connect))

    async def _publish(self, user_id: str, blocks: list[Block]) -> None:
        await answer(
            self.web.views_publish(user_id=user_id, view={"type": "home", "blocks": blocks})
        )

    async def open_modal(self, trigger_id: str, view: Block) -> str:
        """Returns the view's id."""
        opened = await self._show(partial(self.web.views_open, trigger_id=trigger_id), view)
        return str(opened["view"]["id"])

    async def replace_modal(self, view_id: str, view: Block) -> None:
        await self._show(partial(self.web.views_update, view_id=view_id), view)

    async def _show(
        self, call: Callable[..., Awaitable[AsyncSlackResponse]], view: Block
    ) -> AsyncSlackResponse:
        """Slack refuses a whole form for its file field, unless the app may read files."""
        if (without := without_file_fields(view)) == view:
            return await answer(call(view=view))
        if self._may_read_files:
            with suppress(MissingScope):
                return await answer(call(view=view), READ_SCOPE)
        shown = await answer(call(view=without))
        self._note_scopes(shown)  # The app may have been installed again since.
        return shown

    def _note_scopes(self, response: AsyncSlackResponse) -> Collection[str] | None:
        granted = granted_scopes(response)
        self._may_read_files = granted is None or READ_SCOPE in granted
        return granted
