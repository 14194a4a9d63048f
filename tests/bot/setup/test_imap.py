"""`init` and `doctor` for mailboxes that are reached by IMAP.

For a real service's address, the answers end before the password, so that nothing is dialled.
"""

import pytest
from dotenv import dotenv_values
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from bot.cli import commands
from bot.config import configured_profile, load_settings
from bot.mailboxes.imap.account import Account
from bot.mailboxes.imap.folders import layout
from bot.setup.files import env_file_warnings, save_setting
from bot.store.health import inspect_store, open_store
from bot.workflows.accounts.mailboxes import connect_mailbox, ensure_account
from tests.support.dovecot import PASSWORD

ADDRESS = "dana@kiln.example"
TOKENS = ["SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"]
SLACK = [*TOKENS, "SLACK_USER_ID", "y"]
NO_GOOGLE = dict.fromkeys(("GOOGLE_CLIENT_ID", "GOOGLE_CLIENT_SECRET", "GOOGLE_REFRESH_TOKEN"), "")


@pytest.fixture(autouse=True)
def no_reader(desk, monkeypatch):
    monkeypatch.setenv("INBOXCUE_READER", "off")


def configure(desk, mailbox, **changes):
    variables = mailbox.environment()
    del variables["SSL_CERT_FILE"]
    desk.write_env(**NO_GOOGLE | variables | changes)


def advertise(desk, server):
    for name in ("imaps", "submissions"):
        record = f"0 0 {server.ports[name]} localhost."
        desk.lookups.records[f"_{name}._tcp.kiln.example", "SRV"] = [record]


@pytest.mark.dovecot
async def test_from_an_address_to_a_clean_bill_of_health(desk, dovecot):
    mailbox = dovecot().mailbox(ADDRESS)
    advertise(desk, mailbox.server)
    desk.owner.email = ADDRESS

    outcome = await desk.run(commands.init, answers=[ADDRESS, *TOKENS, "y", "", PASSWORD, ""])

    assert outcome.status == 0, outcome.text
    assert outcome.text.index("IMAP  localhost") < outcome.text.index("Password:")
    assert "Google" not in outcome.text and "GOOGLE" not in desk.env.read_text()
    assert load_settings().slack_user_id == "UDANA"
    [login] = await inspect_store(load_settings())
    assert (login.address, Account.of(login.credential).password) == (ADDRESS, PASSWORD)
    assert PASSWORD not in desk.env.read_text()
    assert configured_profile(load_settings()).addresses == (ADDRESS,)

    saved = desk.env.read_text()
    assert (await desk.run(commands.init, answers=[""])).status == 0
    assert desk.env.read_text() == saved
    for command in (commands.audit, commands.rotate_key, commands.doctor):
        outcome = await desk.run(command)
        assert (outcome.status, "google" in outcome.text.lower()) == (0, False), outcome.text
    assert PASSWORD not in outcome.text
    assert not mailbox.deliveries


@pytest.mark.dovecot
async def test_servers_are_typed_and_corrected_and_only_what_works_is_saved(desk, dovecot):
    mailbox = dovecot().mailbox(ADDRESS)
    ports = mailbox.server.ports
    desk.slack.scopes.remove("users:read.email")
    desk.owner.email = ADDRESS
    wrong = [f"localhost:{ports['imaps']}", "https://x", f"localhost:{ports['submission']}", ""]
    first = [ADDRESS, "", *SLACK, *wrong, "y", PASSWORD]
    outcome = await desk.run(commands.init, answers=first)
    assert "does not begin with TLS" in outcome.text
    assert "MAIL" not in desk.env.read_text() and not await inspect_store(load_settings())

    right = ["n", "", f"smtp://localhost:{ports['submission']}", mailbox.user, "y", ""]
    answers = [ADDRESS, "", *wrong, "y", PASSWORD, *right, ""]
    assert (await desk.run(commands.init, answers=answers)).status == 0
    [account] = (Account.of(one.credential) for one in await inspect_store(load_settings()))
    assert (account.imap, account.smtp.starttls) == (mailbox.account.imap, True)


