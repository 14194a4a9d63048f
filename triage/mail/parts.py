"""Finds the body, the attachments and the invitation among a message's MIME parts."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from fast_mail_parser import DecodeError, PyLazyMimePart, parse_email, walk

from triage.mail import limits
from triage.mail.characters import one_line, tag_character_text, visible
from triage.mail.flowed import unwrapped
from triage.mail.html import Rendering, render
from triage.mail.invitations import invitation
from triage.mail.links import Anchor
from triage.mail.message import Event, Obstacle
from triage.mail.mime import ATTACHED_MESSAGE, END_OF_HEADERS, content_type_of, decoded

UNNAMED, UNNAMED_MESSAGE = "(unnamed)", "(attached message)"

_PLAIN, _HTML = "text/plain", "text/html"
_CALENDARS = ("text/calendar", "application/ics")
_SIGNATURES = ("pkcs7-signature", "pgp-signature")
_SEALED = ("pkcs7-mime", "pgp-encrypted")
_GMAIL_REACTION = "text/vnd.google.email-reaction+json"
_PGP_BLOCK = re.compile(r"-----BEGIN PGP MESSAGE-----.*?(?:-----END PGP MESSAGE-----|\Z)", re.S)
# A larger picture in the text is likelier a screenshot or a photo.
_LARGEST_LOGO_BYTES = 40_000
_FOLD = re.compile(rb"\r?\n[ \t]")


@dataclass(frozen=True, slots=True)
class Body:
    text: str
    hidden: str
    obstacle: Obstacle | None = None
    why_empty: Obstacle | None = None
    """The obstacle, should it hold no words of its author's."""
    anchors: tuple[Anchor, ...] = ()

    def readable(self, new_text: str) -> tuple[str, Obstacle | None]:
        """Given what is left without banners, quotes and footers."""
        if block := _PGP_BLOCK.match(new_text):
            return new_text[block.end() :].lstrip(), Obstacle.SEALED
        return new_text, self.obstacle or (None if new_text else self.why_empty)


class _Text(NamedTuple):
    text: str
    is_html: bool
    has_twin: bool


