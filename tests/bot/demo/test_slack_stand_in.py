"""The stand-in, driven by the real slack_sdk and Bolt."""

import asyncio
import math
from datetime import timedelta

import aiohttp
import pytest
from slack_sdk.errors import SlackApiError

from bot.demo.slack import Fault, NotAcknowledged
from tests.bot.demo.bolt import listening, option, plain, refusal


def card(name):
    return [
        {"type": "section", "text": {"type": "mrkdwn", "text": f"*{name}* &lt;3"}},
        {
            "type": "actions",
            "elements": [
                {"type": "button", "text": plain("Edit"), "action_id": "edit", "value": name},
                {"type": "overflow", "action_id": "more", "options": [option("Snooze")]},
            ],
        },
    ]


def form(draft="Hello", block_id="reply"):
    text = {"type": "plain_text_input", "action_id": "text", "initial_value": draft}
    tone = {"type": "static_select", "action_id": "tone", "options": [option("Warm")]}
    return {
        "type": "modal",
        "callback_id": "form",
        "title": plain("Edit"),
        "submit": plain("Send"),
        "notify_on_close": True,
        "blocks": [
            {"type": "input", "block_id": block_id, "label": plain("Reply"), "element": text},
            {"type": "input", "block_id": "t", "label": plain("Tone"), "element": tone}
            | {"optional": True},
        ],
    }


@pytest.fixture
async def heard(slack, app):
    """Connects a bot that opens the form on Edit, and collects every payload."""
    bodies = []

    @app.action("edit")
    async def edit(ack, body, client):
        bodies.append(body)
        await client.views_open(trigger_id=body["trigger_id"], view=form())
        await ack()

    @app.view("form")
    async def submitted(ack, body, view):
        bodies.append(body)
        if view["state"]["values"]["reply"]["text"]["value"] == "rude":
            await ack(response_action="errors", errors={"reply": "Be kind."})
        else:
            await ack()

    async def collect(ack, body):
        bodies.append(body)
        await ack()

    app.action("more")(collect)
    app.view_closed("form")(collect)
    app.event("app_home_opened")(collect)
    async with listening(slack, app):
        yield bodies


async def test_a_message_is_posted_updated_and_deleted(slack, client, ann):
    channel = (await client.conversations_open(users=ann.id))["channel"]["id"]
    ts = (await client.chat_postMessage(channel=channel, text="one", blocks=card("Bo")))["ts"]
    (message,) = ann.messages
    before = message.snapshot()
    await client.chat_update(channel=channel, ts=ts, text="two")
    assert (before.text, before.buttons) == ("Bo <3\n[Edit] [⋯]", ["Edit"])
    assert (message.text, message.blocks) == ("two", [])
    await client.chat_delete(channel=channel, ts=ts)
    assert ann.messages == slack.violations == []


async def test_refusals_are_kept_as_violations(slack, client, ann):
    ts = (await client.chat_postMessage(channel=ann.id, text="hi"))["ts"]
    dotted = {"event_type": "a.b", "event_payload": {}}
    calls = {
        "invalid_auth": client.auth_test(token="xoxb-other"),
        "not_allowed_token_type": client.apps_connections_open(app_token=client.token),
        "not_in_channel": client.chat_postMessage(channel="C1", text="hi"),
        "channel_not_found": client.chat_update(channel=ann.id, ts=ts, text="hi"),
        "message_not_found": client.chat_update(channel=ann.channel, ts="1.0", text="hi"),
        "msg_too_long": client.chat_update(channel=ann.channel, ts=ts, text="x" * 4001),
        "invalid_blocks": client.chat_postMessage(channel=ann.id, text="x", blocks=[{"type": ""}]),
        "invalid_metadata_format": client.chat_postMessage(
            channel=ann.id, text="x", metadata=dotted
        ),
        "user_not_found": client.users_info(user="UNOBODY"),
        "invalid_trigger_id": client.views_open(trigger_id="1.2", view=form()),
    }
    assert [await refusal(call) for call in calls.values()] == list(calls)
    assert [call.error for call in slack.violations] == list(calls)
    assert [message.text for message in ann.messages] == ["hi"]


