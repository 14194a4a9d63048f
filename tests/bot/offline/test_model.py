from asyncio import to_thread
from pathlib import Path

import pytest

from tests.bot.offline.exports import export, received, sent
from tests.support.model_server import LOCAL_MODEL, Fault, ModelServer
from triage.model.call import Task

QUIET = received("Kiln", 1, "The thermocouple reading drifted again overnight.")


@pytest.fixture
async def server(inboxcue, monkeypatch):
    async with ModelServer() as server:
        monkeypatch.setenv("ANTHROPIC_API_KEY", server.api_key)
        monkeypatch.setenv("INBOXCUE_MODEL_URL", server.url)
        yield server


async def test_a_configured_model_is_used_only_when_asked_for(inboxcue, server):
    mail = export(QUIET)
    for command in ("scan", "backtest"):
        assert (await to_thread(inboxcue, command, *mail)).status == 0
    assert server.requests == []


@pytest.mark.parametrize("command", ["scan", "backtest"])
async def test_the_model_s_reading_changes_the_verdict(inboxcue, server, command):
    server.answer(Task.CLASSIFY, urgency="emergency")
    arguments = (command, *export(QUIET), "--json")
    [by_rules] = (await to_thread(inboxcue, *arguments)).rows
    [by_model] = (await to_thread(inboxcue, *arguments, "--model")).rows
    assert by_rules["category"] != "urgent" == by_model["category"]


async def test_the_report_shows_a_draft_in_the_owner_s_voice_as_text(inboxcue, server):
    server.draft("Hi Mira,\n\n<b>Coming</b> over.\n\nSam")
    mail = export(sent("Old", 99, "Hi Mira,\n\nThe celadon batch is packed.\n\nSam"), received("a"))
    run = await to_thread(inboxcue, "scan", *mail, "--model")
    assert "    > &lt;b&gt;Coming&lt;/b&gt; over." in run.out
    assert "celadon batch" in next(one.prompt for one in server.requests if one.task is Task.DRAFT)
    assert f"Model calls: {len(server.requests)}," in run.err


async def test_a_failing_model_leaves_the_rules_and_says_so(inboxcue, server):
    server.fail(Fault.REFUSAL)
    run = await to_thread(inboxcue, "scan", *export(received("Prices")), "--model")
    assert "The model was not used for 1 thread: " in run.out and "**Prices**" in run.out


async def test_a_run_stops_calling_when_the_budget_is_spent(inboxcue, server, monkeypatch):
    monkeypatch.setenv("INBOXCUE_DAILY_BUDGET_USD", "0.0000001")
    mail = export(*(received(str(n)) for n in range(30)))
    run = await to_thread(inboxcue, "scan", *mail, "--model", "--json")
    assert len(run.rows) == 30 and 0 < len(server.requests) <= 8
    assert "BUDGET" in run.rows[-1]["model_note"]


@pytest.mark.parametrize("hosted", [False, True])
async def test_a_local_server_gets_one_call_at_a_time(inboxcue, server, monkeypatch, hosted):
    monkeypatch.setenv("INBOXCUE_LOCAL_MODEL", LOCAL_MODEL)
    monkeypatch.setattr("bot.providers._is_on_private_network", lambda url: not hosted)
    server.delay = 0.02
    mail = export(*(received(str(n)) for n in range(10)))
    await to_thread(inboxcue, "scan", *mail, "--model")
    assert (len(server.calls(Task.CLASSIFY)), server.most_at_once) == (10, 1)


@pytest.mark.parametrize("command", ["scan", "backtest"])
@pytest.mark.parametrize("source", ["variable", "file"])
async def test_the_bot_s_private_rules_hold(inboxcue, server, monkeypatch, command, source):
    rules = "private: {topics: [thermocouple]}"
    if source == "variable":
        monkeypatch.setenv("INBOXCUE_PROFILE_TEXT", rules)
    else:
        await to_thread(Path("email-profile.md").write_text, rules)
    run = await to_thread(inboxcue, command, *export(QUIET), "--model")
    assert (run.status, server.requests) == (0, [])
