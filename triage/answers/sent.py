"""Recognises what the owner sends: a fixed line, or a mere promise to answer."""

import re

from triage.answers.english import all_short_answers
from triage.answers.grammar import plain_words
from triage.answers.lines import SLOT, Occasion, lines_for
from triage.text.folding import fold
from triage.text.word_lists import LANGUAGES, WordLists

_READ_CHARACTERS = 600
_GREETING = re.compile(r"[^\n]{1,80}[,:!-]|\S+(?: \S+){0,2}(?<![.?])")
_SIGN_OFF_WORDS = 6
_LONGEST_PROMISE = 15
_WORDS = WordLists("triage.answers")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")

# No longer offered, but still found in Sent.
_RETIRED = (
    "Thanks for your message. I'll take a look and get back to you.",
    "Thanks for letting me know. I've seen this and will get back to you.",
    "Thanks for your message. I'll check my calendar and get back to you.",
    "Danke für die Nachricht. Ich sehe mir das an und melde mich.",
    "Danke für den Hinweis. Ich habe es gesehen und melde mich.",
    "Danke für die Nachricht. Ich schaue in meinen Kalender und melde mich.",
    "Gracias por el mensaje. Lo reviso y respondo.",
    "Gracias por avisar. Ya lo he visto y me pondré en contacto.",
    "Gracias por el mensaje. Consulto mi agenda y respondo.",
    "Merci pour ce message. Je regarde cela et je donne suite.",
    "Merci pour le signalement. C'est bien noté, je donne suite.",
    "Merci pour ce message. Je consulte mon agenda et je donne suite.",
)


def _unwrapped(paragraph: str) -> str:
    return " ".join(fold(paragraph).split())


def _wordings(*occasions: Occasion) -> frozenset[str]:
    lines = (line for one in occasions for code in LANGUAGES for line in lines_for(one, code))
    return frozenset(_unwrapped(line.words) for line in lines if SLOT not in line.words)


_STOCK = _wordings(*Occasion).union(map(_unwrapped, (*_RETIRED, *all_short_answers())))


def is_stock(text: str) -> bool:
    """It says only a fixed line, and so shows nothing of how the owner writes."""
    parts = _BLANK_LINE.split(text[:_READ_CHARACTERS])
    paragraphs = [part.strip() for part in parts if part.strip()]
    if paragraphs and _GREETING.fullmatch(paragraphs[0]):
        del paragraphs[0]
    if not paragraphs or _unwrapped(paragraphs[0]) not in _STOCK:
        return False
    return len(paragraphs) == 1 or _may_sign_off(paragraphs[1].splitlines()[0])


def _may_sign_off(line: str) -> bool:
    """A sentence that the owner added below the line is an answer of their own."""
    words = len(line.split())
    return words <= (_SIGN_OFF_WORDS // 2 if line.endswith(".") else _SIGN_OFF_WORDS)


def only_puts_off(words: str) -> bool:
    """A few words that promise an answer, and give none."""
    text = plain_words(words)
    is_short = len(words.split()) <= _LONGEST_PROMISE and not _WORDS.finder("deciding").match(text)
    return is_short and _WORDS.says("putting_off", text)
