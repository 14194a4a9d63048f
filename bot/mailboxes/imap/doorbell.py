"""IDLE, on a connection of its own. It only wakes: what has changed is learned by a poll."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from imapclient import IMAPClient

from bot.mailboxes.imap.dialer import FAILURES, Dialer, hang_up, translated

# Servers allow 29 minutes, but a router may forget a silent connection far sooner.
_RENEW_SECONDS = 4 * 60
# Gathers a burst of changes, our own labels among them, into one poll.
_PAUSE_SECONDS = 0.25


class Idle:
    def __init__(self, dialer: Dialer) -> None:
        self._dialer = dialer
        self._client: IMAPClient | None = None

    async def listen(self, ring: Callable[[], Awaitable[None]]) -> None:
        loop, thread = asyncio.get_running_loop(), ThreadPoolExecutor(1, thread_name_prefix="idle")
        try:
            while client := await loop.run_in_executor(thread, self._idle_afresh):
                # Only now, so that the poll covers whatever came while nobody was listening.
                await ring()
                await _news_from(client)
                await asyncio.sleep(_PAUSE_SECONDS)
        except FAILURES as error:
            raise translated(error) from None
        finally:
            thread.submit(self._hang_up)
            thread.shutdown(wait=False)

    def _idle_afresh(self) -> IMAPClient | None:
        """None if the server cannot. Unlike `idle_check`, this fails on a dead connection."""
        if self._client:
            self._client.idle_done()
        else:
            self._client = self._dialer.dial()
            if not self._client.has_capability("IDLE"):
                return None
            self._client.select_folder("INBOX", readonly=True)
        self._client._imap.untagged_responses.clear()  # Nobody reads them, so they would pile up.
        self._client.idle()
        return self._client

    def _hang_up(self) -> None:
        if self._client:
            hang_up(self._client)
            self._client = None


async def _news_from(client: IMAPClient) -> None:
    loop, spoke, socket = asyncio.get_running_loop(), asyncio.Event(), client.socket().fileno()

    def heard() -> None:
        loop.remove_reader(socket)
        spoke.set()

    loop.add_reader(socket, heard)
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(spoke.wait(), _RENEW_SECONDS)
    finally:
        loop.remove_reader(socket)
