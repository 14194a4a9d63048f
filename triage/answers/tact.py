"""Where a ready-made line would hurt."""

from triage.mail.meaning import Label
from triage.mail.message import Thread
from triage.model.privacy import is_medical
from triage.profile import Profile, matching_pattern
from triage.scoring.meanings import meaning_of
from triage.text.folding import fold
from triage.text.word_lists import WordLists
from triage.verdict import Kind, Recommendation, Risk, Verdict

_RECENT = 3
_DELICATE = WordLists("triage.drafting").finder("delicate")
_FRAUD = frozenset((Risk.IMPERSONATION, Risk.PAYMENT_CHANGE))


def must_not_answer(thread: Thread, verdict: Verdict) -> bool:
    """Nobody would read it, or a fraudster would, or someone who is upset or wants no more."""
    meaning = meaning_of(thread.last)
    return (
        not verdict.can_reply
        or not _FRAUD.isdisjoint(verdict.warnings)
        or verdict.recommendation in (Recommendation.REPAIR, Recommendation.STOP)
        or meaning.says(Label.UPSET)
        or meaning.says(Label.STOP)
    )


def is_grave(thread: Thread) -> bool:
    """A death, a dismissal, a lawsuit and the like."""
    return any(
        meaning_of(message).says(Label.GRAVE)
        or _DELICATE.search(fold(f"{message.subject}\n{message.text}"))
        for message in thread.messages[-_RECENT:]
    )


def concerns_health(thread: Thread) -> bool:
    return is_medical(thread.messages[-_RECENT:])


def is_family(thread: Thread, verdict: Verdict, profile: Profile) -> bool:
    """They get a plain yes or no, but none of the office's phrases."""
    senders = (message.sender.email for message in thread.messages[-_RECENT:])
    is_listed = any(matching_pattern(sender, profile.family) for sender in senders)
    return is_listed or verdict.kind is Kind.FAMILY
