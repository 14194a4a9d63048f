import asyncio
import os
import shutil
import webbrowser
from dataclasses import dataclass

import pytest
import requests
import typer
from typer.testing import CliRunner

from bot.cli import init
from bot.config import Settings
from bot.demo.google import GoogleStandIn
from bot.demo.slack import SlackStandIn
from bot.errors import UserError
from bot.setup.background import Computer
from tests.support.certificates import make_certificates
from tests.support.directory import open_directory
from tests.support.model_server import ModelServer


@dataclass
class Outcome:
    status: int
    text: str

    def lines(self, start):
        return [line for line in self.text.splitlines() if line.startswith(start)]


class System:
    """Takes the commands that are meant for systemd or launchd, and runs none."""

    def __init__(self, home):
        self.home, self.platform = home, "win32"
        self.commands, self.failing, self.is_running = [], set(), False

    def computer(self):
        return Computer(self.platform, self.home, self._run)

    def _run(self, command):
        words = set(command)
        if words & {"is-active", "print"}:
            return self.is_running
        self.commands.append(" ".join(command))
        if words & self.failing:
            return False
        self.is_running |= bool(words & {"restart", "bootstrap"})
        return True


class Desk:
    """An empty folder, a terminal and a browser, with every endpoint on loopback."""

    def __init__(self, folder, google, slack, model, lookups):
        self.lookups, self.system = lookups, System(folder / "home")
        lookups.records["firm.example", "MX"] = ["1 smtp.google.com."]
        self.folder, self.env, self.profile = folder, folder / ".env", folder / "email-profile.md"
        self.google, self.slack, self.model = google, slack, model
        self.mailbox = google.add_mailbox(
            "dana@firm.example", name="Dana: Ops", aliases=["help@firm.example"], calendar=True
        )
        self.owner = slack.add_user("UDANA", name="Dana", tz="Europe/Warsaw")
        slack.add_user("UBOB", name="Bob")
        known = google.environment() | slack.environment() | {"INBOXCUE_MODEL_URL": model.url}
        self.endpoints = {name: value for name, value in known.items() if name.endswith("_URL")}
        self.credentials = {name: known[name] for name in known.keys() - self.endpoints.keys()}
        self.credentials["SLACK_USER_ID"] = "UDANA"

    def write_env(self, **changes):
        values = self.credentials | {"GOOGLE_REFRESH_TOKEN": self.mailbox.refresh_token} | changes
        self.env.write_text("".join(f"{name}={value}\n" for name, value in values.items()))
        self.env.chmod(0o600)

    async def run(self, command, *arguments, answers=()):
        app = typer.Typer()
        app.command()(command)
        typed = "".join(f"{self.credentials.get(answer, answer)}\n" for answer in answers)
        result = await asyncio.to_thread(CliRunner().invoke, app, arguments, typed)
        if isinstance(result.exception, UserError):
            return Outcome(1, f"{result.output}{result.exception}\n")
        if not isinstance(result.exception, SystemExit | None):
            raise result.exception
        return Outcome(result.exit_code, result.output)


@pytest.fixture
async def desk(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.lower() in Settings.model_fields:
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(webbrowser, "open", lambda url: requests.get(url, timeout=10))
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/data/bot.db")
    async with (
        GoogleStandIn() as google,
        SlackStandIn() as slack,
        ModelServer() as model,
        open_directory(make_certificates(tmp_path)) as lookups,
    ):
        desk = Desk(tmp_path, google, slack, model, lookups)
        monkeypatch.setattr(init, "Directory", lambda: lookups.directory)
        monkeypatch.setattr(init, "Computer", desk.system.computer)
        for name, value in desk.endpoints.items():
            monkeypatch.setenv(name, value)
        yield desk


@pytest.fixture
def migrated(desk, sqlite_template):
    """For tests that are not about a first run, as making the database takes most of their time."""
    (desk.folder / "data").mkdir(mode=0o700)
    (desk.folder / "data/bot.db").touch(mode=0o600)
    shutil.copyfile(sqlite_template, desk.folder / "data/bot.db")
