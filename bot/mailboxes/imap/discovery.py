"""Finding an address's servers. What is found is only a proposal, for its owner to confirm."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any
from xml.etree import ElementTree

import aiohttp
from dns.asyncresolver import Resolver
from dns.exception import DNSException
from publicsuffixlist import PublicSuffixList
from yarl import URL

from bot.errors import UserError
from bot.mailboxes.imap.account import tls_context
from bot.mailboxes.imap.services import (
    FASTMAIL,
    GMAIL,
    ICLOUD,
    NO_MICROSOFT,
    YAHOO,
    is_microsoft,
    usual_servers,
)
from bot.server_url import Protocol, Server

MOST_BYTES = 64 * 1024
_MOST_REDIRECTS = 3

_SERVICE_OF_MX = {
    "*.google.com": GMAIL,
    "*.googlemail.com": GMAIL,
    "*.messagingengine.com": FASTMAIL,
    "*.mail.icloud.com": ICLOUD,
    "*.am0.yahoodns.net": YAHOO,
}
_ZOHO_MX = re.compile(r"[\w-]+\.zoho(?:mail)?\.(?P<region>com|eu|in|com\.au|jp)")
_ELEMENTS: dict[Protocol, str] = {"imap": "incomingServer", "smtp": "outgoingServer"}
_STARTTLS_OF_SOCKET = {"SSL": False, "STARTTLS": True}
_SRV_NAMES: dict[Protocol, str] = {"imap": "imap", "smtp": "submission"}


@dataclass(frozen=True, slots=True)
class Directory:
    """Whom to ask. They learn the domain, never the address."""

    resolver: Callable[[], Resolver] = Resolver
    autoconfig_urls: tuple[str, ...] = (
        "https://autoconfig.{domain}/mail/config-v1.1.xml",
        "https://{domain}/.well-known/autoconfig/mail/config-v1.1.xml",
    )
    thunderbird_url: str = "https://autoconfig.thunderbird.net/v1.1/{domain}"
    seconds: float = 3
    """For each question."""


@dataclass(frozen=True, slots=True)
class Found:
    imap: Server
    smtp: Server
    source: str


async def discover(address: str, directory: Directory) -> Found | None:
    """Raises UserError for a mailbox at Microsoft."""
    if usual := usual_servers(address):
        return Found(*usual, "the list of known services")
    domain = address.rpartition("@")[2]
    _refuse_microsoft(domain)
    records = await _records(directory, domain, "MX")
    mx = _host(min(records, key=lambda one: one.preference).exchange) if records else ""
    _refuse_microsoft(mx)
    found = (
        _by_mx(domain, mx)
        or await _by_autoconfig(directory, address, mx)
        or await _by_srv(directory, domain)
    )
    if found:
        _refuse_microsoft(found.imap.host)
    return found


def _refuse_microsoft(host: str) -> None:
    if is_microsoft(host) or host.endswith(".mx.microsoft"):
        raise UserError(NO_MICROSOFT)


def _by_mx(domain: str, mx: str) -> Found | None:
    source = f"the MX record of {domain}"
    if zoho := _ZOHO_MX.fullmatch(mx):
        # Zoho has hosts for each region, and others again for its customers' own domains.
        is_zohos = re.fullmatch(rf"zoho(mail)?\.{zoho['region']}", domain)
        rest = f"{'' if is_zohos else 'pro'}.zoho.{zoho['region']}"
        return Found(Server("imap", f"imap{rest}", 993), Server("smtp", f"smtp{rest}", 465), source)
    for pattern, service in _SERVICE_OF_MX.items():
        if fnmatchcase(mx, pattern):
            imap = Server("imap", service.imap_hosts[0], 993)
            return Found(imap, Server.parse("smtp", service.smtp_url), source)
    return None


async def _by_autoconfig(directory: Directory, address: str, mx: str) -> Found | None:
    domain = address.rpartition("@")[2]
    hoster = PublicSuffixList().privatesuffix(mx) or domain
    places = {
        url.format(domain=domain): f"the autoconfig file of {domain}"
        for url in directory.autoconfig_urls
    } | {
        directory.thunderbird_url.format(domain=one): "Thunderbird's database"
        for one in (domain, hoster)
    }
    for url, source in places.items():
        with suppress(aiohttp.ClientError, OSError, ValueError, LookupError, SyntaxError):
            async with asyncio.timeout(directory.seconds):
                config = ElementTree.fromstring(await _download(URL(url)))
            imap, smtp = _listed(config, "imap", address), _listed(config, "smtp", address)
            if imap and smtp:
                return Found(imap, smtp, source)
    return None


async def _download(url: URL) -> bytes:
    """Empty unless it came whole, and by https all the way."""
    async with aiohttp.ClientSession() as session:
        for _ in range(1 + _MOST_REDIRECTS):
            if url.scheme != "https":
                break
            async with session.get(url, ssl=tls_context(), allow_redirects=False) as response:
                if response.status == 200:
                    try:
                        await response.content.readexactly(MOST_BYTES + 1)
                    except asyncio.IncompleteReadError as within_bounds:
                        return within_bounds.partial
                if response.status // 100 != 3:
                    break
                url = url.join(URL(response.headers["Location"]))
    return b""


def _listed(config: ElementTree.Element, protocol: Protocol, address: str) -> Server | None:
    name, _, domain = address.rpartition("@")
    blanks = {"%EMAILADDRESS%": address, "%EMAILLOCALPART%": name, "%EMAILDOMAIN%": domain}

    def field(entry: ElementTree.Element, tag: str) -> str:
        text = entry.findtext(tag, "").strip()
        return re.sub("%[A-Z]+%", lambda blank: blanks.get(blank[0], blank[0]), text)

    for entry in config.iterfind(f"emailProvider/{_ELEMENTS[protocol]}[@type='{protocol}']"):
        starttls = _STARTTLS_OF_SOCKET.get(field(entry, "socketType").upper())
        host, port, user = (field(entry, tag) for tag in ("hostname", "port", "username"))
        if starttls is not None and port.isdecimal():
            listed = Server(protocol, host, int(port), starttls, "" if user == address else user)
            if _is_sound(listed):
                return Server.parse(protocol, listed.url)
    return None


async def _by_srv(directory: Directory, domain: str) -> Found | None:
    imap, smtp = await asyncio.gather(
        _advertised(directory, "imap", domain), _advertised(directory, "smtp", domain)
    )
    return Found(imap, smtp, f"the SRV records of {domain}") if imap and smtp else None


async def _advertised(directory: Directory, protocol: Protocol, domain: str) -> Server | None:
    """RFC 6186 and RFC 8314."""
    for ending, starttls in (("s", False), ("", True)):
        records = await _records(directory, f"_{_SRV_NAMES[protocol]}{ending}._tcp.{domain}", "SRV")
        for record in sorted(records, key=lambda one: (one.priority, -one.weight)):
            if _is_sound(server := Server(protocol, _host(record.target), record.port, starttls)):
                return server
    return None


def _is_sound(server: Server) -> bool:
    """Its host is one that reads on screen as what it is."""
    is_a_name = re.fullmatch(r"[\w-]{1,63}(\.[\w-]{1,63}){0,9}", server.host, re.ASCII)
    return bool(is_a_name) and 0 < server.port < 2**16 and server.user.isprintable()


async def _records(directory: Directory, name: str, kind: str) -> list[Any]:
    try:
        answer = await directory.resolver().resolve(f"{name}.", kind, lifetime=directory.seconds)
    except (DNSException, OSError):
        return []
    return list(answer)


def _host(name: object) -> str:
    return str(name).lower().rstrip(".")
