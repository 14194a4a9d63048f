"""Tells a text's language by counting each language's most frequent words.

A library that is as safe on short mail takes too much memory. README.md has the figures.
"""

from collections.abc import Iterable, Mapping

from triage.text.tokens import words_of
from triage.text.word_lists import LANGUAGES, OTHER, WordLists

Vocabularies = Mapping[str, frozenset[str]]
"""The words that speak for each language."""

COMMON_WORDS: Vocabularies = {
    code: WordLists("triage.text", code).words("common") for code in (*LANGUAGES, OTHER)
}
_SAMPLE_CHARACTERS = 1500
_SCRIPT_SAMPLE_CHARACTERS = 300
_END_OF_LATIN = "\u0250"


def votes(words: Iterable[str], vocabularies: Vocabularies = COMMON_WORDS) -> dict[str, int]:
    """How many of the words each language has, the likeliest first. Ties keep their order."""
    words = list(words)
    counts = {code: sum(map(known.__contains__, words)) for code, known in vocabularies.items()}
    return dict(sorted(counts.items(), key=lambda pair: -pair[1]))


def language_of(text: str) -> str | None:
    """None when the text is too short or mixed to tell, or in another language."""
    words = list(filter(str.isalpha, words_of(text[:_SAMPLE_CHARACTERS])))
    (best, most), (_, next_most), *_ = votes(words).items()
    is_clear = most > next_most * 1.25 and most * 5 >= len(words)
    return best if is_clear and best != OTHER and _is_latin(text) else None


def _is_latin(text: str) -> bool:
    sample = text[:_SCRIPT_SAMPLE_CHARACTERS]
    if sample.isascii():
        return any(map(str.isalpha, sample))
    letters = list(filter(str.isalpha, sample))
    return sum(letter < _END_OF_LATIN for letter in letters) * 2 > len(letters)