@pytest.mark.dovecot
async def test_a_refused_password_is_replaced(desk, dovecot):
    configure(desk, dovecot().mailbox(ADDRESS), INBOXCUE_MAIL_PASSWORD="old")
    outcome = await desk.run(commands.init, answers=["", PASSWORD, ""])
    assert (outcome.status, "refused the password" in outcome.text) == (0, True)
    assert dotenv_values(desk.env)["INBOXCUE_MAIL_PASSWORD"] == PASSWORD


@pytest.mark.dovecot
async def test_servers_are_looked_up_for_variables_that_name_none(desk, dovecot):
    advertise(desk, dovecot())
    desk.write_env(**NO_GOOGLE, INBOXCUE_MAIL_ADDRESS=ADDRESS, INBOXCUE_MAIL_PASSWORD=PASSWORD)
    [failure] = (await desk.run(commands.doctor)).lines("FAIL")
    assert "inboxcue init" in failure
    assert (await desk.run(commands.init, answers=["", "", ""])).status == 0
    assert (await desk.run(commands.doctor)).status == 0


@pytest.mark.dovecot
async def test_further_mailboxes_leave_the_first_ones_alone(desk, dovecot):
    mailbox = dovecot().mailbox(ADDRESS)
    advertise(desk, mailbox.server)
    configure(desk, mailbox, **desk.credentials, GOOGLE_REFRESH_TOKEN=desk.mailbox.refresh_token)
    saved = desk.env.read_text()
    outcome = await desk.run(
        commands.init, "--address", "Shop@kiln.example", answers=["", PASSWORD, ""]
    )
    assert (outcome.status, desk.env.read_text()) == (0, saved)
    outcome = await desk.run(commands.doctor)
    assert outcome.status == 0
    assert (len(outcome.lines("ok    SMTP")), len(outcome.lines("ok    Gmail"))) == (2, 1)


@pytest.mark.parametrize(
    ("answers", "shown"),
    [
        (["dana@gmail.com", ""], ["Only it has the calendar", "myaccount.google.com/apppasswords"]),
        (["dana@firm.example", "1"], ["Workspace", "IMAP  imap.gmail.com"]),
        (["dana@icloud.com"], ["port 993, TLS, as dana", "587, STARTTLS", "account.apple.com"]),
        (["dana@fastmail.com"], ["https://app.fastmail.com"]),
        (["dana@yahoo.com"], ["https://login.yahoo.com"]),
        (["dana@zoho.com"], ["https://accounts.zoho.com"]),
        (["dana@gmail.com", "2"], ["Create a project"]),
    ],
)
async def test_each_address_is_led_its_own_way(desk, answers, shown):
    text = (await desk.run(commands.init, answers=[*answers, *SLACK, ""])).text
    assert [words for words in shown if words not in text] == []


async def test_microsoft_is_told_before_any_other_work(desk):
    outcome = await desk.run(commands.init, answers=["dana@outlook.com"])
    assert (outcome.status, "not supported yet" in outcome.text) == (1, True)
    assert "Slack" not in outcome.text


async def test_someone_else_at_the_address_is_not_taken_for_the_owner(desk):
    desk.slack.add_user("UEVE", name="Eve", email="dana@me.com")
    await desk.run(commands.init, answers=["dana@me.com", *TOKENS, "n", "UDANA", "y"])
    assert load_settings().slack_user_id == "UDANA"


