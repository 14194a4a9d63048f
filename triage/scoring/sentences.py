"""Sentences, as the scoring lists and the request detector were fitted on them.

It is coarser and faster than `triage.text.sentences`, which has to keep dates in one piece.
"""

import re

# A line this long was probably wrapped by a mail client, not ended by its author.
_WRAPPED_LINE = 55
_URL = re.compile(r"(?:https?://|www\.)\S*[^\s.,?!)]")
_SENTENCE_END = re.compile(
    r"([.!?？。](?<!\bMr\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bSt\.)(?<!\bSr\.)(?<!\bMrs\.)(?<!\bSra\.)"
    r"(?<!\b[a-z]\.)(?<!\bM\.)(?<!\s\d\.)(?<!\s[0-3]\d\.)) +"
)


def sentences_of(text: str) -> list[str]:
    if "://" in text or "www." in text:
        text = _URL.sub("link", text)
    text = "".join(
        [line + (" " if len(line) > _WRAPPED_LINE else "\n") for line in text.splitlines()]
    )
    lines = _SENTENCE_END.sub(lambda end: end[1] + "\n", text).split("\n")
    return [sentence for line in lines if (sentence := line.strip())]
