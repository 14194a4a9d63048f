import json
import shlex
from datetime import time

import pytest
from dotenv import dotenv_values
from yarl import URL

from bot.cli import commands
from bot.config import configured_profile, load_settings
from bot.mailboxes.gmail import scopes
from bot.setup import wizard
from bot.setup.files import save_setting
from bot.setup.slack_checks import manifest, new_app_url
from bot.store.health import inspect_store
from tests.support.model_server import WORKSPACE_ID, Account, Fault

WORKSPACE = ["dana@firm.example", ""]
SLACK = [*WORKSPACE, "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN", "SLACK_USER_ID", "y"]
GOOGLE = ["GOOGLE_CLIENT_ID", "GOOGLE_CLIENT_SECRET"]
NO_MODEL = [""]


@pytest.mark.parametrize(
    ("local", "zone"), [("Asia/Tokyo", "Asia/Tokyo"), ("Etc/UTC", "Europe/Warsaw")]
)
async def test_from_nothing_to_a_clean_bill_of_health(desk, monkeypatch, local, zone):
    monkeypatch.setattr(wizard, "get_localzone_name", lambda: local)

    outcome = await desk.run(commands.init, answers=[*SLACK, *GOOGLE, desk.model.api_key])

    assert outcome.status == 0, outcome.text
    assert "Do not leave it in Testing" in outcome.text
    assert dotenv_values(desk.env) == desk.credentials | {"ANTHROPIC_API_KEY": desk.model.api_key}
    assert desk.env.stat().st_mode & 0o777 == 0o600
    settings = load_settings()
    [login] = await inspect_store(settings)
    assert (login.address, login.credential) == (desk.mailbox.address, desk.mailbox.refresh_token)
    assert desk.mailbox.refresh_token not in outcome.text
    profile = configured_profile(settings)
    assert (profile.name, profile.timezone, profile.context) == ("Dana: Ops", zone, "")
    assert profile.addresses == ("dana@firm.example", "help@firm.example")
    assert profile.digest_times == (time(9), time(16))
    assert (await desk.run(commands.doctor)).status == 0


async def test_it_resumes_and_keeps_what_is_there(desk):
    desk.env.write_text("# mine\nINBOXCUE_POLL_SECONDS=5")
    desk.profile.write_text("name: Mine\n")
    assert (await desk.run(commands.init, answers=SLACK)).status == 1

    assert (await desk.run(commands.init, answers=WORKSPACE + GOOGLE + NO_MODEL)).status == 0
    saved, token = desk.env.read_text(), desk.mailbox.refresh_token
    assert (await desk.run(commands.init, answers=NO_MODEL)).status == 0

    assert saved.startswith("# mine\nINBOXCUE_POLL_SECONDS=5\n")
    assert (desk.env.read_text(), desk.mailbox.refresh_token) == (saved, token)
    assert desk.profile.read_text() == "name: Mine\n"


async def test_mistakes_are_asked_again_and_never_saved(desk):
    answers = [
        *("dana", "Dana@Firm.example ", "3", "2"),
        *("SLACK_APP_TOKEN", "xoxb-wrong", "two words", " 'xoxb-stand-in' ", "SLACK_APP_TOKEN"),
        *("@dana", "UNOBODY", "UBOB", "n", "SLACK_USER_ID", "y"),
        *("GOOGLE_CLIENT_ID", "wrong", *GOOGLE, "sk-ant-wrong", ""),
    ]
    outcome = await desk.run(commands.init, answers=answers)
    assert outcome.status == 0, outcome.text
    assert "Your mail will be shown to Bob" in outcome.text
    assert dotenv_values(desk.env) == desk.credentials


@pytest.mark.parametrize("saved", [False, True])
async def test_a_key_that_is_not_scoped_is_followed_by_its_workspace(desk, saved):
    key, desk.model.key_is_scoped = desk.model.api_key, False
    desk.write_env(ANTHROPIC_API_KEY=key if saved else "")
    outcome = await desk.run(
        commands.init, answers=[WORKSPACE_ID] if saved else [key, WORKSPACE_ID]
    )
    assert outcome.status == 0, outcome.text
    values = dotenv_values(desk.env)
    assert (values["ANTHROPIC_API_KEY"], values["ANTHROPIC_WORKSPACE_ID"]) == (key, WORKSPACE_ID)


async def test_a_wrong_workspace_is_never_saved(desk):
    desk.model.key_is_scoped = False
    desk.write_env()
    outcome = await desk.run(commands.init, answers=[desk.model.api_key, "wrkspc_other", *NO_MODEL])
    assert outcome.status == 0, outcome.text
    assert "ANTHROPIC" not in desk.env.read_text()


async def test_the_workspace_of_an_earlier_key_can_be_cleared(desk):
    desk.write_env(ANTHROPIC_API_KEY="sk-ant-old", ANTHROPIC_WORKSPACE_ID="wrkspc_old")
    assert (await desk.run(commands.init, answers=[desk.model.api_key, ""])).status == 0
    assert load_settings().anthropic_workspace_id is None


