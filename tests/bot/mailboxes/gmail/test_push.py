from contextlib import closing
from datetime import timedelta

import pytest

from bot.demo.google.pubsub import TOPIC
from bot.errors import UserError
from bot.mailboxes.gmail.pubsub import Subscription
from tests.bot.mailboxes.support import NOW, OWNER, mail, settings_for


@pytest.fixture
def environment(stand_in, tmp_path):
    return stand_in.environment() | stand_in.push_environment(tmp_path)


@pytest.fixture
def subscription(environment):
    with closing(Subscription(settings_for(environment))) as opened:
        yield opened


async def test_a_notification_returns_until_it_is_acknowledged(subscription, gmail, clock):
    assert await gmail.watch(TOPIC) == NOW + timedelta(days=7)
    [first] = await subscription.pull()
    assert first.address == OWNER
    clock.advance(seconds=11)
    [again] = await subscription.pull()
    await subscription.acknowledge([again.ack_id])
    clock.advance(seconds=11)
    assert await subscription.pull(wait=False) == []


async def test_a_watch_ends_when_stopped_or_after_a_week(stand_in, gmail, mailbox, clock):
    await gmail.watch(TOPIC)
    mailbox.deliver(mail())
    await gmail.stop_watch()
    mailbox.deliver(mail())
    await gmail.watch(TOPIC)
    clock.advance(days=7)
    mailbox.deliver(mail())
    assert len(stand_in.pubsub.unacknowledged) == 3


async def test_a_foreign_message_can_still_be_acknowledged(stand_in, subscription):
    stand_in.pubsub.publish(b"\xff not JSON")
    [notification] = await subscription.pull()
    assert notification.address == ""
    await subscription.acknowledge([notification.ack_id])
    assert stand_in.pubsub.unacknowledged == {}


@pytest.mark.parametrize("content", ["", "[]", '{"client_email": "a", "private_key": "b"}'])
def test_a_wrong_key_file_is_named(environment, tmp_path, content):
    (tmp_path / "service-account.json").write_text(content)
    with pytest.raises(UserError, match="not a service account's key"):
        Subscription(settings_for(environment))
