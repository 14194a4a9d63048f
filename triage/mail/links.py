"""Web addresses in mail: which may be offered, and where HTML's links stand in the text."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote

import idna

from triage.mail import limits
from triage.mail.message import Link

# No user, port, IP address or punycode: the host that the owner is shown is the one they reach.
_PLAIN_URL = re.compile(
    r"https://(?:(?!xn--)[a-z0-9][a-z0-9-]{0,62}\.)+(?!xn--)[a-z]{2,63}(?::443)?"
    r"(?:[/?#][\w.~:/?#\[\]@!$&'()*+,;=%-]*)?",
    re.IGNORECASE | re.ASCII,
)
# No user: "https://bank.example@other.example" would pass for the bank's.
_WEB_URL = re.compile(r"(https?)://([\w.-]{1,253})(:\d{1,5})?([/?#].*)?", re.IGNORECASE)
_UNESCAPED = "%:/?#[]@!$&'()*+,;="
_NEEDS_NO_ESCAPES = re.compile(rf"[\w.~{re.escape(_UNESCAPED)}-]*", re.ASCII)


class WebAddress(NamedTuple):
    url: str
    host: str
    """In ASCII, so that letters of another script cannot pass for Latin ones."""


class Anchor(NamedTuple):
    """A link as HTML gives it."""

    label: str
    href: str
    lead: str
    """What stands just before the label on its line, which tells one "here" from another."""


def is_plain_url(url: str) -> bool:
    return len(url) < limits.MAX_URL_CHARACTERS and _PLAIN_URL.fullmatch(url) is not None


def web_address(written: str) -> WebAddress | None:
    """None unless it is http or https, and its host is beyond doubt."""
    if len(written) >= limits.MAX_URL_CHARACTERS:
        return None
    # Browsers ignore these wherever they stand.
    parts = _WEB_URL.fullmatch(
        written.strip().replace("\t", "").replace("\r", "").replace("\n", "")
    )
    if parts is None:
        return None
    scheme, host, port, rest = parts.groups("")
    try:
        host = host.lower() if host.isascii() else idna.encode(host, uts46=True).decode()
        rest = rest if _NEEDS_NO_ESCAPES.fullmatch(rest) else quote(rest, safe=_UNESCAPED)
    except UnicodeError:
        return None
    url = f"{scheme.lower()}://{host}{port}{rest}"
    is_usable = "." in host.strip(".") and len(url) < limits.MAX_URL_CHARACTERS
    return WebAddress(url, host) if is_usable else None


def placed(anchors: Iterable[Anchor], text: str) -> tuple[tuple[Link, ...], list[Anchor]]:
    """Those whose labels the text holds, in order, and the others."""
    links: list[Link] = []
    others: list[Anchor] = []
    done, room = 0, limits.MAX_CHARACTERS_OF_LINKS
    for anchor in anchors:
        at = _place_of(anchor, text, done)
        if at is None:
            others.append(anchor)
            continue
        done = at + len(anchor.label)
        address = web_address(anchor.href) if len(links) < limits.MAX_LINKS else None
        if address and len(address.url) <= room:
            room -= len(address.url)
            links.append(Link(anchor.label, address.url, at))
    return tuple(links), others


def _place_of(anchor: Anchor, text: str, start: int) -> int | None:
    if anchor.lead:
        at = text.find(anchor.lead + anchor.label, max(start - len(anchor.lead), 0))
        return at + len(anchor.lead) if at >= 0 else None
    # It opens its line. A heading may open with the same words, so a line of its own comes first.
    lines = f"\n{text}\n"
    found = (lines.find(f"\n{anchor.label}{end}", start) for end in ("\n", ""))
    return next((at for at in found if at >= 0), None)
