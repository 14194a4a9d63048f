"""Cuts a message into the passages that the encoder reads, in training as in use."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from triage.mail.quotes import FORWARD_MARKER
from triage.text.sentences import sentences, without_links

PASSAGE_TOKENS = 192
_SUBJECT_TOKENS, _SENTENCE_TOKENS = 32, 64
_START, _END = 0, 2

Tokenize = Callable[[str], list[int]]


@dataclass(frozen=True, slots=True)
class Span:
    """A sentence that may ask something, and its place among its passage's tokens."""

    sentence: str
    tokens: slice


@dataclass(slots=True)
class Passage:
    tokens: list[int] = field(default_factory=lambda: [_START])
    spans: list[Span] = field(default_factory=list)
    forwards: bool = False
    """Some of it is another writer's."""

    def add(self, tokens: list[int], sentence: str = "") -> None:
        if sentence and tokens:
            at = len(self.tokens)
            self.spans.append(Span(sentence, slice(at, at + len(tokens))))
        self.tokens += tokens


def passages_of(
    subject: str, text: str, tokenize: Tokenize, size: int = PASSAGE_TOKENS
) -> Iterator[Passage]:
    """The first opens with the subject. No sentence is split between two."""
    passage = Passage()
    passage.add(tokenize(subject)[:_SUBJECT_TOKENS], subject)
    passage.add([_END])
    note, _, forwarded = without_links(text).partition(FORWARD_MARKER)
    for part, is_own in ((note, True), (forwarded.replace(FORWARD_MARKER, ""), False)):
        for sentence in sentences(part):
            tokens = tokenize(sentence)
            # Text with no full stops is still read to its end.
            for start in range(0, len(tokens), _SENTENCE_TOKENS):
                piece = tokens[start : start + _SENTENCE_TOKENS]
                if len(passage.tokens) + len(piece) > size:
                    yield passage
                    passage = Passage()
                    passage.add([_END])
                passage.add(piece, sentence if is_own else "")
                passage.forwards = not is_own
    yield passage
