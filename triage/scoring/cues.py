"""Splits a text into sentences, and notes the cues of each.

A cue is the name of a word list that matched: one of the rubric's keywords, or a sign of fraud.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from triage.scoring.automaton import Hit
from triage.scoring.lexicon import EXCEPTION, FRAUD_STEMS, cue_automaton, word_set
from triage.text.folding import fold
from triage.text.sentences import is_question, sentences, without_links
from triage.text.tokens import END, PAUSE, START, words_of

READ_CHARACTERS = 2_500
"""Past this many characters only fraud is looked for."""
_FRAUD_CHARACTERS = 50_000
_BLOCK = 100
_LONGEST_NEGATION = 6

_NEGATABLE = frozenset(("flag", "urgent", "pressing", "alert", "cancelled", "payment_change"))
# How many words back an "if" still makes a cue hypothetical.
_HYPOTHETICAL_WITHIN = {"urgent": 4, "alert": 6, "payment_change": 16}
_FRAUD = ("injection", "steering", "payment_change")


@dataclass(slots=True)
class Sentence:
    text: str
    words: list[str]
    """Between a START and an END mark."""
    cues: list[str]
    is_question: bool


@dataclass(slots=True, eq=False)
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
    found = [_sentence(part) for part in sentences(without_links(text[:limit]))]
    cues = Counter([cue for sentence in found for cue in sentence.cues])
    if len(text) > limit:
        for cue in _fraud_in(text[limit - 200 : _FRAUD_CHARACTERS]):
            cues[cue] = cues[cue] or 1
    return Text(found, cues, sum([len(sentence.words) - 2 for sentence in found]))


def _fraud_in(text: str) -> Iterable[str]:
    folded = fold(text)
    blocks = set()
    for stem in FRAUD_STEMS:
        at = folded.find(stem)
        while at >= 0:
            blocks.add(at // _BLOCK)
            at = folded.find(stem, at + 1)
    for block in blocks:
        for part in sentences(folded[max(0, block - 1) * _BLOCK : (block + 2) * _BLOCK]):
            yield from (cue for cue in _sentence(part).cues if cue in _FRAUD)


# Greetings, sign-offs and the boilerplate of regular senders come round again and again.
@lru_cache(maxsize=4096)
def _sentence(text: str) -> Sentence:
    words = [START, *words_of(text), END]
    hits = cue_automaton().find(words)
    return Sentence(text, words, _cues_that_count(hits, words) if hits else [], is_question(text))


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
        if cue in _NEGATABLE and _is_negated(cue, words, start):
            continue
        if cue in _HYPOTHETICAL_WITHIN and _follows(
            "condition", _HYPOTHETICAL_WITHIN[cue], words, start
        ):
            continue
        cues.append(cue)
    return cues


def _is_negated(cue: str, words: list[str], start: int) -> bool:
    """A negator reaches two words, or across small ones: "no need for an emergency meeting"."""
    fillers, at = word_set("filler"), start - 1
    while (words[at] in fillers or _is_adverb(words, at)) and start - at < _LONGEST_NEGATION:
        at -= 1
    # A subject is written like a headline: "No heating urgent".
    reach = start - at if cue == "flag" else max(2, start - at)
    return _follows("negator", reach, words, start)


def _is_adverb(words: list[str], at: int) -> bool:
    """What ends in "ly" after "no" is a noun, as in "No reply urgent"."""
    word = words[at]
    return word.endswith(("mente", "ement")) or (word.endswith("ly") and words[at - 1] != "no")


def _follows(kind: str, reach: int, words: list[str], start: int) -> bool:
    wanted = word_set(kind)
    for word in reversed(words[max(0, start - reach) : start]):
        if word in wanted:
            return True
        if word == PAUSE:
            break
    return False
