"""What the owner typed, as plain text for an email: Slack's rewriting, undone."""

import re
import string
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import groupby
from typing import Any

Element = Mapping[str, Any]

_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}
_ENTITY = re.compile("|".join(_ENTITIES))
_REFERENCE = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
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
    """A modal's field holds no markup and no entities, so `&amp;` in it was typed that way."""
    return _with_emoji(value)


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
            return _emoji_of(run)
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
        pieces.append(_unescaped(_with_emoji(text[position : found.start()])))
        pieces.append(_reference(_unescaped(found[1]), _unescaped(found[2] or ""), names))
        position = found.end()
    return "".join(pieces) + _unescaped(_with_emoji(text[position:]))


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


# Emoji

_SHORTCODE = re.compile(r":([a-z0-9_+-]{1,80}):(?::skin-tone-([2-6](?:-[2-6])?):)?")
_JOINING = frozenset(string.ascii_letters + string.digits + ":/=")
_TONE_NAMES = ("light", "medium-light", "medium", "medium-dark", "dark")
_TONE_IN_NAME = re.compile(rf"_({'|'.join(_TONE_NAMES)})_skin_tone")
# Slack's names that the `emoji` package and Unicode lack, or give to another emoji.
_SLACK_NAMES = """
    barely_sunny 🌥️  beetle 🪲  bride_with_veil 👰  egg 🥚  eject ⏏️  email ✉️  guardsman 💂
    bald_person 🧑‍🦲  curly_haired_person 🧑‍🦱  red_haired_person 🧑‍🦰  white_haired_person 🧑‍🦳
    keycap_star *️⃣  knife_fork_plate 🍽️  ladybug 🐞  lightning 🌩️  lightning_cloud 🌩️  medal 🎖️
    man_with_beard 🧔‍♂️  woman_with_beard 🧔‍♀️  man_with_turban 👳  ok_woman 🙆  spock_hand 🖖
    man_heart_man 👨‍❤️‍👨  woman_heart_man 👩‍❤️‍👨  woman_heart_woman 👩‍❤️‍👩
    man_kiss_man 👨‍❤️‍💋‍👨  woman_kiss_man 👩‍❤️‍💋‍👨  woman_kiss_woman 👩‍❤️‍💋‍👩
    man_with_bunny_ears_partying 👯‍♂️  men_with_bunny_ears_partying 👯‍♂️  man_wrestling 🤼‍♂️
    woman_with_bunny_ears_partying 👯‍♀️  women_with_bunny_ears_partying 👯‍♀️  woman_wrestling 🤼‍♀️
    male_doctor 👨‍⚕️  female_doctor 👩‍⚕️  mostly_sunny 🌤️  partly_sunny_rain 🌦️  rain_cloud 🌧️
    satellite 🛰️  smiling_face_with_3_hearts 🥰  snow_cloud 🌨️  snowman ☃️  sun_behind_cloud 🌥️
    sun_small_cloud 🌤️  the_horns 🤘  tornado_cloud 🌪️  turkey 🦃  umbrella ☂️
    womans_flat_shoe 🥿
"""


def _emoji_of(run: Element) -> str:
    with suppress(KeyError, ValueError):
        return "".join(chr(int(point, 16)) for point in run["unicode"].split("-"))
    name, _, tones = run.get("name", "").partition("::skin-tone-")
    # A workspace's own emoji has no characters.
    return _emoji(name, tones or str(run.get("skin_tone", ""))) or f":{name}:"


def _with_emoji(text: str) -> str:
    pieces, position = [], 0
    found = _SHORTCODE.search(text)
    while found:
        before = text[max(position, found.start() - 1) : found.start()]
        if not _is_accident(found, before) and (emoji := _emoji(found[1], found[2] or "")):
            pieces += [text[position : found.start()], emoji]
            position = found.end()
        # A closing colon that closed nothing may open the next, as in "10:30:smile:".
        found = _SHORTCODE.search(text, max(position, found.end(1)))
    return "".join(pieces) + text[position:]


def _is_accident(found: re.Match[str], before: str) -> bool:
    """Colons that join plain words or numbers: a:b:c, 1:100:5, std::link::x, or /:x:/ in a URL."""
    after = found.string[found.end() : found.end() + 1]
    if found[2] or not found[1].isalnum() or not {before, after} <= _JOINING:
        return False
    following = _SHORTCODE.match(found.string, found.end())
    return not (following and _emoji(following[1], ""))


def _emoji(name: str, tones: str) -> str:
    """Empty for an unknown name. `tones` is Slack's "3", or "3-5" for two people."""
    if re.fullmatch("skin-tone-[2-6]", name):
        return chr(0x1F3FB + int(name[-1]) - 2)
    named, toned = _tables()
    name = name.replace("-", "_")
    spellings = (
        name,
        f"family_{name}",
        name.removeprefix("flag_"),
        re.sub("^male_", "man_", re.sub("^female_", "woman_", name)),
    )
    plain = next((named[each] for each in spellings if each in named), "")
    return toned.get((plain, "-".join(dict.fromkeys(tones.split("-")))), plain)


@cache
def _tables() -> tuple[dict[str, str], dict[tuple[str, str], str]]:
    """Emoji by name, and by their plain form and skin tones."""
    import emoji  # About 10 MB, and a message's blocks bring their own characters.

    full = {
        characters: facts
        for characters, facts in emoji.EMOJI_DATA.items()
        if facts["status"] == emoji.STATUS["fully_qualified"]
    }
    by_title = {facts["en"]: characters for characters, facts in full.items()}
    unicodes, titles, toned = {}, {}, {}
    aliases: dict[str, str] = {}
    for characters, facts in full.items():
        if tones := _TONE_IN_NAME.findall(facts["en"]):
            title = _TONE_IN_NAME.sub("", facts["en"]).replace("_person_person", "")
            numbers = "-".join(str(2 + _TONE_NAMES.index(tone)) for tone in tones)
            toned[by_title.get(title, title), numbers] = characters
            continue
        if len(single := characters.removesuffix("\ufe0f")) == 1:
            unicodes[unicodedata.name(single, "")] = characters
        if "🇦" <= characters[0] <= "🇿":
            country = "".join(chr(ord(each) - ord("🇦") + ord("a")) for each in characters)
            aliases[f"flag_{country}"] = characters
        titles[facts["en"]] = characters
        aliases |= dict.fromkeys(facts.get("alias", ()), characters)
    named = {
        re.sub("[ -]", "_", name.strip(":").lower()): characters
        for table in (unicodes, titles, aliases)
        for name, characters in table.items()
        if name
    }
    own = _SLACK_NAMES.split()
    return named | dict(zip(own[::2], own[1::2], strict=True)), toned