class Parts:
    def __init__(self, root: PyLazyMimePart, raw: bytes, domain: str) -> None:
        """`domain` is the sender's."""
        self._raw, self.domain = raw, domain
        self.texts: list[PyLazyMimePart] = []
        self.files: list[PyLazyMimePart] = []
        self._twins: set[int] = set()
        """The ids of the parts that are one form of a text among several."""
        is_misparsed = False
        for part in walk(root):
            if is_misparsed:
                self._twins.add(id(part))
            if part.encoded_size is None:
                if part.content_type == "multipart/alternative" and id(part) not in self._twins:
                    self._twins.update(map(id, walk(part)))
                    # Where one boundary begins with another, the library puts its parts after it.
                    is_misparsed = not part.children
            elif part.content_type in (_PLAIN, _HTML) and part.disposition != "attachment":
                self.texts.append(part)
            else:
                self.files.append(part)

    def body(self, *, with_links: bool = True) -> Body:
        if not (self.texts or self.files):
            return Body(visible(self._undivided()), "")
        texts: list[_Text] = []
        damaged: list[int] = []
        for part in self.texts:
            is_html, has_twin = part.content_type == _HTML, self.has_twin(part)
            try:
                texts.append(_Text(self._text_of(part), is_html, has_twin))
            except DecodeError:
                damaged.append(id(part))
        shown = _shown(texts, with_links)
        obstacle = None if self._twins.issuperset(damaged) else Obstacle.DAMAGED
        return Body(
            text=shown.text[: limits.MAX_BODY_CHARACTERS],
            hidden=shown.hidden,
            obstacle=Obstacle.SEALED if self.is_sealed() else obstacle,
            why_empty=Obstacle.DAMAGED if damaged else self._why_empty(shown),
            anchors=shown.anchors,
        )

    def _text_of(self, part: PyLazyMimePart) -> str:
        content_type = content_type_of(part)
        text = decoded(part.content or b"", content_type, self.domain)
        if part.content_type == _HTML:
            return text
        return unwrapped(text[: limits.MAX_BODY_CHARACTERS], content_type)

    def _undivided(self) -> str:
        """A multipart whose boundary never occurs has no parts, but it has words."""
        below_headers = b"".join(END_OF_HEADERS.split(self._raw, maxsplit=1)[1:])
        text = decoded(below_headers[: limits.MAX_BODY_CHARACTERS], "", self.domain)
        # Parts that the library missed are another matter: they may be attachments.
        return f"\n{text}".partition("\n--")[0]

    def _why_empty(self, shown: Rendering) -> Obstacle | None:
        files = ((part.content_type, part.filename.lower()) for part in self.files)
        if any(kind.endswith("ms-tnef") or name == "winmail.dat" for kind, name in files):
            return Obstacle.WINMAIL
        return Obstacle.HIDDEN if shown.hidden else None

    def is_reaction(self) -> bool:
        """As Gmail sends one, or as RFC 9078 has it."""
        only_reacts = [part.disposition for part in self.texts] == ["reaction"]
        return only_reacts or any(part.content_type == _GMAIL_REACTION for part in self.files)

    def is_sealed(self) -> bool:
        return any(map(_is_sealed, self.files))

    def has_twin(self, part: PyLazyMimePart) -> bool:
        return id(part) in self._twins

    def listed(self) -> list[PyLazyMimePart]:
        """The parts that `attachment_names` names."""
        return list(filter(name_of, self.files[: limits.MAX_ATTACHMENT_NAMES]))

    def unlisted(self) -> list[PyLazyMimePart]:
        """What belongs to the body besides its text: logos, and the parts that have no name."""
        return [
            part
            for part in self.files
            if _is_logo(part) or not name_of(part)
            if not (_is_calendar(part) or part.content_type.endswith(_SIGNATURES))
        ]

    def attachment_names(self) -> tuple[str, ...]:
        return tuple(map(name_of, self.listed()))

    def embedded_names(self, has_invitation: bool) -> tuple[str, ...]:
        files = self.files[: limits.MAX_ATTACHMENT_NAMES]
        parts = (one for one in files if _is_logo(one) or (has_invitation and _is_calendar(one)))
        return tuple(filter(None, map(name_of, parts)))

    def calendar(self) -> PyLazyMimePart | None:
        return next(filter(_is_calendar, self.files), None)

    def invitation(self) -> Event | None:
        for part in self.files:
            if _is_calendar(part) and (part.encoded_size or 0) <= 2 * limits.MAX_CALENDAR_BYTES:
                with suppress(DecodeError):
                    # A long line may be folded in the middle of a letter.
                    content = _FOLD.sub(b"", part.content or b"")
                    text = decoded(content, content_type_of(part), self.domain)
                    return invitation(text.encode())
        return None


def _shown(texts: list[_Text], with_links: bool) -> Rendering:
    """Gmail shows the HTML, so that is what counts; a plain twin may say anything at all."""
    html = "".join(one.text for one in texts if one.is_html)
    page = render(html, with_links=with_links) if html else Rendering("", "")
    has_page = bool(page.text or page.hidden)
    others = (one.text for one in texts if not (one.is_html or (one.has_twin and has_page)))
    plain = "\n\n".join(others)[: limits.MAX_BODY_CHARACTERS]
    pieces = [visible(plain), page.text]
    if html and (texts[0].is_html or texts[0].has_twin):
        pieces.reverse()
    hidden = f"{page.hidden} {tag_character_text(plain)}".strip()
    return Rendering("\n\n".join(filter(None, pieces)), hidden, page.anchors)


def _is_calendar(part: PyLazyMimePart) -> bool:
    return part.content_type in _CALENDARS or part.filename.lower().endswith(".ics")


def _is_logo(part: PyLazyMimePart) -> bool:
    is_in_the_text = bool(part.content_id) and part.disposition != "attachment"
    is_small = (part.encoded_size or 0) <= _LARGEST_LOGO_BYTES
    return part.content_type.startswith("image/") and is_in_the_text and is_small


def _is_sealed(part: PyLazyMimePart) -> bool:
    """A signed document of the same type has a name of its own."""
    name = part.filename.lower()
    return name == "smime.p7m" or (part.content_type.endswith(_SEALED) and not name)


def name_of(part: PyLazyMimePart) -> str:
    if part.content_type.endswith(_SIGNATURES):
        return ""
    name = one_line(part.filename)
    if "=?" in name:
        # Many clients encode file names as if they were subjects, which the library leaves alone.
        name = one_line(parse_email(f"Subject: {name}\n\n".encode(), mode="metadata").subject)
    if not name and part.content_type == ATTACHED_MESSAGE:
        return UNNAMED_MESSAGE
    return name or (UNNAMED if part.disposition == "attachment" else "")
