"""Finds the clause of a sentence that asks, and how it opens."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache

from triage.questions.english import direct_order
from triage.text.sentences import is_question
from triage.text.tokens import END, PAUSE, words_of
from triage.text.word_lists import WordLists

_LONGEST_SENTENCE = 400


class Opening(StrEnum):
    """Each is a word list. Of two that match equally far, the earlier counts."""

    MIND = auto()
    FREE = auto()
    INVITE = auto()
    REQUEST = auto()
    COMMAND = auto()
    SIGN_OFF = auto()
    OBTAIN = auto()
    MAY_I = auto()
    CAN_WE = auto()
    SHALL_WE = auto()
    LET_US = auto()
    HOW_ABOUT = auto()
    SHALL_I = auto()
    WANT_TO = auto()
    WANT = auto()
    I_CAN = auto()
    FACT = auto()
    WHETHER = auto()
    NONE = auto()
    """A question by its mark alone: "Still on for lunch?". It has no list."""


_LISTED = tuple(one for one in Opening if one is not Opening.NONE)


@cache
def lists_of(language: str) -> WordLists:
    return WordLists("triage.questions", language)


@dataclass(frozen=True, slots=True)
class Clause:
    """The asking clause and all that follows it, as `words_of` gives them."""

    language: str
    opening: Opening
    before: str
    text: str
    rest: str
    """What follows the opening."""
    is_question: bool

    def says(self, name: str) -> bool:
        return lists_of(self.language).says(name, self.text)

    def verb_is(self, name: str) -> bool:
        words = lists_of(self.language)
        if self.language == "de":  # Its verb may come last.
            return words.says(name, self.text)
        return words.pattern(rf"(?:<fillers> ){{0,4}}<{name}>").match(self.rest) is not None


def plain_words(sentence: str) -> str:
    # Spanish may open its question in the middle of a sentence.
    words = words_of(sentence[:_LONGEST_SENTENCE].replace("¿", ",").replace("...", ","))
    return f"{' '.join(words).strip(', ')} {END}"


def opens_with(name: str, sentence: str, language: str) -> bool:
    """At its start, or after a name or the like."""
    template = rf"(?:(?:\w+ ){{0,2}}, )?(?:<lead_ins> (?:, )?){{0,3}}<{name}>"
    return lists_of(language).pattern(template).match(plain_words(sentence)) is not None


def asking_clause(sentence: str, language: str) -> Clause | None:
    """The first clause with an opening. "I can" counts only where no other has one."""
    if len(sentence) > _LONGEST_SENTENCE:
        return None
    words = lists_of(language)
    text = words.finder("or_not").sub("", plain_words(sentence)).replace("  ", " ")
    starts = sorted({0, *_after_pauses(text), *_run_on(text, language)})
    found = (_clause(text[:at], text[at:], language, is_question(sentence)) for at in starts)
    clauses = [clause for clause in found if clause]
    if not clauses and is_question(sentence) and not words.says("question_words", text):
        return Clause(language, Opening.NONE, "", text, text, is_question=True)
    return min(clauses, key=lambda clause: clause.opening is Opening.I_CAN, default=None)


def _after_pauses(text: str) -> list[int]:
    return [at + 2 for at, mark in enumerate(text) if mark == PAUSE]


def _run_on(text: str, language: str) -> list[int]:
    """After a question word, "do you" goes on with that question."""
    words = lists_of(language)
    asked = words.finder("question_words", "or").search(text)
    found = words.finder("run_on").finditer(text, 0, asked.start() if asked else len(text))
    return [match.start() for match in found]


def _clause(before: str, text: str, language: str, asks: bool) -> Clause | None:
    words = lists_of(language)
    embedded = words.pattern(r"(?:<lead_ins> ){0,3}(?:<embedding>|(<embedding_request>)) ")
    if match := embedded.match(text):
        text, asks = direct_order(text[match.end() :]), True
        if not text or (match[1] and _is_only_a_condition(text, language)):
            return Clause(language, Opening.FACT, before, text, text, asks)
    elif not words.finder(Opening.MAY_I).match(text):  # "OK to pay?" is no "OK, …".
        text = words.pattern(r"^(?:<lead_ins> ){1,3}").sub("", text)
    if words.finder("subordinate").match(text):
        return None
    ends = {one: found.end() for one in _LISTED if (found := words.finder(one).match(text))}
    if ends:
        opening = max(ends, key=ends.__getitem__)
        return Clause(language, opening, before, text, text[ends[opening] :].lstrip(", "), asks)
    if words.finder("commands").match(text) and not asks:
        return Clause(language, Opening.COMMAND, before, text, text, asks)
    return None


def _is_only_a_condition(text: str, language: str) -> bool:
    """Nobody waits for an answer to "let me know if it breaks"."""
    words = lists_of(language)
    decided = words.finder("request", "may_i", "shall_i", "free", "invite").match(text)
    return not (decided or words.finder("agreeing", "interest").search(text))
