"""Mail text inside a Markdown report."""

import re
from functools import lru_cache

from triage.mail.characters import one_line
from triage.model.redaction import redact

_MARKUP = re.compile(r"[\\`*\[\]|~<>]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_MAY_BE_MARKUP = re.compile(r"[\\`*\[\]|~<>_&]")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_BLOCK_MARK = re.compile(r"\d*(?=[-+=#.)])")


def escaped(text: str, limit: int = 200) -> str:
    """One line that renders as the text it is."""
    line = one_line(text, limit + 1)
    if len(line) > limit:
        line = line[:limit].rstrip() + "…"
    if _MAY_BE_MARKUP.search(line):
        line = _MARKUP.sub(lambda mark: _ENTITIES.get(mark[0], "\\" + mark[0]), line)
    mark = _BLOCK_MARK.match(line)
    return f"{mark[0]}\\{line[mark.end() :]}" if mark else line


def masked(text: str, limit: int = 200) -> str:
    """Secrets are masked before the cut, which could otherwise leave half of one."""
    return escaped(redact(text), limit)


masked_phrase = lru_cache(maxsize=1024)(masked)
"""For names and reasons, of which a report has few, many times over."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
