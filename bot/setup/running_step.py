"""The offer to keep the bot running."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

import typer

from bot.config import ENV_FILE, Settings
from bot.errors import UserError
from bot.setup.background import Background, Computer, background_on
from bot.setup.files import save_setting
from bot.setup.questions import done, say

_BY_HAND = "Ready. Start the bot from this folder with `inboxcue run`."
_ELSE = "All else is set up, and `inboxcue run` starts the bot from this folder."
_SLEEP = (
    "The bot stops while this computer sleeps or is off, and catches up afterwards. For alerts on"
    " your phone with a laptop shut, run it on a computer that stays on."
)
# Libraries read these from the environment, where `.env` does not put them.
_INHERITED = (
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy"),
    *("XDG_DATA_HOME", "XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE"),
)


def offer(computer: Computer, *, settings_changed: bool) -> None:
    inherited = {name: os.environ[name] for name in _INHERITED if os.environ.get(name)}
    background = background_on(computer, Path.cwd(), inherited)
    say(_SLEEP)
    if background is None:
        say(f"\n{_BY_HAND}")
        return
    is_ours = background.file.is_file() and background.file.read_bytes() == background.content
    if is_ours and computer.run(background.is_running):
        if settings_changed:
            _must(computer, background.restart)
        done(f"the {background.kind} is running{', with the new settings' * settings_changed}")
        return

    exported = {
        name: value
        for name, value in os.environ.items()
        if value and name.lower() in Settings.model_fields
    }
    say(f"A {background.kind} can start it now, after a crash and after a restart.")
    if background.file.exists() and not is_ours:
        say(f"It would replace {background.file}, which was made for another folder or changed.")
    if exported:
        say(f"It cannot see this shell, so {ENV_FILE} would get {', '.join(sorted(exported))}.")
    if not _is_wanted():
        say(f"\n{_BY_HAND}")
        return
    for name, value in exported.items():
        save_setting(name, value)
    _install(computer, background)
    say(
        f"\nReady. The bot is starting, and will write to you in Slack.\n"
        f"  Its log:    {background.logs}\n"
        f"  To end it:  {shlex.join(background.stop)}; rm {shlex.quote(str(background.file))}"
    )


def _is_wanted() -> bool:
    try:
        return typer.confirm("Keep it running?", default=None)
    except typer.Abort:  # All else is done, so a script that has no answer left has not failed.
        return False


def _install(computer: Computer, background: Background) -> None:
    if computer.run(background.is_running):
        _must(computer, background.stop)
    try:
        background.file.parent.mkdir(parents=True, exist_ok=True)
        background.file.touch(0o600)
        background.file.write_bytes(background.content)
    except OSError as error:
        raise UserError(f"Cannot write {background.file}: {error.strerror}. {_ELSE}") from None
    for command in background.start:
        _must(computer, command)
    done(f"wrote and started {background.file}")
    if background.outlast_logout is None:
        say("It runs while you are logged in.")
    elif not computer.run(background.outlast_logout):
        remedy = f"sudo {shlex.join(background.outlast_logout)} $USER"
        say(f"It will stop when you log out, until you run `{remedy}`.")


def _must(computer: Computer, command: Sequence[str]) -> None:
    if not computer.run(command):
        raise UserError(f"`{shlex.join(command)}` failed; run it yourself to see why. {_ELSE}")
