import plistlib
import sys

import pytest
from dotenv import dotenv_values

from bot.cli import commands


@pytest.fixture
def unit(desk, migrated, monkeypatch):
    monkeypatch.setenv("INBOXCUE_READER", "off")
    desk.write_env()
    desk.system.platform = "linux"
    return desk.system.home / ".config/systemd/user/inboxcue.service"


async def test_a_unit_is_started_with_all_that_this_shell_had(desk, unit, monkeypatch):
    monkeypatch.setenv("HF_HOME", '/50% "mine"')
    outcome = await desk.run(commands.init, answers=["", "y"])

    assert (outcome.status, "sleeps" in outcome.text) == (0, True)
    lines = unit.read_text().splitlines()
    assert f"WorkingDirectory={desk.folder}" in lines
    assert r'Environment="HF_HOME=/50%% \"mine\""' in lines
    assert "xoxb" not in unit.read_text()
    assert dotenv_values(desk.env)["DATABASE_URL"].endswith("data/bot.db")
    assert desk.system.commands[-3:] == [
        "systemctl --user enable inboxcue.service",
        "systemctl --user restart inboxcue.service",
        "loginctl enable-linger",
    ]


async def test_a_second_run_restarts_it_only_for_new_settings(desk, unit):
    await desk.run(commands.init, answers=["", "y"])
    for key, restarts in (("", False), (desk.model.api_key, True)):
        desk.system.commands.clear()
        assert "unit is running" in (await desk.run(commands.init, answers=[key])).text
        assert any("restart" in one for one in desk.system.commands) == restarts


@pytest.mark.parametrize("answers", [["n"], [], ["", ""]])
async def test_nothing_is_installed_without_a_yes(desk, unit, answers):
    saved = desk.env.read_text()
    outcome = await desk.run(commands.init, answers=["", *answers])
    assert (outcome.status, unit.exists(), desk.env.read_text()) == (0, False, saved)
    assert "`inboxcue run`" in outcome.text


@pytest.mark.parametrize(
    ("failing", "status", "words"),
    [
        ("show-environment", 0, "Start the bot from this folder"),
        ("enable-linger", 0, "stop when you log out"),
        ("restart", 1, "`systemctl --user restart inboxcue.service` failed"),
    ],
)
async def test_what_the_system_refuses_is_said(desk, unit, failing, status, words):
    desk.system.failing = {failing}
    outcome = await desk.run(commands.init, answers=["", "y"])
    assert (outcome.status, words in outcome.text) == (status, True)


async def test_a_mac_gets_an_agent(desk, unit):
    desk.system.platform = "darwin"
    await desk.run(commands.init, answers=["", "y"])
    file = desk.system.home / "Library/LaunchAgents/inboxcue.plist"
    agent = plistlib.loads(file.read_bytes())
    assert (agent["WorkingDirectory"], agent["KeepAlive"]) == (str(desk.folder), True)
    assert agent["ProgramArguments"][0] == sys.executable
    assert desk.system.commands[-1].endswith(str(file))
