"""Where a mail server is. No form of its address allows a connection without TLS."""

from dataclasses import dataclass
from typing import Literal, Self
from urllib.parse import quote, unquote, urlsplit

Protocol = Literal["imap", "smtp"]

_PORTS = {"imaps": 993, "imap": 143, "smtps": 465, "smtp": 587}


@dataclass(frozen=True, slots=True)
class Server:
    protocol: Protocol
    host: str
    port: int
    starttls: bool = False
    """Otherwise TLS begins with the connection."""
    user: str = ""
    """Empty where that is the mailbox's address."""

    @classmethod
    def parse(cls, protocol: Protocol, url: str) -> Self:
        """Raises ValueError, whose text follows the name of whatever held the URL."""
        wrong = ValueError(f"must be {protocol}s://host:port, or {protocol}:// for STARTTLS")
        try:
            parts = urlsplit(url.strip())
            host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        except ValueError:
            raise wrong from None
        if parts.password is not None:
            raise ValueError("must not hold the password")
        user, has_more = unquote(parts.username or ""), parts.path.strip("/") or parts.query
        if parts.scheme not in (protocol, f"{protocol}s") or not host or has_more or port == 0:
            raise wrong
        if " " in host or not (host + user).isprintable():
            raise wrong
        port = port or _PORTS[parts.scheme]
        return cls(protocol, host.rstrip("."), port, parts.scheme == protocol, user)

    @property
    def url(self) -> str:
        user = f"{quote(self.user, safe='')}@" if self.user else ""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.protocol}{'' if self.starttls else 's'}://{user}{host}:{self.port}"
