from pathlib import Path

import pytest

from bot.config import Settings, configured_profile, load_settings
from bot.errors import UserError
from triage.profile import Profile

ENV = "SLACK_BOT_TOKEN=xoxb-1\nINBOXCUE_POLL_SECONDS=5\n"


@pytest.fixture(autouse=True)
def nothing_configured(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


def settings_from(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return load_settings()


@pytest.mark.parametrize(
    "text",
    [
        ENV,
        "\ufeff" + ENV.replace("\n", "\r\n"),
        ENV.lower(),
        ENV.replace("=", " = "),
        "# Slack\n\nexport " + ENV.replace("xoxb-1", '"xoxb-1"  # the bot'),
        ENV + "PORT=\nOTHER_TOOL=1",
    ],
)
def test_env_reads_the_same_however_it_was_saved(text):
    settings = settings_from(text)
    assert settings.require("slack_bot_token") == "xoxb-1"
    assert (settings.inboxcue_poll_seconds, settings.port) == (5, None)


def test_the_environment_outranks_the_file(monkeypatch):
    monkeypatch.setenv("SLACK_BOT_TOKEN", " xoxb-2\n")
    assert settings_from(ENV).require("slack_bot_token") == "xoxb-2"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("INBOXCUE_POLL_SECONDS=soon", "INBOXCUE_POLL_SECONDS: "),
        ("INBOXCUE_SECRET_KEY=hunter2", "not a Fernet key"),
        ("INBOXCUE_SLACK_API_URL=http://slack.example/api", "https://"),
        ("INBOXCUE_SLACK_API_URL=http://127.0.0.1.evil.example/", "https://"),
        ("ANTHROPIC_API_KEY=“hunter2”", "ANTHROPIC_API_KEY: is in curly quotes"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(line, cause):
    with pytest.raises(UserError, match=cause) as raised:
        settings_from(ENV + line)
    assert "hunter2" not in str(raised.value)


def test_utf_16_is_named_as_the_cause():
    with pytest.raises(UserError, match="Save it as UTF-8"):
        settings_from(ENV, "utf-16")


def test_a_missing_setting_says_what_to_do():
    with pytest.raises(UserError, match=r"SLACK_APP_TOKEN is not set\. Run `inboxcue init`"):
        load_settings().require("slack_app_token")


def test_secrets_do_not_show_when_settings_are_printed():
    assert "xoxb-1" not in repr(settings_from(ENV))


def test_plain_http_is_allowed_on_loopback():
    settings = settings_from("INBOXCUE_SLACK_API_URL=http://127.0.0.1:9/api")
    assert settings.inboxcue_slack_api_url == "http://127.0.0.1:9/api/"


def test_only_a_profile_that_was_named_must_exist():
    assert configured_profile(load_settings()) == Profile()
    with pytest.raises(UserError, match="Cannot read the profile mine"):
        configured_profile(settings_from("INBOXCUE_PROFILE=mine.md"))


def test_a_profile_saved_by_notepad_loads():
    Path("email-profile.md").write_bytes("---\r\nname: Zoë\r\n---\r\n".encode("utf-8-sig"))
    assert configured_profile(load_settings()).name == "Zoë"
    Path("email-profile.md").write_bytes("name: Zoë".encode("cp1252"))
    with pytest.raises(UserError, match="Save it as UTF-8"):
        configured_profile(load_settings())
