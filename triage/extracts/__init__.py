"""The sentences of a message that are worth showing. Callers pass text that is already masked."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from triage.deadlines.language import likeliest
from triage.text.folding import fold_prose
from triage.text.sentences import is_question, sentences
from triage.text.word_lists import LANGUAGES, WordLists

_READ_CHARACTERS = 20_000
_LINK = re.compile(r"[<(\[]?(?:https?://|www\.)\S*[^\s.,;!?]", re.IGNORECASE)
_WORD = re.compile(r"\b[^\W\d]+\b")
_NOT_PROSE = re.compile(r"[@©]|\|[^|]*\||</?[a-z]+[ >]|\[(?:image|cid)\b", re.IGNORECASE)
_LIST_MARK = re.compile(r"(?:[-*•·▪►→#>]+|\d\d?[.)]) +")
_ADDRESSEE = re.compile(
    r"(?:,?(?: [A-ZÀ-Þ][\w'.-]{0,20}){1,4}|(?: \w{1,12}){0,2}(?= ?[,:])| \w{1,12}(?=!|$)|)"
    r"(?: ?[,:!.]+ ?| [-–—]+ ?|$)"
)
_POSTSCRIPT = re.compile(r"^P\.?S\b|\?$")
_SIGN_OFF = r"<sign_offs>(?:,? [\w.'-]{1,20})?[ ,.!]*$"
_HEADLINE_WORDS = 4
_SIGNATURE_LINES = 8
_WORDS = WordLists(__name__)
_WORDS_IN = {code: WordLists(__name__, code) for code in LANGUAGES}


def _says(name: str, sentence: str) -> bool:
    return _WORDS.says(name, fold_prose(sentence))


def _opening(template: str, sentence: str) -> int:
    """How long the match at the sentence's start is; 0 for none."""
    match = _WORDS.pattern(template).match(fold_prose(sentence))
    return match.end() if match else 0


def body_sentences(text: str) -> list[str]:
    """Without the greeting and the sign-off, unless there is nothing else."""
    whole = list(sentences(text[:_READ_CHARACTERS]))
    body = [after_greeting(sentence) for sentence in whole[:2]] + whole[2:]
    body = list(filter(None, body))
    for at in range(max(len(body) - _SIGNATURE_LINES, 1), len(body)):
        if _opening(_SIGN_OFF, body[at]) and body[at][-1] not in ".!":
            body[at:] = filter(_POSTSCRIPT.search, body[at:])
            break
    while len(body) > 1 and _is_closing(body[-1]):
        body.pop()
    return body or whole


def after_greeting(sentence: str) -> str:
    if greeting := _opening("<greetings>", sentence):
        addressee = _ADDRESSEE.match(sentence, greeting)
        return sentence[addressee.end() :] if addressee else sentence
    name_alone = len(sentence.split()) <= 3 and sentence.istitle() and sentence[-1] in ",:-"
    return "" if name_alone else sentence


def _is_closing(sentence: str) -> bool:
    name = len(sentence.split()) <= 3 and sentence[-1].isalpha() and sentence.istitle()
    return name or _opening(_SIGN_OFF, sentence) > 0


def is_sign_off(sentence: str) -> bool:
    """Alone or with a name. "Love it" and "Best option" say something."""
    rest = sentence[_opening("<sign_offs>", sentence) :].strip(" ,.!")
    return _opening(_SIGN_OFF, sentence) > 0 and not rest[:1].islower()


def is_postscript(sentence: str) -> bool:
    return _POSTSCRIPT.search(sentence) is not None


def is_boilerplate(sentence: str) -> bool:
    return _says("boilerplate", sentence)


def is_small_talk(sentence: str) -> bool:
    return _says("small_talk", sentence) or _opening(_SIGN_OFF, sentence) > 0


def position_of(quote: str, body: list[str]) -> int | None:
    """The sentence that a quote came from, though one of them was cut or masked since."""
    wanted = set(_WORD.findall(quote))
    shared = [len(wanted.intersection(_WORD.findall(sentence))) for sentence in body]
    most = max(shared, default=0)
    return shared.index(most) if most and most * 2 >= len(wanted) else None


def highlights(text: str) -> Iterator[str]:
    """A newsletter's informative sentences: its list items first, then its prose.

    A card takes the first few, so the others are never weighed.
    """
    body = body_sentences(text)
    items = list(_informative(one[mark.end() :] for one in body if (mark := _LIST_MARK.match(one))))
    prose = _informative(one for one in body if not _LIST_MARK.match(one))
    seen: set[str] = set()
    for line in chain(items, prose) if len(items) > 1 else chain(prose, items):
        if line not in seen:
            seen.add(line)
            yield line


def _informative(candidates: Iterable[str]) -> Iterator[str]:
    lines = (" ".join(_LINK.sub("", one).split()).strip(" *_|:-") for one in candidates)
    return filter(_is_informative, lines)


def _is_informative(line: str) -> bool:
    words = [word for word in line.split() if word[:1].isalpha()]
    # Scripts without spaces make few, long words.
    enough = len(words) >= _HEADLINE_WORDS or sum(letter > "\u2e80" for letter in line) >= 10
    navigation = _NOT_PROSE.search(line)
    return enough and not (navigation or is_boilerplate(line) or is_small_talk(line))


def promises(text: str) -> Iterator[str]:
    """Sentences in which the writer undertakes something that can be done and ticked off."""
    for sentence in body_sentences(text):
        words, folded = _WORDS_IN[likeliest(sentence).code], fold_prose(sentence)
        if is_question(sentence) or words.says("hedges", folded):
            continue
        clauses = words.pattern(r"; |,? <clause_starts>").split(folded)
        if any(_is_promise(clause, words) for clause in clauses):
            yield sentence


def _is_promise(clause: str, words: WordLists) -> bool:
    promise = words.finder("promises").search(clause)
    if not promise:
        return False
    before, rest = clause[: promise.start()].rpartition(",")[2], clause[promise.start() :]
    if words.says("negations", f"{before[-12:]} {rest.partition(',')[0]}"):
        return False
    return words.says("tasks", words.finder("vague").sub("", rest))
