"""Removes what servers add above a message: warnings about outside senders, and markings."""

import re
from collections.abc import Sequence
from itertools import takewhile

from triage.mail.footers import FIRST_PERSON
from triage.mail.quote_marks import is_rule
from triage.text.folding import fold
from triage.text.word_lists import WordLists

_MOST_BANNERS = 4
_MOST_LINES = 5
_LONGEST_BANNER = 400
_WORDS = WordLists("triage.mail")
_OPENING = _WORDS.pattern(r"\W*(?:<banner_labels>|<banner_openings>)")
_ORIGIN = _WORDS.finder("banner_origins")
_SENTENCE = re.compile(r"(?:[^.!]|\.\S)+")
_TAG = _WORDS.pattern(r"\W*(?:<banner_labels>\W+)?<banner_tags>(?:\W+(?:\w+ )?<banner_labels>)?\W*")
_MARKING = _WORDS.pattern(
    r"(?:<marking_labels> ?: ?|\[(?=.*\]$))(?:[^:]{0,40}(?:<markings>|\W))?<markings>"
    r"(?: <marking_words>){0,3}\W*"
)
_FENCE = re.compile(r"\w+Banner(Start|End)")
_MOST_FENCED_LINES = 30


def without_banners(lines: Sequence[str]) -> Sequence[str]:
    """Each server on the way may have added one. A message is never left with nothing."""
    lines = _without_fenced(lines)
    for _ in range(_MOST_BANNERS):
        first = _next_words(lines, 0)
        opening = lines[first : first + _MOST_LINES]
        length = opening and (_warning(opening) or _is_tag(opening[0]))
        if not length or (rest := _next_words(lines, first + length)) == len(lines):
            break
        lines = lines[rest:]
    return lines


def _next_words(lines: Sequence[str], index: int) -> int:
    while index < len(lines) and (not lines[index].strip() or is_rule(lines[index])):
        index += 1
    return index


def _without_fenced(lines: Sequence[str]) -> Sequence[str]:
    """Proofpoint puts a marker above and below its own, which plain text shows."""
    fences = (_FENCE.fullmatch(line[:100].strip()) for line in lines[:_MOST_FENCED_LINES])
    at = {fence[1]: index for index, fence in enumerate(fences) if fence}
    if len(at) < 2 or at["End"] < at["Start"]:
        return lines
    return [*lines[: at["Start"]], *lines[at["End"] + 1 :]]


def _warning(lines: Sequence[str]) -> int:
    """How many of the first lines only say that this mail is from outside, and advise on it."""
    paragraph = [fold(line[: _LONGEST_BANNER + 1]) for line in takewhile(bool, lines)]
    return next((end for end in range(len(paragraph), 0, -1) if _is_warning(paragraph[:end])), 0)


def _is_warning(lines: Sequence[str]) -> bool:
    text = " ".join(lines)
    if not _ORIGIN.search(text) or FIRST_PERSON.search(text) or len(text) > _LONGEST_BANNER:
        return False
    sentences = [one for one in _SENTENCE.findall(text) if any(map(str.isalpha, one))]
    origins = [found for one in sentences if (found := _tells_its_origin(one))]
    advice = [one for one in sentences if _WORDS.says("banner_advice", one)]
    rest = [one for one in sentences if not (_tells_its_origin(one) or one in advice)]
    if not origins or not all(map(_is_label, rest)):
        return False
    # An author might go on: "This mail came from outside and looks like a scam."
    is_terse = all(len(one.string[one.end() :].split()) <= 3 for one in origins)
    ends_in_it = _WORDS.says("banner_advice", lines[-1]) or bool(_ORIGIN.search(lines[-1]))
    return ends_in_it and (is_terse or bool(advice and _OPENING.match(text)))


def _tells_its_origin(sentence: str) -> re.Match[str] | None:
    found = list(_ORIGIN.finditer(sentence))
    return found[-1] if found and _WORDS.says("banner_mail", sentence) else None


def _is_label(sentence: str) -> bool:
    return bool(_WORDS.finder("banner_labels").fullmatch(sentence.strip(" *[]")))


def _is_tag(line: str) -> bool:
    """A marking that calls mail confidential stays: the owner's privacy rules may look for it."""
    line = fold(line[:_LONGEST_BANNER].strip())
    is_marking = _MARKING.fullmatch(line) and not _WORDS.says("secret_markings", line)
    return bool(is_marking or (_TAG.fullmatch(line) and "?" not in line))
