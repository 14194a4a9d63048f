from types import SimpleNamespace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.slack.client import Drawn, Slack
from bot.slack.errors import SlackBusy, SlackRefused, SlackUnclear
from bot.slack.responses import on_response_host
from bot.slack.views.posts import text_message
from tests.support.world import settings_from

API = "https://slack.com/api/"
DRAWN = Drawn(text_message("Hello"))


def slack_at(api_url):
    return Slack(settings_from({"SLACK_BOT_TOKEN": "xoxb-test"}, inboxcue_slack_api_url=api_url))


@pytest.fixture
async def host():
    """Gives each request the next of `answers`."""
    answers, heard = [], []

    async def serve(request):
        heard.append(request)
        return answers.pop(0)

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", serve)
    async with TestServer(app) as server:
        slack = slack_at(str(server.make_url("/api/")))
        url = str(server.make_url("/actions/secret"))
        yield SimpleNamespace(answers=answers, heard=heard, slack=slack, url=url)
        await slack.close()


@pytest.mark.parametrize(
    ("address", "is_own"),
    [
        ("https://hooks.slack.com/actions/T1/2/x", True),
        ("https://hooks.slack-gov.com/actions/T1/2/x", True),
        ("https://slack.com/actions/T1/2/x", True),
        ("http://hooks.slack.com/actions/T1/2/x", False),
        ("https://hooks.slack.com:8443/actions", False),
        ("https://hooks.slack.com.elsewhere.example/actions", False),
        ("https://hooks.slack.com@elsewhere.example/actions", False),
        ("https://someone@hooks.slack.com/actions", False),
        ("https://hooks.slack.com:port/actions", False),
        ("/actions", False),
    ],
)
def test_only_slacks_own_hosts_are_posted_to(address, is_own):
    assert (on_response_host(address, API) is not None) is is_own


@pytest.mark.parametrize("said", ["ok", "", '{"ok": true}'])
async def test_any_form_of_yes_is_taken_and_no_token_is_sent(host, said):
    host.answers.append(web.Response(text=said))
    await host.slack.replace(host.url, DRAWN, "token")

    [request] = host.heard
    assert "Authorization" not in request.headers


@pytest.mark.parametrize(
    ("status", "said", "failure"),
    [
        (307, "", SlackRefused),
        (404, "No /actions/secret here", SlackRefused),
        (429, "", SlackBusy),
        (500, "", SlackUnclear),
        (200, '{"ok": false, "error": "used_url"}', SlackUnclear),
        (200, "<html>Sign in to the network</html>", SlackUnclear),
    ],
)
async def test_any_other_answer_fails_and_no_redirect_is_followed(host, status, said, failure):
    host.answers.append(web.Response(status=status, text=said, headers={"Location": "/other"}))
    with pytest.raises(failure) as raised:
        await host.slack.replace(host.url, DRAWN, "token")

    assert len(host.heard) == 1
    assert "secret" not in str(raised.value)


async def test_the_proxy_and_its_exceptions_go_by_the_host_that_is_asked(host, monkeypatch):
    proxy = host.url.removesuffix("/actions/secret")
    for name in ("HTTPS_PROXY", "https_proxy"):
        monkeypatch.setenv(name, proxy)
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.setenv(name, "hooks.slack-gov.com")
    slack = slack_at(API)
    await slack.close()

    assert slack.proxy_for("https://hooks.slack.com/actions") == slack.web.proxy == proxy
    assert slack.proxy_for("https://hooks.slack-gov.com/actions") is None
    assert slack.proxy_for(host.url) is None
