"""Reading Slack as the owner does.

Every simulated thread has a number in its subject, and every message one in its text, so a card
says which messages it shows without any look into the database.
"""

import re
from dataclasses import dataclass
from itertools import groupby

from bot.demo.slack.surface import Surface

ASIDE = {
    "Odile Vance": "Odile Vance <odile@quarry.example>",
    "Kit Sorrel": "Kit Sorrel <kit@lanternworks.example>",
}

_NEIGHBOURS = re.compile(r"\nApart from this|\n.* also wrote in this thread")
_ON_A_CARD = re.compile(r"\d+:\d+")
_MATTER = re.compile(r"Matter (\d+)")
_LETTER = re.compile(r"layout (\d+)")
_ROUTE = re.compile(r"^To (.*)(?:\nCc (.*))?", re.MULTILINE)


@dataclass(frozen=True)
class Reply:
    text: str
    to: tuple[str, ...]
    cc: tuple[str, ...]


@dataclass(frozen=True)
class Card:
    matter: tuple[int, str]
    """The thread's number, and the name of whoever writes aside in it, if this is theirs."""
    letter: int | None
    """The one that it is about."""
    newest: int | None
    text: str
    reply: Reply | None
    controls: dict
    surface: Surface

    @property
    def identity(self):
        """What its buttons carry first. It lasts when the card comes to quote someone else."""
        values = (control.element.get("value", "") for control in self.controls.values())
        return next((value.partition(":")[0] for value in values if _ON_A_CARD.match(value)), None)

    @property
    def in_flight(self):
        return any(sign in self.text for sign in ("Sending…", "whether this was sent"))

    @property
    def explains_not_sending(self):
        return "Not sent:" in self.text or "I can't tell" in self.text


def addresses(line):
    return tuple(filter(None, (one.strip() for one in (line or "").split(","))))


def threads_in(surface):
    return {int(number) for number in _MATTER.findall(surface.text)}


def is_digest(surface):
    return bool(re.search(r"\. [\d,]+ new", surface.fallback))


def cards_in(surface):
    """Whole cards and settled ones. A line in a list is neither."""
    if "Back to the digest" in surface.buttons:
        return []
    cards, controls = [], list(surface.controls())
    for _, group in groupby(enumerate(surface.blocks), lambda at: at[1]["type"] == "divider"):
        blocks = dict(group)
        text = "\n".join(map(surface.block_text, blocks.values()))
        mine = {control.label: control for control in controls if control.position in blocks}
        if (matter := _MATTER.search(text)) and not mine.keys() & {"Show all", "Open"}:
            own = _NEIGHBOURS.split(text)[0]
            letters = [int(number) for number in _LETTER.findall(own)] or [None]
            aside = next((name for name in ASIDE if name in text[: matter.start()]), "")
            reply = next(filter(None, map(_reply, blocks.values())), None)
            key = (int(matter[1]), aside)
            cards.append(Card(key, letters[0], max(letters), own, reply, mine, surface))
    return cards


def _reply(block):
    if block["type"] == "rich_text" and block["elements"][-1]["type"] == "rich_text_quote":
        route, text = (
            "".join(run["text"] for run in part["elements"]) for part in block["elements"]
        )
        to, cc = _ROUTE.search(route).groups()
        return Reply(text, addresses(to), addresses(cc))
    return None
