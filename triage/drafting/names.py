"""What to call someone. A display name is the sender's own text, so only plain names pass."""

import re
from dataclasses import dataclass

from triage.mail.message import Address
from triage.text.folding import fold
from triage.text.word_lists import WordLists

_WORDS = WordLists("triage.drafting")
_TITLES = _WORDS.phrases("titles")
_DESK = _WORDS.finder("desks")
_NAME_WORD = re.compile(r"[^\W\d_]{1,20}(?:['’-][^\W\d_]{1,20}){0,2}\.?")
_FIRST_DOT_LAST = re.compile(r"([a-z]{3,20})[._]([a-z]{2,20})@")
_AFFILIATION = re.compile(r"[(\[|/]| [-–] ")


@dataclass(frozen=True, slots=True)
class Name:
    first: str = ""
    full: str = ""


def name_of(address: Address) -> Name:
    shown = _AFFILIATION.split(address.name[:200], maxsplit=1)[0].strip(" \"'")
    if not shown or "@" in shown:
        spelled = _FIRST_DOT_LAST.match(address.email)
        shown = " ".join(spelled.groups()) if spelled else ""
    before, _, after = shown.partition(",")
    # "Baptiste, Renee" turns round; "Renee Baptiste, PhD" does not.
    parts = (before if " " in before.strip() else f"{after} {before}").split()
    names = [part for part in parts if fold(part).rstrip(".") not in _TITLES]
    if (
        not 0 < len(names) <= 4
        or (len(names) == 1 and len(parts) > 1)  # "Dr. Okafor" gives no first name
        or not all(_NAME_WORD.fullmatch(name) for name in names)
        or len(names[0].rstrip(".")) < 2
        or _DESK.search(fold(shown))
        or fold(names[0]) in address.domain.split(".")[:-1]  # a company, by its own name
    ):
        return Name()
    if shown.islower() or shown.isupper():
        names = [name.title() for name in names]
    elif len(names) > 1 and names[0].isupper() and len(names[0]) > 2:  # "DUPONT Marie"
        names = [*names[1:], names[0].title()]
    return Name(names[0], " ".join(names))


def is_called(word: str, name: Name) -> bool:
    """Whether the word is part of the name, a shortening of it, or its initials."""
    parts = fold(name.full).split()
    letters = fold(word).replace(".", "")
    initials = "".join(part[0] for part in parts)
    return bool(letters and parts) and (
        letters in (*parts, initials, initials[0] + initials[-1]) or parts[0].startswith(letters)
    )
