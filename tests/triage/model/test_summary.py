import re
from dataclasses import replace

from tests.triage.model.cast import NOW, PROFILE, received, thread
from triage.model.call import Task
from triage.model.classify import read_thread
from triage.model.summary import summarize


def numbered(count):
    return thread(*(received(f"Point number {index}.") for index in range(count)))


def points(prompt):
    return [int(index) for index in re.findall(r"Point number (\d+)", prompt)]


async def test_a_short_thread_goes_whole_and_needs_no_summary(server, claude):
    assert await summarize(claude, numbered(5), PROFILE, None) is None
    await read_thread(claude, numbered(5), PROFILE, NOW)
    assert [points(request.prompt) for request in server.requests] == [[0, 1, 2, 3, 4]]


async def test_a_long_thread_goes_as_a_summary_and_its_last_three(server, model):
    server.answer(Task.SUMMARIZE, summary="So far:\nglaze. Password: hunter2")
    summary = await summarize(model, numbered(7), PROFILE, None)
    assert (summary.text, summary.covers) == ("So far: glaze. Password: [masked password]", 4)
    await read_thread(model, numbered(7), PROFILE, NOW, summary.text)
    assert [points(request.prompt) for request in server.requests] == [[0, 1, 2, 3], [4, 5, 6]]
    assert summary.text in server.requests[1].prompt


async def test_each_message_is_summarized_once(server, claude):
    previous = await summarize(claude, numbered(7), PROFILE, None)
    assert await summarize(claude, numbered(7), PROFILE, previous) is previous
    assert (await summarize(claude, numbered(9), PROFILE, previous)).covers == 6
    _, request = server.requests
    assert points(request.prompt) == [4, 5]
    assert previous.text in request.prompt


async def test_a_summary_of_other_messages_is_not_built_on(server, claude):
    server.answer(Task.SUMMARIZE, summary="The floor is low.")
    messages = [replace(one, message_id=f"{n}@x") for n, one in enumerate(numbered(8).messages)]
    previous = await summarize(claude, thread(*messages), PROFILE, None)
    await summarize(claude, thread(*messages[:2], *messages[3:]), PROFILE, previous)
    assert "floor" not in server.requests[1].prompt


async def test_a_very_long_thread_is_summarized_from_its_start_and_its_end(server, claude):
    await summarize(claude, numbered(103), PROFILE, None)
    assert points(server.requests[0].prompt) == [0, *range(86, 100)]
