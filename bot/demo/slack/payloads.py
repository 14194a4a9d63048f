"""Messages, views and interactions in the shapes that Slack sends them."""

from typing import Any

from bot.demo.slack.surface import Control, Json, Surface
from bot.demo.slack.workspace import APP_ID, BOT_ID, BOT_USER_ID, TEAM_DOMAIN, TEAM_ID, Member

_STATE_KEYS = {
    "plain_text_input": "value",
    "static_select": "selected_option",
    "checkboxes": "selected_options",
}


def message_json(message: Surface, with_metadata: bool = True) -> Json:
    body: Json = {
        "type": "message",
        "user": BOT_USER_ID,
        "bot_id": BOT_ID,
        "app_id": APP_ID,
        "team": TEAM_ID,
        "ts": message.ts,
        "text": message.fallback,
        "blocks": message.blocks,
    }
    if message.metadata and with_metadata:
        body["metadata"] = message.metadata
    return body


def view_json(surface: Surface) -> Json:
    return {**surface.view, "blocks": surface.blocks, "state": state_json(surface)}


def state_json(surface: Surface) -> Json:
    values = {}
    for block in surface.blocks:
        if block["type"] == "input":
            kind, action_id = block["element"]["type"], block["element"]["action_id"]
            held = surface.entered[block["block_id"], action_id]
            values[block["block_id"]] = {action_id: {"type": kind, _STATE_KEYS[kind]: held}}
    return {"values": values}


def action_json(control: Control) -> Json:
    element, option = control.element, control.option
    action = {
        "type": element["type"],
        "block_id": control.block_id,
        "action_id": element["action_id"],
    }
    if option is None:
        return action | {key: element[key] for key in ("text", "value", "style") if key in element}
    if element["type"] != "checkboxes":
        return action | {"selected_option": {"text": option["text"], "value": option["value"]}}
    ticked = element.get("initial_options", [])
    toggled = [each for each in element["options"] if (each in ticked) != (each == option)]
    return action | {"selected_options": toggled}


def interaction_json(kind: str, member: Member, **rest: Any) -> Json:
    handle = member.id.lower()
    return {
        "type": kind,
        "user": {"id": member.id, "username": handle, "name": handle, "team_id": TEAM_ID},
        "team": {"id": TEAM_ID, "domain": TEAM_DOMAIN},
        "api_app_id": APP_ID,
        "enterprise": None,
        "is_enterprise_install": False,
        **rest,
    }


def origin_json(surface: Surface) -> Json:
    """The part of a block action that says where the click happened."""
    if surface.view:
        container: Json = {"type": "view", "view_id": surface.view["id"]}
        return {"container": container, "view": view_json(surface)}
    ephemeral = surface.kind == "ephemeral"
    container = {"message_ts": surface.ts, "channel_id": surface.channel, "is_ephemeral": ephemeral}
    return {
        "container": {"type": "message", **container},
        "channel": {"id": surface.channel, "name": channel_name(surface.channel)},
        "state": state_json(surface),
        **({} if ephemeral else {"message": message_json(surface)}),
    }


def command_json(member: Member, text: str, channel: str) -> Json:
    return {
        "command": "/triage",
        "text": text,
        "team_id": TEAM_ID,
        "team_domain": TEAM_DOMAIN,
        "channel_id": channel,
        "channel_name": channel_name(channel),
        "user_id": member.id,
        "user_name": member.id.lower(),
        "api_app_id": APP_ID,
        "is_enterprise_install": "false",
    }


def home_opened_json(member: Member, tab: str, ts: str) -> Json:
    event: Json = {"user": member.id, "channel": member.channel, "tab": tab, "event_ts": ts}
    if member.home and tab == "home":
        event["view"] = view_json(member.home)
    installation = {"team_id": TEAM_ID, "user_id": BOT_USER_ID, "is_bot": True}
    return {
        "type": "event_callback",
        "team_id": TEAM_ID,
        "api_app_id": APP_ID,
        "event": {"type": "app_home_opened", **event},
        "event_id": f"Ev{ts.replace('.', '')}",
        "event_time": int(float(ts)),
        "authorizations": [{**installation, "enterprise_id": None, "is_enterprise_install": False}],
    }


def channel_name(channel: str) -> str:
    return "directmessage" if channel.startswith("D") else "general"
