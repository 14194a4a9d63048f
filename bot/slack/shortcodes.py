"""Emoji, from the names that Slack gives them."""

import re
import string
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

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


def emoji_of(run: Mapping[str, Any]) -> str:
    with suppress(KeyError, ValueError):
        return "".join(chr(int(point, 16)) for point in run["unicode"].split("-"))
    name, _, tones = run.get("name", "").partition("::skin-tone-")
    # A workspace's own emoji has no characters.
    return _emoji(name, tones or str(run.get("skin_tone", ""))) or f":{name}:"


def with_emoji(text: str) -> str:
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