async def test_a_saved_key_is_kept_when_it_is_not_at_fault(desk):
    desk.write_env(ANTHROPIC_API_KEY=desk.model.api_key)
    desk.model.fail(Fault.OVERLOADED)
    assert "overloaded" in (await desk.run(commands.init, answers=NO_MODEL)).text
    desk.model.account = Account.SPEND_LIMIT
    assert "spend limit" in (await desk.run(commands.init, answers=NO_MODEL)).text
    assert dotenv_values(desk.env)["ANTHROPIC_API_KEY"] == desk.model.api_key


async def test_a_revoked_token_is_replaced(desk):
    desk.write_env()
    desk.mailbox.revoke()
    assert (await desk.run(commands.init, answers=NO_MODEL)).status == 0
    assert load_settings().google_refresh_token is None
    assert (await desk.run(commands.doctor)).status == 0


async def test_the_calendar_can_be_allowed_later(desk):
    desk.google.oauth.declined_scopes = set(scopes.CALENDAR)
    await desk.run(commands.init, answers=SLACK + GOOGLE + NO_MODEL)
    assert "not allowed" in (await desk.run(commands.doctor)).text
    desk.google.oauth.declined_scopes = set()
    await desk.run(commands.init, "--connect", answers=NO_MODEL)
    assert "dana@firm.example: allowed" in (await desk.run(commands.doctor)).text


async def test_declined_consent_connects_nothing(desk):
    desk.google.oauth.declined_scopes = {scopes.GMAIL, *scopes.CALENDAR}
    outcome = await desk.run(commands.init, answers=SLACK + GOOGLE)
    assert outcome.status == 1
    assert "declined" in outcome.text.splitlines()[-1]
    assert await inspect_store(load_settings()) == []


async def test_an_outage_does_not_cast_doubt_on_saved_settings(desk):
    desk.write_env()
    desk.slack.faults.inject("down")
    outcome = await desk.run(commands.init)
    assert outcome.text.endswith("Slack cannot be reached. Check the network, and try again.\n")


async def test_a_wrong_value_in_the_environment_is_pointed_out(desk, monkeypatch):
    monkeypatch.setenv("SLACK_BOT_TOKEN", "xoxb-old")
    outcome = await desk.run(commands.init, answers=SLACK)
    assert outcome.status == 1
    assert "the environment overrides it" in outcome.text


async def test_a_printed_token_is_stored_nowhere(desk):
    outcome = await desk.run(commands.init, "--print-token", answers=GOOGLE)
    assert outcome.text.endswith(f"\nGOOGLE_REFRESH_TOKEN={desk.mailbox.refresh_token}\n")
    assert sorted(dotenv_values(desk.env)) == GOOGLE
    assert not (desk.folder / "data").exists()


async def test_the_printed_profile_survives_a_shell_and_an_env_file(desk):
    desk.profile.write_text('---\nprivate: {topics: [Falcon]} # mine\n---\nIt\'s "${HOME}".\n')
    profile = configured_profile(load_settings())
    outcome = await desk.run(commands.init, "--print-token", answers=GOOGLE)
    [line] = outcome.lines("INBOXCUE_PROFILE_TEXT=")
    assert shlex.quote(line) == line

    desk.profile.unlink()
    desk.env.write_text(line)
    assert configured_profile(load_settings()) == profile


async def test_a_broken_profile_is_not_printed(desk):
    desk.profile.write_text("timezone: Mars")
    outcome = await desk.run(commands.init, "--print-token", answers=GOOGLE)
    assert outcome.status == 1
    assert "not a time zone" in outcome.text and "GOOGLE_REFRESH_TOKEN" not in outcome.text


async def test_no_file_is_written_beside_a_profile_in_the_variable(desk):
    desk.write_env(INBOXCUE_PROFILE_TEXT="name: Mine")
    assert (await desk.run(commands.init, answers=NO_MODEL)).status == 0
    assert not desk.profile.exists()


@pytest.mark.parametrize(
    "saved",
    ["\ufeffSLACK_USER_ID=UOLD\r\nPORT=80\r\n", "slack_user_id=UOLD\nPORT=80", "export PORT='80'"],
)
def test_a_setting_takes_effect_however_the_file_was_saved(desk, saved):
    desk.env.write_bytes(saved.encode())
    save_setting("slack_user_id", "UNEW")
    assert (load_settings().slack_user_id, load_settings().port) == ("UNEW", 80)


def test_the_link_carries_the_whole_manifest():
    assert json.loads(URL(new_app_url()).query["manifest_json"]) == manifest()


async def test_the_manifest_is_printed_for_when_the_link_fails(desk):
    text = (await desk.run(commands.init, answers=WORKSPACE)).text
    assert json.JSONDecoder().raw_decode(text, text.index("\n{") + 1)[0] == manifest()


async def test_the_google_guide_has_what_publishing_needs(desk):
    text = (await desk.run(commands.init, answers=SLACK)).text
    assert text.index("Branding") < text.index("privacy policy") < text.index("Publish app")
    assert "Test users" in text
