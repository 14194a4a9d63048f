"""Paths, scopes, parameters and body fields, all taken from Google's discovery documents."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from googleapiclient.discovery_cache import get_static_doc
from multidict import MultiDict

from bot.demo.google.wire import Json, Request, invalid, not_found, split_upload, too_large

# The methods that the stand-in serves, with the Gmail quota that each one costs.
UNITS = {
    "getProfile": 1,
    "labels.list": 1,
    "sendAs.list": 1,
    "history.list": 2,
    "messages.list": 5,
    "messages.modify": 5,
    "labels.create": 5,
    "drafts.list": 5,
    "threads.modify": 10,
    "drafts.create": 10,
    "drafts.delete": 10,
    "messages.get": 20,
    "messages.insert": 25,
    "threads.get": 40,
    "messages.batchModify": 50,
    "stop": 50,
    "drafts.send": 100,
    "watch": 100,
    "events.insert": 0,
    "events.get": 0,
    "events.list": 0,
    "events.instances": 0,
    "events.patch": 0,
    "events.update": 0,
    "events.delete": 0,
    "freebusy.query": 0,
    "subscriptions.pull": 0,
    "subscriptions.acknowledge": 0,
}
# Google states no limit for a request that is not an upload. This is a cautious guess.
MAX_JSON_BYTES = 2**20
_SERVICES = (("gmail", "v1"), ("calendar", "v3"), ("pubsub", "v1"))
_NAME_PREFIX = re.compile(r"\w+\.(users\.|projects\.)?(settings\.)?")


@dataclass(frozen=True, slots=True)
class Arguments:
    parameters: MultiDict[str]
    body: Json
    uploaded: bytes | None = None

    @property
    def id(self) -> str:
        return self.parameters["id"]

    def page_size(self) -> int:
        return min(int(self.parameters.get("maxResults", 100)), 500)


@dataclass(frozen=True, slots=True)
class Route:
    service: str
    method: str
    verb: str
    path: re.Pattern[str]
    scopes: frozenset[str]
    parameters: frozenset[str]
    required: frozenset[str]
    fields: frozenset[str]
    max_upload_bytes: int = 0
    """Set on the route by which a method takes an upload."""

    def arguments(self, request: Request) -> Arguments:
        parameters = MultiDict(request.url.query)
        if match := self.path.fullmatch(request.url.path):
            parameters.update(match.groupdict())
        text, uploaded = split_upload(request) if self.max_upload_bytes else (request.body, None)
        for content, limit in ((text, MAX_JSON_BYTES), (uploaded, self.max_upload_bytes)):
            if content and len(content) > limit:
                raise too_large(limit)
        body = json.loads(text or b"{}")
        if unknown := (parameters.keys() - self.parameters) | (body.keys() - self.fields):
            raise invalid(f"Unknown name: {min(unknown)}")
        if missing := self.required - parameters.keys():
            raise invalid(f"Missing required parameter: {min(missing)}")
        return Arguments(parameters, body, uploaded)


def route_for(request: Request) -> Route:
    path = request.url.path
    for route in _routes():
        if route.verb == request.verb and route.path.fullmatch(path):
            return route
    raise not_found()


def _methods(resource: Json) -> Iterator[Json]:
    yield from resource.get("methods", {}).values()
    for child in resource.get("resources", {}).values():
        yield from _methods(child)


@cache
def _routes() -> list[Route]:
    routes = []
    for service, version in _SERVICES:
        document = json.loads(get_static_doc(service, version))
        for method in _methods(document):
            if (name := _NAME_PREFIX.sub("", method["id"], count=1)) not in UNITS:
                continue
            path = f"/{document['servicePath']}{method['path']}"
            path = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path)
            path = re.sub(r"\{\+(\w+)\}", r"(?P<\1>.+)", path)
            parameters = document["parameters"] | method.get("parameters", {})
            schema = document["schemas"].get(method.get("request", {}).get("$ref"), {})
            routes.append(
                Route(
                    service,
                    name,
                    method["httpMethod"],
                    re.compile(path),
                    frozenset(method["scopes"]),
                    frozenset(parameters),
                    frozenset(key for key, spec in parameters.items() if spec.get("required")),
                    frozenset(schema.get("properties", ())),
                )
            )
            if name == "drafts.create":
                limit = int(method["mediaUpload"]["maxSize"])
                upload = re.compile(f"/upload{path}")
                routes.append(replace(routes[-1], path=upload, max_upload_bytes=limit))
    return routes


@cache
def label_colours() -> frozenset[str]:
    colour = json.loads(get_static_doc("gmail", "v1"))["schemas"]["LabelColor"]
    return frozenset(re.findall("#[0-9a-f]{6}", json.dumps(colour)))
