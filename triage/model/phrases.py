"""Finding listed phrases in text, whatever its letter case and accents."""

import re
import unicodedata
from collections.abc import Iterable

_Trie = dict[str, "_Trie"]
_SYNTAX = {" ": r"[\s_-]{1,3}", "*": "[a-z]{0,20}"}
_FOLDED: dict[int, str | int] = {
    **{code: unicodedata.normalize("NFD", chr(code))[0] for code in range(0xC0, 0x250)},
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **str.maketrans("’‘\u00a0\u2007\u2009\u202f\u2010\u2011\u2012–", "''    ----"),
}


def fold(text: str) -> str:
    """Lower case without accents. Every character keeps its position."""
    return (text if text.isascii() else text.translate(_FOLDED)).lower()


def phrases(*lists: str) -> list[str]:
    """The folded entries of comma-separated lists."""
    entries = (" ".join(entry.split()) for listed in lists for entry in fold(listed).split(","))
    return [entry for entry in entries if entry]


def any_of(entries: Iterable[str]) -> str:
    """A pattern for folded text: the longest entry, as whole words. `*` stands for any ending.

    Entries share their prefixes, so a long list costs little more to search than a short one.
    """
    root: _Trie = {}
    for entry in entries:
        node = root
        for character in entry:
            node = node.setdefault(character, {})
        node[""] = {}
    return f"(?<![a-z]){_branches(root)}(?![a-z])" if root else "(?!)"


def _branches(node: _Trie) -> str:
    options = [
        (_SYNTAX.get(character) or re.escape(character)) + _branches(child) if character else ""
        for character, child in sorted(node.items(), reverse=True)
    ]
    return options[0] if len(options) == 1 else f"(?:{'|'.join(options)})"


def finder(*lists: str) -> re.Pattern[str]:
    return re.compile(any_of(phrases(*lists)))
