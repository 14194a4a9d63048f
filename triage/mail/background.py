"""The earlier mail inside a message: what it forwards, and what it quotes."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from triage.mail.message import Message, Quote
from triage.mail.quoted import author_in
from triage.mail.quotes import FORWARD_MARKER, Setting, new_text
from triage.text.folding import fold

_DEEPEST_QUOTE = 4
_MESSAGES_COMPARED = 20
_WORDS_COMPARED, _TELLING_WORDS = 40, 6
_SHARE_IN_COMMON = 0.8
_ORIGIN = re.compile(r"\nFrom: (.*)")
_SIGNS = re.compile(r"^[> ]+", re.MULTILINE)
# Programs add these when they quote HTML as text.
_ADDED = re.compile(r"<[^<>\s]*>|\[(?:cid|image):[^\]\n]*\]|https?://\S+")
_WORD = re.compile(r"[^\W_]+")


def forwards_in(text: str) -> Iterator[Quote]:
    """Each message that a text forwards, the outermost first."""
    for part in text.split(FORWARD_MARKER)[1:]:
        origin = _ORIGIN.match(part)
        if words := part[origin.end() if origin else 0 :].strip():
            yield Quote(author_in(origin[1]) if origin else "", words)


def messages_in(quote: Quote | None) -> Iterator[Quote]:
    """Each message of a quoted tail, newest first, without its headers and signature."""
    for _ in range(_DEEPEST_QUOTE):
        if quote is None:
            return
        found = new_text(quote.text, Setting("Re:", quote.author.partition("<")[0]))
        if own := found.text.partition(FORWARD_MARKER)[0].strip():
            yield Quote(quote.author, own)
        yield from forwards_in(found.text)
        quote = found.quoted


def all_words_of(quote: Quote) -> str:
    """For checks, which a quote sign in the middle of a sentence must not get past."""
    return f"{quote.author}\n\n{_SIGNS.sub('', quote.text)}"


def quotes_one_of(message: Message, earlier: Sequence[Message]) -> bool:
    """By the words, as a reply may have other mail pasted into it, or may name no parent."""
    if message.quoted is None or not earlier:
        return False
    parents = [one for one in earlier if one.message_id and one.message_id == message.in_reply_to]
    # Most quotes open as their message does, which is quick to see.
    opening = _spelled(message.quoted.text[:400])
    for one in (*parents, *earlier[: -_MESSAGES_COMPARED - 1 : -1]):
        start = _spelled(one.text[:300]).split()[:-1] or _spelled(one.text[:300]).split()
        is_telling = len(start) >= _TELLING_WORDS or one in parents
        if is_telling and opening.startswith(" ".join(["", *start])):
            return True
    newest = next(messages_in(message.quoted), None)
    words = _spelled(newest.text[:1000]).split()[:_WORDS_COMPARED] if newest else []
    pairs = [f" {one} {other} " for one, other in pairwise(words)] or [f" {w} " for w in words]
    return any(
        sum(pair in known for pair in pairs) >= _SHARE_IN_COMMON * len(pairs)
        for one in (*parents, *earlier[-_MESSAGES_COMPARED:])
        for known in [_spelled(one.text) + (_spelled(one.quoted.text) if one.quoted else "")]
    )


@lru_cache(maxsize=128)
def _spelled(text: str) -> str:
    """Its words, each between spaces, however they were wrapped or styled."""
    return f" {' '.join(_WORD.findall(fold(_ADDED.sub(' ', text))))} "
