import pytest

from bot.cli import commands
from bot.demo.google.mailbox import SCOPE_PREFIX
from tests.support.model_server import LOCAL_MODEL, WORKSPACE_ID, Account, Fault


async def only_failure(desk):
    outcome = await desk.run(commands.doctor)
    assert outcome.status == 1
    [line] = outcome.lines("FAIL")
    return line


async def test_a_sound_installation_passes_and_nothing_is_changed_or_shown(desk, tmp_path):
    desk.write_env(ANTHROPIC_API_KEY=desk.model.api_key, **desk.google.push_environment(tmp_path))
    outcome = await desk.run(commands.doctor)
    assert outcome.status == 0, outcome.text
    assert len(outcome.lines("ok")) == 12
    assert desk.mailbox.calls == ["getProfile", "freebusy.query"]
    secrets = [desk.mailbox.refresh_token, desk.model.api_key, "xoxb-", "stand-in-secret"]
    assert not [secret for secret in secrets if secret in outcome.text]


async def test_with_nothing_set_every_gap_points_to_init(desk):
    outcome = await desk.run(commands.doctor)
    assert outcome.status == 1
    assert ["inboxcue init" in line for line in outcome.lines("FAIL")] == [True] * 3


@pytest.mark.parametrize(
    ("name", "value", "remedy"),
    [
        ("SLACK_BOT_TOKEN", "xapp-stand-in", "starts with xoxb-"),
        ("SLACK_BOT_TOKEN", "xoxb-old", "Bot User OAuth Token"),
        ("SLACK_BOT_TOKEN", "xoxb-…", "one word"),
        ("SLACK_APP_TOKEN", "xapp-old", "connections:write"),
        ("SLACK_USER_ID", "UNOBODY", "Copy member ID"),
        ("SLACK_USER_ID", "", "SLACK_USER_ID is not set"),
        ("GOOGLE_CLIENT_SECRET", "old", "GOOGLE_CLIENT_SECRET"),
        ("GOOGLE_REFRESH_TOKEN", "old", "still in Testing"),
        ("ANTHROPIC_API_KEY", "sk-ant-old", "ANTHROPIC_API_KEY"),
        ("INBOXCUE_LOCAL_MODEL", "absent", "INBOXCUE_LOCAL_MODEL"),
        ("INBOXCUE_READER", "absent", "Correct INBOXCUE_READER"),
        ("INBOXCUE_PROFILE", "absent.md", "Check the path"),
        ("INBOXCUE_PROFILE_TEXT", "timezone: Mars", "In INBOXCUE_PROFILE_TEXT, timezone"),
        ("INBOXCUE_PUBLIC_URL", "https://bot.example", "Set PORT"),
        ("INBOXCUE_PUBSUB_TOPIC", "gmail", "projects/PROJECT/topics/NAME"),
    ],
)
async def test_one_wrong_setting_gives_one_remedy(desk, migrated, name, value, remedy):
    desk.write_env(**{name: value})
    assert remedy in await only_failure(desk)


async def test_typing_that_went_unanswered_points_to_the_event(desk, migrated):
    desk.write_env()
    desk.slack.events.remove("message.im")
    await desk.owner.say("yes")
    outcome = await desk.run(commands.doctor)

    [warning] = outcome.lines("warn")
    assert (outcome.status, "Add message.im" in warning) == (0, True)


async def test_a_good_key_with_no_credit_fails(desk, migrated):
    desk.write_env(ANTHROPIC_API_KEY=desk.model.api_key)
    desk.model.account = Account.NO_CREDIT
    assert "out of credit" in await only_failure(desk)


async def test_the_model_whose_name_is_wrong_is_pointed_out(desk, migrated):
    desk.write_env(ANTHROPIC_API_KEY=desk.model.api_key, INBOXCUE_DRAFT_MODEL="claude-typo")
    assert "INBOXCUE_DRAFT_MODEL" in await only_failure(desk)


async def test_a_key_that_is_not_scoped_passes_with_its_workspace(desk, migrated):
    desk.model.key_is_scoped = False
    desk.write_env(ANTHROPIC_API_KEY=desk.model.api_key)
    assert "set ANTHROPIC_WORKSPACE_ID" in await only_failure(desk)
    desk.write_env(ANTHROPIC_API_KEY=desk.model.api_key, ANTHROPIC_WORKSPACE_ID=WORKSPACE_ID)
    assert (await desk.run(commands.doctor)).status == 0


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        (Fault.INVALID_JSON, "JSON schema"),
        (Fault.TRUNCATION, "INBOXCUE_LOCAL_REASONING"),
        (Fault.DISCONNECT, "is running"),
    ],
)
async def test_a_local_model_must_give_a_usable_answer(desk, migrated, fault, remedy):
    desk.write_env(INBOXCUE_LOCAL_MODEL=LOCAL_MODEL)
    desk.model.fail(fault)
    assert remedy in await only_failure(desk)


async def test_a_profile_from_the_variable_is_named_with_its_private_rules(desk, migrated):
    desk.write_env(INBOXCUE_PROFILE_TEXT="{private: {topics: [Falcon], labels: [Legal]}}")
    profile = (await desk.run(commands.doctor)).lines("ok")[0]
    assert "INBOXCUE_PROFILE_TEXT" in profile and profile.endswith("topics: 2")


async def test_a_missing_slack_scope_is_named(desk, migrated):
    desk.write_env()
    desk.slack.scopes.remove("im:write")
    assert "im:write" in await only_failure(desk)


async def test_an_app_without_the_scopes_for_files_passes_and_hears_what_is_lost(desk, migrated):
    desk.write_env()
    assert "files:" not in (await desk.run(commands.doctor)).text
    desk.slack.scopes -= {"files:read", "files:write"}
    outcome = await desk.run(commands.doctor)
    assert outcome.status == 0
    for words in ("cannot attach", "cannot be shown", "files:read and files:write", "reinstall"):
        assert words in outcome.text


async def test_a_read_only_token_fails(desk, migrated):
    token = desk.mailbox.grant(frozenset({SCOPE_PREFIX + "gmail.readonly"}))
    desk.write_env(GOOGLE_REFRESH_TOKEN=token)
    assert "gmail.modify" in await only_failure(desk)


@pytest.mark.parametrize("api", ["gmail", "calendar", "pubsub"])
async def test_a_disabled_api_fails(desk, migrated, tmp_path, api):
    desk.write_env(**desk.google.push_environment(tmp_path))
    desk.google.faults.disabled_apis.add(api)
    assert "Enable the" in await only_failure(desk)


@pytest.mark.parametrize("fault", ["down", "5xx", "429"])
async def test_an_outage_is_not_blamed_on_the_token(desk, migrated, fault):
    desk.write_env()
    desk.slack.faults.inject(fault, "auth.test")
    assert "try again" in (await only_failure(desk)).lower()


async def test_an_unusable_database_fails(desk):
    desk.write_env()
    (desk.folder / "data").write_text("a file where the folder should be")
    assert "DATABASE_URL" in await only_failure(desk)


async def test_slips_in_the_env_file_are_warned_of_without_their_values(desk, migrated):
    desk.write_env()
    env = desk.env
    env.write_text(f"\n\nANTROPIC_API_KEY=hush\n\nPORT: hush\nEDITOR=vi\n{env.read_text()}")
    env.chmod(0o644)
    outcome = await desk.run(commands.doctor)
    mode, misspelt, malformed = outcome.lines("warn")
    assert "chmod 600" in mode
    assert "Line 3" in misspelt and "mean ANTHROPIC_API_KEY" in misspelt
    assert "Line 5" in malformed
    assert "hush" not in outcome.text
