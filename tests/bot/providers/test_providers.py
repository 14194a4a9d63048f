import asyncio
import logging
import subprocess
import sys
from contextlib import aclosing

import pytest

from bot.errors import UserError
from bot.providers import configured_model, failures
from bot.providers.claude import Claude
from bot.providers.claude_errors import setup_error
from bot.providers.local import LocalModel
from bot.providers.prices import list_price
from tests.support.model_server import LOCAL_MODEL, WORKSPACE_ID, Account, Fault, ModelServer
from tests.support.world import settings_from
from tests.triage.model.cast import NOW, PROFILE, thread
from triage.model.call import Failure, ModelError, Request, Task
from triage.model.classify import read_thread

SCHEMA = {"type": "object", "properties": {"summary": {"type": "string"}}, "required": ["summary"]}
REQUEST = Request(Task.SUMMARIZE, "Summarize.", "the blue glaze " * 100, SCHEMA, 2000)


def configured(**values):
    return aclosing(configured_model(settings_from(**values)))


def against(server, **values):
    right = {"anthropic_api_key": server.api_key, "inboxcue_model_url": server.url}
    return configured(**right | values)


async def setup_reason(server, **values):
    async with against(server, **values) as model:
        with pytest.raises(ModelError) as raised:
            await model.complete(REQUEST)
    assert raised.value.kind is Failure.SETUP
    return raised.value.reason


async def test_claude_reports_usage_at_list_price(server, claude):
    completion = await claude.complete(REQUEST)
    usage = completion.usage
    assert (usage.model, usage.input_tokens, completion.failure) == ("claude-haiku-5-5", 377, "")
    assert usage.cost_usd == pytest.approx((377 * 0.10 + usage.output_tokens * 0.50) / 1e6)
    assert server.requests[0].body["output_config"]["effort"] == "low"


def test_an_unlisted_model_still_counts_against_the_budget():
    assert list_price("claude-future-9", 1000, 1000) > list_price("claude-sonnet-5-6", 1000, 1000)


@pytest.mark.parametrize(
    ("fault", "failure"), [(Fault.REFUSAL, failures.REFUSED), (Fault.TRUNCATION, failures.CUT_OFF)]
)
async def test_a_failed_answer_comes_back_with_its_usage(server, model, fault, failure):
    server.fail(fault)
    completion = await model.complete(REQUEST)
    assert completion.failure == failure
    assert completion.usage.output_tokens > 0


async def test_a_long_retry_after_is_reported_and_not_waited_for(server, model):
    server.fail(Fault.RATE_LIMIT, retry_after=3600)
    with pytest.raises(ModelError, match="rate limit") as raised:
        await model.complete(REQUEST)
    assert (raised.value.retry_after, len(server.requests)) == (3600, 1)


@pytest.mark.parametrize("fault", [Fault.OVERLOADED, Fault.DISCONNECT, Fault.RATE_LIMIT])
async def test_a_passing_fault_gets_one_more_try(server, model, fault):
    server.fail(fault, times=1, retry_after=0)
    assert not (await model.complete(REQUEST)).failure
    assert len(server.requests) == 2


async def test_neither_errors_nor_debug_logs_hold_mail(server, model, caplog):
    caplog.set_level(logging.DEBUG)
    server.fail(Fault.OVERLOADED)
    with pytest.raises(ModelError) as raised:
        await model.complete(REQUEST)
    assert str(raised.value) == "the model is overloaded"
    assert "glaze" not in caplog.text


async def test_a_hang_ends_at_the_deadline(server):
    server.fail(Fault.HANG)
    for model in (
        Claude(server.api_key, server.url, "claude-haiku-5-5", "claude-sonnet-5-6", deadline=0.1),
        LocalModel(LOCAL_MODEL, f"{server.url}/v1", hosted=False, deadline=0.1),
    ):
        async with aclosing(model):
            with pytest.raises(ModelError, match=failures.TOO_SLOW) as raised:
                await model.complete(REQUEST)
        assert raised.value.kind is Failure.PASSING


