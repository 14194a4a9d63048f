"""Gmail's watch, and the one Pub/Sub subscription that it feeds."""

import asyncio
import json
from base64 import b64encode
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import count, islice

from bot.clock import Clock
from bot.demo.google.faults import Faults
from bot.demo.google.mailbox import Mailbox
from bot.demo.google.routes import Arguments
from bot.demo.google.wire import Json, invalid, not_found

TOPIC = "projects/stand-in/topics/gmail"
SUBSCRIPTION = "projects/stand-in/subscriptions/inboxcue"
ACK_DEADLINE = timedelta(seconds=10)
LONG_POLL_SECONDS = 1.0


def watch(box: Mailbox, arguments: Arguments, _: Faults) -> Json:
    if arguments.body["topicName"] != TOPIC:
        raise not_found()
    box.watched_until = box.clock() + timedelta(days=7)
    box.on_change(box)
    expiration = str(round(box.watched_until.timestamp() * 1000))
    return {"historyId": str(box.history_id), "expiration": expiration}


def stop(box: Mailbox, _: Arguments, __: Faults) -> None:
    box.watched_until = None


class PubSub:
    def __init__(self, clock: Clock, faults: Faults) -> None:
        self._clock = clock
        self._faults = faults
        self._ids = count(1)
        self._published = asyncio.Event()
        self._leased_until: dict[str, datetime] = {}
        self.unacknowledged: dict[str, Json] = {}

    def notify(self, box: Mailbox) -> None:
        if not box.watched_until or box.watched_until <= self._clock():
            return
        if not self._faults.lose_notifications:
            data = json.dumps({"emailAddress": box.address, "historyId": box.history_id})
            self.publish(data.encode())

    def publish(self, data: bytes) -> None:
        number = str(next(self._ids))
        self.unacknowledged[f"ack-{number}"] = {
            "messageId": number,
            "data": b64encode(data).decode(),
        }
        self._published.set()

    async def handle(self, method: str, arguments: Arguments) -> Json:
        if arguments.parameters["subscription"] != SUBSCRIPTION:
            raise not_found()
        if method == "subscriptions.pull":
            return await self._pull(arguments.body)
        if not arguments.body["ackIds"]:
            raise invalid("No ack ids specified.")
        for ack_id in arguments.body["ackIds"]:
            self.unacknowledged.pop(ack_id, None)
            self._leased_until.pop(ack_id, None)
        return {}

    async def _pull(self, body: Json) -> Json:
        received = self._lease(body["maxMessages"])
        if not received and not body.get("returnImmediately"):
            self._published.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._published.wait(), LONG_POLL_SECONDS)
            received = self._lease(body["maxMessages"])
        return {"receivedMessages": received}

    def _lease(self, limit: int) -> list[Json]:
        now = self._clock()
        free = (key for key in self.unacknowledged if self._leased_until.get(key, now) <= now)
        chosen = list(islice(free, limit))
        self._leased_until |= dict.fromkeys(chosen, now + ACK_DEADLINE)
        return [{"ackId": key, "message": self.unacknowledged[key]} for key in chosen]
