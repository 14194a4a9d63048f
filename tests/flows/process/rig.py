"""`inboxcue run` as a real process, on the real clock, told only the documented variables."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import yaml

from bot.clock import system_clock
from bot.demo.google import GoogleStandIn
from bot.demo.slack import SlackStandIn
from tests.support.reader import encoder_cache
from tests.support.world import EMERGENCY, PROFILE, World, eventually

INBOXCUE = Path(sys.executable).with_name("inboxcue")
PATIENCE = 120
"""Seconds. It only keeps a failure from hanging."""


async def until(condition):
    return await eventually(condition, within=PATIENCE)


class Bot:
    def __init__(self, process, output):
        self.process, self._output = process, output

    @property
    def output(self):
        return self._output.read_text()

    async def running(self):
        await until(lambda: '"running"' in self.output or self.process.returncode is not None)
        assert self.process.returncode is None, self.output
        return self

    async def exit_status(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()


class Rig(World):
    def __init__(self, google, slack, database_url, folder):
        super().__init__(google, slack, system_clock, database_url)
        self.folder, self.bots = folder, []
        self.environment = google.environment() | slack.environment() | encoder_cache()
        del self.environment["INBOXCUE_GOOGLE_AUTH_URL"]
        self.environment |= {
            "HOME": str(folder),
            "PYTHONPATH": str(Path(__file__).parents[3]),  # This checkout, whichever is installed.
            "SLACK_USER_ID": self.owner.id,
            "GOOGLE_REFRESH_TOKEN": self.mailbox.refresh_token,
            "INBOXCUE_POLL_SECONDS": "1",
            "INBOXCUE_UNDO_SECONDS": "1",
        }
        if not database_url.startswith("sqlite"):  # Or else the default, in HOME.
            self.environment["DATABASE_URL"] = database_url
            self.environment["INBOXCUE_SECRET_KEY"] = self.settings["inboxcue_secret_key"]
        (folder / "email-profile.md").write_text(f"---\n{yaml.safe_dump(PROFILE)}---\n")

    async def spawn(self, **changes):
        """A variable that is given as None is left out."""
        output = self.folder / f"output-{len(self.bots)}"
        environment = {name: value for name, value in (self.environment | changes).items() if value}
        with output.open("w") as file:
            process = await asyncio.create_subprocess_exec(
                INBOXCUE, "run", cwd=self.folder, env=environment, stdout=file, stderr=file
            )
        self.bots.append(Bot(process, output))
        return self.bots[-1]

    async def run(self, **changes):
        """Returns once the first digest is there."""
        bot = await (await self.spawn(**changes)).running()
        await self.slack.connected()
        await until(lambda: self.owner.messages)
        return bot

    async def card(self, subject):
        """Urgent mail from a VIP, and the alert that it brings."""
        mail = self.receive(subject=subject, text=EMERGENCY)
        await until(lambda: subject in self.latest.text)
        return mail, self.latest

    def replies_to(self, mail):
        return [reply for reply in self.sent if reply.thread_id == mail.thread_id]

    def assert_logs_hold_no_mail(self):
        lines = [line for bot in self.bots for line in bot.output.splitlines()]
        events = " ".join(str({**json.loads(line), "stack": ""}) for line in lines)
        mail = [one.parsed for one in self.mailbox.messages.values()]
        private = {"Ines", "Tobias", "quarry.example", "customers", self.mailbox.refresh_token}
        assert not [one for one in private | {m["Subject"] for m in mail} if one in events]


@asynccontextmanager
async def open_rig(database_url, folder):
    async with GoogleStandIn() as google, SlackStandIn() as slack:
        rig = Rig(google, slack, database_url, folder)
        try:
            yield rig
        finally:
            for bot in rig.bots:
                await bot.kill()
        assert not slack.violations
