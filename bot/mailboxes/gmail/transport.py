"""Carries requests to Google: each one once, off the event loop, within a deadline.

googleapiclient's own transport, httplib2, silently repeats a POST whose answer was lost. That would
send a reply twice, so the library only builds requests here, and `requests` carries them.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from enum import Enum, auto
from functools import cache
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests
import urllib3
from google.auth.credentials import Credentials
from google.auth.transport.requests import AuthorizedSession
from requests.adapters import HTTPAdapter

from bot.domain.mailbox_errors import Unavailable
from bot.mailboxes.gmail.errors import TimedOut, error_for
from bot.mailboxes.gmail.upload import UploadBody

SEND_TIMEOUT = 15.0
"""Seconds after which a send, or a small step that prepares one, has been given up."""
READ_TIMEOUT = 300.0
"""Long enough for a batch of large messages on a slow line."""
LARGE_TIMEOUT = 600.0
"""Long enough for 35 MB at half a megabit a second."""
SILENCE_TIMEOUT = 20.0
LARGE_SILENCE_TIMEOUT = 90.0
"""Gmail answers an upload only once it has worked through all of it."""
THREADS_PER_LANE = 60

T = TypeVar("T")


class Lane(Enum):
    """Each lane has its own threads, so a backlog in one never holds up another."""

    SYNC = auto()
    OUTBOX = auto()
    SEND = auto()
    LARGE = auto()
    """For the outbox's requests that carry a whole message, of any size."""


@contextmanager
def clear_failures() -> Iterator[None]:
    """The libraries' exceptions quote URLs and bodies, so none of them is chained."""
    try:
        yield
    except (requests.ReadTimeout, TimeoutError):
        raise TimedOut("Google did not answer in time") from None
    except (OSError, urllib3.exceptions.HTTPError) as error:
        raise Unavailable(f"The connection to Google failed ({type(error).__name__})") from None
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        raise Unavailable("Google's answer could not be read") from None


def checked(response: requests.Response) -> requests.Response:
    if response.status_code >= 300:
        raise error_for(response.status_code, response.headers, response.content)
    return response


@cache
def _environment(origin: str) -> Mapping[str, Any]:
    """Proxies and certificates. Looking them up costs more than a request, so it is done once."""
    with requests.Session() as session:
        return session.merge_environment_settings(origin, {}, None, None, None)


class _DeadlineAdapter(HTTPAdapter):
    deadline = 0.0
    is_large = False

    def send(self, request: requests.PreparedRequest, *_: Any, **__: Any) -> requests.Response:
        remaining = self._remaining()
        if isinstance(request.body, str):
            request.body = self._unless_late([request.body.encode()])  # type: ignore[assignment]
        elif isinstance(request.body, UploadBody):
            request.body = self._unless_late(request.body)
        url = urlsplit(str(request.url))
        timeout: Any = urllib3.Timeout(total=min(remaining, SILENCE_TIMEOUT))
        if self.is_large:
            # A total would count the upload itself against the wait for its answer.
            silence = min(remaining, LARGE_SILENCE_TIMEOUT)
            timeout = urllib3.Timeout(connect=silence, read=silence)
        return super().send(
            request, timeout=timeout, **_environment(f"{url.scheme}://{url.netloc}")
        )

    def _remaining(self) -> float:
        if (seconds := self.deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return seconds

    def _unless_late(self, body: Iterable[bytes]) -> Iterator[bytes]:
        """No timeout covers a name lookup, and a send that was given up must never leave."""
        for piece in body:
            self._remaining()
            yield piece


class _Sessions(threading.local):
    """A thread's connections, which serve one mailbox after another."""

    def __init__(self) -> None:
        self.adapter = _DeadlineAdapter()
        self.plain = requests.Session()
        self.authorized = AuthorizedSession(None, max_refresh_attempts=1)  # type: ignore[no-untyped-call]
        for session in (self.plain, self.authorized):
            session.trust_env = False
            session.mount("https://", self.adapter)
            session.mount("http://", self.adapter)


class Transport:
    def __init__(self) -> None:
        self._sessions = _Sessions()
        self._threads = {
            lane: ThreadPoolExecutor(THREADS_PER_LANE, f"google-{lane.name.lower()}")
            for lane in Lane
        }

    async def run(self, work: Callable[[], T], lane: Lane = Lane.SYNC) -> T:
        """Runs `work`, which may call `request` and `post_form`, on one of the lane's threads."""
        timeout = {Lane.SYNC: READ_TIMEOUT, Lane.LARGE: LARGE_TIMEOUT}.get(lane, SEND_TIMEOUT)
        deadline = time.monotonic() + timeout

        def within_deadline() -> T:
            adapter = self._sessions.adapter
            adapter.deadline, adapter.is_large = deadline, lane is Lane.LARGE
            if lane is not Lane.SYNC:
                # A connection that died while idle would leave a send in doubt for no reason.
                adapter.close()
            with clear_failures():
                return work()

        loop = asyncio.get_running_loop()
        with clear_failures():
            async with asyncio.timeout(timeout):
                return await loop.run_in_executor(self._threads[lane], within_deadline)

    def request(
        self,
        credentials: Credentials,
        method: str,
        url: str,
        body: str | UploadBody | None,
        headers: dict[str, str],
    ) -> requests.Response:
        """The answer's body is still to be read, on this thread."""
        session = self._sessions.authorized
        session.credentials = credentials
        session.cookies.clear()
        response = session.request(method, url, body, headers, allow_redirects=False, stream=True)  # type: ignore[no-untyped-call]
        return checked(response)

    def post_form(self, url: str, form: Mapping[str, str]) -> requests.Response:
        return checked(self._sessions.plain.post(url, data=form, allow_redirects=False))

    def close(self) -> None:
        for threads in self._threads.values():
            threads.shutdown(wait=False, cancel_futures=True)