async def test_a_private_ca_may_be_named_in_the_file_and_must_exist(desk, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    desk.write_env(**NO_GOOGLE, SSL_CERT_FILE="absent.pem")
    assert not list(env_file_warnings())
    outcome = await desk.run(commands.init, answers=[ADDRESS])
    assert (outcome.status, "absent.pem, which is no PEM file" in outcome.text) == (1, True)


async def test_a_host_needs_no_token_for_imap(desk):
    desk.write_env(
        **NO_GOOGLE, INBOXCUE_MAIL_ADDRESS="dana@me.com", INBOXCUE_MAIL_PASSWORD=PASSWORD
    )
    desk.profile.write_text("name: Dana")
    outcome = await desk.run(commands.init, "--print-token")
    assert outcome.status == 0 and outcome.lines("INBOXCUE_PROFILE_TEXT=")
    assert (len(outcome.lines("INBOXCUE_IMAP_URL=imaps://")), PASSWORD in outcome.text) == (
        1,
        False,
    )


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(" \t\u00a0#'\"\\${}:-=“än", min_size=1))
@example("${HOME} ${:-$}{ $HOME")
def test_any_password_reads_back_exactly(desk, password):
    save_setting("inboxcue_mail_password", password)
    save_setting("port", "80")
    assert load_settings().require("inboxcue_mail_password") == password
    assert load_settings().port == 80


@pytest.mark.parametrize(
    ("written", "warned"),
    [("a #b", True), ("“ab”", True), ("'${HOME}'", True), ("'a #b'", False), ("a#b c", False)],
)
def test_a_password_that_dotenv_would_change_is_warned_of(desk, written, warned):
    desk.write_env(INBOXCUE_MAIL_PASSWORD=written)
    assert bool(list(env_file_warnings())) == warned


@pytest.mark.dovecot
@pytest.mark.parametrize(
    ("kind", "lacks"),
    [("full", []), ("poor", ["keywords", "IDLE"]), ("bare", ["archived", "IDLE"])],
)
async def test_doctor_names_what_the_server_lacks(desk, dovecot, kind, lacks):
    configure(desk, dovecot(kind).mailbox(ADDRESS))
    outcome = await desk.run(commands.doctor)
    assert outcome.status == 0, outcome.text
    for words, line in zip([*lacks, "Authentication-Results"], outcome.lines("warn"), strict=True):
        assert words in line
    assert "none over IMAP" in outcome.lines("ok    Calendar")[0]


@pytest.mark.dovecot
async def test_doctor_counts_folders_beyond_those_that_are_read(desk, dovecot, monkeypatch):
    monkeypatch.setattr(layout, "MOST_FOLDERS", 2)
    configure(desk, dovecot().mailbox(ADDRESS))
    assert "Only 2 of its 3 folders" in (await desk.run(commands.doctor)).text


@pytest.mark.dovecot
@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("INBOXCUE_IMAP_URL", "imaps://127.0.0.1:{imaps}", "certificate of 127.0.0.1"),
        ("INBOXCUE_SMTP_URL", "smtps://127.0.0.1:{submissions}", "certificate of 127.0.0.1"),
        ("INBOXCUE_IMAP_URL", "imaps://localhost:{imap}", "try imap://"),
        ("INBOXCUE_MAIL_PASSWORD", "", "INBOXCUE_MAIL_PASSWORD is not set"),
        ("SLACK_USER_ID", "", "SLACK_USER_ID is not set"),
    ],
)
async def test_doctor_gives_one_cause_for_one_fault(desk, dovecot, name, value, cause):
    server = dovecot()
    configure(desk, server.mailbox(ADDRESS), **{name: value.format(**server.ports)})
    [failure] = (await desk.run(commands.doctor)).lines("FAIL")
    assert cause in failure


@pytest.mark.dovecot
async def test_a_team_on_passwords_needs_no_google_and_init_leaves_its_members_alone(desk, dovecot):
    server = dovecot()
    team = {"INBOXCUE_PUBLIC_URL": "https://bot.example", "PORT": "8080"}
    configure(desk, server.mailbox(ADDRESS), **team, INBOXCUE_ALLOWED_MAIL_HOSTS="localhost")
    async with open_store(load_settings()) as (database, vault):
        bobs = server.mailbox("bob@kiln.example").account.login
        await connect_mailbox(database, vault, await ensure_account(database, "UBOB"), bobs)

    outcome = await desk.run(commands.doctor)
    assert (outcome.status, len(outcome.lines("ok    SMTP"))) == (0, 2)
    assert (await desk.run(commands.init, answers=[""])).status == 0
    assert configured_profile(load_settings()).addresses == (ADDRESS,)