async def test_calls_to_a_local_server_take_turns(server, local):
    server.delay = 0.02
    await asyncio.gather(*(local.complete(REQUEST) for _ in range(10)))
    assert (len(server.requests), server.most_at_once) == (10, 1)


async def test_waiting_for_a_turn_does_not_count_against_the_deadline(server):
    server.fail(Fault.HANG, times=1)
    model = LocalModel(LOCAL_MODEL, f"{server.url}/v1", hosted=False, deadline=2)
    async with aclosing(model):
        hung, waiting = (asyncio.create_task(model.complete(REQUEST)) for _ in range(2))
        assert not (await waiting).failure
        assert hung.exception().reason == failures.TOO_SLOW


@pytest.mark.parametrize("effort", [None, "none"])
async def test_a_local_model_is_told_how_much_to_think_only_if_that_is_set(server, effort):
    async with against(
        server, inboxcue_local_model=LOCAL_MODEL, inboxcue_local_reasoning=effort
    ) as model:
        await model.complete(REQUEST)
    assert server.requests[0].body.get("reasoning_effort", "absent") == (effort or "absent")


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        (Fault.RATE_LIMIT, Failure.PASSING),
        (Fault.OVERLOADED, Failure.PASSING),
        (Fault.DISCONNECT, Failure.PASSING),
        (Fault.REFUSAL, Failure.FINAL),
        (Fault.TRUNCATION, Failure.FINAL),
        (Fault.INVALID_JSON, Failure.FINAL),
        (Fault.WEB_PAGE, Failure.FINAL),
    ],
)
async def test_a_failure_says_whether_it_may_pass(server, model, fault, kind):
    server.fail(fault)
    with pytest.raises(ModelError) as raised:
        await read_thread(model, thread(), PROFILE, NOW)
    assert raised.value.kind is kind


@pytest.mark.parametrize(
    ("wrong", "remedy"),
    [
        ({"anthropic_api_key": "sk-ant-wrong"}, "ANTHROPIC_API_KEY"),
        ({"anthropic_workspace_id": "wrkspc_other"}, "correct or unset ANTHROPIC_WORKSPACE_ID"),
        ({"anthropic_workspace_id": "Default"}, "correct or unset ANTHROPIC_WORKSPACE_ID"),
        ({"inboxcue_triage_model": "claude-typo"}, "INBOXCUE_TRIAGE_MODEL"),
        ({"inboxcue_local_model": "not-pulled"}, "INBOXCUE_LOCAL_MODEL"),
    ],
)
async def test_a_wrong_setting_is_named(server, wrong, remedy):
    assert remedy in await setup_reason(server, **wrong)


@pytest.mark.parametrize(
    ("account", "cause"),
    [
        (Account.KEY_EXPIRED, "has expired"),
        (Account.NO_CREDIT, "out of credit"),
        (Account.UNPAID, "out of credit"),
        (Account.SPEND_LIMIT, "spend limit"),
        (Account.WORKSPACE_LIMIT, "spend limit"),
        (Account.TIER_LIMIT, "spend limit"),
    ],
)
async def test_trouble_with_the_account_is_told_in_our_words(server, account, cause):
    server.account = account
    reason = await setup_reason(server)
    assert cause in reason and "Claude Console" in reason
    assert account.value[2] not in reason


async def test_a_key_that_is_not_scoped_needs_its_workspace(server):
    server.key_is_scoped = False
    assert "; set ANTHROPIC_WORKSPACE_ID" in await setup_reason(server)
    async with against(server, anthropic_workspace_id=WORKSPACE_ID) as model:
        assert not (await model.complete(REQUEST)).failure


@pytest.mark.parametrize(
    ("status", "message"),
    [
        (400, "messages.0.content: cannot read 'Your credit balance is too low'"),
        (429, "This request would exceed your workspace's rate limit."),
        (529, "Could not run 'You have reached your specified API usage limits'"),
    ],
)
def test_other_errors_are_not_blamed_on_the_account(status, message):
    assert setup_error(status, None, message, "INBOXCUE_DRAFT_MODEL", has_workspace=False) is None


