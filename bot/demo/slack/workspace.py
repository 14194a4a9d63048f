"""The state of the one workspace: its members, what they see, and short-lived permissions."""

import secrets
import time
from collections.abc import Callable, Collection
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import count
from typing import Any

from bot.clock import Clock
from bot.demo.slack.blockkit import check_message_blocks, check_view, has_input
from bot.demo.slack.files import StoredFile
from bot.demo.slack.refusal import Refusal
from bot.demo.slack.surface import Json, Surface

TEAM_ID = "T0STANDIN"
TEAM_DOMAIN = "standin"
APP_ID = "A0INBOXCUE"
BOT_ID = "B0INBOXCUE"
BOT_USER_ID = "U0INBOXCUE"
ANSWER_SECONDS = 3
RESPONSE_URL_USES = 5
RESPONSE_URL_LIFE = timedelta(minutes=30)
_DELETED = "This message was deleted."


@dataclass(eq=False)
class Member:
    id: str
    name: str
    tz: str
    email: str
    channel: str
    """Their DM with the bot."""
    messages: list[Surface] = field(default_factory=list)
    """The bot's messages at the top level."""
    replies: list[Surface] = field(default_factory=list)
    """The bot's messages in threads."""
    typed: list[Surface] = field(default_factory=list)
    """Their own messages, in threads or not."""
    tombstones: list[Surface] = field(default_factory=list)
    """What is left of deleted messages that have replies."""
    ephemeral: list[Surface] = field(default_factory=list)
    home: Surface | None = None
    modal: Surface | None = None

    @property
    def shared(self) -> list[Surface]:
        """The bot's messages that have files."""
        return _oldest_first([each for each in self.messages + self.replies if each.files])

    def find(self, ts: str) -> Surface | None:
        lists = (self.messages, self.replies, self.typed, self.tombstones)
        return next((each for shown in lists for each in reversed(shown) if each.ts == ts), None)

    def top_level(self) -> list[Surface]:
        others = [
            each
            for each in (*self.typed, *self.replies, *self.tombstones)
            if not each.thread_ts or each.extras.get("subtype") == "thread_broadcast"
        ]
        return _oldest_first(self.messages + others)

    def thread(self, ts: str) -> list[Surface]:
        """The replies under a message, theirs and the bot's."""
        return _oldest_first([each for each in self.typed + self.replies if each.thread_ts == ts])

    def thread_of(self, ts: str) -> str:
        """Threads do not nest: an answer to a reply goes under that reply's parent."""
        if (message := self.find(ts)) is None:
            raise Refusal("thread_not_found", ts)
        return message.thread_ts or message.ts

    def list_for(self, message: Surface) -> list[Surface]:
        if message.kind == "ephemeral":
            return self.ephemeral
        if message.author:
            return self.typed
        return self.replies if message.thread_ts else self.messages

    def remove(self, message: Surface) -> Surface | None:
        """Returns the tombstone that takes its place, if it has replies."""
        self.list_for(message).remove(message)
        if not self.thread(message.ts):
            self.tombstones[:] = [each for each in self.tombstones if self.thread(each.ts)]
            return None
        tombstone = Surface(
            "message",
            channel=self.channel,
            ts=message.ts,
            fallback=_DELETED,
            author="USLACKBOT",
            words=_DELETED,
            extras={"subtype": "tombstone", "hidden": True},
        )
        self.tombstones.append(tombstone)
        return tombstone


def _oldest_first(messages: list[Surface]) -> list[Surface]:
    return sorted(messages, key=lambda message: Decimal(message.ts))


@dataclass
class _Trigger:
    member: Member
    issued: float
    used: bool = False


@dataclass
class _ResponseUrl:
    member: Member
    channel: str
    source: Surface | None
    issued: datetime
    uses: int = 0


