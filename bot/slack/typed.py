"""What the owner typed, as plain text for an email: Slack's rewriting, undone."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from bot.slack.shortcodes import emoji_of, with_emoji

Element = Mapping[str, Any]

_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}
_ENTITY = re.compile("|".join(_ENTITIES))
_REFERENCE = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_LABELLED_LINK = re.compile(r"<((?:https?://|mailto:|tel:)[^<>|\s]+)\|([^<>]+)>")
_SCHEME = re.compile(r"\A(?:https?://|mailto:|tel:)", re.IGNORECASE)
# Plain mail's own marks. Without them, a word that was struck out would read as meant.
_MARKS = (("bold", "*"), ("italic", "_"), ("strike", "~"), ("code", "`"))
_UNNAMED = {"user": "@someone", "channel": "#channel", "usergroup": "@group", "team": "@team"}


def words_of_message(event_message: Element, names: Mapping[str, str] | None = None) -> str:
    """Takes a `message` event, or the `message` inside a `message_changed`.

    Slack gives only the id of a person who is mentioned. `names` may hold their name, by id.
    """
    text = event_message.get("text") or ""
    labels = {target[1:]: label for target, label in _REFERENCE.findall(text) if label}
    names = labels | dict(names or {})
    # Only the blocks tell an emoji from its name typed out, or a list from a line with a dash.
    parts = [
        part
        for block in event_message.get("blocks") or ()
        if block.get("type") == "rich_text"
        for part in block.get("elements", ())
    ]
    words = "".join(_part(part, names) for part in parts) if parts else _from_markup(text, names)
    return words.rstrip().lstrip("\n")


def words_of_field(value: str) -> str:
    """Slack does not say what it rewrites in a modal, so this undoes what nobody would type."""
    unlinked = _LABELLED_LINK.sub(lambda link: _link(link[1], link[2]), value)
    return _unescaped(with_emoji(unlinked))


def _part(part: Element, names: Mapping[str, str]) -> str:
    """Whole lines, each with its line break."""
    elements = part.get("elements", ())
    if part.get("type") == "rich_text_list":
        words = "\n".join(_items(part, names))
    elif part.get("type") == "rich_text_preformatted":
        words = _marked(elements, names, ())
    else:
        words = _marked(elements, names, _MARKS)
    lines = words.removesuffix("\n").split("\n")
    if part.get("type") == "rich_text_quote" or part.get("border"):
        lines = [f"> {line}" if line else ">" for line in lines]
    return "\n".join(lines) + "\n"


def _items(listed: Element, names: Mapping[str, str]) -> Iterator[str]:
    indent = "   " * listed.get("indent", 0)
    for number, item in enumerate(listed.get("elements", ()), listed.get("offset", 0) + 1):
        start = indent + (f"{number}. " if listed.get("style") == "ordered" else "- ")
        words = _marked(item.get("elements", ()), names, _MARKS)
        yield start + words.replace("\n", "\n" + " " * len(start))


def _marked(
    runs: Iterable[Element], names: Mapping[str, str], marks: tuple[tuple[str, str], ...]
) -> str:
    """Neighbours that share a style share one pair of marks."""
    if not marks:
        return "".join(_run(run, names) for run in runs)
    style, mark = marks[0]
    pieces = []
    for styled, group in groupby(runs, lambda run: bool(run.get("style", {}).get(style))):
        words = _marked(group, names, marks[1:])
        pieces.append(_between(mark, words) if styled else words)
    return "".join(pieces)


def _between(mark: str, words: str) -> str:
    return "\n".join(
        line.replace(core, mark + core + mark, 1) if (core := line.strip()) else line
        for line in words.split("\n")
    )


def _run(run: Element, names: Mapping[str, str]) -> str:
    match kind := run.get("type"):
        case "text":
            return str(run.get("text", ""))
        case "emoji":
            return emoji_of(run)
        case "broadcast":
            return f"@{run.get('range', 'here')}"
        case "user" | "channel" | "usergroup" | "team":
            return _mention(kind, names.get(run.get(f"{kind}_id", ""), ""))
    if run.get("url") and kind != "date":
        return _link(run["url"], run.get("text") or "")
    return str(run.get("text") or run.get("fallback") or run.get("value") or "")


def _from_markup(text: str, names: Mapping[str, str]) -> str:
    """For a message without blocks. Its marks stay, as bold cannot be told from asterisks."""
    pieces, position = [], 0
    for found in _REFERENCE.finditer(text):
        pieces.append(_unescaped(with_emoji(text[position : found.start()])))
        pieces.append(_reference(_unescaped(found[1]), _unescaped(found[2] or ""), names))
        position = found.end()
    return "".join(pieces) + _unescaped(with_emoji(text[position:]))


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: _ENTITIES[entity[0]], text)


def _reference(target: str, label: str, names: Mapping[str, str]) -> str:
    if target[0] in "@#":
        return _mention("user" if target[0] == "@" else "channel", names.get(target[1:], ""))
    if target.startswith("!subteam"):
        return _mention("usergroup", label)
    if target[0] == "!":
        return label or "@" + target[1:].partition("^")[0]
    return _link(target, label)


def _mention(kind: str, name: str) -> str:
    return _UNNAMED[kind][0] + name.lstrip("@#") if name else _UNNAMED[kind]


def _link(url: str, label: str) -> str:
    bare, shown = _SCHEME.sub("", url), _SCHEME.sub("", label)
    address = bare if url.startswith(("mailto:", "tel:")) else url
    start, cut, _ = shown.partition("…")
    # Slack shortens a long address that is pasted, and shows that as its label.
    if not label or (cut and "/" in start and bare.startswith(start)):
        return address
    if url.startswith("tel:"):
        same = re.sub(r"\D", "", label) == re.sub(r"\D", "", bare)
    else:
        same = shown.rstrip("/").lower() == bare.rstrip("/").lower()
    return label if same else f"{label} ({address})"
