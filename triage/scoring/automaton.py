"""Finds thousands of overlapping phrases in one pass over a sentence's words.

It reads the notation of `triage.text`. That package's matcher spells out every alternative, and
the scoring lists have too many.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from triage.text.notation import SKIPS, parts_of, spellings
from triage.text.tokens import END, PAUSE, START, words_of

Words = tuple[str, ...]
Slot = tuple[Words, ...]
"""The alternatives for one place in a phrase."""
Hit = tuple[str, int, int]
"""A cue's name, and the span of words that matched it."""
_Progress = tuple[int, int, Words]
"""A phrase, its next slot, and the words that must come before that slot."""

_ANY = "*"
_SPECIAL: dict[str, Slot] = {
    "^": ((START,), (PAUSE,)),
    **{mark: tuple((_ANY,) * count for count in range(most + 1)) for mark, most in SKIPS.items()},
}


@cache
def _slot(notation: str) -> Slot:
    if notation in _SPECIAL:
        return _SPECIAL[notation]
    choices: list[Words] = []
    for choice in spellings(notation):
        words = tuple(words_of(choice))
        choices += [(*words, END), (*words, PAUSE)] if choice.endswith(".") else [words]
    return tuple(choices)


class _State:
    __slots__ = ("cues", "edges", "otherwise", "progress")

    def __init__(self, progress: frozenset[_Progress]) -> None:
        self.progress = progress
        self.cues: tuple[str, ...] = ()
        self.edges: dict[str, _State] | None = None
        self.otherwise: _State | None = None


class Automaton:
    """The alternatives multiply, so a state is built only when it is first reached."""

    def __init__(self, phrases: Iterable[tuple[str, str]]) -> None:
        self._phrases = [(cue, [*map(_slot, parts_of(text))]) for cue, text in phrases]
        self._state = cache(_State)
        start = frozenset((number, 0, ()) for number in range(len(self._phrases)))
        self._first = self._open(self._state(start))

    def find(self, words: Sequence[str]) -> list[Hit]:
        hits = []
        count = len(words)
        for start, state in enumerate(map(self._first.get, words)):
            end = start + 1
            while state is not None:
                edges = state.edges
                if edges is None:
                    edges = self._open(state)
                for cue in state.cues:
                    hits.append((cue, start, end))
                if end == count:
                    break
                state = edges.get(words[end], state.otherwise)
                end += 1
        return hits

    def _open(self, state: _State) -> dict[str, _State]:
        cues = set()
        following: defaultdict[str, set[_Progress]] = defaultdict(set)
        pending = list(state.progress)
        while pending:
            number, place, words = pending.pop()
            cue, slots = self._phrases[number]
            if words:
                following[words[0]].add((number, place, words[1:]))
            elif place < len(slots):
                pending += [(number, place + 1, choice) for choice in slots[place]]
            else:
                cues.add(cue)
        skipping = following.pop(_ANY, set())
        state.cues = tuple(cues)
        state.otherwise = self._state(frozenset(skipping)) if skipping else None
        state.edges = {
            word: self._state(frozenset(progress | skipping))
            for word, progress in following.items()
        }
        return state.edges
