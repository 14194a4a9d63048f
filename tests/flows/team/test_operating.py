"""Health, metrics, push, and what stops a start."""

import socket
from dataclasses import replace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.app import running, working
from bot.configured_owner import connect_configured_owner
from bot.demo.google import Fault
from bot.errors import UserError
from bot.mailboxes.gmail.pubsub import Subscription
from bot.store.tables import Mailbox
from bot.workflows.sync.push import relay_once
from tests.support import postgres
from tests.support.world import EMERGENCY, eventually, settings_from


def settings_of(world, **more):
    services = world.google.environment() | world.slack.environment()
    return settings_from(services, **world.settings | more)


async def test_metrics_show_lag_queue_and_sends_and_name_nobody(world, browser):
    world.receive()
    await browser.connect(world.owner, world.mailbox)
    await world.click(world.owner.messages[0], "Approve")
    await world.advance(seconds=15)
    [mailbox] = await world.rows(Mailbox)
    world.clock.now = mailbox.read_at.replace(hour=mailbox.read_at.hour + 1)

    page = await browser.get(f"{browser.root}/metrics")
    found = {
        (sample.name.removeprefix("inboxcue_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(page.text)
        for sample in family.samples
    }
    assert found["sync_lag_seconds",] == 3600
    assert found["queue_depth", "sync"] == found["sends_last_day", "sent"] == 1
    assert found["queue_depth", "send"] == found["model_spend_usd_last_day",] == 0
    assert "quarry" not in page.text
    assert world.owner.id not in page.text


@pytest.mark.parametrize(
    ("team_settings", "headers", "status"),
    [
        ({}, {"X-Forwarded-For": "203.0.113.9"}, 401),
        ({"inboxcue_public_url": "https://inboxcue.quarry.example"}, {}, 401),
        ({"inboxcue_metrics_token": "sesame"}, {"Authorization": "Bearer sésame"}, 401),
        ({"inboxcue_metrics_token": "sesame"}, {"Authorization": "Bearer sesame"}, 200),
    ],
)
async def test_metrics_are_not_public_but_health_is(browser, headers, status):
    assert (await browser.get(f"{browser.root}/metrics", headers=headers)).status == status
    assert (await browser.get(f"{browser.root}/health")).status == 200


@pytest.mark.postgres
async def test_health_follows_the_database(browser, database_url):
    with postgres.outage(database_url):
        assert (await browser.get(f"{browser.root}/health")).status == 503
    assert (await browser.get(f"{browser.root}/health")).status == 200


async def test_a_notification_brings_mail_at_once_and_polling_catches_a_lost_one(world, tmp_path):
    push = world.google.push_environment(tmp_path)
    world.settings |= {name.lower(): value for name, value in push.items()}
    await world.start()
    subscription = Subscription(world.services.settings)
    for stray in (b"not json", b'{"emailAddress": "who\\u0000@else.example"}'):
        world.google.pubsub.publish(stray)
    world.receive(subject="Outage", text=EMERGENCY)
    await relay_once(world.services.database, subscription)
    assert not world.google.pubsub.unacknowledged
    await world.settle()
    assert "Outage" in world.latest.text
    subscription.close()

    world.google.faults.lose_notifications = True
    unannounced, polls = world.receive(), world.mailbox.calls.count("history.list")
    await world.advance(minutes=6)
    assert any(name.startswith("Triage/") for name in world.labels(unannounced))
    assert world.mailbox.calls.count("history.list") - polls <= 2

    await world.restart(days=6)
    await world.advance(seconds=2)
    assert (world.mailbox.watched_until - world.clock()).days == 6
    assert world.mailbox.calls.count("watch") == 2


async def test_the_running_bot_keeps_pulling_through_failures(world, tmp_path):
    await world.start()
    await world.stop()
    world.google.faults.inject("subscriptions.pull", Fault.ERROR_BEFORE, times=2)
    push = {name.lower(): value for name, value in world.google.push_environment(tmp_path).items()}
    world.clock.now = world.clock.now.replace(minute=1)
    async with running(settings_of(world, **push), clock=world.clock):
        await eventually(lambda: world.mailbox.watched_until)
        # The clock stands still, so no poll falls due by itself.
        for subject in ("First", "Second"):
            world.clock.now = world.clock.now.replace(second=world.clock.now.second + 1)
            mail = world.receive(subject=subject)
            await eventually(lambda mail=mail: len(world.labels(mail)) > 2)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"inboxcue_public_url": "https://inboxcue.quarry.example"}, "Set PORT"),
        ({"inboxcue_pubsub_topic": "projects/p/topics/t"}, "INBOXCUE_PUBSUB_SUBSCRIPTION"),
        ({"google_refresh_token": "1//a,1//b"}, "takes one token"),
        ({"slack_user_id": "U0SANA"}, "inboxcue hand-over U0INES U0SANA"),
    ],
)
async def test_a_start_that_would_mislead_is_refused(world, settings, advice):
    await world.start()
    with pytest.raises(UserError, match=advice):
        async with running(settings_of(world, **settings)):
            pass


async def test_a_port_that_is_taken_is_named(world):
    await world.start()
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UserError, match="PORT"):
        async with running(settings_of(world, port=taken.getsockname()[1])):
            pass


@pytest.mark.sqlite
async def test_a_worker_refuses_sqlite(world):
    with pytest.raises(UserError, match="Workers need PostgreSQL"):
        async with working(settings_of(world)):
            pass


async def connect_as_configured(world, user, mailbox):
    settings = settings_of(world, slack_user_id=user.id, google_refresh_token=mailbox.refresh_token)
    await connect_configured_owner(replace(world.services, settings=settings))


async def test_a_token_for_a_second_mailbox_is_announced_once(world, sanas):
    await world.start()
    for _ in range(2):
        await connect_as_configured(world, world.owner, sanas)
        await world.advance(seconds=3)
    [notice] = [m.text for m in world.owner.messages if "now set up" in m.text]
    assert f"with {sanas.address}, so I read it as well as {world.mailbox.address}" in notice


async def test_a_token_for_a_colleagues_mailbox_takes_nothing_from_them(world):
    world.receive()
    await world.start()
    await connect_as_configured(world, world.stranger, world.mailbox)
    await world.advance(seconds=3)
    [notice] = world.stranger.messages
    assert "connected by another Slack user" in notice.text
    assert "cannot be connected" in world.errors.pop()
