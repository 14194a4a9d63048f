"""The one thing that a message asks. Where it asks several, no short answer covers them."""

from dataclasses import dataclass

from triage.mail.meaning import AskKind
from triage.mail.message import Message, Thread
from triage.questions.forms import occasion_of
from triage.questions.grammar import Opening, asking_clause, opens_with
from triage.scoring.asks import quote
from triage.scoring.body_parts import body_of, body_parts_of
from triage.scoring.cues import READ_CHARACTERS
from triage.scoring.meanings import requests_in
from triage.text.sentences import is_question
from triage.verdict import Verdict

_WANT_WORDS = (AskKind.OPEN, AskKind.WHEN, AskKind.CHOICE)
_DECISIONS = (Opening.REQUEST, Opening.WHETHER, Opening.FREE, Opening.INVITE, Opening.SHALL_I)
_BARE_CHASER_WORDS = 50


@dataclass(frozen=True, slots=True)
class Question:
    sentence: str
    kind: AskKind | None
    """None where the reader has not judged it."""
    source: Message

    @property
    def is_quotable(self) -> bool:
        """It holds no secret, and is short."""
        return quote(self.sentence, self.source) == self.sentence


def questions_in(message: Message, language: str) -> list[Question]:
    """Also those that the reader passed over, but no small talk and no "let me know"."""
    was_read = message.meaning is not None
    kinds = {one.sentence: one.kind if was_read else None for one in requests_in(message)}
    for sentence in body_of(message).sentences:
        if sentence.is_question and " " in sentence.text.rstrip("? "):
            kinds.setdefault(sentence.text, None)
    questions = [
        Question(sentence, kind, message)
        for sentence, kind in kinds.items()
        if not (opens_with("small_talk", sentence, language) or _rides(sentence, language))
    ]
    foremost = [one for one in questions if not _is_background(one, language)]
    # A question that the reader passed over may be rhetorical, so it displaces nothing.
    return foremost if any(one.kind or not was_read for one in foremost) else questions


def chased(thread: Thread, verdict: Verdict, language: str) -> Message | None:
    """The earlier message whose question the last one only presses for."""
    last = thread.last
    if body_of(last).length > _BARE_CHASER_WORDS:
        return None
    if any(one.kind is not AskKind.CHASE for one in questions_in(last, language)):
        return None
    for earlier in reversed(thread.messages[:-1]):
        if earlier.sender.email == last.sender.email and any(
            quote(one.sentence, earlier) == verdict.ask for one in requests_in(earlier)
        ):
            return earlier
    return None


def was_read_whole(message: Message) -> bool:
    return len(body_parts_of(message).own_text) <= READ_CHARACTERS


def _rides(sentence: str, language: str) -> bool:
    if not opens_with("riders", sentence, language):
        return False
    # "Let me know by Friday if you can come" holds a question of its own.
    clause = asking_clause(sentence, language)
    return not (clause and clause.opening in _DECISIONS and occasion_of(clause, None))


def _is_background(question: Question, language: str) -> bool:
    """The reader often marks the statement that leads up to a question too."""
    if is_question(question.sentence) or question.kind in _WANT_WORDS:
        return False
    clause = asking_clause(question.sentence, language)
    if clause is None:
        return True
    is_told = clause.opening in (Opening.I_CAN, Opening.WHETHER)
    return is_told and not clause.is_question and occasion_of(clause, question.kind) is None
