"""Reading Slack as the owner does.

Every simulated thread has a number in its subject, and every message one in its text, so a card
says which messages it shows without any look into the database.
"""

import re
from dataclasses import dataclass
from itertools import groupby

from bot.demo.slack.surface import Surface
from tests.simulation.consent import reason_in
from tests.simulation.offers import Offer, Reply, offers_in

ASIDE = {
    "Odile Vance": "Odile Vance <odile@quarry.example>",
    "Kit Sorrel": "Kit Sorrel <kit@lanternworks.example>",
}
WHICH_CARD = "Which card is that for?"
PUT_OFF = "Still open: you told them"
KEEP_OPEN, WAIT_FOR_THEM, MARK_DONE = "Keep it open", "Wait for their answer", "Mark it done"
# What a card says once a forward with that choice has gone.
AFTERWARDS = {KEEP_OPEN: "", WAIT_FOR_THEM: "Waiting on", MARK_DONE: "✅ Done"}

_NEIGHBOURS = re.compile(r"\nApart from this|\n.* also wrote in this thread")
_ON_A_CARD = re.compile(r"(\d+):(\d+)")
_DRAFT = re.compile(r"[^·]+ · (To|New event:|Change:|Cancel:) ")
_MATTER = re.compile(r"(?<!Fwd: )Matter (\d+)")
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
        return (reference := reference_in(self.controls)) and reference[0]

    @property
    def in_flight(self):
        return is_in_flight(self.text)

    @property
    def why_not(self):
        # A preview that newer words have replaced says nothing of why an approval came back.
        return reason_in(self.text.removeprefix("Not sent: the card has changed"))


def reference_in(controls):
    """The number and the revision that these buttons carry."""
    values = (control.element.get("value", "") for control in controls.values())
    return next((found.groups() for found in map(_ON_A_CARD.match, values) if found), None)


def is_in_flight(text):
    signs = ("Sending…", "Saving…", "To be sent", "whether this was sent")
    return any(sign in text for sign in signs)


def is_done(text):
    """Of a draft."""
    return "✅ Sent" in text or "✅ Saved" in text


def letters_in(text):
    return [int(number) for number in _LETTER.findall(text)]


def threads_in(surface):
    return {int(number) for number in _MATTER.findall(surface.text)}


def is_digest(surface):
    return bool(re.search(r"\. [\d,]+ new", surface.fallback))


def is_draft(surface):
    return bool(_DRAFT.match(surface.fallback))


def panels_in(surface):
    """The blocks, text and buttons of whole cards and settled ones. A line in a list is neither."""
    if "Back to the digest" in surface.buttons or WHICH_CARD in surface.text or is_draft(surface):
        return
    if surface.files:  # A shown file names its thread.
        return
    controls = list(surface.controls())
    for _, group in groupby(enumerate(surface.blocks), lambda at: at[1]["type"] == "divider"):
        blocks = dict(group)
        mine = {control.label: control for control in controls if control.position in blocks}
        if not mine.keys() & {"Show all", "Open"}:
            yield blocks, "\n".join(map(surface.block_text, blocks.values())), mine


def cards_in(surface):
    cards = []
    for blocks, text, mine in panels_in(surface):
        if matter := _MATTER.search(text):
            own = _NEIGHBOURS.split(text)[0]
            letters = letters_in(own) or [None]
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
