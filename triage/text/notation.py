"""Reads a file of word lists. README.md describes the notation."""

import re
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

SKIPS = {"..": 3, "...": 7, "....": 12}
"""The most words that each mark may stand for."""

_MACRO = re.compile(r"@\w+")
_PART = re.compile(r"(?:\([^()]*\)|[^\s()])+")
_BRACKETS = re.compile(r"\(([^()]*)\)")


class Entry(NamedTuple):
    phrase: str
    """As written, with its macros filled in."""
    meaning: str


@dataclass(slots=True)
class WordList:
    kind: str
    """`words`, `stems`, or empty for whole phrases."""
    entries: list[Entry] = field(default_factory=list)


def parse(source: str) -> dict[str, WordList]:
    lists: dict[str, WordList] = {}
    macros: dict[str, str] = {}
    name = ""
    for line in source.splitlines():
        if not line or line.startswith("#"):
            continue
        if line.startswith("["):
            kind, _, name = line.strip("[] ").rpartition(" ")
            lists.setdefault(name, WordList(kind))
            continue
        label, _, rest = line.rpartition(" = ")
        if label.startswith("@"):
            macros[label] = f"{macros[label]}|{rest}" if label in macros else rest
            continue
        rest = _MACRO.sub(lambda macro: macros[macro[0]], rest)
        phrases = rest.split() if lists[name].kind == "words" else map(str.strip, rest.split(";"))
        lists[name].entries += [Entry(phrase, label) for phrase in phrases if phrase]
    return lists


def parts_of(phrase: str) -> list[str]:
    """Split at the spaces outside brackets."""
    return _PART.findall(phrase)


def spellings(phrase: str) -> list[str]:
    """Every way to choose among its alternatives: `leak(s|)` gives `leaks` and `leak`."""
    choices = [piece.split("|") for piece in _BRACKETS.split(phrase)]
    return [" ".join("".join(chosen).split()) for chosen in product(*choices)]
