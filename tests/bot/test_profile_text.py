"""INBOXCUE_PROFILE_TEXT, in each of the ways that hosts let people set it."""

from base64 import b64encode, encodebytes
from pathlib import Path

import pytest

from bot.app import open_services
from bot.config import Settings, configured_profile, load_settings
from bot.errors import UserError
from tests.support.world import settings_from
from triage.profile import parse_profile

TEXT = """\
---
name: Zoë
# Kept from hosted models.
private:
  senders: ['*@lawfirm.example'] # the lawyers
  topics: [Falcon]
---
I run operations.
"""
ESCAPED = TEXT.replace("\n", "\\n")
NOTEPAD = "\ufeff" + TEXT.replace("\n", "\r\n")


@pytest.fixture(autouse=True)
def nothing_configured(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
def from_variable(monkeypatch):
    def read(value):
        monkeypatch.setenv("INBOXCUE_PROFILE_TEXT", value)
        return configured_profile(load_settings())

    return read


def from_env_file(value):
    Path(".env").write_bytes(f"PORT=80\nINBOXCUE_PROFILE_TEXT={value}\nEDITOR=vi\n".encode())
    return configured_profile(load_settings())


FORMS = {
    "lines": TEXT,
    "notepad": NOTEPAD,
    "escaped": ESCAPED,
    "escaped notepad": NOTEPAD.replace("\r\n", "\\r\\n"),
    "quotes that docker --env-file keeps": f'"{ESCAPED}"',
    "base64": b64encode(NOTEPAD.encode()).decode(),
    "wrapped base64": encodebytes(TEXT.encode()).decode(),
    "json": parse_profile(TEXT).model_dump_json(exclude_unset=True),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_variable_reads_like_the_file(from_variable, form):
    assert from_variable(FORMS[form]) == parse_profile(TEXT)


@pytest.mark.parametrize("value", [f'"{TEXT}"', f'"{NOTEPAD}"', f'"{ESCAPED}"', FORMS["base64"]])
def test_it_can_be_set_in_the_env_file(value):
    assert from_env_file(value) == parse_profile(TEXT)


@pytest.mark.parametrize("text", ["---\n---\nSee C:\\notes", '{"context": "See C:\\\\notes"}'])
def test_a_backslash_is_kept_where_it_breaks_no_line(from_variable, text):
    assert from_variable(text).context == "See C:\\notes"


@pytest.mark.parametrize(
    "value",
    [
        TEXT,
        "name: Zoë\nprivate:\n  topics: [Falcon]",
        f"'{TEXT}'",
        '"name: Zoë\nprivate: {topics: ["Falcon"]}"',
        "name: Zoë # me\\nprivate: {topics: [Falcon]}",
    ],
)
def test_a_value_that_the_env_file_would_cut_short_is_refused(value):
    with pytest.raises(UserError, match=r"INBOXCUE_PROFILE_TEXT.* in \.env"):
        from_env_file(value)


@pytest.mark.parametrize(
    "value",
    [
        "---",
        "# My profile name: Zoë private: {topics: [Falcon]}",
        "timezone: Mars",
        "email-profile.md",
        "profile",
        b64encode(TEXT.encode("utf-16")).decode(),
        TEXT.encode("cp1252").decode(errors="surrogateescape"),
    ],
)
def test_an_error_names_the_variable(from_variable, value):
    with pytest.raises(UserError, match="INBOXCUE_PROFILE_TEXT"):
        from_variable(value)


@pytest.mark.parametrize("name", ["email-profile.md", "mine.md"])
def test_a_file_beside_it_must_say_the_same(from_variable, monkeypatch, name):
    monkeypatch.setenv("INBOXCUE_PROFILE", name)
    Path(name).write_bytes(NOTEPAD.encode())
    assert from_variable(TEXT) == parse_profile(TEXT)
    with pytest.raises(UserError, match=f"INBOXCUE_PROFILE_TEXT and {name} differ"):
        from_variable("name: Zoë")


def test_base64_loses_no_lines_so_it_may_set_nothing(from_variable):
    assert from_variable(b64encode(b"# To be written.").decode()) == parse_profile("")


def test_it_does_not_show_when_settings_are_printed(from_variable):
    from_variable(TEXT)
    assert "Falcon" not in repr(load_settings())


async def test_the_bot_and_its_workers_take_it(world):
    stand_ins = world.google.environment(), world.slack.environment()
    settings = settings_from(*stand_ins, **world.settings, inboxcue_profile_text=TEXT)
    async with open_services(settings) as services:
        assert services.profile_file.private.topics == ("Falcon",)
