"""Codes made of words: "maple-river-stone"."""

import re
from collections.abc import Iterator

from triage.model.redaction.context import AHEAD, CLAUSE_END, NAMES_IT_AFTER, QUOTED, WORDS, Cue
from triage.model.redaction.secret import Secret, SecretKind
from triage.text.folding import fold

_WORD = re.compile(r"[a-z]+")
_JOINED_WORDS = re.compile(r"[a-z]{2,12}(?:[_-][a-z]{2,12}){2,7}(?:-\d{1,4})?(?![\w@/-]|\.\w)")
_SPACED_WORDS = re.compile(rf"[a-z]{{3,12}}(?:[ -][a-z]{{2,12}}){{0,7}}?{CLAUSE_END}(?!\.\w)")
_PARAGRAPH_BREAK = re.compile(r"\n\r?\n[ \t]{0,20}")
_LINE_OF_WORDS = re.compile(r"[a-z]{3,12}(?:[ _-][a-z]{3,12}){2,7}(?=[ \t\r]{0,20}(?:\n|\Z))")
_PROSE = WORDS.phrases("small", "and", "is", "about_code")
_DESCRIPTION = WORDS.finder("describes_code")
_ADJECTIVE = re.compile(
    rf"{WORDS.any_of('state')}"
    r"|[a-z]{3,}(?:ed|ing|ly|[ai]ble|ive|ory|ary|ig|lich|bar|ado|ido|ada|ida|oire|aire|ement|mente)\b"
)


def joined_words(cue: Cue) -> Iterator[Secret]:
    """Three or more words with hyphens between them, on either side of the cue."""
    link, earlier = cue.announcement(), cue.before(NAMES_IT_AFTER)
    for position in filter(None, (cue.beside(), link and link.end(), earlier and earlier.start())):
        code = _JOINED_WORDS.match(cue.folded, position)
        if code and position != cue.end and _are_unconnected(code[0]):
            yield Secret(*code.span(), SecretKind.CODE)


def spaced_words(cue: Cue) -> Iterator[Secret]:
    """Words in quotes, or words that end the clause that announces the code."""
    if not (link := cue.announcement()):
        return
    if not link["aside"] and (quoted := QUOTED.match(cue.text, link.end())):
        yield Secret(*quoted.span(1), SecretKind.CODE)
    code = _SPACED_WORDS.match(cue.folded, link.end())
    if code and _is_code(cue.text[code.start() : code.end()]):
        # One or two words are as often a remark, so they need the cue right before them.
        is_direct = not link["aside"] and "\n" not in link[0]
        if is_direct or len(_WORD.findall(code[0])) >= 3:
            yield Secret(*code.span(), SecretKind.CODE)


def line_of_words(cue: Cue) -> Iterator[Secret]:
    """A paragraph of a few words, soon after the cue."""
    for gap in _PARAGRAPH_BREAK.finditer(cue.folded, cue.end, cue.end + AHEAD):
        if line := _LINE_OF_WORDS.match(cue.folded, gap.end()):
            written = cue.text[line.start() : line.end()]
            is_heading = " " in written and not written.islower()
            if _is_code(written) and not is_heading:
                yield Secret(*line.span(), SecretKind.CODE)


def _is_code(phrase: str) -> bool:
    folded = fold(phrase)
    if len(_WORD.findall(folded)) < 3 and (_DESCRIPTION.match(folded) or _ADJECTIVE.search(folded)):
        return False
    is_one_case = phrase.islower() or phrase.isupper() or phrase.istitle()
    return is_one_case and _are_unconnected(folded) and not _ADJECTIVE.match(folded)


def _are_unconnected(phrase: str) -> bool:
    """Words drawn from a list have no articles or prepositions among them, as prose does."""
    return _PROSE.isdisjoint(_WORD.findall(phrase))
