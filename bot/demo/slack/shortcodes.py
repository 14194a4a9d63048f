"""Emoji as Slack names them. A few names are the `emoji` package's, where Slack has another."""

import re
from collections.abc import Iterator
from functools import cache

from bot.demo.slack.surface import Json

_TONES = {chr(0x1F3FB + step): str(2 + step) for step in range(5)}
_BARE = dict.fromkeys(map(ord, [*_TONES, "\ufe0f"]))
_FIRST_EMOJI = "⌚"
# The commonest names of Slack's own, and those that mean another emoji elsewhere.
_SLACKS_OWN = {
    "👍": "+1",
    "👎": "-1",
    "🙂": "slightly_smiling_face",
    "🤔": "thinking_face",
    "🥰": "smiling_face_with_3_hearts",
    "🤦": "face_palm",
    "🤘": "the_horns",
    "🖖": "spock-hand",
    "🟠": "large_orange_circle",
    "🟢": "large_green_circle",
    "👩‍💻": "female-technologist",
    "👨‍⚕️": "male-doctor",
    "🤷‍♀️": "woman-shrugging",
    "⛅": "partly_sunny",
    "☔": "umbrella_with_rain_drops",
    "⛄": "snowman_without_snow",
    "📡": "satellite_antenna",
    "📧": "e-mail",
    "🍳": "fried_egg",
    "🐞": "ladybug",
    "👰‍♀️": "woman_with_veil",
    "👳‍♂️": "man-wearing-turban",
    "💂‍♂️": "male-guard",
    "🙆‍♀️": "woman-gesturing-ok",
}


def split_emoji(text: str) -> Iterator[str | Json]:
    """The text in pieces, with a rich text element in place of each emoji."""
    position = 0
    if max(text, default="") >= _FIRST_EMOJI:
        import emoji

        for found in emoji.emoji_list(text):
            if element := _element(found["emoji"]):
                yield text[position : found["match_start"]]
                yield element
                position = found["match_end"]
    yield text[position:]


def named(name: str) -> Json | None:
    """The element for a name that was typed between colons."""
    characters = next((each for each, known in _names().items() if known == name), None)
    return _element(characters) if characters else None


def shortcode(element: Json) -> str:
    tone = f":skin-tone-{element['skin_tone']}:" if "skin_tone" in element else ""
    return f":{element['name']}:{tone}"


def with_shortcodes(text: str) -> str:
    return "".join(each if isinstance(each, str) else shortcode(each) for each in split_emoji(text))


def _element(characters: str) -> Json | None:
    tones = list(dict.fromkeys(_TONES[each] for each in characters if each in _TONES))
    name = _names().get(_untoned().get(characters.translate(_BARE), "") if tones else characters)
    if name is None:
        return None
    points = "-".join(f"{ord(each):04x}" for each in characters)
    element: Json = {"type": "emoji", "name": name, "unicode": points}
    if tones:
        element["skin_tone"] = "-".join(tones) if tones[1:] else int(tones[0])
    return element


@cache
def _names() -> dict[str, str]:
    import emoji

    names = {}
    for characters, facts in emoji.EMOJI_DATA.items():
        if facts["status"] != emoji.STATUS["fully_qualified"] or _TONES.keys() & set(characters):
            continue
        name = facts.get("alias", [facts["en"]])[0].strip(":").lower()
        if "🇦" <= characters[0] <= "🇿":
            name = "flag-" + "".join(chr(ord(each) - ord("🇦") + ord("a")) for each in characters)
        if re.fullmatch(r"[a-z0-9_+-]+", name):
            names[characters] = name
    return names | _SLACKS_OWN


@cache
def _untoned() -> dict[str, str]:
    return {characters.translate(_BARE): characters for characters in _names()}
