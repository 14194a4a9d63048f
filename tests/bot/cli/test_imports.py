"""What a command imports decides how soon it starts, and how much memory it holds."""

import subprocess
import sys

import pytest

from bot.cli.commands import COMMANDS

LIST_AT_EXIT = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
SDKS = {"anthropic", "openai", "slack_sdk", "googleapiclient", "imapclient", "aiohttp"}
ONLY_FOR_SOME_OWNERS = {"anthropic", "openai", "imapclient", "aiosmtplib", "dns"}
ONLY_NOW_AND_THEN = {"alembic", "oauthlib", "pypdf", "emoji", "icalendar"}
READER = {"numpy", "onnxruntime", "sentencepiece", "huggingface_hub"}


def modules_after(code, *arguments):
    command = [sys.executable, "-c", f"{LIST_AT_EXIT}; {code}", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "Traceback" not in done.stderr
    return set(done.stdout.splitlines()[-1].split())


def test_help_and_mistakes_load_no_commands_work():
    asked = [[], ["--help"], ["scna"], ["scan", "--dais"]]
    asked += [[command.__name__.replace("_", "-"), "--help"] for command in COMMANDS]
    code = f"""from bot.cli import main
for sys.argv[1:] in {asked}:
    try:
        main()
    except SystemExit:
        pass"""
    own = {name for name in modules_after(code) if name.startswith(("bot.", "triage"))}
    assert own == {"bot.cli", "bot.cli.commands", "bot.errors"}


@pytest.mark.parametrize(
    ("commands", "unused"),
    [
        ("scan backtest inspect", SDKS | {"sqlalchemy", "pydantic_settings"}),
        ("audit rotate_key move_to_postgres", SDKS | {"alembic"}),
        ("run worker", ONLY_FOR_SOME_OWNERS | ONLY_NOW_AND_THEN),
    ],
)
def test_a_command_loads_nothing_before_it_needs_it(commands, unused):
    loaded = modules_after("; ".join(f"import bot.cli.{name}" for name in commands.split()))
    assert loaded & (unused | READER | {"rich"}) == set()
