"""Word lists, as data files by language. README.md beside them has the notation."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from triage.lexicon.phrases import Phrases
from triage.lexicon.tokens import words_of

LANGUAGES = ("en", "de", "es", "fr")

_MACRO = re.compile(r"@\w+")
_LANGUAGE_SAMPLE = 1500


def _entries(name: str) -> Iterator[tuple[str, str]]:
    heading = ""
    macros: dict[str, str] = {}
    for line in files(__name__).joinpath(f"{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            heading = line.strip("[] ")
        elif line.startswith("@"):
            macro, _, choices = line.partition(" = ")
            macros[macro] = f"{macros[macro]}|{choices}" if macro in macros else choices
        elif not line.startswith("#"):
            name = f"!{heading}" if line.startswith("!") else heading
            line = line.removeprefix("!")
            for entry in _MACRO.sub(lambda macro: macros[macro[0]], line).split(";"):
                if entry.strip():
                    yield name, entry.strip()


@cache
def entries(name: str) -> tuple[tuple[str, str], ...]:
    """Every (section, entry) of one data file."""
    return tuple(_entries(name))


@cache
def phrases() -> Phrases:
    return Phrases(
        (heading, entry)
        for language in LANGUAGES
        for heading, entry in entries(language)
        if not heading.startswith("words ")
    )


@cache
def section(name: str) -> frozenset[str]:
    """A list of `other.txt`, as written."""
    return frozenset(entry for heading, entry in entries("other") if heading == name)


@cache
def word_set(name: str, language: str | None = None) -> frozenset[str]:
    """The `[words NAME]` section of one file, or of them all."""
    return frozenset(
        word
        for source in ([language] if language else [*LANGUAGES, "other"])
        for heading, entry in entries(source)
        if heading == f"words {name}"
        for word in words_of(entry)
    )


def language_of(text: str) -> str | None:
    """None when the text is too short or mixed to tell, or in another language."""
    words = [word for word in words_of(text[:_LANGUAGE_SAMPLE]) if word.isalpha()]
    counts = {
        language: sum(map(word_set("common", language).__contains__, words))
        for language in (*LANGUAGES, "other")
    }
    best, second = sorted(counts, key=counts.__getitem__, reverse=True)[:2]
    letters = [letter for letter in text[:300] if letter.isalpha()]
    latin = sum(letter < "\u0250" for letter in letters) * 2 > len(letters)
    clear = counts[best] > counts[second] * 1.25 and counts[best] * 5 >= len(words)
    return best if latin and clear and best != "other" else None
