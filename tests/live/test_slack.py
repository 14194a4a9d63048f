"""Slack's Web API, in the one member's conversation with the app."""

import asyncio
from secrets import token_hex
from zoneinfo import available_timezones

import pytest

from bot.domain.screens import Welcome
from bot.setup.slack_checks import manifest
from bot.slack.calls import answer, granted_scopes
from bot.slack.client import Drawn, Slack
from bot.slack.errors import SlackError
from bot.slack.files import upload_of
from bot.slack.views.posts import text_message


@pytest.fixture
def member(settings_of):
    return settings_of("Slack").slack_user_id


@pytest.fixture
async def slack(settings_of):
    opened = Slack(settings_of("Slack"))
    yield opened
    await opened.close()


def saying(words):
    return Drawn(text_message(f"make test-live: {words}"))


async def test_the_token_has_the_scopes_of_the_manifest(slack):
    granted = granted_scopes(await answer(slack.web.auth_test()))

    assert set(manifest()["oauth_config"]["scopes"]["bot"]) - {"users:read.email"} <= set(granted)


async def test_the_member_has_a_time_zone(slack, member):
    assert (await slack.member(member)).timezone in available_timezones()


async def test_a_post_and_its_reply_are_found_by_their_tokens_and_can_be_changed(slack, member):
    channel, first, second = await slack.open_dm(member), token_hex(), token_hex()
    ts = await slack.post(channel, saying("a post"), first)
    assert await slack.find(channel, first, None) == ts
    reply = await slack.post(channel, saying("a reply"), second, ts)
    await slack.update(channel, ts, changed := saying("a post, changed"))

    assert await slack.find(channel, second, ts) == reply
    assert await slack.find(channel, token_hex(), None) is None
    thread = await answer(slack.web.conversations_replies(channel=channel, ts=ts))
    assert thread["messages"][0]["text"] == changed.message.text


async def test_a_file_that_is_shared_comes_back_whole(slack, member):
    channel, name, data = await slack.open_dm(member), f"{token_hex(4)}.bin", bytes(range(256))
    await slack.files.share(channel, None, name, data, "make test-live: a file")

    for _ in range(30):  # Slack shows a file only when it has scanned it.
        history = await answer(slack.web.conversations_history(channel=channel, limit=20))
        files = [file for one in history["messages"] for file in one.get("files", ())]
        if ours := [upload_of(file) for file in files if file.get("name") == name]:
            break
        await asyncio.sleep(2)
    [upload] = ours
    assert b"".join([piece async for piece in slack.files.download(upload)]) == data


async def test_home_is_drawn_for_the_member_and_refused_for_nobody(slack, member):
    await slack.welcome(member, Welcome())

    with pytest.raises(SlackError):
        await slack.welcome("", Welcome())
