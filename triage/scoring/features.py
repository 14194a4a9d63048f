"""What the ranker sees. Each value lies between 0 and 1, and none depends on the clock."""

import math

from triage.history import claims_reply
from triage.lexicon import word_set
from triage.scoring.asks import Audience, answers_owner
from triage.scoring.evidence import Evidence
from triage.scoring.setting import Setting, body_of

_RECENT_DAYS = 14
_FIRST_PERSON = frozenset(("i", "me", "my", "ich", "mir", "mich", "je", "j", "moi", "yo", "mi"))


def _amount(count: float, full: float) -> float:
    """The first few count most."""
    return min(1.0, math.log1p(count) / math.log1p(full))


def features_of(found: Evidence, setting: Setting) -> dict[str, float]:
    message, standing, past = found.message, found.standing, found.standing.past
    body = body_of(message)
    words = {word for sentence in body.sentences[:8] for word in sentence.words}
    recency = 0.0
    if past.last_sent_at is not None:
        days = (message.sent_at - past.last_sent_at).total_seconds() / 86400
        recency = math.exp(-max(0.0, days) / _RECENT_DAYS)
    values: dict[str, float] = {
        "answer_rate": past.answered / (past.answered + past.ignored + 2),
        "often_ignored": _amount(past.ignored / (1 + past.answered + past.sent), 20),
        "written_to": standing.contact,
        "often_written_to": _amount(past.sent, 30),
        "lately_written_to": recency,
        "colleague": standing.colleague,
        "sole_recipient": found.audience is Audience.SOLE,
        "crowd": found.audience is Audience.CROWD,
        "many_recipients": _amount(max(0, len(message.to) + len(message.cc) - 1), 30),
        "answers_owner": answers_owner(message, setting),
        "reply": claims_reply(message.subject),
        "greeted": found.greeted,
        "asked": found.asked,
        "question": found.human and any(sentence.is_question for sentence in body.sentences),
        "says_you": not word_set("you").isdisjoint(words),
        "says_i": not _FIRST_PERSON.isdisjoint(words),
        "long_text": _amount(len(message.text) / 200, 20),
        "long_subject": _amount(len(message.subject) / 15, 6),
        "links": "://" in message.text or "www." in message.text,
        "closing": found.closing,
        "selling": _amount(body.cues.get("selling", 0) + body.cues.get("pitch", 0), 4),
        "automated": not found.human,
    }
    return {name: round(float(value), 3) for name, value in values.items() if value}