async def test_scopes_come_from_the_manifest_and_gate_methods_and_email(slack, client, ann):
    answer = await client.users_info(user=ann.id)
    assert "chat:write" in answer.headers["x-oauth-scopes"].split(",")
    assert (answer["user"]["tz"], answer["user"]["tz_offset"]) == ("Europe/Oslo", 7200)
    assert answer["user"]["profile"]["email"] == ann.email
    slack.scopes.remove("users:read.email")
    assert "email" not in (await client.users_info(user=ann.id))["user"]["profile"]
    slack.scopes.remove("im:write")
    assert await refusal(client.conversations_open(users=ann.id)) == "missing_scope"


async def test_history_is_paged_newest_first_and_hides_metadata(client, ann):
    for n in range(6):
        metadata = {"event_type": "digest", "event_payload": {"n": n}}
        await client.chat_postMessage(channel=ann.id, text=str(n), metadata=metadata)
    pages = await client.conversations_history(
        channel=ann.channel, oldest=ann.messages[0].ts, limit=2, include_all_metadata=True
    )
    numbers = [[m["metadata"]["event_payload"]["n"] for m in p["messages"]] async for p in pages]
    assert numbers == [[5, 4], [3, 2], [1]]
    bare = await client.conversations_history(channel=ann.channel)
    assert ["metadata" in message for message in bare["messages"]] == [False] * 6


async def test_a_click_opens_a_modal_that_is_checked_and_submitted(slack, client, ann, heard):
    await client.chat_postMessage(channel=ann.id, text="x", blocks=card("Bo") + card("Cy"))
    await ann.click(ann.messages[0], "Edit", near="Cy")
    assert heard[0]["actions"][0]["value"] == "Cy"
    assert heard[0]["container"]["message_ts"] == ann.messages[0].ts
    assert "Reply: Hello" in ann.modal.text
    assert await ann.submit({"Reply": ""}) == {"Reply": "Please complete this required field."}
    assert await ann.submit({"Reply": "rude"}) == {"Reply": "Be kind."}
    assert await ann.submit({"Reply": "Hi", "Tone": "Warm"}) == {}
    assert heard[-1]["view"]["state"]["values"]["t"]["tone"]["selected_option"]["value"] == "warm"
    assert (ann.modal, slack.violations, len(slack.ack_seconds)) == (None, [], 3)


async def test_inputs_keep_their_contents_until_their_ids_change(client, ann, heard):
    await ann.act("edit", "x")
    view_id, first_hash = ann.modal.view["id"], ann.modal.view["hash"]
    await client.views_update(view_id=view_id, hash=first_hash, view=form("New"))
    assert "Reply: Hello" in ann.modal.text
    stale = client.views_update(view_id=view_id, hash=first_hash, view=form())
    assert await refusal(stale) == "hash_conflict"
    await client.views_update(view_id=view_id, view=form("New", block_id="reply2"))
    assert "Reply: New" in ann.modal.text
    await ann.close_modal()
    assert heard[-1]["type"] == "view_closed"
    assert await refusal(client.views_update(view_id=view_id, view=form())) == "not_found"


async def test_a_trigger_works_once_and_briefly(client, ann, heard, monkeypatch):
    await ann.act("edit", "x")
    await ann.act("more", "x", kind="overflow")
    used, unused = (body["trigger_id"] for body in heard)
    assert await refusal(client.views_open(trigger_id=used, view=form())) == "exchanged_trigger_id"
    monkeypatch.setattr("bot.demo.slack.workspace.ANSWER_SECONDS", 0)
    assert await refusal(client.views_open(trigger_id=unused, view=form())) == "expired_trigger_id"


async def test_anyone_can_be_made_to_click_on_a_home_tab(slack, client, ann, heard):
    await ann.open_home()
    assert heard[0]["event"]["tab"] == "home"
    await client.views_publish(user_id=ann.id, view={"type": "home", "blocks": card("Bo")})
    await slack.add_user("UEVE").click(ann.home, "Snooze")
    assert heard[1]["user"]["id"] == "UEVE"
    assert heard[1]["actions"][0]["selected_option"]["value"] == "snooze"
    assert "response_url" not in heard[1]


async def test_command_answers_are_private_and_limited_to_five(slack, app, ann):
    statuses = []

    @app.command("/triage")
    async def triage(ack, respond, command):
        statuses.append((await respond("to all", response_type="in_channel")).status_code)
        statuses.extend([(await respond(str(n))).status_code for n in range(5)])
        await ack(command["text"])

    async with listening(slack, app):
        await ann.command("status", channel="C1")
    assert statuses == [200] * 5 + [404]
    assert [answer.text for answer in ann.ephemeral] == ["0", "1", "2", "3", "status"]
    assert [message.text for message in slack.in_channels] == ["to all"]


