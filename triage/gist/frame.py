"""Takes off the greeting, the sign-off and the signature. When unsure, it keeps."""

from collections.abc import Sequence

from triage.extracts import after_greeting, is_postscript, is_sign_off
from triage.gist.facts import weight_of_facts
from triage.gist.layout import Piece
from triage.text.names import name_words

_SIGNATURE_PIECES = 12
_WORDS_OF_A_NAME = 3
_LOWER_CASE_OF_PROSE = 4


def without_frame(pieces: Sequence[Piece], author: str) -> list[Piece]:
    """All of them, where there is nothing else."""
    opening = [piece._replace(text=_ungreeted(piece, pieces)) for piece in pieces[:2]]
    body = [piece for piece in (*opening, *pieces[2:]) if piece.text]
    names = set(name_words(author))
    # From the end, since a "Thanks!" in the middle may have the real sign-off below it.
    for at in reversed(range(max(len(body) - _SIGNATURE_PIECES, 1), len(body))):
        if _signs_off(body[at], names) and (at + 1 == len(body) or body[at + 1].opens_line):
            body[at:] = _afterthoughts(body[at + 1 :])
    while len(body) > 1 and _is_closing(body[-1], body[-2]):
        body.pop()
    return body or list(pieces)


def _ungreeted(piece: Piece, pieces: Sequence[Piece]) -> str:
    rest = after_greeting(piece.text)
    # "Open Points:" looks like a name, but a list follows it, or the text has begun above it.
    is_heading = piece.text.endswith(":") and any(one.is_listed for one in pieces[1:2])
    is_late = piece is not pieces[0] and after_greeting(pieces[0].text) != ""
    return piece.text if is_heading or is_late or piece.is_listed else rest


def _signs_off(piece: Piece, names: set[str]) -> bool:
    if not piece.opens_line or piece.text.endswith(("?", ":")):
        return False
    words = piece.text.lstrip("-–— ")
    is_short = len(words.split()) <= _WORDS_OF_A_NAME and not any(map(str.isdigit, words))
    named = name_words(words) if is_short and not piece.is_listed else ()
    return (bool(named) and names.issuperset(named)) or is_sign_off(piece.text)


def _afterthoughts(pieces: Sequence[Piece]) -> list[Piece]:
    """What says something, below a sign-off."""
    kept: list[Piece] = []
    for at, piece in enumerate(pieces):
        if _is_prose(piece) or is_postscript(piece.text):
            return [*kept, *pieces[at:]]
        if weight_of_facts(piece.text):
            kept.append(piece)
    return kept


def _is_prose(piece: Piece) -> bool:
    """A job title or a firm's name is mostly capitals, even where it ends in a full stop."""
    words = piece.text.split()
    lower = sum(word.islower() for word in words)
    is_finished = piece.is_sentence or piece.text.endswith(":")
    return lower >= _LOWER_CASE_OF_PROSE or (is_finished and 2 * lower >= len(words))


def _is_closing(piece: Piece, before: Piece) -> bool:
    text = piece.text
    if piece.is_listed:
        return False
    is_name = len(text.split()) <= _WORDS_OF_A_NAME and text[-1].isalpha() and text.istitle()
    stands_alone = before.is_sentence or is_sign_off(before.text)
    return is_sign_off(text) or (is_name and stands_alone and not weight_of_facts(text))
