import json
import sys
from dataclasses import dataclass

import pytest

from bot.cli import main
from bot.config import Settings


@dataclass
class Run:
    status: int | str
    """A UserError's line, when there was one."""
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def inboxcue(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["inboxcue", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Run(stopped.value.code, *capsys.readouterr())

    return run
