"""Makes a `Quote` of the lines that a message quotes."""

import re
from collections.abc import Iterable

from triage.mail import limits
from triage.mail.characters import one_line
from triage.mail.message import Quote
from triage.text.folding import fold
from triage.text.sentences import with_single_blank_lines
from triage.text.word_lists import WordLists

EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")

_LONGEST_AUTHOR = 120
_WROTE = WordLists("triage.mail").finder("wrote")
_BRACKETED = re.compile(r"<[^<>]*>?|\[[^\[\]]*\]?|\([^()]*\)?")
_STAMP = re.compile(r"(?: on )?(?<!\S)\S{0,20}\d\S*(?: [AaPp]\.? ?[Mm]\b\.?)?(?: [A-Z]{2,3}T\b)?")
_LAST_DIGITS = re.compile(r"[\d\s-]{1,40}\Z")


def quote_of(author: str, lines: Iterable[str]) -> Quote | None:
    kept, room = [], limits.MAX_QUOTED_CHARACTERS
    for line in lines:
        kept.append(line[: limits.MAX_QUOTED_CHARACTERS + 1])
        if (room := room - len(line) - 1) < -limits.MAX_FIELD_CHARACTERS:
            break
    text = with_single_blank_lines("\n".join(kept)).strip()
    if len(text) > limits.MAX_QUOTED_CHARACTERS:
        text = f"{_beginning(text[: limits.MAX_QUOTED_CHARACTERS - 2])}\n…"
    return Quote(author, text) if text else None


def _beginning(text: str) -> str:
    """Masking comes later, and would not know half a secret, or one that has lost its cue."""
    for boundary in ("\n\n", ".\n", ". ", "\n", " "):
        if (at := text.rfind(boundary, len(text) // 2)) >= 0:
            text = text[: at + 1]
            break
    return _LAST_DIGITS.sub("", text).rstrip()


def author_in(line: str, *, is_attribution: bool = False) -> str:
    """`Ann Lee <ann@example.com>`, from a From line or from `On Monday at 9:00, Ann wrote:`."""
    line = one_line(line, 400)
    email = EMAIL.search(line)
    words = EMAIL.sub("", _BRACKETED.sub("", line))
    if is_attribution and (verb := _WROTE.search(fold(words))):
        words = words[: verb.start()] + words[verb.end() :]
    pieces = _STAMP.split(words)
    name = " ".join(pieces[-1 if is_attribution else 0].replace('"', "").split())
    name = name.partition("@")[0].strip(" ,:：'*-")
    author = f"{name} <{email[0]}>" if name and email else name or (email[0] if email else "")
    return author if len(author) <= _LONGEST_AUTHOR else ""
