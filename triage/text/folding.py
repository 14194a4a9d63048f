"""Mail and word lists are folded the same way, so that case and accents never decide a match."""

from unicodedata import normalize

_ACCENTED = (*range(0xC0, 0x250), *range(0x1E00, 0x1F00))
_FULL_WIDTH = range(0xFF01, 0xFF5F)
_PLAIN = {
    **{chr(code): normalize("NFD", chr(code))[0] for code in _ACCENTED},
    **{chr(code): normalize("NFKC", chr(code)) for code in _FULL_WIDTH},
    **dict(zip("’‘´\u00a0\u2007\u2009\u202f\u2010\u2011\u2012–", "'''    ----", strict=True)),
}
_ASCII = bytes(range(128))


def fold(text: str) -> str:
    """Lower case, with no accents and with plain spaces, hyphens and apostrophes.

    Every character keeps its position, so a match can quote or mask the original.
    """
    if not text.isascii():
        # A text has few different ones, and replacing each is far faster than translating it all.
        others = text.encode(errors="ignore").translate(None, _ASCII).decode()
        for character in _PLAIN.keys() & set(others):
            text = text.replace(character, _PLAIN[character])
    return text.lower()


def fold_prose(text: str) -> str:
    """Also blanks Markdown's stars and tabs, which may be part of a password but not of a date."""
    return fold(text).replace("*", " ").replace("\t", " ").replace("—", "-")
