"""The words of a message that a card quotes, masked as the whole message is."""

from triage.audience import is_to_a_few
from triage.gist.asking import places_of, questions_in, requests_by_form
from triage.gist.choosing import choose
from triage.gist.frame import without_frame
from triage.gist.layout import GAP, Piece, pieces_of, typeset
from triage.mail.background import forwards_in
from triage.mail.message import Message
from triage.mail.quotes import FORWARD_MARKER
from triage.model.redaction import redact_message
from triage.model.text import plain
from triage.scoring.context import by_person
from triage.scoring.cues import READ_CHARACTERS
from triage.scoring.meanings import requests_in

WHOLE_CHARACTERS = 450
EXCERPT_CHARACTERS = 700
BRIEF_CHARACTERS = 200
ASKS_CHARACTERS = 400
_NOTE_CHARACTERS = len(" [+9999 more asks]")


def excerpt_of(message: Message, ask: str = "") -> str:
    """The sender's own words. `ask` is the one that matters most, and is never left out."""
    pieces = _own_pieces(message)
    whole, is_personal = typeset(pieces, range(len(pieces))), by_person(message)
    if len(whole) <= (WHOLE_CHARACTERS if is_personal else BRIEF_CHARACTERS):
        return whole
    asks = _asks(message, pieces, ask)
    if asks and is_personal:
        return _with_every_ask(pieces, asks, EXCERPT_CHARACTERS)
    return choose(pieces, asks[:1], BRIEF_CHARACTERS).text


def line_of(message: Message, limit: int = BRIEF_CHARACTERS) -> str:
    """One short line. Of a forward with no note, it is from what was forwarded."""
    pieces = _own_pieces(message)
    asks = _asks(message, pieces)[:1]
    if not pieces and (forward := next(forwards_in(redact_message(message)[1]), None)):
        pieces = without_frame(pieces_of(plain(forward.text)), forward.author)
    whole = typeset(pieces, range(len(pieces)))
    return _on_one_line(whole if len(whole) <= limit else choose(pieces, asks, limit).text)


def asks_of(message: Message, ask: str) -> str:
    """All that it asks, on one line. `ask` may stand in its subject, or in mail that it chases."""
    pieces = _own_pieces(message)
    asks = [pieces[at] for at in sorted(_asks(message, pieces, ask))]
    if ask and not places_of([ask], asks):
        asks.insert(0, Piece(ask, opens_line=True, is_listed=False))
    return _on_one_line(_with_every_ask(asks, list(range(len(asks))), ASKS_CHARACTERS))


def _own_pieces(message: Message) -> list[Piece]:
    note = redact_message(message)[1].partition(FORWARD_MARKER)[0]
    return without_frame(pieces_of(plain(note)), message.sender.name)


def _asks(message: Message, pieces: list[Piece], ask: str = "") -> list[int]:
    requests = [request.sentence for request in requests_in(message)]
    asks = places_of([ask.removesuffix(GAP), *requests], pieces)
    if by_person(message):
        # The reader may miss one question of several, and does not read a long letter to its end.
        asks += questions_in(pieces) if requests or ask else []
        asks += requests_by_form(pieces, READ_CHARACTERS) if is_to_a_few(message) else []
    return list(dict.fromkeys(asks))


def _with_every_ask(pieces: list[Piece], asks: list[int], limit: int) -> str:
    first_of = {pieces[at].text: at for at in reversed(asks)}
    asks = [at for at in asks if first_of[pieces[at].text] == at]
    text, left_out = choose(pieces, asks, limit)
    if left_out:
        text, left_out = choose(pieces, asks, limit - _NOTE_CHARACTERS)
    return f"{text} [+{left_out} more ask{'s' * (left_out > 1)}]" if left_out else text


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
