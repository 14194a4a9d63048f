"""Turns phrases into a regular expression over folded text, which larger patterns can hold."""

import re
from collections.abc import Iterable

from triage.text.notation import SKIPS

_Trie = dict[str, "_Trie"]

# Digits and underscores do not join a word: "pin" is found in "pin1234" and in "door_pin".
_LETTER = "[a-zß]"
_WORD_START = f"(?<!{_LETTER})"
# A phrase that ends in "l'", or is in a script without spaces, may touch the next word.
_WORD_END = rf"(?!(?<=[a-zß\d]){_LETTER})"
_NEEDS_WORD_START = re.compile(r"[a-zß\d*]")
_GAP = r"[\s_-]{1,3}"
_SYNTAX = {
    " ": _GAP,
    "*": f"{_LETTER}{{0,20}}",
    **{f" {mark} ": rf"(?:\s{{1,3}}\S{{1,40}}){{0,{most}}}?{_GAP}" for mark, most in SKIPS.items()},
}
_PIECE = re.compile(r" \.{2,4} |.", re.DOTALL)
_GAPS = re.compile(r"[\s_-]+")


def any_of(phrases: Iterable[str], *, whole_words: bool = True) -> str:
    """A pattern for the longest of these folded phrases.

    Phrases share their prefixes, so a long list costs little more to search than a short one.
    """
    tries: dict[str, _Trie] = {}
    for phrase in sorted(phrases):
        start = _WORD_START if whole_words and _NEEDS_WORD_START.match(phrase) else ""
        node = tries.setdefault(start, {})
        for piece in _PIECE.findall(phrase):
            node = node.setdefault(piece, {})
        node[""] = {}
    end = _WORD_END if whole_words else ""
    options = [start + _branches(trie) for start, trie in tries.items()]
    return f"(?:(?:{'|'.join(options) or '(?!)'}){end})"


def spaced(found: str) -> str:
    """One spelling for "next week", "next-week" and "next  week", which all match alike."""
    return _GAPS.sub(" ", found)


def _branches(node: _Trie) -> str:
    options = [
        (_SYNTAX.get(piece) or re.escape(piece)) + _branches(rest) if piece else ""
        for piece, rest in sorted(node.items(), reverse=True)
    ]
    return options[0] if len(options) == 1 else f"(?:{'|'.join(options)})"
