"""Just enough CSS to tell whether a reader can see a piece of text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import lru_cache
from typing import NamedTuple

Colour = tuple[int, int, int] | str
"""Red, green and blue, or a name that is not in the short table below."""
Declarations = Mapping[str, str]

_SMALLEST_PIXELS = 3
_FAINTEST_CONTRAST = 16
_MOST_RULES_FOR_A_KEY = 10
# Senders build all their mail from a few templates, so CSS of a usual length is remembered.
_LONGEST_USUAL_STYLE, _LONGEST_USUAL_SHEET = 500, 20_000
_WHITE = (255, 255, 255)
_NAMED = {"white": _WHITE, "black": (0, 0, 0), "snow": _WHITE, "whitesmoke": (245, 245, 245)}
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "rem": 16, "in": 96, "cm": 38, "mm": 3.8, "vw": 4, "vh": 8}
_OFFSETS = ("left", "top", "right", "text-indent", "margin-left", "margin-top")
# At or below these values, an element is faded out, pushed off the screen or folded away.
_VANISHING = {"opacity": 0.05} | dict.fromkeys(_OFFSETS, -500)
_VANISHING_WHEN_CLIPPED = _VANISHING | {"height": 1, "max-height": 1, "width": 1, "max-width": 1}
_PROPERTIES = frozenset(_VANISHING_WHEN_CLIPPED).union(
    ["display", "visibility", "font", "font-size", "color", "clip", "clip-path"],
    ["background", "background-color", "background-image", "transform"],
    ["overflow", "overflow-x", "overflow-y"],
)

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_LENGTH = re.compile(r"([+-]?(?:\d{1,9}(?:\.\d*)?|\.\d+))\s*([a-z%]*)")
_COLOUR = re.compile(r"#([\da-f]{3,8})\b|rgba?\(([^()]*)\)|[a-z]+")
_NUMBER = re.compile(r"\d{1,3}(?:\.\d+)?|\.\d+")
_BLOCK = re.compile(r"([^{}]*+)([{}]|\Z)")
_ALWAYS = re.compile(r"@media\s+(?:only\s+)?(?:all|screen)")
_SIMPLE_SELECTOR = re.compile(r"[\w.#\s>-]{1,200}")
_SELECTOR_KEY = re.compile(r"[.#]?[\w-]+")
_COLLAPSED = re.compile(r"rect\((?:[01](?:px)?[, ]*){4}\)|inset\((?:50|100)%\)|scale[xy]?\(0\)")


class Look(NamedTuple):
    """What an element inherits. A colour that cannot be worked out is None."""

    removed: bool = False
    invisible: bool = False
    pixels: float = 16
    colour: Colour | None = (0, 0, 0)
    transparent: bool = False
    background: Colour | None = _WHITE

    @property
    def hidden(self) -> bool:
        if self.removed or self.invisible or self.transparent or self.pixels < _SMALLEST_PIXELS:
            return True
        if not (isinstance(self.colour, tuple) and isinstance(self.background, tuple)):
            return self.colour is not None and self.colour == self.background
        pairs = zip(self.colour, self.background, strict=True)
        return max(abs(ink - paper) for ink, paper in pairs) < _FAINTEST_CONTRAST


def declarations(style: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in _COMMENT.sub("", style.lower()).split(";"))
    return {name.strip(): value.partition("!")[0].strip() for name, _, value in pairs}


def styled(parent: Look, style: str) -> Look:
    is_usual = len(style) <= _LONGEST_USUAL_STYLE
    return _remembered_look(parent, style) if is_usual else _styled(parent, style)


def _styled(parent: Look, style: str) -> Look:
    css = declarations(style)
    if _PROPERTIES.isdisjoint(css):
        return parent
    removed, invisible, pixels, colour, transparent, background = parent
    if "visibility" in css:
        invisible = css["visibility"] in ("hidden", "collapse")
    sizes = [word for word in css.get("font", "").split() if word == "0" or not word.isdigit()]
    for size in (*sizes, css.get("font-size", "")):
        if size.endswith(("small", "medium", "large", "initial")):
            pixels = 16
        elif (length := _pixels(size, parent.pixels)) is not None:
            pixels = length
    if css.get("color", "") not in ("inherit", ""):
        colour, transparent = _colour(css["color"])
    for name in ("background", "background-color", "background-image"):
        if css.get(name, "") not in ("none", "inherit", "initial", "unset", ""):
            paper, see_through = _colour(css[name])
            background = background if see_through else paper
    return Look(removed or _is_removed(css), invisible, pixels, colour, transparent, background)


_remembered_look = lru_cache(maxsize=2048)(_styled)


def _is_removed(css: Declarations) -> bool:
    clipped = "hidden" in (css.get("overflow"), css.get("overflow-x"), css.get("overflow-y"))
    limits = _VANISHING_WHEN_CLIPPED if clipped else _VANISHING
    for name in css.keys() & limits.keys():
        length = _pixels(css[name], 16)
        if length is not None and length <= limits[name]:
            return True
    shapes = (css[name] for name in ("clip", "clip-path", "transform") if name in css)
    return css.get("display") == "none" or any(map(_COLLAPSED.match, shapes))


def _pixels(length: str, inherited: float) -> float | None:
    match = _LENGTH.match(length)
    if not match:
        return None
    scale = {"em": inherited, "%": inherited / 100}.get(match[2], _PIXELS.get(match[2], 16))
    return float(match[1]) * scale


def _colour(value: str) -> tuple[Colour | None, bool]:
    """The colour, and whether it is transparent."""
    match = _COLOUR.match(value)
    if not match or "url(" in value or "gradient(" in value:
        return None, False
    if digits := match[1]:
        digits = "".join(digit * 2 for digit in digits) if len(digits) < 5 else digits
        numbers = [float(int(digits[n : n + 2], 16)) for n in range(0, len(digits), 2)]
        numbers[3:] = [alpha / 255 for alpha in numbers[3:]]
    else:
        numbers = [float(number) for number in _NUMBER.findall(match[2] or "")]
    if len(numbers) < 3:
        return _NAMED.get(match[0], value[:_LONGEST_USUAL_STYLE]), match[0] == "transparent"
    red, green, blue = map(int, numbers[:3])
    return (red, green, blue), len(numbers) > 3 and numbers[3] <= 0.05


class _Rule(NamedTuple):
    weight: tuple[int, int, int]
    own: frozenset[str]
    ancestors: frozenset[str]
    css: Declarations


class StyleSheet:
    """Rules that select by tag, `.class` and `#id`, which are called keys here."""

    def __init__(self, source: str) -> None:
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        self.ancestor_keys: set[str] = set()
        """Those that a rule looks for above its element."""
        self.keys: set[str] = set()
        """All that any rule looks for."""
        for order, (selector, css) in enumerate(_unconditional_rules(source)):
            *ancestors, own = map(_SELECTOR_KEY.findall, selector.replace(">", " ").split() or [""])
            if own and len(self._rules[own[-1]]) < _MOST_RULES_FOR_A_KEY:
                weight = (selector.count("#"), selector.count("."), order)
                above = frozenset(key for keys in ancestors for key in keys)
                self._rules[own[-1]].append(_Rule(weight, frozenset(own), above, css))
                self.ancestor_keys |= above
                self.keys.update(own, above)

    def style_for(self, keys: Iterable[str], open_keys: Set[str]) -> str:
        own = set(keys)
        rules = [
            rule
            for key in own
            for rule in self._rules.get(key, ())
            if rule.own <= own and open_keys >= rule.ancestors
        ]
        css: dict[str, str] = {}
        for rule in sorted(rules, key=lambda rule: rule.weight):
            css.update(rule.css)
        return ";".join(map(":".join, css.items()))


_remembered_sheet = lru_cache(maxsize=64)(StyleSheet)


def style_sheet(source: str) -> StyleSheet:
    return _remembered_sheet(source) if len(source) <= _LONGEST_USUAL_SHEET else StyleSheet(source)


def _unconditional_rules(css: str) -> Iterator[tuple[str, Declarations]]:
    """Rules for some screens only are skipped: what shows on any screen is visible."""
    opened: list[str] = []
    for text, brace in _BLOCK.findall(_COMMENT.sub("", css.lower())):
        if brace == "{":
            opened.append(text.rpartition(";")[2].replace("<!--", "").strip())
        elif opened:
            selectors = opened.pop()
            if len(opened) < 3 and all(map(_ALWAYS.fullmatch, opened)):
                found = declarations(text)
                read = {name: found[name][:40] for name in found.keys() & _PROPERTIES}
                for selector in selectors.split(",") if read else ():
                    if _SIMPLE_SELECTOR.fullmatch(selector):
                        yield selector, read
