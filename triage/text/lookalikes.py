"""Letters of other scripts that pass for Latin ones (Unicode TR39)."""

import re
from unicodedata import bidirectional

from triage.text.folding import fold
from triage.text.tokens import words_of

_NOT_ASCII = re.compile(r"[^\0-\x7f]")


def words_as_seen(text: str) -> list[str]:
    """The words that a reader would see: "Аnn" with a Cyrillic А gives `ann`."""
    # Before folding too, as a Greek capital can pass for a letter that its small form does not.
    return words_of(_in_latin(fold(_in_latin(text))))


def _in_latin(text: str) -> str:
    return _NOT_ASCII.sub(lambda character: _as_latin(character[0]), text)


def _as_latin(character: str) -> str:
    # Many Arabic and Hebrew letters count as l or o, which would make unrelated names equal.
    if bidirectional(character) != "L":
        return character
    # Imported here because its tables take 4 MB, and many mailboxes never need them.
    from disarm import normalize_confusables

    return normalize_confusables(character)
