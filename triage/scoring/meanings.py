"""What a message means: as the reader found it, or else as far as the rubric's keywords tell."""

from collections import Counter
from functools import lru_cache

from triage.history import claims_reply
from triage.mail.meaning import AskKind, Label, Meaning, Request
from triage.mail.message import Message
from triage.scoring.body_parts import body_of, body_parts_of
from triage.scoring.cues import Sentence, Text, read
from triage.text.sentences import sentences, without_links

# A headline may be a question too, so a subject asks only over a short note.
_NOTE_WORDS = 40
_LABELS = (Label.PRESSING, Label.RELAXED, Label.ALERT, Label.STOP)


def meaning_of(message: Message) -> Meaning:
    return message.meaning or _by_keywords(body_of(message), message.subject)


# One assessment asks a dozen times about each message.
@lru_cache(maxsize=64)
def _by_keywords(body: Text, subject: str) -> Meaning:
    requests, cues = _requests_by_form(body, subject), _cues(body, subject)
    chances = {label: 1.0 for label in _LABELS if label in cues}
    if "urgent" in cues:
        # "No rush on the slides, but the contract is urgent."
        chances.pop(Label.RELAXED, None)
    return Meaning(chances | {Label.ASKS: float(bool(requests))}, requests, whole=False)


def requests_in(message: Message) -> list[Request]:
    """Without a signature's slogan, or a reply's subject, which only repeats an old ask."""
    if not (found := meaning_of(message).requests):
        return []
    not_asks = set(sentences(without_links(body_parts_of(message).signature)))
    if claims_reply(message.subject):
        not_asks.add(message.subject)
    requests = [one for one in found if one.sentence not in not_asks]
    if "no_reply" not in cues_of(message):
        return requests
    # Who wants no answer may still put a question.
    return [one for one in requests if any(s.is_question for s in read(one.sentence).sentences)]


def cues_of(message: Message) -> Counter[str]:
    """The keywords of the body and the subject. A reply only repeats its subject."""
    return _cues(body_of(message), message.subject)


def _cues(body: Text, subject: str) -> Counter[str]:
    if claims_reply(subject) or not (more := read(subject).cues):
        return body.cues
    return body.cues + more


def has_form_of_request(sentence: Sentence) -> bool:
    return sentence.is_question or "ask" in sentence.cues


def _requests_by_form(body: Text, subject: str) -> tuple[Request, ...]:
    asking = [one for one in body.sentences if has_form_of_request(one)]
    if not asking and body.length < _NOTE_WORDS:
        asking = [one for one in read(subject).sentences if has_form_of_request(one)]
    return tuple(Request(sentence.text, AskKind.OPEN) for sentence in asking)
