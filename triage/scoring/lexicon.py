"""The word lists that scoring reads, in all languages at once, since mail mixes them."""

from functools import cache

from triage.scoring.automaton import Automaton
from triage.text.word_lists import WordLists

EXCEPTION = "!"
"""Put before a cue's name, for a phrase that cancels the cue."""

_WORDS = WordLists("triage.scoring")
word_set = _WORDS.words
FRAUD_STEMS = _WORDS.phrases("fraud")


@cache
def cue_automaton() -> Automaton:
    return Automaton(
        (EXCEPTION + name if entry.meaning == "except" else name, entry.phrase)
        for name, listed in _WORDS.lists()
        if not listed.kind
        for entry in listed.entries
    )
