"""Mail and word lists are folded the same way, so that case and accents never decide a match."""

import re
from unicodedata import normalize

_ACCENTED = (*range(0xC0, 0x250), *range(0x1E00, 0x1F00))
_FULL_WIDTH = range(0xFF01, 0xFF5F)
_PLAIN: dict[int, str | int] = {
    **{code: normalize("NFD", chr(code))[0] for code in _ACCENTED},
    **{code: normalize("NFKC", chr(code)) for code in _FULL_WIDTH},
    **str.maketrans("’‘´\u00a0\u2007\u2009\u202f\u2010\u2011\u2012–", "'''    ----"),
}
_FOLDABLE = re.compile(f"[{''.join(map(chr, _PLAIN))}]+")


def fold(text: str) -> str:
    """Lower case, with no accents and with plain spaces, hyphens and apostrophes.

    Every character keeps its position, so a match can quote or mask the original.
    """
    if not text.isascii():
        # Translating only these runs is faster than translating the whole text.
        text = _FOLDABLE.sub(lambda run: run[0].translate(_PLAIN), text)
    return text.lower()


def fold_prose(text: str) -> str:
    """Also blanks Markdown's stars and tabs, which may be part of a password but not of a date."""
    return fold(text).replace("*", " ").replace("\t", " ").replace("—", "-")
