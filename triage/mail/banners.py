"""Removes what servers add above a message: warnings about outside senders, and markings."""

import re
from collections.abc import Sequence
from itertools import takewhile

from triage.mail.footers import FIRST_PERSON
from triage.mail.quote_marks import next_text
from triage.text.folding import fold
from triage.text.word_lists import WordLists

_MOST_BANNERS = 4
_MOST_LINES = 5
_LONGEST_BANNER = 400
_WORDS = WordLists("triage.mail")
_OPENING = _WORDS.pattern(r"\W*(?:(?P<label><banner_labels>)|<banner_openings>)")
_ORIGIN = _WORDS.finder("banner_origins")
_SENTENCE = re.compile(r"(?:[^.!]|\.\S)+")
_TAG = _WORDS.pattern(r"\W*(?:<banner_labels>\W+)?<banner_tags>(?:\W+(?:\w+ )?<banner_labels>)?\W*")
_MARKING = _WORDS.pattern(r"\[(.*)\]|<marking_labels> ?:(.*)")
_MARKINGS = _WORDS.phrases("markings")
_MARKING_WORDS = _MARKINGS | _WORDS.phrases("marking_words")
_FENCE = re.compile(r"\w+Banner(Start|End)")
_MOST_FENCED_LINES = 30


def without_banners(lines: Sequence[str], domain: str) -> Sequence[str]:
    """Each server on the way may have added one. `domain` is the sender's."""
    lines = _without_fenced(lines)
    for _ in range(_MOST_BANNERS):
        first = next_text(lines, 0)
        opening = lines[first : first + _MOST_LINES]
        length = opening and (_warning(opening) or _is_tag(opening[0], domain))
        if not length:
            break
        lines = lines[next_text(lines, first + length) :]
    return lines


def _without_fenced(lines: Sequence[str]) -> Sequence[str]:
    """Proofpoint puts a marker above and below its own, which plain text shows."""
    if "Banner" not in "".join(lines[:_MOST_FENCED_LINES]):
        return lines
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
    opening = _OPENING.match(text)
    if not opening or FIRST_PERSON.search(text) or len(text) > _LONGEST_BANNER:
        return False
    # A banner need not end in a full stop, so the author's first line may seem to go on from it.
    if not (_WORDS.says("banner_advice", lines[-1]) or _ORIGIN.search(lines[-1])):
        return False
    sentences = [one for one in _SENTENCE.findall(text) if any(map(str.isalpha, one))]
    rest = [one for one in sentences if not _tells_its_origin(one, bool(opening["label"]))]
    return len(rest) < len(sentences) and all(map(_is_advice, rest))


def _tells_its_origin(sentence: str, is_labelled: bool) -> bool:
    """And no more. An author would go on, to say what is wrong with such a mail."""
    *before, after = _ORIGIN.split(sentence)
    is_all = len(after.split()) <= 3 or (is_labelled and _WORDS.says("banner_advice", after))
    return bool(before) and is_all and _WORDS.says("banner_mail", sentence)


def _is_advice(sentence: str) -> bool:
    is_a_label = _WORDS.finder("banner_labels").fullmatch(sentence.strip(" *[]"))
    return bool(is_a_label) or _WORDS.says("banner_cautions", sentence)


def _is_tag(line: str, domain: str) -> bool:
    """A marking with any other word in it stays: the owner's privacy rules may look for that."""
    line = fold(line[:_LONGEST_BANNER].strip())
    if _TAG.fullmatch(line) and "?" not in line:
        return True
    marking = _MARKING.fullmatch(line)
    words = set(re.findall(r"\w+", marking[1] or marking[2] or "")) if marking else set()
    return bool(words & _MARKINGS) and words <= _MARKING_WORDS.union(domain.split("."))
