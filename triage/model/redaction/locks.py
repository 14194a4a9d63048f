"""What opens a safe, a padlock or a door. It may be shorter than a code, or look like a date."""

import re
from collections.abc import Iterator

from triage.model.redaction.context import WORDS, Cue
from triage.model.redaction.ordinary import precedes_noun
from triage.model.redaction.secret import Secret, SecretKind

_WAY = WORDS.any_of("direction")
# "12", "R12" or "12 right". In "R12 L30", the L belongs to the next turn.
_TURN = rf"(?:{_WAY} ?)?\d\d?(?!\d)(?: ?{_WAY}(?! ?\d\d?(?:[ ,-]{{1,3}}{_WAY}|\.|\Z)))?"
_COMBINATION = re.compile(
    rf"(?:(?P<dial>{_TURN}(?:[ ,-]{{1,3}}{_TURN}){{2,5}})|[#*]?\d{{3,8}}[#*]?)"
    r"(?![\w%$€£]|[.,:/-]\d| ?[$€£]| \d)"
)
_LOCK = WORDS.finder("lock", "locked_thing")
_SET_TO = re.compile(" (?:to|auf|a|en|sur) ")
_PLACE = re.compile(rf"\s*(?:{WORDS.any_of('small')}|\Z)")
_CODE_WORDS = WORDS.phrases("bare_code")


def combination(cue: Cue) -> Iterator[Secret]:
    """The number after "combination", or after "code" where a lock is named."""
    link, names_lock = cue.announcement(), _LOCK.search(cue.folded, *cue.around())
    is_direct = link is not None and not link["aside"]
    for number in _numbers(cue, cue.value_starts()):
        if names_lock or (cue.word not in _CODE_WORDS and (is_direct or number["dial"])):
            yield Secret(*number.span(), SecretKind.CODE)


def lock_setting(cue: Cue) -> Iterator[Secret]:
    """As in "the padlock on the shed is 0451", but not "the padlock's price is 120"."""
    link = cue.announcement()
    if not link or not _PLACE.match(link["aside"]):
        link = _SET_TO.match(cue.folded, cue.end)
    for number in _numbers(cue, [link.end()] if link else []):
        yield Secret(*number.span(), SecretKind.CODE)


def dial_setting(cue: Cue) -> Iterator[Secret]:
    """As in "locker: 22-8-31" and "I set the safe to 14-22-36"."""
    link = _SET_TO.match(cue.folded, cue.end)
    for number in _numbers(cue, [link.end() if link else cue.beside()]):
        if number["dial"]:
            yield Secret(*number.span(), SecretKind.CODE)


def _numbers(cue: Cue, positions: list[int]) -> Iterator[re.Match[str]]:
    for position in positions:
        number = _COMBINATION.match(cue.folded, position - (cue.folded[position - 1] == "#"))
        if number and not precedes_noun(cue.folded, number.end()):
            yield number
