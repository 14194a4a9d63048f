"""HTML as a reader sees it: lines of text, with what is hidden set apart."""

from dataclasses import dataclass
from functools import cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from triage.mail.characters import tag_character_text, visible
from triage.mail.links import Anchor
from triage.mail.markup import LINK_TARGET, tamed
from triage.mail.styles import Look, StyleSheet, declarations, style_sheet, styled
from triage.text.sentences import with_single_blank_lines

_Attributes = dict[str, str | None]

_NOT_TEXT = frozenset(["script", "style", "-comment", "-doctype", "meta", "link", "img"])
_NOT_SHOWN = frozenset(["head", "title", "template", "iframe", "noembed", "noframes", "xml"])
_PARAGRAPHS = frozenset(["p", "h1", "h2", "h3", "h4", "ul", "ol", "table", "blockquote", "pre"])
_LINES = _PARAGRAPHS.union(
    ["div", "tr", "li", "dt", "dd", "hr", "h5", "h6", "center", "address", "caption", "form"],
    ["section", "article", "header", "footer"],
)
_OLD_ATTRIBUTES = {"color": "color", "text": "color", "bgcolor": "background-color"}
_WHITE_SPACE = " \t\r\n\f"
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


# This and `_Element` are not frozen, as they would take three times as long to make.
@dataclass(slots=True, eq=False)
class _Context:
    """What an element passes to its children. One that changes nothing passes on its own."""

    look: Look
    hidden: bool
    quote_depth: int
    preformatted: bool


@dataclass(slots=True)
class _Element:
    tag: str
    inner: _Context
    keys: set[str]
    """The style sheet's ancestor keys that this element is the first to open."""
    spaced: bool


def visible_text(html: str) -> str:
    return render(html, with_links=False).text


def render(html: str, *, with_links: bool = True) -> Rendering:
    tree = LexborHTMLParser(tamed(html))
    cascade = _Cascade(style_sheet("\n".join(style.text() for style in tree.tags("style"))))
    page = _Page(_MOST_ANCHORS if with_links else 0)
    # A stack, since mail can nest deeper than Python can recurse.
    above: list[tuple[LexborNode, _Context, _Element, bool]] = []
    node, context = tree.root, _Context(Look(), False, 0, False)
    # At a blank line the page is told only what can change it, which spares most of a layout.
    while True:
        if node is None:
            if not above:
                return page.finish()
            node, context, element, is_link = above.pop()
            if element.keys:
                cascade.leave(element)
            if is_link or element.inner.hidden or not page.at_blank_line:
                page.close(element, is_link)
        elif node.is_text_node:
            if context.hidden or not (page.at_blank_line and node.is_empty_text_node):
                page.write(node.text_content or "", context)
        elif (tag := node.tag or "") not in _NOT_TEXT:
            attributes = node.attributes
            href = attributes.pop("href" if tag == "a" else LINK_TARGET, None)
            element = cascade.enter(tag, attributes, context)
            if href or tag == "hr" or not page.at_blank_line:
                page.open(element, href)
            above.append((node, context, element, bool(href)))
            node, context = node.first_child, element.inner
            continue
        node = node.next


