"""The Web API's methods, each with its scope and rate limit."""

from collections.abc import Callable
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.demo.slack.history import history, is_true, replies
from bot.demo.slack.payloads import message_json, view_json
from bot.demo.slack.refusal import Refusal
from bot.demo.slack.sockets import Sockets
from bot.demo.slack.surface import Json, Surface
from bot.demo.slack.uploads import Uploads
from bot.demo.slack.workspace import BOT_ID, BOT_USER_ID, TEAM_DOMAIN, TEAM_ID, Member, Workspace

APP_SCOPE = "connections:write"


@dataclass(frozen=True)
class Method:
    run: Callable[[Json], Json]
    scope: str
    per_minute: int
    burst: int


class WebApi:
    def __init__(self, workspace: Workspace, sockets: Sockets, uploads: Uploads) -> None:
        self._workspace, self._sockets = workspace, sockets
        self.methods = {
            "auth.test": Method(self._auth_test, "", 600, 600),
            "apps.connections.open": Method(self._open_connection, APP_SCOPE, 1, 10),
            "conversations.open": Method(self._open_conversation, "im:write", 50, 50),
            "conversations.history": Method(self._history, "im:history", 50, 50),
            "conversations.replies": Method(self._replies, "im:history", 50, 50),
            "chat.postMessage": Method(self._post, "chat:write", 60, 3),  # in each channel
            "chat.update": Method(self._update, "chat:write", 50, 50),
            "chat.delete": Method(self._delete, "chat:write", 50, 50),
            "views.open": Method(self._open_view, "", 100, 100),
            "views.update": Method(self._update_view, "", 100, 100),
            "views.publish": Method(self._publish_view, "", 100, 100),
            "files.getUploadURLExternal": Method(uploads.begin, "files:write", 100, 100),
            "files.completeUploadExternal": Method(uploads.complete, "files:write", 100, 100),
            "users.info": Method(self._user_info, "users:read", 100, 100),
            "users.lookupByEmail": Method(self._user_by_email, "users:read.email", 50, 50),
        }

    def _member(self, user_id: str) -> Member:
        if user_id not in self._workspace.members:
            raise Refusal("user_not_found", user_id)
        return self._workspace.members[user_id]

    def _auth_test(self, _: Json) -> Json:
        return {
            "url": f"https://{TEAM_DOMAIN}.slack.example/",
            "team": "Stand-in",
            "team_id": TEAM_ID,
            "user": "inboxcue",
            "user_id": BOT_USER_ID,
            "bot_id": BOT_ID,
            "is_enterprise_install": False,
        }

    def _open_connection(self, _: Json) -> Json:
        root = self._workspace.url.replace("http", "ws", 1)
        return {"url": f"{root}/link?ticket={self._sockets.issue_ticket()}"}

    def _open_conversation(self, arguments: Json) -> Json:
        return {"channel": {"id": self._member(arguments.get("users", "")).channel}}

    def _history(self, arguments: Json) -> Json:
        return history(self._workspace.member_in(arguments.get("channel", "")), arguments)

    def _replies(self, arguments: Json) -> Json:
        return replies(self._workspace.member_in(arguments.get("channel", "")), arguments)

    def _post(self, arguments: Json) -> Json:
        workspace, channel = self._workspace, arguments.get("channel", "")
        member = workspace.by_channel.get(channel) or workspace.members.get(channel)
        if member is None:
            raise Refusal("not_in_channel" if channel[:1] == "C" else "channel_not_found", channel)
        broadcast = is_true(arguments.get("reply_broadcast"))
        message = workspace.post(member, arguments, broadcast=broadcast)
        return {"channel": member.channel, "ts": message.ts, "message": message_json(message)}

    def _update(self, arguments: Json) -> Json:
        channel, ts = arguments.get("channel", ""), arguments.get("ts", "")
        message = self._workspace.bots_message(channel, ts, "cant_update_message")
        self._workspace.update(message, arguments)
        return {"channel": message.channel, "ts": message.ts, "message": message_json(message)}

    def _delete(self, arguments: Json) -> Json:
        channel, ts = arguments.get("channel", ""), arguments.get("ts", "")
        message = self._workspace.bots_message(channel, ts, "cant_delete_message")
        self._workspace.delete(message)
        return {"channel": message.channel, "ts": message.ts}

    def _open_view(self, arguments: Json) -> Json:
        self._workspace.check(arguments.get("view"), "modal")
        member = self._workspace.redeem_trigger(arguments.get("trigger_id", ""))
        member.modal = self._workspace.draw(member, Surface("modal"), arguments["view"])
        return {"view": view_json(member.modal)}

    def _update_view(self, arguments: Json) -> Json:
        member, surface = self._workspace.open_view(arguments.get("view_id", ""))
        self._workspace.draw(member, surface, arguments.get("view", {}), arguments.get("hash", ""))
        return {"view": view_json(surface)}

    def _publish_view(self, arguments: Json) -> Json:
        member = self._member(arguments.get("user_id", ""))
        view, known_hash = arguments.get("view", {}), arguments.get("hash", "")
        member.home = self._workspace.draw(member, member.home or Surface("home"), view, known_hash)
        return {"view": view_json(member.home)}

    def _user_by_email(self, arguments: Json) -> Json:
        email = arguments.get("email", "").lower()
        for member in self._workspace.members.values():
            if email and member.email.lower() == email:
                return self._user_info({"user": member.id})
        raise Refusal("users_not_found", email)

    def _user_info(self, arguments: Json) -> Json:
        member = self._member(arguments.get("user", ""))
        offset = self._workspace.clock().astimezone(ZoneInfo(member.tz)).utcoffset()
        profile = {"real_name": member.name, "display_name": member.name}
        if "users:read.email" in self._workspace.scopes and member.email:
            profile["email"] = member.email
        user = {
            "id": member.id,
            "team_id": TEAM_ID,
            "name": member.id.lower(),
            "real_name": member.name,
            "tz": member.tz,
            "tz_offset": int(offset.total_seconds()) if offset else 0,
            "deleted": False,
            "is_bot": False,
            "profile": profile,
        }
        return {"user": user}
