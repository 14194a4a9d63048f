"""One grant of access, and the calls made with it."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any, TypeVar

import httplib2
from google.auth.credentials import Credentials
from googleapiclient.errors import HttpError
from googleapiclient.http import BatchHttpRequest, HttpRequest

from bot.clock import system_clock
from bot.google.errors import GoogleError, error_for
from bot.google.resources import Json
from bot.google.transport import Lane, Transport, clear_failures

T = TypeVar("T")


class AccessToken(Credentials):
    """google-auth's own credentials sleep between retries and hide the scopes that were granted."""

    def __init__(self, fetch: Callable[[], Json]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._fetch = fetch
        self.granted: frozenset[str] | None = None

    def refresh(self, request: object) -> None:
        answer = self._fetch()
        self.token = answer["access_token"]
        self.granted = frozenset(answer["scope"].split()) if "scope" in answer else None
        lifetime = timedelta(seconds=int(answer.get("expires_in", 3600)))
        self.expiry = (system_clock() + lifetime).replace(tzinfo=None)


class Access:
    def __init__(
        self, transport: Transport, token_url: str, grant: Callable[[], Mapping[str, str]]
    ) -> None:
        self._transport = transport
        self.credentials = AccessToken(lambda: transport.post_form(token_url, grant()).json())

    async def scopes(self) -> frozenset[str] | None:
        """None when the token server does not say."""
        if not self.credentials.valid:
            await self._transport.run(lambda: self.credentials.refresh(None))
        return self.credentials.granted

    async def call(self, call: HttpRequest, read: Callable[[Json], T], lane: Lane = Lane.SYNC) -> T:
        def work() -> T:
            response = self._transport.request(
                self.credentials, call.method, call.uri, call.body, call.headers
            )
            return read(response.json() if response.content else {})

        return await self._transport.run(work, lane)

    async def do(self, call: HttpRequest, lane: Lane = Lane.SYNC) -> None:
        await self.call(call, lambda _: None, lane)

    async def batch(
        self, url: str, calls: Mapping[str, HttpRequest], read: Callable[[Json], T]
    ) -> dict[str, T | GoogleError]:
        results: dict[str, T | GoogleError] = {}

        def collect(key: str, answer: Json, error: HttpError | None) -> None:
            try:
                with clear_failures():
                    if error:
                        raise error_for(error.resp.status, error.resp, error.content)
                    results[key] = read(answer)
            except GoogleError as failure:
                results[key] = failure

        def work() -> None:
            batch = BatchHttpRequest(callback=collect, batch_uri=url)
            for key, call in calls.items():
                call.http = self
                batch.add(call, request_id=key)
            batch.execute(http=self)

        await self._transport.run(work)
        return results

    def request(
        self, uri: str, method: str, body: str, headers: dict[str, str]
    ) -> tuple[Any, bytes]:
        """With `credentials`, all that BatchHttpRequest asks of an `httplib2.Http`."""
        response = self._transport.request(self.credentials, method, uri, body, headers)
        head = {"status": response.status_code, "content-type": response.headers["content-type"]}
        return httplib2.Response(head), response.content