class _Cascade:
    """Works out how each element looks. A layout repeats a few of them hundreds of times."""

    def __init__(self, sheet: StyleSheet) -> None:
        self._sheet = sheet
        self._styled = cache(styled)
        self._open_keys: set[str] = set()
        self._known: dict[tuple[object, ...], _Element] = {}

    def enter(self, tag: str, attributes: _Attributes, outer: _Context) -> _Element:
        alike = (outer, tag, *attributes, *attributes.values())
        element = self._known.get(alike)
        if element is None:
            element = self._known[alike] = self._element(tag, attributes, outer)
        if element.keys:
            self._open_keys |= element.keys
        return element

    def leave(self, element: _Element) -> None:
        self._open_keys -= element.keys

    def _element(self, tag: str, attributes: _Attributes, outer: _Context) -> _Element:
        style, classes = attributes.get("style") or "", attributes.get("class") or ""
        new_keys: set[str] = set()
        keys = [tag, f"#{attributes.get('id')}".lower()]
        if classes:
            keys += [f".{name}" for name in classes.lower().split()[:_MOST_CLASSES]]
        if not self._sheet.keys.isdisjoint(keys):
            style = f"{self._sheet.style_for(keys, self._open_keys)};{style}"
            new_keys = self._sheet.ancestor_keys.intersection(keys) - self._open_keys
        for attribute in attributes.keys() & _OLD_ATTRIBUTES.keys():
            style = f"{_OLD_ATTRIBUTES[attribute]}:{attributes[attribute] or ''};{style}"
        if "background" in attributes:
            style += ";background-image:url()"
        if "hidden" in attributes or tag in _NOT_SHOWN:
            style += ";display:none"
        look = self._styled(outer.look, style) if style else outer.look
        preformatted = tag == "pre" or ("white-space" in style and _keeps_line_breaks(style))
        quotes = tag == "blockquote" and not _only_indents(style, attributes)
        inner = outer
        # New keys need a new context too: what is known of its children depends on them.
        if look != outer.look or preformatted or quotes or new_keys:
            depth = min(outer.quote_depth + quotes, _DEEPEST_QUOTE)
            inner = _Context(look, look.hidden, depth, outer.preformatted or preformatted)
        # Word makes a paragraph of every line.
        return _Element(tag, inner, new_keys, spaced=tag in _PARAGRAPHS and "Mso" not in classes)


class _Page:
    def __init__(self, most_anchors: int) -> None:
        self._most_anchors = most_anchors
        self._lines: list[str] = []
        self.at_blank_line = True
        """Further breaks and visible white space would add nothing."""
        self._words: list[str] = []
        """Of the line that is being written. White space before its first word is left out."""
        self._quote_depth = 0
        self._hidden: list[str] = []
        self._anchors: list[Anchor] = []
        self._href = ""
        """Of the link that is open and has no label yet."""
        self._label_start = 0

    def open(self, element: _Element, href: str | None) -> None:
        tag = "" if element.inner.look.removed else element.tag
        if tag in _LINES:
            self._end_block(element.spaced)
            if tag == "hr":
                self.write("_" * 10, element.inner)
        elif tag == "br":
            self._end_line()
        elif self._words and tag in ("td", "th"):
            self._words.append(" ")
        if href and len(self._anchors) < self._most_anchors:
            self._href, self._label_start = href, len(self._words)

    def close(self, element: _Element, is_link: bool) -> None:
        if is_link and self._href:
            self._end_label()
            self._href = ""
        if element.tag in _LINES:
            if element.inner.hidden:
                self._hidden.append(" ")
            if not element.inner.look.removed:
                self._end_block(element.spaced)

    def write(self, text: str, context: _Context) -> None:
        if context.hidden:
            self._hidden.append(text)
        elif context.preformatted and "\n" in text:
            for number, line in enumerate(text.split("\n")):
                if number:
                    self._end_line()
                self.write(line, context)
        # A line of no-break spaces is how many clients write an empty one, so they count.
        elif self._words or text.strip(_WHITE_SPACE):
            if text.strip():
                self._quote_depth = context.quote_depth
            self._words.append(text)
            self.at_blank_line = False

    def _end_block(self, spaced: bool) -> None:
        if self._words:
            self._end_line()
        if spaced:
            self._lines.append("")
            self.at_blank_line = True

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

    def _end_line(self) -> None:
        if self._href:
            self._end_label()
            self._label_start = 0
        line = "".join(self._words)
        self._words.clear()
        shown = visible(line)
        if shown != line and (secret := tag_character_text(line)):
            self._hidden.append(secret)
        line = " ".join(shown.split())
        self._lines.append("> " * self._quote_depth + line if line else "")
        self.at_blank_line = not line

    def finish(self) -> Rendering:
        self._end_block(spaced=False)
        text = with_single_blank_lines("\n".join(self._lines)).strip()
        hidden = " ".join(visible("".join(self._hidden)).split())
        return Rendering(text, hidden, tuple(self._anchors))


def _only_indents(style: str, attributes: _Attributes) -> bool:
    """Gmail indents text with a borderless blockquote, which quotes nobody."""
    return declarations(style).get("border") == "none" and attributes.get("type") != "cite"


def _keeps_line_breaks(style: str) -> bool:
    return declarations(style).get("white-space", "").startswith("pre")
