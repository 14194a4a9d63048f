"""Removes contact blocks and "Sent from" lines. The sign-off and the name under it stay."""

import re
from collections.abc import Sequence

from triage.mail.footers import without_footers
from triage.mail.quote_marks import is_rule
from triage.text.folding import fold
from triage.text.word_lists import WordLists

_LONGEST_SIGNATURE_LINES = 20
_WORDS = WordLists("triage.mail")
_SIGN_OFFS = _WORDS.phrases("sign_offs")
_SPEECH = _WORDS.phrases("speech")
_SENT_FROM = re.compile(rf"[-\s*_(\[]*{_WORDS.any_of('sent_from')}")
_DEVICE = _WORDS.finder("devices")
_MY_PRODUCT = re.compile(r"\W*\w+ \w+ my(?: [a-z]?[A-Z\d][\w-]*){1,4}\W*$")
_CLAUSE_BREAK = re.compile(r"[.,;] | [-–—] ")
_APP = re.compile(r"\bapp\b", re.IGNORECASE)
_REFERENCE = re.compile(r"\b\d{4,}\b")
_LONGEST_EXCUSE = 8
_REFERS = _WORDS.finder("referrals")
_LINK = re.compile(r"<[^<>]*>|(?:https?://|www\.)\S+|\[cid:[^\]]*\]")
_CONTACT = re.compile(r"\w@\w|https?://|www\.|\d(?:[ ().-]{0,2}\d){6}|\w\.(?:com|org|net|io)\b")
_DATE_OR_SUM = re.compile(r"\d[./]\d\d?[./]20\d\d\b|20\d\d-\d\d-\d\d\b|[$€£] ?\d|\d ?€")
_POSTSCRIPT = re.compile(r"\s*(?:p\.? ?p?\.? ?s|p\.?d|n\.?b|btw)\b", re.IGNORECASE)
_AFTER_NAME = re.compile(r"[,|<(]| - ")
_NOT_IN_NAMES = re.compile(r"[\d:?!@]")
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")


def without_signature(lines: Sequence[str], author: str, has_text_above: bool) -> list[str]:
    if not any(lines):
        return []
    kept = without_footers(lines)
    ending = slice(-2 * _LONGEST_SIGNATURE_LINES, None)
    kept[ending] = [line for line in kept[ending] if not (line and _is_sent_from(line))]
    written = [index for index, line in enumerate(kept) if line]
    postscript = next((n for n in written[1:][ending] if _POSTSCRIPT.match(kept[n])), len(kept))
    written = [index for index in written if index < postscript]
    end = _signature_start(kept, written, author, has_text_above)
    while end and (is_rule(kept[written[end - 1]]) or kept[written[end - 1]].strip() == "--"):
        end -= 1
    return [*kept[: written[end - 1] + 1 if end else 0], "", *kept[postscript:]]


def _is_sent_from(line: str) -> bool:
    if not 5 < len(line) < 200 or not _SENT_FROM.match(fold(line)):
        return False
    clauses = _CLAUSE_BREAK.split(_LINK.sub("", line).strip("-_* "))
    if clauses[1:] and len(clauses[-1].split()) <= _LONGEST_EXCUSE and _is_excuse(clauses[-1]):
        clauses.pop()
    text = fold(" ".join(clauses))
    said = _WORD.findall(text)
    is_all = len(said) <= 12 and not (_is_speech(text, said) or _REFERENCE.search(text))
    # "Sent from my Verizon, Samsung Galaxy" goes on about the device. News would not.
    goes_on = all(_DEVICE.search(fold(one)) or _APP.search(one) for one in clauses[1:])
    return is_all and goes_on and bool(_DEVICE.search(text) or _MY_PRODUCT.match(clauses[0]))


def _is_excuse(clause: str) -> bool:
    return _WORDS.says("excuses", fold(clause))


def _signature_start(
    piece: Sequence[str], written: Sequence[int], author: str, has_text_above: bool
) -> int:
    """How many of the `written` lines come before the signature."""
    lines = [piece[position] for position in written]
    if has_text_above and lines and lines[0].strip() == "--" and "?" not in "".join(lines[1:2]):
        return 0
    names = set(_WORD.findall(fold(author)))
    for index in range(max(0, len(lines) - _LONGEST_SIGNATURE_LINES), len(lines)):
        line = lines[index].strip()
        if len(line) > 70 or not (index or has_text_above):
            continue
        below = lines[index + 1 :]
        if line in ("--", "—", "__"):
            if _can_be_signature(below):
                return index
        elif is_rule(line):
            if _is_contact_block(below) and _is_name(below[0]):
                return index
        elif fold(line.rstrip(",.!:; ")) in _SIGN_OFFS:
            if below and _is_name(below[0]) and _is_contact_block(below[1:], or_titles=True):
                return index + 2
        elif _is_name(line):
            above = fold(lines[index - 1][-200:]) if index else ""
            # A name that the text introduces is a referral, and its details are the message.
            stands_alone = (
                not piece[written[index] - 1] and " " in line and not _REFERS.search(above)
            )
            signs = stands_alone or _is_own_name(line, names)
            if signs and not above.endswith(":") and _is_contact_block(below):
                return index + 1
    return len(lines)


def _is_name(line: str) -> bool:
    name = _AFTER_NAME.split(line.strip("-*_~ \t")[:100], maxsplit=1)[0]
    if name.count(" ") > 6 or _NOT_IN_NAMES.search(name):
        return False
    said = _WORD.findall(name)
    return (
        0 < len(said) <= 5
        and (len(said) == 1 or not (said[0][0].islower() or said[-1][0].islower()))
        and _SPEECH.isdisjoint(fold(word) for word in said if len(word) > 4)
    )


def _is_own_name(line: str, names: set[str]) -> bool:
    said = _WORD.findall(fold(line))
    return len(names.intersection(said)) >= min(2, len(said)) and not line.endswith(",")


def _is_speech(text: str, said: Sequence[str]) -> bool:
    return "?" in text or (len(said) > 2 and not _SPEECH.isdisjoint(said))


def _is_prose(line: str) -> bool:
    text = _LINK.sub("", line[:500]).replace("’", "'")
    # Capitalised words are names and titles, even Will and IT; only a first word or I is read.
    found = _WORD.findall(text)
    lower = [word for word in found if word.islower() or word.partition("'")[0] == "I"]
    opening = found[:1] if len(lower) * 2 >= len(found) else []
    said = [fold(word) for word in (*opening, *lower)]
    return len(lower) > 8 or _is_speech(text, said) or (len(lower) > 2 and text.endswith("."))


def _can_be_signature(lines: Sequence[str]) -> bool:
    """Below the customary two dashes, a motto or two is allowed, but the first line tells."""
    prose = [_is_prose(line) for line in lines]
    return not any(prose) or (not prose[0] and sum(prose) <= 3 and _is_name(lines[0]))


def _is_contact_block(lines: Sequence[str], or_titles: bool = False) -> bool:
    if not lines or any(_is_prose(line) or _DATE_OR_SUM.search(line) for line in lines):
        return False
    if any(_CONTACT.search(line[:500]) for line in lines):
        return True
    return or_titles and len(lines) <= 3 and all(map(_is_name, lines))
