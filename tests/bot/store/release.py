"""Saves a well-used database for later releases to open: python -m tests.bot.store.release NAME"""

import asyncio
import base64
import sqlite3
import sys
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.mail_kinds import receive_invitation, receive_newsletter
from tests.support.model_server import ModelServer
from tests.support.world import BOSS, CLIENT, COLLEAGUE, START, open_world

RELEASED = Path(__file__).with_name("released")
KEY = base64.urlsafe_b64encode(bytes(32)).decode()
APPROVED_TEXT = "The second layout, please."


def fill(world):
    """The same each time, ids and all, so that a test can rebuild the mailbox of a dump."""
    world.write_in_gmail(CLIENT, "Proofs", "Wren, I'll print them by Friday. Are they fine?")
    world.receive(BOSS, "Layouts")
    world.receive(CLIENT, "Posters")
    mail = None
    for number in range(6):
        mail = world.receive(COLLEAGUE, "Keys", f"Who has key {number}?", after=mail)
    receive_newsletter(world)
    receive_invitation(world, START + timedelta(days=2))


async def use(world):
    fill(world)
    digest = await world.start()
    await world.details(digest, "Important", near="Keys")
    await world.details(digest, "Tomorrow", near="Posters")
    await world.command("vip add kit@press.example")
    await world.command("settings")
    await world.submit({"Quiet hours": "22:00-07:00", "Private topics": "merger"})
    for report in ("waiting", "review 2", "review 30", "todo", "todo"):
        await world.command(report)
    await world.click(digest, "Edit", near="Layouts")
    await world.submit({"Reply": APPROVED_TEXT})


async def save(version):
    with TemporaryDirectory() as folder:
        file = Path(folder, "inboxcue.db")
        async with open_world(f"sqlite:///{file}") as world, ModelServer() as model:
            world.settings["inboxcue_secret_key"] = KEY
            world.settings |= {"anthropic_api_key": model.api_key, "inboxcue_model_url": model.url}
            await use(world)
        with closing(sqlite3.connect(file)) as database:
            lines = [line for line in database.iterdump() if "sqlite_stat1" not in line]
    (RELEASED / f"{version}.sql").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(save(sys.argv[1]))
