"""A stand-in for Gmail's IMAP and SMTP, on loopback and behind TLS. It is not Gmail.

Published transcripts show these: the capabilities, the order of a FETCH's items, how labels are
quoted and encoded, that a folder omits its own label and cannot remove it, that an unknown label
is made, and that a label raises MODSEQ. These are guesses: how the size limit cuts a folder, that
a hidden label stays on its mail, that `in:chats` finds chats, and that searches never lag.
"""

import os
import socket
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from socketserver import ThreadingTCPServer
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.demo.google.mailbox import Mailbox
from bot.mailboxes.imap.account import Account
from bot.server_url import Server
from tests.support.certificates import make_certificates
from tests.support.gmail_imap.folders import Folders
from tests.support.gmail_imap.session import Session
from tests.support.smtp_sink import Sink

PASSWORD = "standinapppasswd"


class GmailImap(ThreadingTCPServer):
    def __init__(self, mailbox, sink, tls):
        super().__init__(("127.0.0.1", 0), Session)
        self.mailbox, self.address, self.folders = mailbox, mailbox.address, Folders(mailbox)
        self.sink, self._tls, self._is_down = sink, tls, False
        self.connections = set()
        self.bytes_sent = 0
        self.refusals = {}
        """The words after NO, by command."""
        self.forbidden = []
        """What could have lost mail or marked it read, and what could not be parsed."""
        sink.on_delivery = self._file_own_copy

    @property
    def refresh_token(self):
        """The credential, by the name that `World.connect` asks for."""
        imap = Server("imap", "localhost", self.server_address[1])
        smtp = Server("smtp", "localhost", self.sink.port)
        return Account(self.address, PASSWORD, imap, smtp).login.credential

    def _file_own_copy(self, delivery):
        self.mailbox.deliver(delivery.raw, labels=["SENT"])

    def finish_request(self, request, client_address):
        with suppress(OSError):
            secure = self._tls.wrap_socket(request, server_side=True, do_handshake_on_connect=False)
            self.connections.add(secure)
            try:
                if not self._is_down:
                    secure.do_handshake()
                    Session(secure, client_address, self)
            finally:
                self.connections.discard(secure)
                secure.close()

    def drop_connections(self):
        for connection in list(self.connections):
            with suppress(OSError):
                socket.socket.shutdown(connection, socket.SHUT_RDWR)

    def revoke_password(self):
        self.sink.password = "another"
        self.drop_connections()

    def go_down(self):
        self._is_down = True
        self.drop_connections()


@contextmanager
def running_gmail_imap(address, clock):
    """Trusted meanwhile. It fails whoever did anything forbidden."""
    mailbox = Mailbox(address, clock, name="", aliases=(), signature_html="", calendar=False)
    with ExitStack() as stack:
        certificates = make_certificates(Path(stack.enter_context(TemporaryDirectory())))
        stack.enter_context(patch.dict(os.environ, SSL_CERT_FILE=str(certificates.ca)))
        tls = certificates.server_context()
        sink = stack.enter_context(Sink(password=PASSWORD, tls=tls))
        server = stack.enter_context(GmailImap(mailbox, sink, tls))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        stack.callback(server.go_down)
        stack.callback(server.shutdown)
        yield server
    assert server.forbidden == []
