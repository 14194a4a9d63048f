"""Tokens in links, even where a mail client has wrapped the link over several lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from triage.model.redaction.ordinary import has_reference_form, is_everyday_token
from triage.model.redaction.secret import Secret, SecretKind
from triage.model.redaction.shapes import is_random

_LINK = re.compile(r"(?:://|www\.|(?<![\w@./-])(?=(?:[a-z\d-]++\.)++[a-z]{2,}+/))[^\s<>\"]+")
_NEXT_LINE = re.compile(r" ?\r?\n[> \t]{0,12}([\w%&=?#/+~.;:\0-]++)(?![@'’])", re.ASCII)
_LINE_END = re.compile(r"[>)\]]?[ \t]{0,9}(?:[\r\n]|\Z)")
_NEVER_A_TAIL = re.compile(r"\w+://|www\.|[\w-]+:|[\W_]+\Z|\d+[./-][\d./-]*\Z")
_TAIL = re.compile(r"\w[=&%]|[=&%]\w|[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z].*[a-z][A-Z]")
# With a line to itself, a tail needs less to tell it from "Thanks".
_LONE_TAIL = re.compile(r"\d|\w[/_]\w|[A-Z]{2}[a-z]|[A-Za-z]{16}|[b-df-hj-np-tv-xz]{6}")
_PUNCTUATION = ".,;!?)]'"
_SCHEME = re.compile("https?://", re.IGNORECASE)
_WRAPPED_AT = 60

_PASSWORD = re.compile(r"://[^/:@]*:([^/]+)@")
_PART = re.compile(r"(?<=[/?&#;])(?:([\w.-]{1,40})=)?([^/?&#;]+)")
_WORDS = re.compile(r"[^\W\d_]{1,19}(?:-[^\W\d_]{1,19})*")
# "rlkey" and "resourcekey" are part of a shared file's address, as its id is.
_SECRET_PARAMETER = re.compile(
    r"(?<=[/?&#;])(?!rlkey=|resourcekey=)(?=[\w.-]{1,40}=)"
    r"(?:[\w.-]*(?:token|secret|pass|pwd|signature|credential|session)[\w.-]*|[\w.-]*(?:key|auth)"
    r"|sig|code|otp|pin|jwt|sid)=([^?&#;]+)",
    re.IGNORECASE,
)
_SIGN_IN_PATH = re.compile(
    r"/[\w-]{0,20}(?:reset|verif|confirm|magic|activat|invit|token|otp|recover|forgot|passw"
    r"|zuruecksetz|bestaetig|aktivier|restablec|recuper|reinitialis|contrasena|mot-de-passe)",
    re.IGNORECASE,
)

# Where services keep documents, as host and path. Their sign-in and invitation links lie elsewhere.
_DOCUMENT_PLACES = (
    r"(?:docs|drive|sheets|slides|sites|colab\.research|lookerstudio)\.google\.com/",
    r"forms\.(?:gle|office\.com)/|1drv\.ms/|onedrive\.live\.com/",
    r"sharepoint\.com/(?::\w:|sites|teams|personal)/",
    r"dropbox\.com/(?:s|sh|scl/f[io]|doc|home)/",
    r"box\.com/(?:s|file|folder|notes)/",
    r"icloud\.com/(?:pages|numbers|keynote|iclouddrive|notes)/",
    r"notion\.(?:so|site|com)/(?:[\w-]{1,60}/)?[\w%-]{0,200}[\da-f]{32}\b",
    r"coda\.io/d/|quip\.com/\w{12}\b|hackmd\.io/[@\w-]{1,60}(?:[/?#]|\Z)",
    r"figma\.com/(?:file|design|proto|board|slides|deck)/",
    r"miro\.com/app/board/|canva\.com/design/|lucid\.app/lucid\w+/(?!invit)",
    r"airtable\.com/(?:app|shr|tbl)\w{14}\b|smartsheet\.com/sheets/",
    r"trello\.com/[bc]/|clickup\.com/(?:t|\d+/v)/",
    r"asana\.com/\d/|linear\.app/[\w-]+/(?:issue|project|document)/",
    r"atlassian\.net/(?:wiki|browse)/|slack\.com/(?:archives|docs|files)/",
    r"loom\.com/share/|youtube\.com/(?:watch|playlist)",
    r"git(?:hub|lab)\.com/[\w.-]+/[\w.-]+/(?:-/)?(?:commit|blob|tree|pull|issues|compare)/",
    r"gist\.github\.com/",
)
_DOCUMENT = re.compile(rf"(?:://)?(?:[\w-]{{1,63}}\.){{0,4}}(?:{'|'.join(_DOCUMENT_PLACES)})")
# On any other host, the path may say what the id that comes next is.
_DOCUMENT_FOLDER = re.compile(
    r"/(?:(?:document|doc|page|folder|board|presentation|sheet|commit)s?|file|wiki)/\Z"
)


class Link(NamedTuple):
    url: str
    """Without its scheme's name and the line breaks."""
    positions: list[int]
    """Where each of its characters stands in the text."""
    first_line: range

    @property
    def is_document(self) -> bool:
        return _DOCUMENT.match(self.url) is not None

    def secrets(self) -> Iterator[Secret]:
        if login := _PASSWORD.match(self.url):
            yield self._secret(*login.span(1), SecretKind.PASSWORD)
        tokens = [parameter.span(1) for parameter in _SECRET_PARAMETER.finditer(self.url)]
        for start, end in tokens if self.is_document else [*tokens, *_unnamed_tokens(self.url)]:
            if "\0" not in self.url[start:end]:
                yield self._secret(start, end, SecretKind.KEY)

    def _secret(self, start: int, end: int, kind: SecretKind) -> Secret:
        return Secret(self.positions[start], self.positions[end - 1] + 1, kind)


