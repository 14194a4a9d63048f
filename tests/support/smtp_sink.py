"""An SMTP server that keeps what it is given, and fails as it is told to."""

import asyncio
import threading
from dataclasses import dataclass

from aiosmtpd.smtp import SMTP, AuthResult


@dataclass(frozen=True)
class Delivery:
    sender: str
    recipients: list[str]
    raw: bytes


class Sink:
    """Dovecot relays to it. Given a password and TLS, it is a submission server itself."""

    def __init__(self, *, password=None, tls=None, starttls=None):
        self.deliveries = []
        self.refused = {}
        """The answer to RCPT, by address."""
        self.faults = []
        """For the next mails: "lost before", "lost after", "hang after", or the answer to give."""
        self.passwords_heard = []
        self.on_recipient = self.on_delivery = lambda _: None
        self.password, self._tls, self._starttls = password, tls, starttls
        # A thread of its own, so that it answers while a test blocks.
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        opening = self._loop.create_server(self._session, "127.0.0.1", 0, ssl=self._tls)
        self._thread.start()
        self._server = asyncio.run_coroutine_threadsafe(opening, self._loop).result()
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._shut(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _shut(self):
        self._server.close()
        for task in (sessions := asyncio.all_tasks() - {asyncio.current_task()}):
            task.cancel()
        await asyncio.gather(*sessions, return_exceptions=True)

    def _session(self):
        return SMTP(
            self,
            hostname="localhost",
            loop=self._loop,
            tls_context=self._starttls,
            authenticator=self._check if self.password else None,
            auth_require_tls=not self.password,
            data_size_limit=40_000_000,
        )

    def _check(self, server, session, envelope, mechanism, given):
        self.passwords_heard.append(given.password.decode())
        return AuthResult(success=given.password.decode() == self.password, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.password and not session.authenticated:
            return "530 5.7.0 Sign in first"
        self.on_recipient(address)
        if address not in self.refused:
            envelope.rcpt_tos.append(address)
        return self.refused.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        fault = self.faults.pop(0) if self.faults else "250 Queued"
        if fault != "lost before" and not fault.startswith("5"):
            delivery = Delivery(envelope.mail_from, envelope.rcpt_tos, envelope.original_content)
            self.deliveries.append(delivery)
            self.on_delivery(delivery)
        if fault == "hang after":
            await asyncio.Event().wait()
        if fault.startswith("lost"):
            server.transport.abort()
        return fault
