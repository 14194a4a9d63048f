"""The Slack stand-in, with the real slack_sdk and an empty Bolt app."""

from datetime import UTC, datetime

import pytest
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

from bot.demo.slack import SlackStandIn


class Clock:
    now = datetime(2026, 7, 1, 12, tzinfo=UTC)

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def slack(clock):
    async with SlackStandIn(clock) as slack:
        yield slack


@pytest.fixture
def ann(slack):
    return slack.add_user("UANN", name="Ann Ode", tz="Europe/Oslo", email="ann@ode.example")


@pytest.fixture
def client(slack):
    env = slack.environment()
    return AsyncWebClient(env["SLACK_BOT_TOKEN"], env["INBOXCUE_SLACK_API_URL"], retry_handlers=[])


@pytest.fixture
def app(client):
    # Listeners finish before the acknowledgement, so no test has to wait for them.
    return AsyncApp(client=client, process_before_response=True, ignoring_self_events_enabled=False)
