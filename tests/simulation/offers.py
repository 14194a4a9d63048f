"""What Slack says would be sent, and what Gmail was given."""

import re
from dataclasses import dataclass

from bot.demo.slack.surface import Control
from tests.support.world import OWNER, address_of, body_of, recipients_of

_FIELDS = ("To", "Cc", "Bcc")
_PART_OF_A_FRAME = re.compile(r"(From|To|Cc|Bcc) (\S+@.+)|(opens|ends) “(.*)”")


@dataclass(frozen=True)
class Reply:
    text: str
    sender: str
    to: tuple[str, ...]
    cc: tuple[str, ...]
    bcc: tuple[str, ...]
    ending: tuple[str, ...] = ()
    """Lines that follow the text. A card folds them into one, so it shows no empty ones."""

    def shows(self, other):
        """Whether `other` is this, or is this with its ending unfolded."""
        if not self.ending or other.ending:
            return self == other
        before, _, rest = other.text.partition(f"{self.text}\n\n")
        lines = tuple(filter(None, rest.split("\n")))
        return not before and lines == self.ending and self._people == other._people

    def is_like(self, other):
        return other is not None and (self.shows(other) or other.shows(self))

    @property
    def _people(self):
        return self.sender, self.to, self.cc, self.bcc


@dataclass(frozen=True)
class Offer:
    words: str
    reply: Reply
    control: Control | None
    """The button beside it. One that is on its way has none."""


def reply_in_email(email):
    [sender] = recipients_of(email, "From")
    return Reply(body_of(email), sender, *(tuple(recipients_of(email, one)) for one in _FIELDS))


def offers_in(surface, positions):
    """Each answer among these blocks, in the last frame above it."""
    buttons = {control.position: control for control in surface.controls()}
    frame, offers = None, []
    for position in positions:
        block = surface.blocks[position]
        if block["type"] == "context":
            frame = _frame(surface.block_text(block)) or frame
        elif frame and (words := block["text"]["text"] if block.get("expand") else _quoted(block)):
            offers.append(Offer(words, _framed(words, frame), buttons.get(position)))
    return offers


def reply_in_form(modal):
    """The Edit form as it is filled in now."""
    held = {block: value for (block, _), value in modal.entered.items()}
    field = modal.inputs["Reply"]
    shown = [held["text"] if block is field else _quoted(block) for block in modal.blocks]
    text = held["text"] if held.get("bare") else "\n\n".join(filter(None, shown))
    sender = modal.inputs["To"]["hint"]["text"].removeprefix("From ")
    chosen = (held[name.lower()] for name in _FIELDS)
    people = (tuple(one["text"]["text"].split()[0] for one in options) for options in chosen)
    return Reply(text, sender, *people)


def _frame(line):
    parts = filter(None, map(_PART_OF_A_FRAME.fullmatch, line.split(" · ")))
    frame = {part[1] or part[3]: part[2] or part[4] for part in parts}
    return frame if "To" in frame else None


def _framed(words, frame):
    text = "\n\n".join(filter(None, (frame.get("opens"), words)))
    people = (_split(frame.get(name, ""), ", ") for name in _FIELDS)
    sender = frame.get("From", address_of(OWNER))
    return Reply(text, sender, *people, _split(frame.get("ends", ""), " / "))


def _split(line, between):
    return tuple(filter(None, line.split(between)))


def _quoted(block):
    if block["type"] == "rich_text" and block["elements"][0]["type"] == "rich_text_quote":
        return "".join(run["text"] for run in block["elements"][0]["elements"])
    return ""
