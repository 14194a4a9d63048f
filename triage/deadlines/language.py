"""One language's word lists. `words/en.yaml` says what each list is for."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from importlib.resources import files

import yaml

from triage.deadlines.text import fold, shapes

CODES = ("en", "de", "es", "fr")

_LIST_NAME = re.compile(r"<(\w+)>")
_SUFFIXED_NUMBERS = frozenset(
    f"{digits}{suffix}".encode()
    for digits in ("0", "00")
    for suffix in ("am", "pm", "h", "h00", "hs", "uhr", "st", "nd", "rd", "th", "er", "t00")
)
_SHORT_NUMBERS = frozenset((b"0", b"00"))
_NUMERIC_TIME = re.compile(
    r"\d(?:[/:]\d|-\d\d?-\d\d\b|\.\d\d?\.| (?:[ap]\.?m\b|uhr|o'?clock|h))"
    r"|\b(?:at|by|before|bis|zum|am|las|d?el|d[ií]a|le|au) \d",
    re.IGNORECASE,
)
_CALENDAR_LISTS = ("days", "periods", "weekdays", "months", "named_times", "day_parts", "units")


def _entries(line: str) -> list[str]:
    # A star is Markdown in mail, which folding drops, but a wildcard here.
    return ["*".join(map(fold, entry.strip().split("*"))) for entry in line.split(",") if entry]


def _choice(phrases: Iterable[str]) -> str:
    """A regular expression that prefers the longest phrase, branching once on the first letter."""
    tails = defaultdict(list)
    for phrase in sorted(phrases, key=len, reverse=True):
        tail = re.escape(phrase[1:]).replace(r"\ \.\.\ ", " .{0,50}?").replace(r"\*", r"\w{0,12}")
        tails[re.escape(phrase[0])].append(tail + (r"\b" if phrase[-1].isalnum() else ""))
    branches = (f"{first}(?:{'|'.join(rest)})" for first, rest in tails.items())
    return f"(?:{'|'.join(branches) or '(?!)'})"


class WordLists:
    def __init__(self, package: str, code: str) -> None:
        source = files(package).joinpath(f"words/{code}.yaml").read_text("utf-8")
        self.code = code
        self._lists: dict[str, dict[str, str]] = {}
        self._patterns: dict[str, re.Pattern[str]] = {}
        for name, lines in yaml.load(source, Loader=yaml.BaseLoader).items():
            by_meaning = lines if isinstance(lines, dict) else {"": lines}
            self._lists[name] = {
                phrase: meaning for meaning, line in by_meaning.items() for phrase in _entries(line)
            }

    def meaning(self, name: str, phrase: str) -> str:
        return self._lists[name][phrase]

    def pattern(self, template: str) -> re.Pattern[str]:
        """`<name>` in the template stands for any phrase of that list."""
        pattern = self._patterns.get(template)
        if pattern is None:
            pattern = self._patterns[template] = re.compile(_LIST_NAME.sub(self._expand, template))
        return pattern

    def _expand(self, name: re.Match[str]) -> str:
        return _choice(self._lists[name[1]]) if name[1] in self._lists else name[0]

    def says(self, name: str, folded: str) -> bool:
        return self.pattern(rf"(?<!\w)<{name}>").search(folded) is not None


class Language(WordLists):
    @cached_property
    def calendar_words(self) -> frozenset[bytes]:
        """Every phrase that names a time holds one of these."""
        return frozenset(
            max(shapes(phrase), key=len) for name in _CALENDAR_LISTS for phrase in self._lists[name]
        )

    @cached_property
    def vocabulary(self) -> frozenset[bytes]:
        names = (*_CALENDAR_LISTS, "common", "by", "until", "due", "ask", "need", "occasions")
        return frozenset(shapes(" ".join(phrase for name in names for phrase in self._lists[name])))


@cache
def languages() -> tuple[Language, ...]:
    return tuple(Language("triage.deadlines", code) for code in CODES)


@cache
def _time_words() -> frozenset[bytes]:
    return _SUFFIXED_NUMBERS.union(*(language.calendar_words for language in languages()))


def may_name_a_time(text: str, words: list[bytes]) -> bool:
    """A quick test that spares most text the grammar."""
    if not _time_words().isdisjoint(words):
        return True
    return not _SHORT_NUMBERS.isdisjoint(words) and _NUMERIC_TIME.search(text) is not None


def likeliest_first(words: list[bytes], order: Iterable[Language]) -> list[Language]:
    """Languages that fit equally well keep their order."""
    distinct = set(words)
    return sorted(order, key=lambda language: -len(distinct & language.vocabulary))


def language_of(sentence: str) -> Language:
    return likeliest_first(shapes(sentence), languages())[0]
