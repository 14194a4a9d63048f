"""Getting the encoder. Each command has a home of its own, and a hub on loopback."""

import asyncio
import json
import os
import sys
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.errors import UserError
from bot.reader import downloaded, open_reader
from tests.bot.offline.exports import PROFILE, mbox_bytes, received
from triage.reader import ENCODER, REVISION, VOCABULARY, WEIGHTS

TOLD_CALMLY = "Sam, the kiln room is filling with smoke and Jo is still in there."


class Hub:
    def __init__(self):
        self.requests, self.is_up = [], True

    async def answer(self, request):
        self.requests.append(request)
        folder, _, name = request.path.rpartition("/")
        if not self.is_up or folder != f"/{ENCODER}/resolve/{REVISION}":
            raise web.HTTPForbidden
        return web.FileResponse(downloaded() / name, headers={"X-Repo-Commit": REVISION})


@pytest.fixture
async def hub():
    hub, app = Hub(), web.Application()
    app.router.add_get("/{path:.*}", hub.answer)
    async with TestServer(app, host="127.0.0.1") as server:
        hub.url = str(server.make_url("")).rstrip("/")
        yield hub


@pytest.fixture
def scan(hub, tmp_path):
    (tmp_path / "mail.mbox").write_bytes(mbox_bytes(received("kiln", body=TOLD_CALMLY)))
    (tmp_path / "profile.md").write_text(PROFILE)
    home = tmp_path / "home"
    home.mkdir()

    async def run(**variables):
        process = await asyncio.create_subprocess_exec(
            *(Path(sys.executable).with_name("inboxcue"), "scan", "mail.mbox", "--json"),
            *("--profile", "profile.md"),
            cwd=tmp_path,
            env={"PATH": os.defpath, "HOME": str(home), "HF_ENDPOINT": hub.url} | variables,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        out, err = await process.communicate()
        assert process.returncode == 0, err
        return json.loads(out)["category"], err.decode()

    run.home = home
    return run


async def test_it_is_downloaded_once_with_no_token(hub, scan):
    category, said = await scan(HF_TOKEN="hf_dummy")
    assert category == "urgent"
    assert f"Downloading {WEIGHTS}" in said
    assert {request.path.rpartition("/")[2] for request in hub.requests} == {VOCABULARY, WEIGHTS}
    assert not any("Authorization" in request.headers for request in hub.requests)

    hub.requests.clear()
    assert await scan() == ("urgent", "")
    assert not hub.requests


async def test_without_it_keywords_carry_on_and_say_so(hub, scan):
    hub.is_up = False
    category, said = await scan()
    assert category == "routine"
    assert "could not be downloaded" in said
    assert "keywords alone" in said


async def test_off_asks_for_nothing_however_the_file_was_saved(hub, scan, tmp_path):
    (tmp_path / ".env").write_bytes(b"\xef\xbb\xbfinboxcue_reader=Off\r\n\r\n")
    assert await scan() == ("routine", "")
    assert not hub.requests


async def test_from_a_folder_nothing_is_asked_and_no_telemetry_is_kept(hub, scan):
    assert await scan(INBOXCUE_READER=str(downloaded())) == ("urgent", "")
    assert not hub.requests
    # ONNX Runtime's telemetry would store a device id here.
    assert not list(scan.home.iterdir())


def test_a_wrong_folder_is_named_with_the_remedy(tmp_path):
    with pytest.raises(UserError, match=f"{VOCABULARY} cannot be read.*Correct INBOXCUE_READER"):
        open_reader(str(tmp_path))
    (tmp_path / VOCABULARY).symlink_to(downloaded() / VOCABULARY)
    with (downloaded() / WEIGHTS).open("rb") as whole:
        (tmp_path / WEIGHTS).write_bytes(whole.read(100_000))
    with pytest.raises(UserError, match=f"{WEIGHTS} is incomplete"):
        open_reader(str(tmp_path))
    os.truncate(tmp_path / WEIGHTS, (downloaded() / WEIGHTS).stat().st_size)
    with pytest.raises(UserError, match=f"{WEIGHTS} is incomplete"):
        open_reader(str(tmp_path))