def links_in(text: str) -> Iterator[Link]:
    if "/" not in text and "www." not in text:
        return
    end = 0
    while link := _LINK.search(text, end):
        first_line = range(*link.span())
        positions, end = list(first_line), link.end()
        while (line := _NEXT_LINE.match(text, end)) and _continues_link(line):
            positions += range(*line.span(1))
            end = line.end()
        url = "".join(text[at] for at in positions).rstrip(_PUNCTUATION)
        yield Link(url, positions[: len(url)], first_line)


def addresses_in(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, the end and the unwrapped form of each address that a browser could open."""
    for link in links_in(text):
        first = link.first_line
        scheme = _SCHEME.search(text, max(first.start - len("https"), 0), first.start + 3)
        if not (scheme or link.url.startswith("www.")):
            continue
        start = scheme.start() if scheme else first.start
        line = text[max(first.stop - _WRAPPED_AT, 0) : first.stop].rpartition("\n")[2]
        # Masking may take a word for a link's tail, to be safe. That would break the link.
        is_wrapped = len(line) == _WRAPPED_AT or "\0" in link.url
        url = link.url if is_wrapped else link.url[: len(first)].rstrip(_PUNCTUATION)
        end = link.positions[len(url) - 1] + 1
        if url.count("(") > url.count(")") and text.startswith(")", end):
            url, end = f"{url})", end + 1
        yield start, end, text[start : first.start] + url


def _continues_link(line: re.Match[str]) -> bool:
    """Whether a line starts with the rest of a link, and not with a word, a date or a new link."""
    tail, text = line[1], line.string
    if tail.startswith("\0"):  # masked in an earlier pass
        return True
    if _NEVER_A_TAIL.match(tail) or has_reference_form(tail.rstrip(".")):
        return False
    if text.startswith(">", line.end()):
        return True
    if _LINE_END.match(text, line.end()):
        return bool(_TAIL.search(tail) or _LONE_TAIL.search(tail))
    return len(tail) >= 6 and bool(_TAIL.search(tail)) and not is_everyday_token(tail)


def _unnamed_tokens(url: str) -> Iterator[tuple[int, int]]:
    sign_in = _SIGN_IN_PATH.search(url, 3)
    for part in _PART.finditer(url, 4):
        value = part[2]
        if sign_in and part.start() > sign_in.end():
            is_word = _WORDS.fullmatch(value) and not is_random(value)
            is_token = len(value) >= 6 and not is_word and not has_reference_form(value)
        else:
            is_id = _DOCUMENT_FOLDER.search(url, max(part.start() - 16, 0), part.start())
            is_token = len(value) >= 16 and is_random(value) and not is_id
        if is_token:
            yield part.span(2)
