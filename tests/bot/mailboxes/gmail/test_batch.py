import re
from types import SimpleNamespace

import pytest
from googleapiclient.http import BatchHttpRequest
from hypothesis import given
from hypothesis import strategies as st

from bot.demo.google.wire import Answer, join_batch
from bot.mailboxes.gmail import batch
from bot.mailboxes.gmail.access import AccessToken
from bot.mailboxes.gmail.discovery import resource

ROOT = "http://127.0.0.1:1/"


class Captured(Exception):
    pass


def test_a_batch_is_framed_as_googles_library_frames_it():
    def capture(uri, method, body, headers):
        raise Captured(body)

    credentials = AccessToken(lambda: {"access_token": "token"})
    credentials.refresh(None)
    http = SimpleNamespace(request=capture, credentials=credentials)
    get = resource("gmail", "v1", ROOT, "users", "messages").get
    calls = {key: get(userId="me", id=key, format="raw") for key in ("1f", "a b")}
    theirs = BatchHttpRequest(batch_uri=ROOT)
    for key, call in calls.items():
        call.http = http
        theirs.add(call, request_id=key)
    with pytest.raises(Captured) as sent:
        theirs.execute(http=http)

    expected = re.sub(r"=+\d+==", "inboxcue_batch", str(sent.value))
    assert batch.encode(calls, "token") == re.sub(r"<\S+ \+", "<part +", expected)


@given(st.lists(st.binary(), max_size=4), st.integers(1, 400), st.integers(0, 300))
def test_parts_are_whole_however_the_answer_is_chunked_or_cut(bodies, size, cut):
    answer = join_batch({f"x + {n}": Answer(200, body) for n, body in enumerate(bodies)})
    data = answer.body[: max(0, len(answer.body) - cut)]
    chunks = (data[start : start + size] for start in range(0, len(data), size))

    parts = list(batch.decode(answer.headers["Content-Type"], chunks))

    assert all(part.body == bodies[int(part.key)] + b"\r" for part in parts)
    assert len(parts) == max(0, data.count(b"--batch_stand_in") - 1)


def test_bare_line_feeds_a_preamble_and_no_inner_headers_are_read():
    data = b"hello\n--b=\ncontent-id: <response-x + a%20b>\n\nHTTP/1.1 404 Not Found\n\n{}\n--b=--"
    [part] = batch.decode('multipart/mixed; boundary="b="', [data])
    assert part == batch.Part("a b", 404, {}, b"{}")
