"""One name for each of Gmail's own labels, however a source spells it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from triage.mail.characters import one_line
from triage.mail.headers import Headers
from triage.mail.limits import MAX_FIELD_CHARACTERS
from triage.text.folding import fold
from triage.text.word_lists import WordLists

_LABEL = re.compile(r'(?:"[^"]*"|[^,])+')
_SYSTEM_LABELS = {"drafts": "draft", "chats": "chat", "bin": "trash", "sent mail": "sent"}
_ONLY_IN_ENGLISH = frozenset({"inbox", "sent", "archived", "opened", "unread"})
_WORDS = WordLists("triage.mail")
_CATEGORY = _WORDS.pattern(r"<category>\W{1,3}(<categories>)\W?")


def tidy_labels(names: Iterable[str]) -> frozenset[str]:
    """The API says CATEGORY_SOCIAL and DRAFT where Takeout says Category Social and Drafts."""
    return frozenset(filter(None, map(_tidy, names)))


@lru_cache(maxsize=256)
def _tidy(label: str) -> str:
    name = one_line(label).lower()
    name = name.replace("_", " ") if name.startswith("category_") else name
    return _SYSTEM_LABELS.get(name, name)


def takeout_labels(headers: Headers) -> frozenset[str]:
    return _labels_in(headers["x-gmail-labels"][: 4 * MAX_FIELD_CHARACTERS])


def folder_label(name: str) -> str:
    """`inbox`, `sent`, `draft`, `spam`, `trash` or `chat`, from its name in any known language."""
    folded = fold(one_line(name))
    return _WORDS.meaning("folders", folded) if _WORDS.finder("folders").fullmatch(folded) else ""


@lru_cache(maxsize=256)
def _labels_in(header: str) -> frozenset[str]:
    """Takeout writes Gmail's own labels in the account's language."""
    names = [name.strip().strip('"') for name in _LABEL.findall(header)]
    if not _ONLY_IN_ENGLISH.isdisjoint(map(str.lower, names)):
        return tidy_labels(names)  # A label "Enviados" is then one of the owner's own.
    return tidy_labels(folder_label(name) or _category(name) or name for name in names)


def _category(name: str) -> str:
    found = _CATEGORY.fullmatch(fold(one_line(name)))
    return f"category {_WORDS.meaning('categories', found[1])}" if found else ""
