"""The people in From, To, Cc and Reply-To (RFC 5322, 3.4).

The MIME library reads only the first header of a name, gives up on a whole list at one odd entry,
and decodes names first, so that a name can pass for an address. These are read from the bytes.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

import idna
from fast_mail_parser import parse_email

from triage.mail.characters import one_line, visible
from triage.mail.limits import MAX_FIELD_CHARACTERS
from triage.mail.message import Address

_MAX_ADDRESS_CHARACTERS = 320

_FIELD = re.compile(rb"^(from|to|b?cc|reply-to)[ \t]*:(.*(?:\n[ \t].*)*)", re.I | re.MULTILINE)
_QUOTED = r'"(?:[^"\\]|\\.){0,1000}+"'
_COMMENT = r"\((?:[^()\\]|\\.|\((?:[^()\\]|\\.){0,200}+\)){0,1000}+\)"
_ENCODED_WORD = r"=\?[\w*-]{1,40}\?[BbQq]\?[^?]{0,1000}+\?="
_BRACKETED = r"<[^<>]{0,1000}+>"
_TOKEN = re.compile(rf'{_QUOTED}|{_COMMENT}|{_ENCODED_WORD}|{_BRACKETED}|[^",;:(<=\\]+|\\?.')
_QUOTED_OR_COMMENT = re.compile(f"({_QUOTED})|{_COMMENT}")
_LOCAL_PART = r"""[^\s@<>,;:"()\[\]\\]{1,320}+"""
_EMAIL = re.compile(rf"""(?<![^\s:])({_LOCAL_PART}|{_QUOTED})@([^\s@<>,;:"'()\[\]\\]+)""")
_NEEDLESS_QUOTES = re.compile(r'"([\w+-]+(?:\.[\w+-]+)*)"')


def address_fields(header_block: bytes) -> dict[str, str]:
    """By name in lower case. A header that is repeated continues its list."""
    fields: dict[str, list[bytes]] = defaultdict(list)
    for name, value in _FIELD.findall(header_block):
        fields[name.decode().lower()].append(b" ".join(value.split()))
    return {
        name: b",".join(values).decode(errors="surrogateescape") for name, values in fields.items()
    }


def addresses(field: str) -> tuple[Address, ...]:
    return tuple(chain.from_iterable(map(_addresses_in, _entries(field)))) if field else ()


def sender(field: str) -> Address:
    found = addresses(field)
    return found[0] if found else Address("", _decoded(field).strip('<>" '))


def on_the_wire(email: str) -> str:
    """With its domain in ASCII. Python's own codec would turn ß into another owner's `ss`."""
    if email.isascii():
        return email
    local, _, domain = email.rpartition("@")
    try:
        return f"{local}@{idna.encode(domain, uts46=True).decode()}"
    except UnicodeError:
        return email


def _entries(field: str) -> Iterator[tuple[str, ...]]:
    entry: list[str] = []
    for token in [*_TOKEN.findall(field), ","]:
        if token in ",;":
            yield tuple(entry)
            entry = []
        elif token == ":":  # What came before names a group.
            entry = []
        elif len(token) == 1 or not token.startswith("("):
            entry.append(token)


@lru_cache(maxsize=4096)
def _addresses_in(entry: tuple[str, ...]) -> tuple[Address, ...]:
    """As a rule there is one, but a comma may have been forgotten."""
    found: list[Address] = []
    words: list[str] = []
    for token in entry:
        if len(token) > 1 and token.startswith("<"):
            inside = _QUOTED_OR_COMMENT.sub(r"\1", token[1:-1])
            name = _decoded("".join(map(_unquoted, words))).strip("'\" ")
            found += [Address(email, name) for email in _emails(inside)[-1:]]
            words = []
        else:
            words.append(token)
    bare = "".join(word for word in words if not word.startswith("=?")).replace("<", " ")
    return (*found, *map(Address, _emails(bare)))


def _emails(text: str) -> list[str]:
    emails = (
        _NEEDLESS_QUOTES.sub(r"\1", local).lstrip("'") + f"@{domain}"
        for local, domain in _EMAIL.findall(visible(text.encode(errors="replace").decode()))
    )
    return [email.lower() for email in emails if len(email) <= _MAX_ADDRESS_CHARACTERS]


def _unquoted(token: str) -> str:
    is_quoted = len(token) > 1 and token.startswith('"')
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if is_quoted else token


def _decoded(name: str) -> str:
    name = name[:MAX_FIELD_CHARACTERS]
    if "=?" in name or not name.isascii():
        header = f"Subject: {name}\n\n".encode(errors="surrogateescape")
        name = parse_email(header, mode="metadata").subject
    return one_line(name)