class Workspace:
    def __init__(self, clock: Clock, scopes: Collection[str]) -> None:
        self.clock, self.scopes = clock, scopes
        self.forbids_uploads = False
        self.files: dict[str, StoredFile] = {}
        self.url = ""
        self.members: dict[str, Member] = {}
        self.by_channel: dict[str, Member] = {}
        self.in_channels: list[Surface] = []
        self.changed: Callable[[Surface | None, Surface | None], None] = lambda *_: None
        """Told of each of the bot's messages as it was, if it was, and as it is, if it is."""
        self.on_shared: Callable[[Surface], None] = lambda _: None
        self._views: dict[str, Member] = {}
        self._triggers: dict[str, _Trigger] = {}
        self._response_urls: dict[str, _ResponseUrl] = {}
        self._microseconds = 0
        self._view_numbers, self._file_numbers = count(1), count(1)

    def next_ts(self) -> str:
        self._microseconds = max(self._microseconds + 1, round(self.clock().timestamp() * 1e6))
        return "{}.{:06}".format(*divmod(self._microseconds, 1_000_000))

    def next_file_id(self) -> str:
        return f"F{next(self._file_numbers):010}"

    def store(self, user_id: str, name: str, data: bytes | None, file_id: str = "") -> StoredFile:
        file_id = file_id or self.next_file_id()
        folder = f"{self.url}/files-pri/{TEAM_ID}-{file_id}"
        if data is None:
            return StoredFile(file_id, name, b"", user_id, folder, "external")
        self.files[file_id] = StoredFile(file_id, name, data, user_id, folder)
        return self.files[file_id]

    def share(self, message: Surface) -> None:
        self.by_channel[message.channel].list_for(message).append(message)
        self.on_shared(message)

    def member_in(self, channel: str) -> Member:
        if channel not in self.by_channel:
            raise Refusal("channel_not_found", channel)
        return self.by_channel[channel]

    def bots_message(self, channel: str, ts: str, otherwise: str) -> Surface:
        """`otherwise` is the error for a message that someone else wrote."""
        message = self.member_in(channel).find(ts)
        if message is None or message.extras.get("subtype") == "tombstone":
            raise Refusal("message_not_found", ts)
        if message.author:
            raise Refusal(otherwise, ts)
        return message

    def post(self, member: Member, content: Json, *, broadcast: bool = False) -> Surface:
        message = Surface("message", channel=member.channel, ts=self.next_ts())
        if content.get("thread_ts"):
            message.thread_ts = member.thread_of(content["thread_ts"])
            message.extras = {"subtype": "thread_broadcast"} if broadcast else {}
        member.list_for(message).append(self.write(message, content))
        self.changed(None, message)
        return message

    def update(self, message: Surface, content: Json) -> None:
        if len(content.get("text") or "") > 4000:
            raise Refusal("msg_too_long")
        before = copy(message)
        self.changed(before, self.write(message, content))

    def delete(self, message: Surface) -> None:
        self.changed(message, self.by_channel[message.channel].remove(message))

    def write(self, message: Surface, content: Json) -> Surface:
        """Sets a message's text, blocks and metadata. Text without blocks removes the blocks."""
        text, blocks = content.get("text") or "", content.get("blocks") or []
        if not text and not blocks:
            raise Refusal("no_text")
        check_message_blocks(blocks)
        metadata = content.get("metadata", message.metadata) or None
        if metadata and (
            metadata.keys() != {"event_type", "event_payload"} or "." in metadata["event_type"]
        ):
            raise Refusal("invalid_metadata_format")
        message.fallback, message.metadata = text or message.fallback, metadata
        message.show(blocks)
        return message

    def answer(self, member: Member, channel: str, content: Json) -> None:
        """A new message in answer to a command or click: for that member alone, unless it says."""
        public = content.get("response_type") == "in_channel"
        if public and channel in self.by_channel:
            self.post(self.by_channel[channel], content)
            return
        message = Surface("message" if public else "ephemeral", channel=channel, ts=self.next_ts())
        if content.get("thread_ts") and channel == member.channel:
            message.thread_ts = member.thread_of(content["thread_ts"])
        (self.in_channels if public else member.ephemeral).append(self.write(message, content))

    def check(self, view: Any, kind: str) -> None:
        check_view(view, kind)
        # Slack documents that the scope is needed, but not the error.
        if has_input(view["blocks"], "file_input") and "files:read" not in self.scopes:
            raise Refusal("invalid_arguments", "file_input needs the scope files:read")

    def draw(self, member: Member, surface: Surface, view: Json, known_hash: str = "") -> Surface:
        self.check(view, surface.kind)
        if known_hash and known_hash != surface.view.get("hash"):
            raise Refusal("hash_conflict")
        view_id = surface.view.get("id") or f"V{next(self._view_numbers):010}"
        self._views[view_id] = member
        surface.view = {
            "private_metadata": "",
            "callback_id": "",
            **{key: value for key, value in view.items() if key != "blocks"},
            "id": view_id,
            "root_view_id": view_id,
            "team_id": TEAM_ID,
            "app_id": APP_ID,
            "bot_id": BOT_ID,
            "hash": f"{int(self.clock().timestamp())}.{secrets.token_hex(4)}",
        }
        surface.show(view["blocks"])
        return surface

    def open_view(self, view_id: str) -> tuple[Member, Surface]:
        if member := self._views.get(view_id):
            for surface in (member.modal, member.home):
                if surface and surface.view["id"] == view_id:
                    return member, surface
        raise Refusal("not_found", view_id)

    def issue_trigger(self, member: Member) -> str:
        # Like the acknowledgement, this measures the bot's speed, so a test's clock has no say.
        trigger_id = f"{self.next_ts()}.{secrets.token_hex(16)}"
        self._triggers[trigger_id] = _Trigger(member, time.monotonic())
        return trigger_id

    def redeem_trigger(self, trigger_id: str) -> Member:
        trigger = self._triggers.get(trigger_id)
        if trigger is None:
            raise Refusal("invalid_trigger_id")
        if trigger.used:
            raise Refusal("exchanged_trigger_id")
        if time.monotonic() - trigger.issued > ANSWER_SECONDS:
            raise Refusal("expired_trigger_id")
        trigger.used = True
        return trigger.member

    def issue_response_url(self, member: Member, channel: str, source: Surface | None) -> str:
        key = secrets.token_hex(12)
        self._response_urls[key] = _ResponseUrl(member, channel, source, self.clock())
        return f"{self.url}/respond/{key}"

    def source_of(self, key: str) -> Json:
        """The message whose click brought that address, as chat.update would name it."""
        grant = self._response_urls.get(key)
        return {"channel": grant.channel, "ts": grant.source.ts} if grant and grant.source else {}

    def respond(self, key: str, content: Json) -> Json:
        grant = self._response_urls.get(key)
        if grant is None or self.clock() - grant.issued > RESPONSE_URL_LIFE:
            raise Refusal("expired_url")
        if grant.uses >= RESPONSE_URL_USES:
            raise Refusal("used_url")
        grant.uses += 1
        source = grant.source
        # After a click, Slack replaces the clicked message unless it is told not to.
        if source is None or not (
            content.get("delete_original") or content.get("replace_original", True)
        ):
            self.answer(grant.member, grant.channel, content)
            return {}
        if source.kind == "message" and source.channel in self.by_channel:
            message = self.bots_message(source.channel, source.ts, "cant_update_message")
            if content.get("delete_original"):
                self.delete(message)
            else:
                # Unlike chat.update, this is not known to keep the metadata.
                self.update(message, {"metadata": None} | content)
            return {}
        shown = grant.member.ephemeral
        original = next((message for message in shown if message.ts == source.ts), None)
        if original is None:
            raise Refusal("message_not_found", source.ts)
        if content.get("delete_original"):
            shown.remove(original)
        else:
            self.write(original, content)
        return {}
