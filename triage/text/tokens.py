"""Folded text as a list of plain words, for code that needs no positions."""

import string
import unicodedata

from triage.text.folding import fold

START, PAUSE, END = "^", ",", "."
"""Stand among the words for a sentence's start, a comma or the like, and its end."""

_SIGNS = (("‘", " "), ("—", ","), ("–", ","), ("€", "$"), ("£", "$"))
_CONTRACTIONS = (
    ("can't", "can not"),
    ("won't", "will not"),
    ("n't", " not"),
    ("'m", " am"),
    ("'re", " are"),
    ("'ve", " have"),
    ("'ll", " will"),
    ("'d", " would"),
)
_SHORTHAND = {
    **{f"{verb}nt": (verb, "not") for verb in ("do", "does", "did", "is", "are", "was", "have")},
    **{f"{verb}nt": (verb, "not") for verb in ("has", "could", "would", "should")},
    "cant": ("can", "not"),
    "cannot": ("can", "not"),
    "wont": ("will", "not"),
    "youre": ("you", "are"),
    "ive": ("i", "have"),
    "pls": ("please",),
    "plz": ("please",),
    "u": ("you",),
}
_DROPPED = string.punctuation.translate(str.maketrans("", "", ",:;%$"))
_PLAIN = bytes.maketrans(
    f"{_DROPPED}:;{string.digits}".encode(), (" " * len(_DROPPED) + ",," + "0" * 10).encode()
)


def words_of(text: str) -> list[str]:
    """Lower case, no accents, contractions spelled out, every digit a 0, pauses as commas."""
    if text.isascii():
        text = text.lower()
    else:
        for sign, plain in _SIGNS:
            text = text.replace(sign, plain)
        # Positions do not matter here, so ß, œ and ligatures can become two letters.
        text = unicodedata.normalize("NFKD", fold(text).casefold().replace("œ", "oe"))
    if "'" in text:
        for short, full in _CONTRACTIONS:
            text = text.replace(short, full)
    text = text.replace(" - ", ",").encode("ascii", "ignore").translate(_PLAIN).decode()
    words = text.replace(",", " , ").replace("%", " % ").replace("$", " $ ").split()
    if _SHORTHAND.keys().isdisjoint(words):
        return words
    return [part for word in words for part in _SHORTHAND.get(word, (word,))]
