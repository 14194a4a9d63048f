"""Cuts the options out of "A or B?", where they are short and built alike."""

import re
from dataclasses import dataclass
from itertools import takewhile

from triage.questions.grammar import lists_of, plain_words
from triage.text.folding import fold
from triage.text.sentences import is_question

_MOST_OPTIONS = 3
_LONGEST_OPTION = 3
_TOKEN = re.compile(r"[^\s,:;?¿!]+(?:[,:]\d+)*|[,:;¿]")
_PLAIN_WORD = re.compile(r"[$€£]?(?:[^\W_]{1,20}|\d{1,6}[.,:]\d{1,3})(?:-[^\W_]{1,20})?[%€]?")
_BREAKS = frozenset((":", ";", "¿", "-", "–", "—", "--"))


@dataclass(frozen=True, slots=True)
class _Option:
    lead: tuple[str, ...]
    """A preposition, an article, or both."""
    core: tuple[str, ...]

    def words(self, lead: int) -> str:
        """With no more than so many words before its core."""
        return " ".join((*self.lead, *self.core)[-(lead + len(self.core)) :])

    def __len__(self) -> int:
        return len(self.lead) + len(self.core)


def options_in(sentence: str, language: str, *, is_choice: bool) -> list[str]:
    """As the sender wrote them. Unless `is_choice`, "or" may mean that either will do."""
    words, tokens = lists_of(language), _TOKEN.findall(sentence)
    ors = [at for at, token in enumerate(tokens) if token.lower() in words.phrases("or")]
    if len(ors) != 1:
        return []
    left, right = tokens[: ors[0]], tokens[ors[0] + 1 :]
    if left[-1:] == [","]:
        left.pop()
    earlier, last = _ending(left, language), _beginning(right, language)
    if not _is_safe(last, language):
        return []
    if language != "de" and not last.lead and last.core[0].istitle():
        earlier = _name_in(earlier)
    left = left[: len(left) - len(earlier)]
    stands_alone = not left or left[-1] in _BREAKS
    is_contrast = bool(last.lead) and _is(last.lead[0], language, "prepositions")
    prefers = is_choice or is_contrast or words.says("preferring", plain_words(sentence))
    if not (stands_alone or (prefers and is_question(sentence))):
        return []
    options = [earlier, last]
    if left[-1:] == [","] and (first := _first_of_three(left[:-1], last, language)):
        options.insert(0, first)
    if not all(_is_safe(one, language) and _are_alike(one, last, language) for one in options):
        return []
    if _may_describe_a_noun(earlier, last, left, language):
        return []
    # In "by train or bus" the preposition belongs to both, and the answer does without it.
    texts = [one.words(lead=len(last.lead)) for one in options]
    return texts if len(set(map(fold, texts))) == len(texts) <= _MOST_OPTIONS else []


def _is(token: str, language: str, *names: str) -> bool:
    if len(token) == 1 and token in "ABCDE":  # It names an option, and is no article.
        return False
    # French joins a verb to its subject: "préfères-tu".
    word = fold(token).rpartition("-")[2] if language == "fr" else fold(token)
    return lists_of(language).finder(*names).fullmatch(word) is not None


def _ending(tokens: list[str], language: str) -> _Option:
    """The option that these words end in."""
    start = len(tokens)
    while start and not _is_boundary(tokens[start - 1], language):
        start -= 1
    lead = start
    for name in ("determiners", "prepositions"):
        if lead and _is(tokens[lead - 1], language, name):
            lead -= 1
    return _Option(tuple(tokens[lead:start]), tuple(tokens[start:]))


def _is_boundary(token: str, language: str) -> bool:
    is_mark = token == "," or token in _BREAKS
    return is_mark or _is(token, language, "choosing", "prepositions", "determiners")


def _beginning(tokens: list[str], language: str) -> _Option:
    """The option that these words begin with, less what goes for all: "… for the launch"."""
    start = 0
    for name in ("prepositions", "determiners"):
        if start < len(tokens) and _is(tokens[start], language, name):
            start += 1
    end = start
    while (
        end < len(tokens) and tokens[end] != "," and not _is(tokens[end], language, "prepositions")
    ):
        end += 1
    core = tokens[start:end]
    # German puts the verb of both after the last noun.
    if language == "de" and len(core) > 1 and core[-2].istitle() and core[-1].islower():
        core.pop()
    return _Option(tuple(tokens[:start]), tuple(core))


def _first_of_three(tokens: list[str], last: _Option, language: str) -> _Option | None:
    """What stands before a comma may as well be a name, or the topic: "For lunch, A or B?"."""
    option = _ending(tokens, language)
    before = tokens[: len(tokens) - len(option)]
    if not before or not option.core or not _are_alike(option, last, language):
        return None
    is_listed = before[-1] in _BREAKS or _is(before[-1], language, "choosing")
    return option if is_listed and len(option.lead) == len(last.lead) else None


def _name_in(option: _Option) -> _Option:
    """In "call Tess or Owen" the verb goes with both."""
    name = tuple(takewhile(str.istitle, reversed(option.core)))[::-1]
    return _Option((), name) if 0 < len(name) < len(option.core) else option


def _may_describe_a_noun(one: _Option, last: _Option, before: list[str], language: str) -> bool:
    """In "the report on the sale or the summary", the sale is no option."""
    has_own_preposition = len(one.lead) > len(last.lead)
    return has_own_preposition and any(_is(word, language, "determiners") for word in before[-3:])


def _is_safe(option: _Option, language: str) -> bool:
    return 0 < len(option.core) <= _LONGEST_OPTION and all(
        _PLAIN_WORD.fullmatch(word) and not lists_of(language).says("no_option", fold(word))
        for word in option.core
    )


def _are_alike(one: _Option, last: _Option, language: str) -> bool:
    """Otherwise a word of one may belong to both, or to neither."""

    def has_article(option: _Option) -> bool:
        return any(_is(word, language, "determiners") for word in option.lead)

    if has_article(one) != has_article(last) or (last.lead and not one.lead):
        return False
    if has_article(one) and language != "de":
        own_words = len(last.core) - _is(last.core[-1], language, "stand_ins")
        return own_words <= len(one.core)
    are_names = all(word[0].isupper() for word in (*one.core, *last.core))
    return are_names or len(one.core) == len(last.core)
