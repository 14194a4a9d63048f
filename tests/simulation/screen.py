"""Reading Slack as the owner does.

Every simulated thread has a number in its subject, and every message one in its text, so a card
says which messages it shows without any look into the database.
"""

import re
from dataclasses import dataclass
from itertools import groupby

from bot.demo.slack.surface import Surface
from tests.simulation.offers import Offer, Reply, offers_in

ASIDE = {
    "Odile Vance": "Odile Vance <odile@quarry.example>",
    "Kit Sorrel": "Kit Sorrel <kit@lanternworks.example>",
}
WHICH_CARD = "Which card is that for?"
PUT_OFF = "Still open: you told them"

_NEIGHBOURS = re.compile(r"\nApart from this|\n.* also wrote in this thread")
_ON_A_CARD = re.compile(r"\d+:\d+")
_MATTER = re.compile(r"Matter (\d+)")
_LETTER = re.compile(r"layout (\d+)")
_NUMBER = re.compile(r"^(\d+) · ", re.MULTILINE)


@dataclass(frozen=True)
class Card:
    matter: tuple[int, str]
    """The thread's number, and the name of whoever writes aside in it, if this is theirs."""
    letter: int | None
    """The one that it is about."""
    newest: int | None
    text: str
    number: int | None
    """The one to type first, where a message holds several."""
    offers: list[Offer]
    """Those that have Approve."""
    reply: Reply | None
    """The one that it shows as approved."""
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
        # A preview that newer words have replaced says nothing of why an approval came back.
        text = self.text.removeprefix("Not sent: the card has changed")
        return "Not sent:" in text or "I can't tell" in self.text


def threads_in(surface):
    return {int(number) for number in _MATTER.findall(surface.text)}


def is_digest(surface):
    return bool(re.search(r"\. [\d,]+ new", surface.fallback))


def cards_in(surface):
    """Whole cards and settled ones. A line in a list is neither."""
    if "Back to the digest" in surface.buttons or WHICH_CARD in surface.text:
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
            number = _NUMBER.search(text[: matter.start()])
            answers = offers_in(surface, blocks)
            card = Card(
                matter=(int(matter[1]), aside),
                letter=letters[0],
                newest=max(letters),
                text=own,
                number=number and int(number[1]),
                offers=[one for one in answers if one.control and one.control.label == "Approve"],
                reply=next((one.reply for one in answers if not one.control), None),
                controls=mine,
                surface=surface,
            )
            cards.append(card)
    return cards
