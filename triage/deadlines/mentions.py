"""Every mention of a time in a text, with the words around it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import chain, islice
from zoneinfo import ZoneInfo

from triage.deadlines.grammar import When, phrases
from triage.deadlines.language import Language, likeliest_first, may_name_a_time
from triage.text.folding import fold_prose
from triage.text.sentences import sentences
from triage.text.tokens import words_of

MAX_CHARACTERS = 20_000
_MAX_MENTIONS = 100
_REACH = 160
_LINK = re.compile(r"(?:https?://|www\.)\S*[^\s.,?!)]")
_CLAUSE_BREAK = r"[,;] | - |--|<clause_starts>"


@dataclass(frozen=True)
class Mention:
    when: When
    language: Language
    sentence: str
    start: int
    end: int
    before: str
    """The folded words of the sentence up to the phrase."""
    after: str

    @cached_property
    def clause(self) -> str:
        """The words around the phrase, up to a comma or a conjunction."""
        pauses = self.language.pattern(_CLAUSE_BREAK)
        head, tail = pauses.split(self.before), pauses.split(self.after)
        if len(head[-1].split()) + len(tail[0].split()) > 1:
            return f"{head[-1]}\0{tail[0]}"
        return " ".join(head[-2:]) + "\0" + " ".join(tail[:2])

    def follows(self, name: str) -> bool:
        template = rf"<{name}>[ :(-]{{0,3}}(?:<fillers> ?){{0,3}}$"
        return self.language.pattern(template).search(self.before[-60:]) is not None

    def precedes(self, name: str) -> bool:
        return self.language.pattern(rf"[ ,.)]{{0,3}}<{name}>").match(self.after) is not None

    def clause_says(self, name: str) -> bool:
        return self.language.says(name, self.clause)

    def head_says(self, name: str) -> bool:
        return self.language.says(name, self.clause.partition("\0")[0])

    def sentence_says(self, name: str) -> bool:
        return self.language.says(name, f"{self.before}\0{self.after}")


def local_time(sent_at: datetime, zone: ZoneInfo) -> datetime | None:
    try:
        return sent_at.astimezone(zone)
    except OverflowError:
        return None


def readable(text: str) -> str:
    text = unicodedata.normalize("NFC", text[:MAX_CHARACTERS])
    return _LINK.sub("link", text) if "://" in text or "www." in text else text


def mentions(text: str, cue: str = "") -> list[Mention]:
    """`cue` is a template that a sentence must match to be read at all."""
    words = words_of(text)
    if not may_name_a_time(text, words):
        return []
    return list(islice(_mentions(text, cue, likeliest_first(words)), _MAX_MENTIONS))


def _mentions(text: str, cue: str, order: list[Language]) -> Iterator[Mention]:
    paragraphs = (part for part in text.split("\n\n") if may_name_a_time(part, words_of(part)))
    for sentence in chain.from_iterable(map(sentences, paragraphs)):
        if not may_name_a_time(sentence, words := words_of(sentence)):
            continue
        language = likeliest_first(words, order)[0]
        folded = fold_prose(sentence)
        if not language.pattern(cue).search(folded):
            continue
        for start, end, when in phrases(folded, language):
            before, after = folded[max(start - _REACH, 0) : start], folded[end : end + _REACH]
            yield Mention(when, language, sentence, start, end, before, after)
