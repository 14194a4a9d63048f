"""Finds the body, the attachments and the invitation among a message's MIME parts."""

import re
from contextlib import suppress
from dataclasses import dataclass

from fast_mail_parser import DecodeError, PyLazyMimePart, parse_email, walk

from triage.mail import limits
from triage.mail.characters import one_line, tag_character_text, visible
from triage.mail.flowed import unwrapped
from triage.mail.html import Rendering, render
from triage.mail.invitations import invitation
from triage.mail.message import Event, Obstacle
from triage.mail.mime import ATTACHED_MESSAGE, END_OF_HEADERS, content_type_of, decoded

_PLAIN, _HTML = "text/plain", "text/html"
_CALENDARS = ("text/calendar", "application/ics")
_SIGNATURES = ("pkcs7-signature", "pgp-signature")
_SEALED = ("pkcs7-mime", "pgp-encrypted")
_GMAIL_REACTION = "text/vnd.google.email-reaction+json"
_PGP_BLOCK = re.compile(r"\s*-----BEGIN PGP MESSAGE-----")
_FOLD = re.compile(rb"\r?\n[ \t]")


@dataclass(frozen=True, slots=True)
class Body:
    text: str
    hidden: str
    obstacle: Obstacle | None


class Parts:
    def __init__(self, root: PyLazyMimePart, raw: bytes, domain: str) -> None:
        """`domain` is the sender's."""
        self._raw, self._domain = raw, domain
        self._texts: list[PyLazyMimePart] = []
        self._files: list[PyLazyMimePart] = []
        self._has_twins = False
        """Its plain text and its HTML are two forms of the same thing."""
        for part in walk(root):
            if part.encoded_size is None:
                self._has_twins |= part.content_type == "multipart/alternative"
            elif part.content_type in (_PLAIN, _HTML) and part.disposition != "attachment":
                self._texts.append(part)
            else:
                self._files.append(part)

    def body(self) -> Body:
        if not (self._texts or self._files):
            return Body(visible(self._undivided()), "", None)
        texts: list[tuple[str, str]] = []
        for part in self._texts:
            with suppress(DecodeError):
                texts.append((part.content_type, self._text_of(part)))
        shown = _shown(texts, self._has_twins)
        if _PGP_BLOCK.match(shown.text):
            return Body("", shown.hidden, Obstacle.SEALED)
        is_damaged = len(texts) < len(self._texts) and not (self._has_twins and shown.text)
        obstacle = Obstacle.DAMAGED if is_damaged else self._obstacle(shown)
        return Body(shown.text[: limits.MAX_BODY_CHARACTERS], shown.hidden, obstacle)

    def _text_of(self, part: PyLazyMimePart) -> str:
        content_type = content_type_of(part)
        text = decoded(part.content or b"", content_type, self._domain)
        if part.content_type == _HTML:
            return text
        return unwrapped(text[: limits.MAX_BODY_CHARACTERS], content_type)

    def _undivided(self) -> str:
        """A multipart whose boundary never occurs has no parts, but it has words."""
        below_headers = b"".join(END_OF_HEADERS.split(self._raw, maxsplit=1)[1:])
        text = decoded(below_headers[: limits.MAX_BODY_CHARACTERS], "", self._domain)
        # Parts that the library missed are another matter: they may be attachments.
        return f"\n{text}".partition("\n--")[0]

    def _obstacle(self, shown: Rendering) -> Obstacle | None:
        if shown.text.strip():
            return None
        files = [(part.content_type, part.filename.lower()) for part in self._files]
        if any(kind.endswith(_SEALED) or name == "smime.p7m" for kind, name in files):
            return Obstacle.SEALED
        if any(kind.endswith("ms-tnef") or name == "winmail.dat" for kind, name in files):
            return Obstacle.WINMAIL
        return Obstacle.HIDDEN if shown.hidden else None

    def is_reaction(self) -> bool:
        """As Gmail sends one, or as RFC 9078 has it."""
        only_reacts = [part.disposition for part in self._texts] == ["reaction"]
        return only_reacts or any(part.content_type == _GMAIL_REACTION for part in self._files)

    def attachment_names(self) -> tuple[str, ...]:
        return tuple(filter(None, map(_name, self._files[: limits.MAX_ATTACHMENT_NAMES])))

    def invitation(self) -> Event | None:
        for part in self._files:
            is_calendar = part.content_type in _CALENDARS or part.filename.lower().endswith(".ics")
            if is_calendar and (part.encoded_size or 0) <= 2 * limits.MAX_CALENDAR_BYTES:
                with suppress(DecodeError):
                    # A long line may be folded in the middle of a letter.
                    content = _FOLD.sub(b"", part.content or b"")
                    text = decoded(content, content_type_of(part), self._domain)
                    return invitation(text.encode())
        return None


def _shown(texts: list[tuple[str, str]], has_twins: bool) -> Rendering:
    """Gmail shows the HTML, so that is what counts; a plain twin may say anything at all."""
    html = "".join(text for kind, text in texts if kind == _HTML)
    page = render(html) if html else Rendering("", "")
    if has_twins and (page.text or page.hidden):
        return page
    plain = "\n\n".join(text for kind, text in texts if kind == _PLAIN)
    plain = plain[: limits.MAX_BODY_CHARACTERS]
    pieces = (
        [page.text, visible(plain)]
        if html and texts[0][0] == _HTML
        else [visible(plain), page.text]
    )
    hidden = f"{page.hidden} {tag_character_text(plain)}".strip()
    return Rendering("\n\n".join(filter(None, pieces)), hidden)


def _name(part: PyLazyMimePart) -> str:
    if part.content_type.endswith(_SIGNATURES):
        return ""
    name = one_line(part.filename)
    if "=?" in name:
        # Many clients encode file names as if they were subjects, which the library leaves alone.
        name = one_line(parse_email(f"Subject: {name}\n\n".encode(), mode="metadata").subject)
    if not name and part.content_type == ATTACHED_MESSAGE:
        return "(attached message)"
    return name or ("(unnamed)" if part.disposition == "attachment" else "")