async def test_responding_to_a_click_replaces_the_message_by_default(slack, client, app, ann):
    @app.action("edit")
    async def edit(ack, respond):
        await respond("aside", replace_original=False)
        await respond("gone")
        await ack()

    await client.chat_postMessage(channel=ann.id, text="x", blocks=card("Bo"))
    async with listening(slack, app):
        await ann.click(ann.messages[0].snapshot(), "Edit")
    assert (ann.ephemeral[0].text, ann.messages[0].text) == ("aside", "gone")


async def test_a_missing_acknowledgement_fails_the_action(slack, app, ann, monkeypatch):
    monkeypatch.setattr("bot.demo.slack.sockets.ANSWER_SECONDS", 0.05)
    with pytest.raises(NotAcknowledged, match="not connected"):
        await ann.command("")
    async with listening(slack, app):
        with pytest.raises(NotAcknowledged, match="No acknowledgement"):
            await ann.act("unheard", "x")


async def test_ten_sockets_share_the_payloads_and_an_eleventh_is_refused(slack, client, ann):
    async def connect(session):
        app_token = slack.environment()["SLACK_APP_TOKEN"]
        url = (await client.apps_connections_open(app_token=app_token))["url"]
        socket = await session.ws_connect(url)
        return socket, (await socket.receive_json())["type"]

    async def acknowledge_one(socket):
        await socket.send_json({"envelope_id": (await socket.receive_json())["envelope_id"]})

    async with aiohttp.ClientSession() as session:
        sockets, greetings = zip(*[await connect(session) for _ in range(11)], strict=True)
        assert greetings == ("hello",) * 10 + ("disconnect",)
        await asyncio.gather(
            *map(acknowledge_one, sockets[:10]), *(ann.command() for _ in range(10))
        )


async def test_envelopes_can_be_doubled_and_sockets_dropped(slack, ann, heard):
    await slack.drop_sockets()
    await slack.connected()
    slack.faults.deliver_twice = True
    await ann.open_home()
    assert len(heard) == 2
    assert heard[0]["event_id"] == heard[1]["event_id"]


@pytest.mark.parametrize(
    ("kind", "error", "posted"),
    [
        ("down", aiohttp.ClientError, 0),
        ("lost", aiohttp.ClientError, 1),
        ("5xx", SlackApiError, 0),
        ("429", SlackApiError, 0),
        ("msg_blocks_too_long", SlackApiError, 0),
    ],
)
async def test_a_fault_spoils_only_the_calls_it_was_planned_for(
    slack, client, ann, kind, error, posted
):
    slack.faults.inject(kind, "chat.postMessage")
    await client.auth_test()
    with pytest.raises(error):
        await client.chat_postMessage(channel=ann.id, text="x", blocks=card("Bo"))
    assert len(ann.messages) == posted
    await client.chat_postMessage(channel=ann.id, text="x")
    assert (len(ann.messages), slack.violations) == (posted + 1, [])


async def test_a_slow_call_takes_effect_after_its_caller_gave_up(slack, client, ann):
    slack.faults.choose = lambda method: Fault("slow", 0.3)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(client.chat_postMessage(channel=ann.id, text="late"), 0.15)
    await client.auth_test()
    assert [message.text for message in ann.messages] == ["late"]


async def test_an_outage_lasts_until_it_is_cleared(slack, client):
    slack.faults.inject("429", times=math.inf, seconds=7)
    for _ in range(3):
        with pytest.raises(SlackApiError) as raised:
            await client.auth_test()
        assert raised.value.response.headers["Retry-After"] == "7"
    slack.faults.clear()
    assert (await client.auth_test())["ok"]


async def test_posting_is_limited_in_each_channel_by_the_clock(slack, client, clock, ann):
    slack.enforce_rate_limits = True
    for _ in range(3):
        await client.chat_postMessage(channel=ann.channel, text="x")
    assert await refusal(client.chat_postMessage(channel=ann.channel, text="x")) == "ratelimited"
    await client.chat_postMessage(channel=slack.add_user("UBO").channel, text="x")
    clock.now += timedelta(seconds=1)
    await client.chat_postMessage(channel=ann.channel, text="x")
    assert len(ann.messages) == 4
