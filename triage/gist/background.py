"""What a card says of the mail that a message forwards, or quotes to an owner who is new to it."""

from dataclasses import dataclass
from itertools import islice

from triage.audience import unseen_quote
from triage.gist.asking import requests_by_form
from triage.gist.choosing import choose
from triage.gist.facts import SUM, weight_of_facts
from triage.gist.frame import without_frame
from triage.gist.layout import Piece, pieces_of, typeset
from triage.mail.background import forwards_in, messages_in
from triage.mail.message import Message, Quote, Thread
from triage.mail.quotes import FORWARD_MARKER
from triage.model.redaction import mask_message
from triage.model.text import clip, plain
from triage.profile import Profile

BACKGROUND_CHARACTERS = 400
AUTHOR_CHARACTERS = 120
_MOST_MESSAGES, _MOST_PIECES = 4, 100
_MOST_ASKS, _MOST_SUMS = 2, 2
_NAME_CHARACTERS = 30


@dataclass(frozen=True, slots=True)
class Background:
    """Earlier mail that a message forwards or quotes, and that the owner has not had."""

    author: str
    """As the message names them, which proves nothing. It may be empty."""
    excerpt: str
    is_forwarded: bool


def background_of(message: Message, thread: Thread, profile: Profile) -> Background | None:
    """Its own, or else that of the mail before it which the owner has not answered."""
    turns = [one for one in thread.messages if one.sent_at < message.sent_at]
    for one in (message, *turns[: -_MOST_MESSAGES - 1 : -1]):
        if one is not message and (profile.wrote(one) or profile.wrote(message)):
            break
        if found := _earlier_in(one, thread, profile):
            return found
    return None


def _earlier_in(message: Message, thread: Thread, profile: Profile) -> Background | None:
    is_new = unseen_quote(message, thread.whole, profile) is not None
    if not is_new and FORWARD_MARKER not in message.text:
        return None
    masked = mask_message(message)
    forwards = list(islice(forwards_in(masked.text.text), _MOST_MESSAGES))
    quote = Quote(masked.quoted_author.text, masked.quoted.text) if is_new else None
    earlier = [*forwards, *islice(messages_in(quote), _MOST_MESSAGES - len(forwards))]
    pieces: list[Piece] = []
    author = ""
    for one in earlier:
        said = without_frame(pieces_of(plain(one.text)), one.author)[:_MOST_PIECES]
        if said and pieces:
            name = clip(one.author.partition(" <")[0], _NAME_CHARACTERS) or "Earlier"
            said = [piece._replace(writer=name) for piece in said]
        author = author if pieces else one.author
        pieces += said
    if not pieces:
        return None
    return Background(clip(author, AUTHOR_CHARACTERS), _fitted(pieces), bool(forwards))


def _fitted(pieces: list[Piece]) -> str:
    whole = typeset(pieces, range(len(pieces)))
    if len(whole) <= BACKGROUND_CHARACTERS:
        return whole
    sums = [at for at, piece in enumerate(pieces) if weight_of_facts(piece.text) >= SUM]
    first = dict.fromkeys([*sums[:_MOST_SUMS], *requests_by_form(pieces)[:_MOST_ASKS]])
    return choose(pieces, list(first), BACKGROUND_CHARACTERS).text
