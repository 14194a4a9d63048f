"""Text as sentences and plain words. Mail and word lists are folded the same way."""

import re
import string
import unicodedata

START, PAUSE, END = "^", ",", "."

# A line this long was probably wrapped by a mail client, not ended by its author.
_WRAPPED_LINE = 55
_URL = re.compile(r"(?:https?://|www\.)\S*[^\s.,?!)]")
_SENTENCE_END = re.compile(
    r"([.!?？。](?<!\bMr\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bSt\.)(?<!\bSr\.)(?<!\bMrs\.)(?<!\bSra\.)"
    r"(?<!\b[a-z]\.)(?<!\bM\.)(?<!\s\d\.)(?<!\s[0-3]\d\.)) +"
)
_SIGNS = (("’", "'"), ("—", ","), ("–", ","), ("œ", "oe"), ("€", "$"), ("£", "$"))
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
_HASTY = {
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
    text = text.casefold()
    if not text.isascii():
        for sign, plain in _SIGNS:
            text = text.replace(sign, plain)
        text = unicodedata.normalize("NFKD", text)
    if "'" in text:
        for short, full in _CONTRACTIONS:
            text = text.replace(short, full)
    text = text.replace(" - ", ",").encode("ascii", "ignore").translate(_PLAIN).decode()
    words = text.replace(",", " , ").replace("%", " % ").replace("$", " $ ").split()
    if _HASTY.keys().isdisjoint(words):
        return words
    return [part for word in words for part in _HASTY.get(word, (word,))]


def sentences_of(text: str) -> list[str]:
    if "://" in text or "www." in text:
        text = _URL.sub("link", text)
    text = "".join(
        [line + (" " if len(line) > _WRAPPED_LINE else "\n") for line in text.splitlines()]
    )
    lines = _SENTENCE_END.sub(lambda end: end[1] + "\n", text).split("\n")
    return [sentence for line in lines if (sentence := line.strip())]
