"""A week with snoozes, a clock change (Sunday 8 March) and a holiday (Monday 9 March)."""

import random
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.store.tables import Audit
from tests.support.mail_kinds import receive_invitation, receive_newsletter
from tests.support.world import BOSS, CLIENT, COLLEAGUE, EMERGENCY, SISTER

CHICAGO = ZoneInfo("America/Chicago")
COUNTS = re.compile(r"(\d+) new(?: = ([^·\n]*))?")


def posted_at(message):
    return datetime.fromtimestamp(float(message.ts), CHICAGO)


def receive_something(world, chance, number):
    arrivals = [
        lambda: world.receive_notification(number),
        lambda: world.receive_notification(number),
        lambda: receive_newsletter(world),
        lambda: world.receive(chance.choice([BOSS, CLIENT, COLLEAGUE]), f"Question {number}"),
        lambda: world.receive(COLLEAGUE, f"Outage {number}", EMERGENCY),
        lambda: world.receive(SISTER, f"Photo {number}", "The heron is back."),
        lambda: world.receive(CLIENT, f"Filtered {number}", labels=()),
        lambda: receive_invitation(world, world.clock() + timedelta(days=3), sequence=number),
    ]
    return chance.choice(arrivals)()


async def deal_with(world, chance, digest):
    """Returns how many replies were approved."""
    approved = 0
    for _ in range(3):
        if "Approve" in digest.buttons:
            choice = chance.choice(["Approve", "Skip", "Tomorrow"])
            await (world.details if choice == "Tomorrow" else world.click)(
                digest, choice, near="[Approve]"
            )
            await world.advance(seconds=12)
            approved += choice == "Approve"
    for label in digest.buttons:
        if label.startswith("Archive "):
            await world.click(digest, label)
    return approved


async def test_every_thread_of_a_week_is_counted_in_a_digest_that_comes_on_time(world):
    chance = random.Random(7)
    world.clock.now = datetime(2026, 3, 4, 13, 30, tzinfo=UTC)  # Wednesday, 07:30
    world.settings["inboxcue_poll_seconds"] = 1800
    world.profile |= {"quiet_hours": "22:00-07:00", "holidays": "2026-03-09"}
    await world.start()

    threads, approved, read = set(), 0, 1
    for hour in range(7 * 24):
        local = world.clock().astimezone(CHICAGO)
        if chance.random() < 0.5:
            threads.add(receive_something(world, chance, hour).thread_id)
        if (local.day, local.hour) == (6, 13):
            world.write_in_gmail(CLIENT, "Paper samples", "Wren, did the samples reach you?")
        if local.weekday() < 5 and local.day != 9 and local.hour in (9, 16):
            for digest in [m for m in world.owner.messages[read:] if COUNTS.search(m.text)]:
                approved += await deal_with(world, chance, digest)
            read = len(world.owner.messages)
        await world.advance(hours=1)
    await world.advance(hours=2)

    digests = [message for message in world.owner.messages if COUNTS.search(message.text)]
    sums = [COUNTS.search(digest.text).groups("0") for digest in digests]
    assert sum(int(total) for total, _ in sums) == len(threads) > 70
    assert all(int(total) == sum(map(int, re.findall(r"\d+", parts))) for total, parts in sums)

    slots = [(at.day, at.hour, at.minute) for at in map(posted_at, digests[1:])]
    assert len(slots) == len(set(slots)) >= 13
    assert {slot[1:] for slot in slots} == {(9, 0), (16, 0)}
    assert all(7 <= posted_at(message).hour < 22 for message in world.owner.messages)

    assert len(world.sent) == approved > 5
    assert any("Back from snooze" in message.text for message in world.owner.messages)
    [nudge] = await world.rows(Audit, Audit.action == "offer_nudge")
    assert nudge.at.astimezone(CHICAGO).day == 10
