"""Removes the characters that a reader cannot see, or that rearrange what they see."""

import re
from unicodedata import normalize

from triage.mail.limits import MAX_FIELD_CHARACTERS

_INVISIBLE = re.compile(
    "["
    r"\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f"  # controls
    r"\xad\u034f\u180b-\u180f\u200b-\u200d\u2060-\u2065\ufeff"  # no width
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f"  # direction
    r"\u115f\u1160\u17b4\u17b5\u3164\uffa0\ufff0-\ufffc"  # fillers and anchors
    r"\ufe00-\ufe0f\U000e0000-\U000e0fff"  # variation selectors and tags, which can carry data
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"  # shorthand and music formats
    r"\ud800-\udfff"  # lone surrogates
    "]"
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")
_ODD_SPACE = re.compile(r"[\xa0\u1680\u2000-\u200a\u202f\u205f\u2800\u3000]")
_SPLIT_LETTER = re.compile(r".[\u0300-\u036f]{1,4}")
_TAG_LETTERS = re.compile(r"[\U000e0020-\U000e007e]+")
_ASCII_CONTROLS = bytes([*range(0x09), *range(0x0E, 0x20), 0x7F])
# Anything but Latin letters and the common marks, which need no cleaning.
_UNUSUAL = re.compile(r"[^\t-\r -~\xa1-\xac\xae-\u02ff\u2010-\u2027€]")


def visible(text: str) -> str:
    if text.isascii():
        return text.encode().translate(None, _ASCII_CONTROLS).decode()
    if not _UNUSUAL.search(text):
        return text
    text = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text))
    # Letter by letter, because normalizing one long run of accents takes quadratic time.
    return _SPLIT_LETTER.sub(lambda letter: normalize("NFC", letter[0]), text)


def one_line(text: str, limit: int = MAX_FIELD_CHARACTERS) -> str:
    return " ".join(visible(text).split())[:limit]


def as_written(text: str) -> str:
    """One line that keeps the joiners and marks which emoji and many scripts are spelled with."""
    return " ".join(_CONTROL.sub("", text).split())[:MAX_FIELD_CHARACTERS]


def tag_character_text(text: str) -> str:
    """Words spelled in Unicode's tag characters, which models can read and people cannot."""
    if text.isascii():
        return ""
    runs = _TAG_LETTERS.findall(text)
    return " ".join("".join(chr(ord(letter) - 0xE0000) for letter in run) for run in runs)