async def test_check_asks_each_model_as_the_bot_would(server, claude, local):
    await claude.check()
    await local.check()
    asked = [one.model for one in server.requests]
    assert asked == ["claude-haiku-5-5", "claude-sonnet-5-6", LOCAL_MODEL]
    assert all(len(one.system + one.prompt) < 100 for one in server.requests)


@pytest.mark.parametrize("fault", [Fault.INVALID_JSON, Fault.TRUNCATION, Fault.WEB_PAGE])
async def test_check_needs_a_usable_answer(server, model, fault):
    server.fail(fault)
    with pytest.raises(ModelError):
        await model.check()


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/"])
@pytest.mark.parametrize("name", [None, LOCAL_MODEL])
async def test_the_address_works_with_or_without_v1(server, name, path):
    async with configured(
        anthropic_api_key=server.api_key,
        inboxcue_local_model=name,
        inboxcue_model_url=server.url + path,
    ) as model:
        await read_thread(model, thread(), PROFILE, NOW)
        assert model.hosted is (name is None)
    assert server.requests[0].model == (name or "claude-haiku-5-5")


async def test_a_local_model_takes_nothing_from_the_environment(server, monkeypatch):
    async with ModelServer() as elsewhere:
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"OPENAI_{name}", "ambient")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: ambient\nX-Team: ambient")
        for name in ("OPENAI_BASE_URL", "http_proxy", "all_proxy"):
            monkeypatch.setenv(name, elsewhere.url)
        monkeypatch.setenv("no_proxy", "")
        async with configured(
            inboxcue_local_model=LOCAL_MODEL, inboxcue_model_url=server.url
        ) as model:
            await model.complete(REQUEST)
    assert not elsewhere.requests
    assert "ambient" not in str(server.requests[0].headers)


# These only construct a client; nothing is sent.
@pytest.mark.parametrize(
    ("name", "url", "hosted"),
    [
        ("m", "http://localhost:11434", False),
        ("m", "http://[::1]:8080", False),
        ("m", "http://192.168.1.20:8000/v1", False),
        ("m", "http://ollama:11434", False),
        ("m", "https://models.example/v1", True),
        ("m", "https://127.0.0.1.example/v1", True),
        ("m", "https://localhost@models.example/v1", True),
        ("m:120b-cloud", "http://localhost:11434", True),
    ],
)
async def test_only_a_private_address_counts_as_not_hosted(name, url, hosted):
    async with configured(inboxcue_local_model=name, inboxcue_model_url=url) as model:
        assert model.hosted is hosted


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({"inboxcue_local_model": "m"}, "INBOXCUE_MODEL_URL is not"),
        ({"inboxcue_local_model": "m", "inboxcue_model_url": "http://localhost:x"}, "not an addr"),
        ({"anthropic_api_key": "k", "inboxcue_model_url": "http://gate.example"}, "unencrypted"),
        ({"anthropic_api_key": "sk-ant-…"}, "Paste it again"),
        ({"anthropic_api_key": "k", "anthropic_workspace_id": "My Team"}, "WORKSPACE_ID holds"),
    ],
)
def test_a_bad_setting_names_its_fix(values, complaint):
    with pytest.raises(UserError, match=complaint):
        configured_model(settings_from(**values))


def test_a_missing_extra_names_its_fix(monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(UserError, match=r"inboxcue\[local\]"):
        configured_model(
            settings_from(inboxcue_local_model="m", inboxcue_model_url="http://localhost")
        )


def test_with_no_model_no_sdk_is_imported():
    code = (
        "import sys, bot.config, bot.providers\n"
        "assert bot.providers.configured_model(bot.config.Settings(_env_file=None)) is None\n"
        "assert not {'anthropic', 'openai'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], env={}, check=True)
