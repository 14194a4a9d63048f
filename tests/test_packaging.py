"""Installed as users install it, outside the checkout, the demo still has every file it needs."""

import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support.reader import encoder_cache

pytestmark = pytest.mark.packaging

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built_wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize(
    "source", [built_wheel, lambda _: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"]
)
def test_the_demo_runs_from_an_installation(source, tmp_path):
    venv.create(tmp_path / "env", with_pip=True)
    programs = tmp_path / "env" / "bin"
    run(programs / "pip", "install", "-c", ROOT / "constraints.txt", source(tmp_path))

    bare = {"PATH": os.defpath, "HOME": str(tmp_path), "LANG": "C.UTF-8"} | encoder_cache()
    output = run(programs / "inboxcue", "demo", "--once", cwd=tmp_path, env=bare)

    assert "In-Reply-To:" in output
    assert "Triage/Replied" in output
    assert "move-to-postgres" in run(programs / "inboxcue", "--help", cwd=tmp_path, env=bare)
