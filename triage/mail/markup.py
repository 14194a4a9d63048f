"""Bounds the work that an HTML parser can be made to do.

HTML's error recovery is quadratic in unclosed formatting tags, in nesting and in one tag's
attributes: 100 KB can cost gigabytes. Heavy markup is therefore rewritten before it is parsed.
"""

import re

from triage.mail.limits import MAX_HTML_CHARACTERS, MAX_HTML_TAGS

_FORMATTING = re.compile("a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u", re.IGNORECASE)
# Most tags are end tags or belong to a table, and ruling those out first halves the time.
_FORMATTING_TAG = re.compile(rf"<(?!/|t[adr])(?i:{_FORMATTING.pattern})[\s/>]")
_TOKEN = re.compile(
    r"<!--(?:-?>|.*?(?:--!?>|\Z))|<[!?][^>]*+>?"
    r"""|<(/?)([a-zA-Z][^\s/>]*+)((?:=\s*+(?:"[^"]*+"|'[^']*+')|[^>])*+)>?|<""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([^\s/=]++)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|\S*+))?""")
_READ_ATTRIBUTES = frozenset(
    ["style", "class", "id", "hidden", "type", "color", "bgcolor", "background", "text"]
)
LINK_TARGET = "data-href"
"""A link that is rewritten as a span keeps its address in this attribute."""
FORMER_TAG = "data-tag"
_NAME = re.compile(r"[\w:-]{1,40}")


def tamed(html: str, also_kept: frozenset[str] = frozenset()) -> str:
    """Given more attributes to keep, it also notes in FORMER_TAG what each new span was."""
    tags = html.count("<")
    light = len(html) < 100_000 and tags < 3000
    if light and tags * len(_FORMATTING_TAG.findall(html)) < 200_000:
        return html
    written = []
    position = 0
    html = html[:MAX_HTML_CHARACTERS]
    for number, token in enumerate(_TOKEN.finditer(html)):
        written.append(html[position : token.start()])
        if number == MAX_HTML_TAGS:
            return "".join(written)
        written.append(_rewritten(token, also_kept))
        position = token.end()
    return "".join(written) + html[position:]


def _rewritten(token: re.Match[str], also_kept: frozenset[str]) -> str:
    """Every < in the result opens a tag that was written here."""
    closing, name, attributes = token.groups()
    if name is None:
        return "&lt;" if token[0] == "<" else ""
    is_link = name in ("a", "A")
    kept: dict[str, str] = {}
    if also_kept and _FORMATTING.fullmatch(name):
        kept[FORMER_TAG] = name.lower()
    if _FORMATTING.fullmatch(name) or not _NAME.fullmatch(name):
        name = "span"
    for key, value in _ATTRIBUTE.findall(attributes):
        is_target = is_link and key.lower() == "href"
        if is_target or key.lower() in _READ_ATTRIBUTES or key.lower() in also_kept:
            text = value[1:-1] if value[:1] in "\"'" else value
            text = text.replace("<", "").replace('"', "'")
            kept.setdefault(LINK_TARGET if is_target else key.lower(), text)
    written = "".join(f' {key}="{value}"' for key, value in kept.items())
    return f"<{closing}{name}{written}>"
