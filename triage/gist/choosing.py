"""Fits a text into a budget: its asks first, then what a decision on them needs."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from triage.extracts import is_boilerplate, is_small_talk
from triage.gist.asking import may_ask
from triage.gist.facts import weight_of_facts
from triage.gist.layout import GAP, Piece, typeset
from triage.scoring.lexicon import word_set
from triage.text.language import COMMON_WORDS
from triage.text.tokens import words_of

_MOST_WEIGHED = 150
_LONGEST_PIECE, _SHORTEST_CUT = 280, 70
# Up to this length, there is room for sentences that nothing speaks for.
_FILLED_TO = 400
_WORDS_OF_A_BARE_ASK = 6
# What speaks for a sentence, besides its figures.
_LISTED_BY_AN_ASK, _MEANT_BY_AN_ASK, _OPENS, _BESIDE_AN_ASK, _ON_THE_TOPIC = 6, 4, 2, 1, 1
_MAY_ASK = 8
_ENOUGH = 2
_COMMON = frozenset().union(*COMMON_WORDS.values())
_LAST_WORD = re.compile(r"\s+\S{0,30}\Z")
_OPEN_BRACKET = re.compile(r"\[[^\]]{0,110}\Z")
_CUT_BRACKET = re.compile(r"[^\[]{0,110}?\] ?|\S{0,30}\s+")


class Choice(NamedTuple):
    text: str
    asks_left_out: int


def choose(pieces: Sequence[Piece], asks: Sequence[int], limit: int) -> Choice:
    """Of `asks`, the first are the last to be left out."""
    worth = _worth(pieces, asks)
    wanted = sorted((at for at in worth if worth[at] >= _ENOUGH), key=lambda at: (-worth[at], at))
    page = _Page(pieces, limit)
    # Each ask is cut short before any is left out.
    longest = _longest_ask([len(pieces[at].text) for at in asks], limit)
    left_out = sum(not page.add(at, longest) for at in asks)
    for at in wanted:
        if not page.add(at, _LONGEST_PIECE) and (worth[at] > _ENOUGH or not page.chosen):
            page.add_what_fits(at)
    for at in sorted(worth.keys() - page.chosen, key=lambda at: (-worth[at], at)):
        if len(page.text) + len(pieces[at].text) > _FILLED_TO or not page.add(at, _LONGEST_PIECE):
            break
    if pieces and not page.chosen:
        page.add_what_fits(0)
    return Choice(page.text, left_out)


class _Page:
    def __init__(self, pieces: Sequence[Piece], limit: int) -> None:
        self._pieces, self._limit = list(pieces), limit
        self.chosen: set[int] = set()
        self.text = ""

    def add(self, at: int, longest: int) -> bool:
        if len(self.text) + min(len(self._pieces[at].text), longest // 2) > self._limit + 2:
            return False
        whole = self._pieces[at]
        self._pieces[at] = whole._replace(text=_shortened(whole.text, longest))
        text = typeset(self._pieces, {*self.chosen, at})
        if len(text) > self._limit:
            self._pieces[at] = whole
            return False
        self.chosen.add(at)
        self.text = text
        return True

    def add_what_fits(self, at: int) -> None:
        room = self._limit - len(self.text) - 2 * len(f" {GAP} ")
        writer = self._pieces[at].writer
        if room >= _SHORTEST_CUT or not self.chosen:
            self.add(at, room - len(f"{writer}: ") * bool(writer))


def _longest_ask(lengths: Sequence[int], limit: int) -> int:
    """The length to which the longest must be cut for all to fit."""
    room = limit - (len(lengths) + 1) * len(f" {GAP} ")
    for shorter, length in enumerate(sorted(lengths)):
        if length > (share := room // (len(lengths) - shorter)):
            return min(max(share, 2 * _SHORTEST_CUT), limit - 2 * len(f" {GAP} "))
        room -= length
    return limit


def _shortened(text: str, limit: int) -> str:
    """The middle goes, since a long sentence often comes to its point last."""
    if len(text) <= limit:
        return text
    kept = limit - len(f" {GAP} ")
    head, tail = text[: kept * 3 // 5], text[len(text) - kept * 2 // 5 :]
    head = _OPEN_BRACKET.sub("", _LAST_WORD.sub("", head)).rstrip()
    cut = _CUT_BRACKET.match(tail)
    return f"{head} {GAP} {tail[cut.end() if cut else 0 :]}".strip()


def _worth(pieces: Sequence[Piece], asks: Sequence[int]) -> dict[int, int]:
    """Of each piece that does not ask, and is neither small talk nor boilerplate."""
    asked = set(asks[:_MOST_WEIGHED])
    context = _context_of(pieces, asked)
    topic = {word for at in asked for word in _telling_words(pieces[at].text)}
    worth: dict[int, int] = {}
    for at in sorted({*range(min(len(pieces), _MOST_WEIGHED)), *context}.difference(asks)):
        text = pieces[at].text
        facts = weight_of_facts(text)
        if facts or not (is_small_talk(text) or is_boilerplate(text)):
            shared = min(len(topic & _telling_words(text)), 2) if topic else 0
            worth[at] = facts + context[at] + _ON_THE_TOPIC * shared + _OPENS * (not worth)
            worth[at] += _MAY_ASK * bool(asks and may_ask(text))
    return worth


def _context_of(pieces: Sequence[Piece], asks: set[int]) -> Counter[int]:
    context: Counter[int] = Counter()
    for at in asks:
        ask, words = pieces[at], words_of(pieces[at].text)
        leans = len(words) <= _WORDS_OF_A_BARE_ASK or not word_set("pointer").isdisjoint(words)
        if at:
            context[at - 1] += _MEANT_BY_AN_ASK if leans or not ask.opens_line else _BESIDE_AN_ASK
        if at + 1 < len(pieces):
            context[at + 1] += _LISTED_BY_AN_ASK if ask.text.endswith(":") else _BESIDE_AN_ASK
        for item in range(at + 1, min(len(pieces), at + _MOST_WEIGHED)):
            if ask.is_listed or item in asks or not pieces[item].is_listed:
                break
            context[item] += _LISTED_BY_AN_ASK
    return context


def _telling_words(text: str) -> set[str]:
    return {word for word in words_of(text) if len(word) > 4 and word.isalpha()} - _COMMON
