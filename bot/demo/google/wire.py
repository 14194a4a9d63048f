"""Requests and answers as Google's APIs frame them, alone and in batches."""

import json
from dataclasses import dataclass, field
from email import message_from_bytes, message_from_string
from http import HTTPStatus
from typing import Any

from yarl import URL

Json = dict[str, Any]

MAX_BATCH_PARTS = 100
_BOUNDARY = "batch_stand_in"


@dataclass(frozen=True, slots=True)
class Request:
    verb: str
    url: URL
    authorization: str
    body: bytes


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, data: Json | None, status: int = 200) -> "Answer":
        if data is None:
            return cls(204)
        # Like Google, leave out what is empty.
        kept = {key: value for key, value in data.items() if value not in (None, [])}
        headers = {"Content-Type": "application/json; charset=UTF-8"}
        return cls(status, json.dumps(kept).encode(), headers)


class Rejection(Exception):
    def __init__(self, answer: Answer) -> None:
        self.answer = answer


class Hangup(Exception):
    """Closes the connection without an answer."""


def api_error(status: int, reason: str, message: str, retry_after: int | None = None) -> Rejection:
    cause = {"message": message, "domain": "global", "reason": reason}
    answer = Answer.of({"error": {"code": status, "message": message, "errors": [cause]}}, status)
    if retry_after is not None:
        answer.headers["Retry-After"] = str(retry_after)
    return Rejection(answer)


def invalid(message: str) -> Rejection:
    return api_error(400, "invalidArgument", message)


def not_found() -> Rejection:
    return api_error(404, "notFound", "Requested entity was not found.")


def split_batch(outer: Request, content_type: str) -> dict[str, Request]:
    envelope = message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + outer.body)
    if not envelope.is_multipart():
        raise invalid("A batch must be multipart/mixed")
    parts = list(envelope.walk())[1:]
    if len(parts) > MAX_BATCH_PARTS:
        raise invalid(f"Inner request count exceeds the limit. Limit: {MAX_BATCH_PARTS}")
    requests = {}
    for part in parts:
        line, _, rest = str(part.get_payload()).partition("\n")
        verb, target, *_ = line.split()
        inner = message_from_string(rest)
        authorization = inner.get("Authorization", outer.authorization)
        requests[part.get("Content-ID", "").strip("<>")] = Request(
            verb, URL(target), authorization, str(inner.get_payload()).encode()
        )
    return requests


def join_batch(answers: dict[str, Answer]) -> Answer:
    chunks = []
    # Google promises no order, so no client may depend on one.
    for content_id, answer in reversed(answers.items()):
        headers = answer.headers | {"Content-Length": str(len(answer.body))}
        head = (
            f"--{_BOUNDARY}\r\nContent-Type: application/http\r\n"
            f"Content-ID: <response-{content_id}>\r\n\r\n"
            f"HTTP/1.1 {answer.status} {HTTPStatus(answer.status).phrase}\r\n"
            + "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        )
        chunks += [head.encode(), b"\r\n", answer.body, b"\r\n"]
    body = b"".join([*chunks, f"--{_BOUNDARY}--\r\n".encode()])
    return Answer(200, body, {"Content-Type": f"multipart/mixed; boundary={_BOUNDARY}"})
