"""Against a real llama.cpp server. A tiny model is enough: poor output must do no harm."""

import os
from contextlib import aclosing

import pytest

from bot.config import Settings
from bot.providers import configured_model
from tests.triage.model.cast import CLIENT, NOW, PROFILE, received, thread, verdict
from triage.drafting.drafts import MAX_DRAFT_CHARACTERS, Brief, write_answers
from triage.drafting.voice import voice_for
from triage.model.call import ModelError
from triage.model.classify import read_thread
from triage.model.summary import summarize

URL = os.environ.get("TEST_LLAMA_URL")
pytestmark = [pytest.mark.llama, pytest.mark.skipif(not URL, reason="TEST_LLAMA_URL is not set")]

MAIL = thread(received("Can you ship the blue tiles on Friday? Use card 4111 1111 1111 1111."))


@pytest.fixture
async def llama():
    settings = Settings(_env_file=None, inboxcue_local_model="smol", inboxcue_model_url=URL)
    async with aclosing(configured_model(settings)) as model:
        await model.check()
        yield model


async def test_classifies_within_the_schema(llama):
    reading = await read_thread(llama, MAIL, PROFILE, NOW)
    assert len(reading.reason) <= 100
    assert "4111" not in reading.reason


async def test_summarizes_a_long_thread(llama):
    summary = await summarize(llama, thread(*MAIL.messages * 6), PROFILE, None)
    assert summary.covers == 3
    assert "4111" not in summary.text


async def test_drafting_ends_in_something_to_show(llama):
    voice = voice_for([CLIENT.email], MAIL, PROFILE, [])
    try:
        written = await write_answers(
            llama, Brief(MAIL, (CLIENT,), (), PROFILE, verdict(), voice, NOW)
        )
    except ModelError as error:
        failure = error.reason
    else:
        assert all(
            len(one) <= MAX_DRAFT_CHARACTERS and "4111" not in one for one in written.answers
        )
        return
    assert "answer" in failure
