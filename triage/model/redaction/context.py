"""A cue, and the places around it where its value may stand.

Every look is at a fixed stretch of text, which keeps the time linear.
"""

import re
from typing import NamedTuple

from triage.text.word_lists import WordLists

WORDS = WordLists("triage.model.redaction")
AHEAD, BEHIND = 200, 70
"""How many characters are looked at after a cue, and before it."""

IS, FILLER, AND = WORDS.any_of("is"), WORDS.any_of("filler"), WORDS.any_of("and")
NO_VALUE = WORDS.phrases("small", "state")
CLAUSE_END = rf"(?=[ \t]{{0,40}}(?:[\r\n.,;!)]|\Z)| {AND})"
QUOTED = re.compile(r"[\"“„«'`] ?([^\n\"“”»'`\0]{1,100}?) ?[\"“”»'`](?!\w)")

_BESIDE = re.compile(rf"(?:[\s:=#.*\"'()>-]|{IS}|{FILLER}){{0,14}}")
_ASIDE = r"(?:[ \t]{1,3}[^\s:=\0]{0,30}[^\s:=.!?\0]){0,7}?"  # "for the staging server"
_ANNOUNCED = re.compile(
    rf"[\"'*]{{0,2}}(?P<aside>{_ASIDE})[ \t]{{0,20}}"
    rf"(?:{IS}(?: {FILLER})?\s{{0,2}}[:=]?|(?P<colon>:(?!//)|=>?|->|-(?= )))\*{{0,2}}\s{{0,40}}"
)
NAMES_IT_AFTER = re.compile(
    rf"(?<!\S)(\S{{4,}}) (?:{IS}|{WORDS.any_of('as')})(?: [^\s.,!?]{{1,20}}){{0,4}}[ -]\Z"
)


class Cue(NamedTuple):
    text: str
    folded: str
    start: int
    end: int

    @property
    def word(self) -> str:
        return self.folded[self.start : self.end]

    def around(self, ahead: int = BEHIND) -> tuple[int, int]:
        return max(self.start - BEHIND, 0), self.end + ahead

    def before(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """A match just before the cue, for a pattern that ends in `\\Z`."""
        return pattern.search(self.folded, max(self.start - BEHIND, 0), self.start)

    def beside(self) -> int:
        """Where the value stands in "code 1234" and "code no. 1234"."""
        link = _BESIDE.match(self.folded, self.end)
        return link.end() if link else self.end

    def announcement(self) -> re.Match[str] | None:
        """What leads to the value in "code: 1234" and "the code for the door is 1234"."""
        return _ANNOUNCED.match(self.folded, self.end)

    def value_starts(self) -> list[int]:
        link = self.announcement()
        return [self.beside(), link.end()] if link else [self.beside()]
