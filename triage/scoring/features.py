"""What the ranker sees. Each value lies between 0 and 1, and none depends on the clock."""

import math

from triage.mail.meaning import Label
from triage.scoring.asks import Audience
from triage.scoring.body_parts import body_parts_of
from triage.scoring.lexicon import word_set
from triage.scoring.meanings import has_form_of_request
from triage.scoring.reading import Reading

_RECENT_DAYS = 14
_SHORT_TEXT = 300


def _amount(count: float, full: float) -> float:
    """The first few count most."""
    return min(1.0, math.log1p(count) / math.log1p(full))


def features_of(found: Reading) -> dict[str, float]:
    message, standing, past = found.message, found.standing, found.standing.past
    meaning, parts = found.meaning, body_parts_of(message)
    body = parts.whole
    words = [word for sentence in body.sentences[:8] for word in sentence.words]
    recency = 0.0
    if past.last_sent_at is not None:
        days = (message.sent_at - past.last_sent_at).total_seconds() / 86400
        recency = math.exp(-max(0.0, days) / _RECENT_DAYS)
    figures = words.count("0") + words.count("00") + words.count("000") + words.count("0000")
    values: dict[str, float] = {
        "answer_rate": past.answered / (past.answered + past.ignored + 2),
        "often_written_to": _amount(past.sent, 30),
        "lately_written_to": recency,
        "two_way": past.sent / (past.sent + past.received - past.unattended + 2),
        "colleague": standing.colleague,
        "known_organisation": standing.partner,
        "sole_recipient": found.audience is Audience.SOLE,
        "personal": found.personal,
        "greeted": found.greeted,
        "answers_owner": found.answers_owner,
        "asked": found.asked,
        "may_ask": found.personal * meaning.chance(Label.ASKS),
        "forwards_ask": not found.asked
        and any(map(has_form_of_request, parts.forwarded.sentences)),
        "first_person": not word_set("self").isdisjoint(words),
        "short_text": len(message.text) < _SHORT_TEXT,
        "often_ignored": _amount(past.ignored / (1 + past.answered + past.sent), 20),
        "crowd": found.audience is Audience.CROWD,
        "many_recipients": _amount(max(0, len(message.to) + len(message.cc) - 1), 30),
        "long_text": _amount(len(message.text) / 200, 20),
        "long_subject": _amount(len(message.subject) / 15, 6),
        "figures": min(1, 4 * figures / (len(words) + 5)),
        "links": "://" in message.text or "www." in message.text,
        "closing": found.closing,
        "selling": max(meaning.chance(Label.PITCH), meaning.chance(Label.ADVERT)),
        "impersonal": max(meaning.chance(Label.MACHINE), meaning.chance(Label.BOOKED)),
        "automated": not found.human,
    }
    return {name: round(float(value), 3) for name, value in values.items() if value}
