"""HTML as a reader sees it: lines of text, with what is hidden set apart."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from triage.mail.characters import tag_character_text, visible
from triage.mail.links import Anchor
from triage.mail.markup import LINK_TARGET, tamed
from triage.mail.styles import Look, StyleSheet, declarations, styled
from triage.text.sentences import with_single_blank_lines

_NOT_TEXT = frozenset(["script", "style", "-comment", "-doctype", "meta", "link"])
_NOT_SHOWN = frozenset(["head", "title", "template", "iframe", "noembed", "noframes", "xml"])
_PARAGRAPHS = frozenset(["p", "h1", "h2", "h3", "h4", "ul", "ol", "table", "blockquote", "pre"])
_LINES = _PARAGRAPHS.union(
    ["div", "tr", "li", "dt", "dd", "hr", "h5", "h6", "center", "address", "caption", "form"],
    ["section", "article", "header", "footer"],
)
_OLD_ATTRIBUTES = {"color": "color", "text": "color", "bgcolor": "background-color"}
_DEEPEST_QUOTE = 5
_MOST_CLASSES = 8
_MOST_ANCHORS = 120
_LONGEST_LABEL, _LONGEST_LEAD, _PIECES_OF_A_LEAD = 200, 30, 8


@dataclass(frozen=True, slots=True)
class Rendering:
    text: str
    """Quoted lines start with >, as they would in plain text."""
    hidden: str
    anchors: tuple[Anchor, ...] = ()
    """The links that have visible words."""


class _Context(NamedTuple):
    look: Look
    hidden: bool
    quote_depth: int
    preformatted: bool


class _Closing(NamedTuple):
    tag: str
    keys: list[str]
    """The selector keys that this element was the first to open."""
    spaced: bool
    is_link: bool


def visible_text(html: str) -> str:
    return render(html).text


def render(html: str) -> Rendering:
    tree = LexborHTMLParser(tamed(html))
    page = _Page(StyleSheet("\n".join(style.text() for style in tree.tags("style"))))
    # A stack, since mail can nest deeper than Python can recurse.
    stack: list[tuple[LexborNode | _Closing | None, _Context]]
    stack = [(tree.root, _Context(Look(), False, 0, False))]
    while stack:
        node, context = stack.pop()
        if isinstance(node, _Closing):
            page.close(node, context)
        elif node is not None:
            stack.append((node.next, context))
            tag = node.tag or ""
            if tag == "-text":
                page.write(node.text_content or "", context)
            elif tag not in _NOT_TEXT:
                closing, inner = page.open(node, tag, context)
                stack += ((closing, inner), (node.first_child, inner))
    return page.finish()


class _Page:
    def __init__(self, sheet: StyleSheet) -> None:
        self._sheet = sheet
        self._styled = cache(styled)
        self._open_keys: set[str] = set()
        self._lines: list[str] = []
        self._words: list[str] = []
        self._quote_depth = 0
        self._hidden: list[str] = []
        self._anchors: list[Anchor] = []
        self._href = ""
        """Of the link that is open and has no label yet."""
        self._label_start = 0

    def open(self, node: LexborNode, tag: str, outer: _Context) -> tuple[_Closing, _Context]:
        attributes = node.attributes
        style = attributes.get("style") or ""
        keys: list[str] = []
        if self._sheet:
            classes = (attributes.get("class") or "").lower().split()[:_MOST_CLASSES]
            keys = [tag, f"#{attributes.get('id')}".lower(), *(f".{name}" for name in classes)]
            style = f"{self._sheet.style_for(keys, self._open_keys)};{style}"
            keys = [key for key in keys if key not in self._open_keys]
            self._open_keys.update(keys)
        for attribute in attributes.keys() & _OLD_ATTRIBUTES.keys():
            style = f"{_OLD_ATTRIBUTES[attribute]}:{attributes[attribute] or ''};{style}"
        if "background" in attributes:
            style += ";background-image:url()"
        if "hidden" in attributes or tag in _NOT_SHOWN:
            style += ";display:none"
        inner = outer
        if len(style) > 1 and (look := self._styled(outer.look, style)) != outer.look:
            inner = _Context(look, look.hidden, outer.quote_depth, outer.preformatted)
        if tag == "pre" or ("white-space" in style and _keeps_line_breaks(style)):
            inner = inner._replace(preformatted=True)
        # Gmail indents text with a borderless blockquote, which quotes nobody.
        if tag == "blockquote" and not (
            declarations(style).get("border") == "none" and attributes.get("type") != "cite"
        ):
            inner = inner._replace(quote_depth=min(outer.quote_depth + 1, _DEEPEST_QUOTE))
        # Word makes a paragraph of every line.
        spaced = tag in _PARAGRAPHS and "Mso" not in (attributes.get("class") or "")
        if not inner.look.removed:
            self._begin(tag, spaced, inner)
        href = attributes.get("href" if tag == "a" else LINK_TARGET)
        if href and len(self._anchors) < _MOST_ANCHORS:
            self._href, self._label_start = href, len(self._words)
        return _Closing(tag, keys, spaced, bool(href)), inner

    def _begin(self, tag: str, spaced: bool, context: _Context) -> None:
        if tag == "br":
            self._end_line(even_if_empty=True)
        elif tag in _LINES:
            self._end_block(spaced)
            if tag == "hr":
                self.write("_" * 10, context)
        elif tag in ("td", "th"):
            self._words.append(" ")

    def close(self, closing: _Closing, context: _Context) -> None:
        self._open_keys.difference_update(closing.keys)
        if closing.is_link and self._href:
            self._end_label()
            self._href = ""
        if closing.tag in _LINES:
            if context.hidden:
                self._hidden.append(" ")
            if not context.look.removed:
                self._end_block(closing.spaced)

    def write(self, text: str, context: _Context) -> None:
        if context.hidden:
            self._hidden.append(text)
            return
        for number, line in enumerate(text.split("\n") if context.preformatted else [text]):
            if number:
                self._end_line(even_if_empty=True)
            if line.strip():
                self._quote_depth = context.quote_depth
            self._words.append(line)

    def _end_block(self, spaced: bool) -> None:
        self._end_line(even_if_empty=False)
        if spaced:
            self._lines.append("")

    def _end_label(self) -> None:
        """Of a link around several lines, the first is the label."""
        start = self._label_start
        label = visible("".join(self._words[start:]))
        if words := " ".join(label.split())[:_LONGEST_LABEL]:
            before = visible("".join(self._words[max(start - _PIECES_OF_A_LEAD, 0) : start]))
            lead = " ".join(before.split())
            lead += " " * bool(lead and (before[-1].isspace() or label[0].isspace()))
            self._anchors.append(Anchor(words, self._href, lead[-_LONGEST_LEAD:]))
            self._href = ""

    def _end_line(self, even_if_empty: bool) -> None:
        if self._href:
            self._end_label()
            self._label_start = 0
        # A line of no-break spaces is how many clients write an empty one.
        line = "".join(self._words).strip(" \t\r\n\f")
        self._words.clear()
        if line or even_if_empty:
            if secret := tag_character_text(line):
                self._hidden.append(secret)
            line = " ".join(visible(line).split())
            self._lines.append("> " * self._quote_depth + line if line else "")

    def finish(self) -> Rendering:
        self._end_line(even_if_empty=False)
        text = with_single_blank_lines("\n".join(self._lines)).strip()
        hidden = " ".join(visible("".join(self._hidden)).split())
        return Rendering(text, hidden, tuple(self._anchors))


def _keeps_line_breaks(style: str) -> bool:
    return declarations(style).get("white-space", "").startswith("pre")
