"""Forwards, new mail, responses and events as Slack shows them, and the record of their approvals.

An invitation's card counts as a draft here, since it answers no letter.
"""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime

from bot.demo.slack.surface import Control, Surface
from tests.simulation.consent import Consent, reason_in
from tests.simulation.meetings import local_time
from tests.simulation.offers import Reply, files_in, frame_in, framed, offers_in
from tests.simulation.outings import CANCEL, CHANGE, MAKE, Change, change_in
from tests.simulation.screen import is_draft, is_in_flight, panels_in, reference_in

STATUSES = {"Accept": "accepted", "Maybe": "tentative", "Decline": "declined"}

_MEETING = re.compile(r"Meeting (\d+)")
_ONE_DATE = re.compile(r"📅 \w+ (\d+ \w+ \d+:\d+).* for this date only")
_FORWARDS = re.compile(r"^Forwards .*layout (\d+).*(\n.* it quotes goes too)?", re.MULTILINE)


@dataclass(frozen=True)
class Mail:
    own: Reply
    """The owner's words, the people and the files."""
    subject: str
    forwards: tuple[tuple[int, bool], ...] = ()
    """Each letter, and whether the earlier mail that it quotes goes too."""


@dataclass(frozen=True)
class Response:
    meeting: int
    status: str
    date: datetime | None
    to: tuple[str, ...]
    version: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Preview:
    text: str
    offers: list[tuple[Mail | Response | Change, Control]]
    controls: dict
    surface: Surface

    @property
    def reference(self):
        """Its number and revision. One that has been sent has no button to carry them."""
        return reference_in(self.controls)

    @property
    def name(self):
        kind = "draft" if is_draft(self.surface) else "invitation"
        return self.reference and f"{kind} {self.reference[0]}"


def previews_in(surface):
    if is_draft(surface):
        # Once it is sent, its ⋯ is that of a card.
        controls = {
            control.label: control for control in surface.controls() if control.label != "⋯"
        }
        offers = [(shown_in(surface), controls["Approve"])] if "Approve" in controls else []
        return [Preview(surface.text, offers, controls, surface)]
    return [
        Preview(text, _responses(surface, blocks, text), controls, surface)
        for blocks, text, controls in panels_in(surface)
        if _MEETING.search(text)
    ]


def shown_in(surface):
    """A whole draft, in its message or in a form."""
    if surface.text.startswith(tuple(f"{kind} · " for kind in (MAKE, CHANGE, CANCEL))):
        return change_in(surface.text)
    parts = surface.blocks[0]["elements"]
    head, *rest = ("".join(run["text"] for run in part["elements"]) for part in parts)
    route, subject, *lines = head.split("\n")
    words = rest.pop(0) if rest else ""
    own, about = framed(words, frame_in(route), files_in(surface.text)), "\n".join(lines + rest)
    if route.startswith("Your response"):
        return _response(f"{subject}\n{about}", subject.partition(":")[0], own.to)
    forwards = tuple((int(number), bool(more)) for number, more in _FORWARDS.findall(about))
    return Mail(own, subject, forwards)


def _responses(surface, blocks, text):
    return [
        (_response(text, offer.words, offer.reply.to), offer.control)
        for offer in offers_in(surface, blocks)
        if offer.control and offer.words in STATUSES
    ]


def _response(text, words, to):
    date = (found := _ONE_DATE.search(text)) and local_time(found[1], "%d %b %H:%M")
    version = int(re.search(r"Dock (\d+)", text)[1])
    return Response(int(_MEETING.search(text)[1]), STATUSES[words], date, to, version)


@dataclass(eq=False, kw_only=True)
class DraftApproval(Consent):
    shown: Mail | Response | Change
    revision: str
    letters: int
    """How many had come by then."""


@dataclass(eq=False)
class Draft:
    name: str
    first_text: str
    messages: list[Surface] = field(default_factory=list, repr=False)
    approvals: list[DraftApproval] = field(default_factory=list)
    spent: set[str] = field(default_factory=set)
    """The revisions that the owner has acted on."""

    @property
    def is_invitation(self):
        return self.name.startswith("invitation")

    @property
    def shown(self):
        """In its latest message, frozen as it is now."""
        drawn = (one for message in self.messages[::-1] for one in previews_in(replace(message)))
        return next((one for one in drawn if one.name == self.name or is_draft(one.surface)), None)


@dataclass(frozen=True)
class Wish:
    """What the owner asked for, in a form or by a command."""

    how: str
    heard: bool
    matter: tuple[int, str] | None = None
    newest: int | None = None
    """The last letter that a forward's form showed."""
    afterwards: str = ""


class Drafts(dict):
    """By name."""

    def __init__(self):
        self.wishes: dict[str, Wish] = {}
        """By a mark: words that no other draft has, and that every version of this one keeps."""

    def marked(self, mark):
        return [one for one in self.values() if mark in one.first_text and not one.is_invitation]

    def wish_for(self, draft):
        return next(wish for mark, wish in self.wishes.items() if mark in draft.first_text)

    def note(self, message, drawing):
        """Returns those that it shows, each with its text."""
        named = [one for one in previews_in(drawing) if one.name]
        for preview in named:
            first = Draft(preview.name, f"{drawing.fallback}\n{preview.text}")
            draft = self.setdefault(preview.name, first)
            draft.messages += [message] * (message not in draft.messages)
            for approval in draft.approvals:
                approval.tell(reason_in(preview.text))
            if is_in_flight(preview.text) and len(draft.approvals) == 1:
                draft.approvals[0].accepted = True
        return [(one.name, one.text) for one in named]
