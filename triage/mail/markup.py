"""Bounds the work that an HTML parser can be made to do.

HTML's error recovery is quadratic in unclosed formatting tags, in nesting and in one tag's
attributes: 100 KB can cost gigabytes. Heavy markup is therefore rewritten before it is parsed.
"""

import re
from itertools import count

from triage.mail.limits import MAX_HTML_CHARACTERS, MAX_HTML_TAGS

_FORMATTING = frozenset("a b big code em font i nobr s small strike strong tt u".split())
_FORMATTING_TAG = re.compile(rf"<(?:{'|'.join(sorted(_FORMATTING))})[\s/>]", re.IGNORECASE)
_TOKEN = re.compile(
    r"<!--(?:-?>|.*?(?:--!?>|\Z))|<[!?][^>]*+>?"
    r"""|<(/?)([a-zA-Z][^\s/>]*+)((?:=\s*+(?:"[^"]*+"|'[^']*+')|[^>])*+)>?|<""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([^\s/=]++)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|\S*+))?""")
_READ_ATTRIBUTES = frozenset("style class id hidden type color bgcolor background text".split())
_NAME = re.compile(r"[\w:-]{1,40}")


def tamed(html: str) -> str:
    tags = html.count("<")
    light = len(html) < 100_000 and tags < 3000
    if light and tags * len(_FORMATTING_TAG.findall(html)) < 200_000:
        return html
    numbers = count()
    return _TOKEN.sub(lambda token: _rewritten(token, next(numbers)), html[:MAX_HTML_CHARACTERS])


def _rewritten(token: re.Match[str], number: int) -> str:
    """Every < in the result opens a tag that was written here."""
    closing, name, attributes = token.groups()
    if name is None:
        return "&lt;" if token[0] == "<" else ""
    if number >= MAX_HTML_TAGS:
        # Without its tags the rest could not be told from hidden text, so it is hidden.
        return "<template>" if number == MAX_HTML_TAGS else ""
    if name.lower() in _FORMATTING or not _NAME.fullmatch(name):
        name = "span"
    kept: dict[str, str] = {}
    for key, value in _ATTRIBUTE.findall(attributes):
        if key.lower() in _READ_ATTRIBUTES:
            text = value[1:-1] if value[:1] in "\"'" else value
            kept.setdefault(key.lower(), text.replace("<", "").replace('"', "'"))
    written = "".join(f' {key}="{value}"' for key, value in kept.items())
    return f"<{closing}{name}{written}>"
