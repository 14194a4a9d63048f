"""All that it takes to read and send one mailbox's mail."""

import json
import ssl
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Self

from bot.config import Settings, private_ca
from bot.domain.mailbox import Login
from bot.domain.mailbox_errors import AccessRevoked
from bot.errors import UserError
from bot.mailboxes.imap.services import (
    NO_MICROSOFT,
    Service,
    is_microsoft,
    service_at,
    usual_servers,
)
from bot.server_url import Server

TIMEOUT_SECONDS = 30
_WORDS_SHOWN = 160


@dataclass(frozen=True, slots=True)
class Account:
    address: str
    password: str = field(repr=False)
    imap: Server
    smtp: Server

    @classmethod
    def of(cls, credential: str) -> Self:
        stored = json.loads(credential)
        imap, smtp = Server.parse("imap", stored["imap"]), Server.parse("smtp", stored["smtp"])
        return cls(stored["address"], stored["password"], imap, smtp)

    @property
    def service(self) -> Service:
        return service_at(self.imap.host)

    @property
    def login(self) -> Login:
        servers = {"imap": self.imap.url, "smtp": self.smtp.url}
        credential = json.dumps({"address": self.address, "password": self.password, **servers})
        return Login(self.service.key, self.address, credential)

    def user_at(self, server: Server) -> str:
        return server.user or self.address

    def retold(self, words: str) -> str:
        """What a server said, fit to be shown. One may echo the command that it refused."""
        shown = "".join(one if one.isprintable() else " " for one in words)
        return " ".join(shown.replace(self.password, "…").split())[:_WORDS_SHOWN].rstrip(".")


def configured_account(settings: Settings) -> Account | None:
    if not (settings.inboxcue_mail_address or settings.inboxcue_mail_password):
        return None
    address = settings.require("inboxcue_mail_address")
    imap, smtp = usual_servers(address) or (None, None)
    if settings.inboxcue_imap_url:
        imap = Server.parse("imap", settings.inboxcue_imap_url)
    if settings.inboxcue_smtp_url:
        smtp = Server.parse("smtp", settings.inboxcue_smtp_url)
    if is_microsoft(imap.host if imap else address.rpartition("@")[2]):
        raise UserError(NO_MICROSOFT)
    if not (imap and smtp):
        raise UserError(
            f"The servers of {address} are not known. Run `inboxcue init`, which looks them up, or"
            " set INBOXCUE_IMAP_URL and INBOXCUE_SMTP_URL."
        )
    return Account(address, settings.require("inboxcue_mail_password"), imap, smtp)


def tls_context() -> ssl.SSLContext:
    """It verifies the certificate and the host's name, and nothing turns that off."""
    return _trusting(private_ca())


@cache
def _trusting(ca_file: Path | None) -> ssl.SSLContext:
    context = ssl.create_default_context()
    try:
        if ca_file:
            context.load_verify_locations(ca_file)
    except OSError:
        raise AccessRevoked(
            f"SSL_CERT_FILE names {ca_file}, which is no PEM file of CAs."
        ) from None
    return context
