"""Read a text once, and note the cues of each sentence.

A cue is the name of a word list that matched, such as `ask`, `peril` or `pitch`.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from triage.scoring.automaton import Hit
from triage.scoring.lexicon import EXCEPTION, FRAUD_STEMS, cue_automaton, word_set
from triage.scoring.sentences import sentences_of
from triage.text.folding import fold
from triage.text.tokens import END, PAUSE, START, words_of

READ_CHARACTERS = 2_500
"""People say what they want early. Past this many characters only fraud is looked for."""
_FRAUD_CHARACTERS = 50_000
_BLOCK = 100
_LONGEST_NEGATION = 6
_BARE_WORDS = 3
_QUESTION = re.compile(r"[?？؟]\W*$")

_DANGERS = ("peril", "crisis", "outage", "urgent", "at_once")
_FAULTS = ("alert", "failure", "breach")
_NEGATABLE = frozenset(
    (*_DANGERS, *_FAULTS, "harm", "pressing", "trouble", "hurt", "resolved", "cancelled")
) | {"payment_change", "routine", "friction", "grief", "stakes", "alarm"}
# How many words back an "if" still makes a cue hypothetical.
_HYPOTHETICAL_WITHIN = (
    dict.fromkeys((*_DANGERS, "harm", "resolved", "boundary"), 4)
    | dict.fromkeys(_FAULTS, 6)
    | {"payment_change": 16}
)
_FRAUD = ("injection", "steering", "payment_change")


@dataclass(slots=True)
class Sentence:
    text: str
    words: list[str]
    """Between a START and an END mark."""
    cues: list[str]
    is_question: bool
    is_excepted: bool
    """It holds a stock courtesy that only sounds like a request."""


@dataclass(slots=True)
class Text:
    sentences: list[Sentence]
    cues: Counter[str]
    length: int
    """In words, as far as it was read."""

    def __add__(self, other: "Text") -> "Text":
        sentences = self.sentences + other.sentences
        return Text(sentences, self.cues + other.cues, self.length + other.length)

    def words_among(self, name: str) -> set[str]:
        wanted = word_set(name)
        return {word for sentence in self.sentences for word in wanted.intersection(sentence.words)}


@lru_cache(maxsize=256)
def read(text: str, limit: int = READ_CHARACTERS) -> Text:
    sentences = [_sentence(part) for part in sentences_of(text[:limit])]
    cues = Counter([cue for sentence in sentences for cue in sentence.cues])
    if len(text) > limit:
        for cue in _fraud_in(text[limit - 200 : _FRAUD_CHARACTERS]):
            cues[cue] = cues[cue] or 1
    return Text(sentences, cues, sum([len(sentence.words) - 2 for sentence in sentences]))


def _fraud_in(text: str) -> Iterable[str]:
    folded = fold(text)
    blocks = set()
    for stem in FRAUD_STEMS:
        at = folded.find(stem)
        while at >= 0:
            blocks.add(at // _BLOCK)
            at = folded.find(stem, at + 1)
    for block in blocks:
        for part in sentences_of(folded[max(0, block - 1) * _BLOCK : (block + 2) * _BLOCK]):
            yield from (cue for cue in _sentence(part).cues if cue in _FRAUD)


# Greetings, sign-offs and the boilerplate of regular senders come round again and again.
@lru_cache(maxsize=4096)
def _sentence(text: str) -> Sentence:
    words = [START, *words_of(text), END]
    hits = cue_automaton().find(words)
    is_question = "¿" in text or _QUESTION.search(text[-6:]) is not None
    if not hits:
        return Sentence(text, words, [], is_question, False)
    is_excepted = any(hit[0] == EXCEPTION + "ask" for hit in hits)
    cues = _cues_that_count(hits, words)
    if "at_once" in cues and (is_question or _demands(words, cues)):
        cues.append("urgent")
    return Sentence(text, words, cues, is_question, is_excepted)


def _demands(words: list[str], cues: list[str]) -> bool:
    """Tells "sign it at once" and a bare "At once!" from "I liked it at once"."""
    bare = len(words) <= _BARE_WORDS + 2
    return bare or "ask" in cues or "reach" in cues or not word_set("duty").isdisjoint(words)


def _cues_that_count(hits: list[Hit], words: list[str]) -> list[str]:
    """Each cue once for each place, less those that are excepted, negated or hypothetical."""
    exceptions = [hit for hit in hits if hit[0][0] == EXCEPTION]
    read_to: dict[str, int] = {}
    cues = []
    for cue, start, end in hits:
        if cue[0] == EXCEPTION or start < read_to.get(cue, 0):
            continue
        read_to[cue] = end
        if exceptions and any(
            name[1:] == cue and first < end and start < last for name, first, last in exceptions
        ):
            continue
        if cue in _NEGATABLE and _is_negated(words, start):
            continue
        if cue in _HYPOTHETICAL_WITHIN and _follows(
            "condition", _HYPOTHETICAL_WITHIN[cue], words, start
        ):
            continue
        cues.append(cue)
    return cues


def _is_negated(words: list[str], start: int) -> bool:
    """A negator reaches two words, or across small ones: "no sign of a fire"."""
    fillers, at = word_set("filler"), start - 1
    while words[at] in fillers and start - at < _LONGEST_NEGATION:
        at -= 1
    return _follows("negator", max(2, start - at), words, start)


def _follows(kind: str, reach: int, words: list[str], start: int) -> bool:
    wanted = word_set(kind)
    for word in reversed(words[max(0, start - reach) : start]):
        if word in wanted:
            return True
        if word == PAUSE:
            break
    return False
