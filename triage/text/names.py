"""People's names, reduced to what a hurried reader sees."""

import re
from functools import lru_cache

from triage.text.lookalikes import words_as_seen
from triage.text.word_lists import WordLists

_WORDS = WordLists("triage.text")
ROLE_WORDS = _WORDS.words("role")
"""Words that name a department or a shared mailbox, not a person."""
_TITLES = _WORDS.words("title")
_IN_BRACKETS = re.compile(r"[(\[].*")


@lru_cache(maxsize=8192)
def name_words(name: str) -> tuple[str, ...]:
    """Without titles, initials and whatever follows a bracket."""
    words = words_as_seen(_IN_BRACKETS.sub("", name[:100]))
    return tuple(word for word in words if len(word) > 1 and word.isalpha() and word not in _TITLES)


def name_key(name: str) -> frozenset[str]:
    """A person's first two names in either order; empty for a department or a lone first name."""
    words = name_words(name)
    if len(words) < 2 or "@" in name or not ROLE_WORDS.isdisjoint(words):
        return frozenset()
    return frozenset(words[:2])
