"""`inboxcue demo` as a separate process."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from urllib.request import urlopen

import pytest

from bot.demo.mail import compose
from tests.support.model_server import ModelServer
from tests.support.reader import encoder_cache

DEMO = [sys.executable, "-m", "bot", "demo"]
OWNER, KIM = "Ola Berg <ola@berg.example>", "Kim Lund <kim@lund.example>"
THEN = datetime(2019, 3, 12, 10, tzinfo=UTC)


@pytest.fixture
def place(tmp_path):
    """A folder and an environment with settings that would break the demo if it read them."""
    (tmp_path / "temp").mkdir()
    (tmp_path / ".env").write_text("SLACK_USER_ID=not an id\n")
    (tmp_path / "email-profile.md").write_text("timezone: Nowhere\n")
    env = {
        **encoder_cache(),
        "PATH": os.environ["PATH"],
        "HOME": str(tmp_path / "home"),
        "TMPDIR": str(tmp_path / "temp"),
        "DATABASE_URL": f"sqlite:///{tmp_path}/real.db",
        "INBOXCUE_LOCAL_MODEL": "unused",
    }
    yield {"cwd": tmp_path, "env": env, "text": True}
    assert list((tmp_path / "temp").iterdir()) == []
    assert not (tmp_path / "real.db").exists()
    assert not (tmp_path / "home").exists()


def once(place, *options):
    done = subprocess.run([*DEMO, "--once", *options], capture_output=True, timeout=120, **place)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def export(folder, text):
    old = compose(KIM, OWNER, "Lunch", "Lunch on Friday?", THEN - timedelta(days=9))
    old_id = old["Message-ID"].strip("<>")
    answer = compose(OWNER, KIM, "Re: Lunch", "Yes.", THEN - timedelta(days=8), references=[old_id])
    new = compose(KIM, OWNER, "The survey", text, THEN)
    with (folder / "mail.mbox").open("wb") as file:
        for mail, label in ((old, "Archived"), (answer, "Sent"), (new, "Inbox")):
            mail["X-Gmail-Labels"] = label
            file.write(b"From - \n" + mail.as_bytes() + b"\n")
    return new["Message-ID"]


def test_once_goes_from_the_invented_inbox_to_a_labelled_reply(place):
    with socket.socket() as dead_proxy:
        dead_proxy.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{dead_proxy.getsockname()[1]}"
        place["env"] |= {"HTTPS_PROXY": address, "http_proxy": address}
        digest, sent = once(place).split("Gmail was asked to send")
    assert "[Approve]" in digest
    assert "maren@tidewheel.example" in sent
    assert "Triage/Replied" in sent


def test_once_answers_an_old_export_in_its_own_time(place):
    asked = export(place["cwd"], "Ola, could you send me the \x1b[2J results by tomorrow?")
    output = once(place, "--mbox", "mail.mbox")
    assert f"In-Reply-To: {asked}" in output
    assert "12 Mar 2019" in output
    assert "Messages: 2" in output
    assert "Triage/Replied" in output
    assert "\x1b" not in output


def test_once_says_when_nothing_can_be_approved(place):
    export(place["cwd"], "Could you call me?")
    assert "Nothing was sent" in once(place, "--mbox", "mail.mbox", "--now", "2019-03-11")


def test_the_page_is_served_until_the_demo_is_stopped(place):
    with subprocess.Popen(DEMO, stdout=subprocess.PIPE, **place) as demo:
        try:
            with urlopen(demo.stdout.readline().split()[-1]) as page:
                assert b"Inboxcue demo" in page.read()
        finally:
            demo.send_signal(signal.SIGTERM)
        assert demo.wait(30) == 0


async def test_with_a_model_the_demo_keeps_to_the_bots_private_rules(place):
    export(place["cwd"], "Ola, could you send me the results by tomorrow?")
    (place["cwd"] / ".env").unlink()
    (place["cwd"] / "email-profile.md").write_text("private: {topics: [survey]}")
    del place["env"]["INBOXCUE_LOCAL_MODEL"]
    async with ModelServer() as model:
        place["env"] |= {"ANTHROPIC_API_KEY": model.api_key, "INBOXCUE_MODEL_URL": model.url}
        output = await asyncio.to_thread(once, place, "--mbox", "mail.mbox", "--model")

    assert (model.requests, "private mail stays away" in output) == ([], True)
