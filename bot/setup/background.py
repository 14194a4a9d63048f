"""Having the system keep `inboxcue run` going: a systemd user unit, or a launchd agent."""

import os
import plistlib
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

# -P, so that a folder called `bot` beside `.env` is not taken for the program.
_COMMAND = (sys.executable, "-P", "-m", "bot", "run")
_STOP_SECONDS = 30
_RESTART_SECONDS = 30
_ANSWER_SECONDS = 60
_UNIT = "inboxcue.service"
_LABEL = "inboxcue"


def _run(command: Sequence[str]) -> bool:
    try:
        subprocess.run(command, capture_output=True, check=True, timeout=_ANSWER_SECONDS)
    except (OSError, subprocess.SubprocessError):
        return False
    return True


@dataclass(frozen=True, slots=True)
class Computer:
    platform: str = sys.platform
    home: Path = field(default_factory=Path.home)
    run: Callable[[Sequence[str]], bool] = _run
    """Whether the command succeeded."""


@dataclass(frozen=True, slots=True)
class Background:
    """A file for the system's service manager, and the commands that go with it."""

    kind: str
    file: Path
    content: bytes
    is_running: Sequence[str]
    start: Sequence[Sequence[str]]
    restart: Sequence[str]
    stop: Sequence[str]
    outlast_logout: Sequence[str] | None
    logs: str


def background_on(
    computer: Computer, folder: Path, environment: Mapping[str, str]
) -> Background | None:
    if computer.platform == "darwin":
        return _launchd(computer.home, folder, environment)
    has_systemd = computer.platform == "linux" and computer.run(_systemctl("show-environment"))
    fits_a_unit = "".join((str(folder), *environment.values())).isprintable()
    return _systemd(computer.home, folder, environment) if has_systemd and fits_a_unit else None


def _systemctl(*arguments: str) -> tuple[str, ...]:
    return ("systemctl", "--user", *arguments)


def _systemd(home: Path, folder: Path, environment: Mapping[str, str]) -> Background:
    def quoted(word: str) -> str:
        return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'

    lines = (
        "[Unit]",
        "Description=Inboxcue",
        "",
        "[Service]",
        f"WorkingDirectory={folder}",
        *(f"Environment={quoted(f'{name}={value}')}" for name, value in environment.items()),
        f"ExecStart={' '.join(map(quoted, _COMMAND))}",
        "Restart=always",
        f"RestartSec={_RESTART_SECONDS}",
        f"TimeoutStopSec={_STOP_SECONDS}",
        "",
        "[Install]",
        "WantedBy=default.target",
        "",
    )
    restart = _systemctl("restart", _UNIT)
    return Background(
        kind="systemd user unit",
        file=home / ".config/systemd/user" / _UNIT,
        content="\n".join(lines).replace("%", "%%").encode(),
        is_running=_systemctl("is-active", _UNIT),
        start=(_systemctl("daemon-reload"), _systemctl("enable", _UNIT), restart),
        restart=restart,
        stop=_systemctl("disable", "--now", _UNIT),
        outlast_logout=("loginctl", "enable-linger"),
        logs=f"journalctl --user -u {_UNIT}",
    )


def _launchd(home: Path, folder: Path, environment: Mapping[str, str]) -> Background:
    file, log = home / f"Library/LaunchAgents/{_LABEL}.plist", home / "Library/Logs/inboxcue.log"
    session = f"gui/{os.getuid()}"
    agent = {
        "Label": _LABEL,
        "ProgramArguments": _COMMAND,
        "WorkingDirectory": str(folder),
        "EnvironmentVariables": dict(environment),
        "KeepAlive": True,
        "ThrottleInterval": _RESTART_SECONDS,
        "ExitTimeOut": _STOP_SECONDS,
        "StandardErrorPath": str(log),
    }
    return Background(
        kind="launchd agent",
        file=file,
        content=plistlib.dumps(agent),
        is_running=("launchctl", "print", f"{session}/{_LABEL}"),
        start=(("launchctl", "bootstrap", session, str(file)),),
        restart=("launchctl", "kickstart", "-k", f"{session}/{_LABEL}"),
        stop=("launchctl", "bootout", f"{session}/{_LABEL}"),
        outlast_logout=None,
        logs=str(log),
    )
