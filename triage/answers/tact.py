"""Where a ready-made line would hurt."""

from triage.mail.meaning import Label
from triage.mail.message import Thread
from triage.model.privacy import is_medical
from triage.scoring.meanings import meaning_of
from triage.text.folding import fold
from triage.text.word_lists import WordLists
from triage.verdict import Recommendation, Risk, Verdict

_RECENT = 3
_DELICATE = WordLists("triage.drafting").finder("delicate")


def must_not_answer(thread: Thread, verdict: Verdict) -> bool:
    """Nobody would read it, or an impostor would, or someone who is upset or wants no more."""
    return (
        not verdict.can_reply
        or Risk.IMPERSONATION in verdict.warnings
        or verdict.recommendation in (Recommendation.REPAIR, Recommendation.STOP)
        or meaning_of(thread.last).says(Label.UPSET)
        or meaning_of(thread.last).says(Label.STOP)
    )


def is_grave(thread: Thread) -> bool:
    """A death, a dismissal, a lawsuit and the like."""
    last = thread.last
    if meaning_of(last).says(Label.GRAVE):
        return True
    return _DELICATE.search(fold(f"{last.subject}\n{last.text}")) is not None


def concerns_health(thread: Thread) -> bool:
    return is_medical(thread.messages[-_RECENT:])
