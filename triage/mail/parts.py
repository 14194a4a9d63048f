"""Finds the body, the attachments and the invitation among a message's MIME parts."""

import re
from contextlib import suppress

from fast_mail_parser import DecodeError, PyLazyAttachment, PyLazyMail, parse_email

from triage.mail.characters import one_line, tag_character_text, visible
from triage.mail.html import Rendering, render
from triage.mail.invitations import invitation
from triage.mail.limits import MAX_ATTACHMENT_NAMES, MAX_BODY_CHARACTERS, MAX_CALENDAR_BYTES
from triage.mail.message import Event

END_OF_HEADERS = re.compile(rb"\n\r?\n")

_ALTERNATIVE = re.compile(rb"multipart/alternative", re.IGNORECASE)
_TEXT_PART = re.compile(rb"content-type:\s*text/(html|plain)", re.IGNORECASE)
_SIGNATURE_TYPES = ("pkcs7-signature", "pgp-signature")


def body(mail: PyLazyMail, raw: bytes) -> Rendering:
    """Gmail shows the HTML, so that is what counts; a plain twin may say anything at all."""
    plain = "\n\n".join(mail.text_plain)[:MAX_BODY_CHARACTERS]
    if not (mail.text_plain or mail.text_html or mail.attachments):
        # A multipart whose boundary never occurs has no parts, but it has words.
        below_headers = END_OF_HEADERS.split(raw, maxsplit=1)[1:]
        plain = b"".join(below_headers)[:MAX_BODY_CHARACTERS].decode(errors="replace")
        # Parts that the library missed are another matter: they may be attachments.
        plain = f"\n{plain}".partition("\n--")[0]
    if not mail.text_html:
        return Rendering(visible(plain), tag_character_text(plain))
    page = render("".join(mail.text_html))
    text = page.text
    if not text and not page.hidden:
        text = visible(plain)
    elif plain and not _ALTERNATIVE.search(raw):
        first = _TEXT_PART.search(raw)
        parts = (text, visible(plain))
        text = "\n\n".join(parts if first and first[1].lower() == b"html" else reversed(parts))
    return Rendering(text[:MAX_BODY_CHARACTERS], page.hidden)


def attachment_names(mail: PyLazyMail) -> tuple[str, ...]:
    return tuple(filter(None, map(_name, mail.attachments[:MAX_ATTACHMENT_NAMES])))


def _name(part: PyLazyAttachment) -> str:
    if part.mimetype.endswith(_SIGNATURE_TYPES):
        return ""
    name = one_line(part.filename)
    if "=?" in name:
        # Many clients encode file names as if they were subjects, which the library leaves alone.
        name = one_line(parse_email(f"Subject: {name}\n\n".encode(), mode="metadata").subject)
    if not name and part.mimetype == "message/rfc822":
        return "(attached message)"
    return name or ("(unnamed)" if part.disposition == "attachment" else "")


def first_invitation(mail: PyLazyMail) -> Event | None:
    for part in mail.attachments:
        is_calendar = part.mimetype == "text/calendar" or part.filename.lower().endswith(".ics")
        if is_calendar and part.encoded_size <= 2 * MAX_CALENDAR_BYTES:
            with suppress(DecodeError):
                return invitation(part.content)
    return None
