"""What a sentence has to do with finding a time to meet."""

from enum import Enum, auto

from triage.mail.meaning import AskKind
from triage.mail.message import Message
from triage.meetings.times import is_only_times, names_a_time, seeks_a_time
from triage.questions.grammar import Clause, Opening, asking_clause, lists_of, plain_words
from triage.scoring.body_parts import body_parts_of
from triage.text.folding import fold
from triage.text.sentences import is_question

_FEW_WORDS = 7
_TO_MEET = (
    *(Opening.FREE, Opening.CAN_WE, Opening.SHALL_WE, Opening.LET_US, Opening.HOW_ABOUT),
    *(Opening.WANT, Opening.WANT_TO, Opening.OBTAIN),
)


class Aim(Enum):
    ASKS_WHEN = auto()
    PROPOSES = auto()
    """Any times in it, or beside it, are to meet at."""
    LEADS_UP = auto()
    """It only goes with a question of time, as a wish to meet does."""
    OTHER = auto()


def aim_of(sentence: str, kind: AskKind | None, language: str) -> Aim:
    """Of a sentence that asks something. `kind` is None where the reader has not judged it."""
    words, plain = lists_of(language), plain_words(sentence)
    if words.says("no_meeting", plain) and not words.says("discussing", plain):
        return Aim.OTHER
    if asks_when(sentence, language):
        return Aim.ASKS_WHEN
    if words.says("standing", plain):  # What the calendar has then may be this very meeting.
        return Aim.OTHER
    clause = asking_clause(sentence, language)
    if seeks_a_time(sentence, clause, kind) or (
        is_question(sentence) and is_only_times(sentence, language)
    ):
        return Aim.PROPOSES
    is_to_meet = words.says("get_togethers", plain)
    if clause and clause.opening in _TO_MEET:
        is_arranged = clause.says("meeting") or clause.says("arranging") or kind is AskKind.TIME
        if kind is AskKind.WHEN or (is_to_meet and is_arranged and not _is_of_a_thing(clause)):
            return Aim.PROPOSES
    if clause and _asks_along(clause) and names_a_time(sentence):
        return Aim.PROPOSES
    if words.says("being_free", plain) and not (clause and clause.opening is Opening.FACT):
        return Aim.PROPOSES if is_question(sentence) or kind is AskKind.TIME else Aim.OTHER
    is_weighed = words.says("weighing", plain) and (
        is_question(sentence) or words.says("telling", plain)
    )
    is_timely = kind is AskKind.TIME and (is_to_meet or words.says("free_then", plain))
    if is_weighed or (is_timely and names_a_time(sentence)):
        return Aim.PROPOSES
    is_told = not is_question(sentence) and (clause is None or clause.opening is Opening.I_CAN)
    return Aim.LEADS_UP if is_told and kind in (AskKind.TIME, AskKind.WHEN) else Aim.OTHER


def _asks_along(clause: Clause) -> bool:
    """To come to a get-together whose time is not fixed yet."""
    if clause.opening is Opening.INVITE:
        invites = not clause.is_question  # "Are you coming?" asks about one that is.
    else:
        invites = clause.opening is Opening.REQUEST and clause.verb_is("attending")
    fixed = lists_of(clause.language).pattern(r"(?=<definite> )(?:\S+ ){0,2}<get_togethers>")
    return invites and clause.says("get_togethers") and not fixed.search(clause.text)


def _is_of_a_thing(clause: Clause) -> bool:
    """As in "Can we have the meeting room?"."""
    wants = clause.opening in (Opening.OBTAIN, Opening.WANT)
    return wants and clause.language == "en" and not clause.rest.startswith(("a ", "an "))


def asks_when(sentence: str, language: str) -> bool:
    """It leaves the time of a meeting to its reader."""
    words, plain = lists_of(language), plain_words(sentence)
    if words.says("no_meeting", plain) and not words.says("discussing", plain):
        return False
    if words.says("offering_times", plain):
        return False
    asks = is_question(sentence)
    if words.says("your_times", plain) and (asks or words.says("telling", plain)):
        return True
    when = words.pattern(r"(?!<subordinate>)<asking_when>").search(plain) if asks else None
    when = when or words.pattern(r"<telling>(?: \S+){0,5}? <asking_when>").search(plain)
    if when is None:
        return False
    is_to_meet = words.says("get_togethers", plain)
    if words.says("being_free", plain) or (is_to_meet and words.says("planning", plain)):
        return True
    rest = plain[when.end() :]
    is_short = len(rest.split()) <= _FEW_WORDS and not words.says("purpose", rest)
    return words.says("good_time", plain) and (is_to_meet or is_short)


def has_booking_link(message: Message, language: str) -> bool:
    """One in the signature is there for everyone, and asks for nothing."""
    own = body_parts_of(message).own_text
    urls = [link.url for link in message.links if link.at < len(own)]
    text = fold(" ".join((own, *urls)))
    if lists_of("en").says("booking_sites", text):
        return True
    has_link = "://" in text or "www." in text
    return has_link and lists_of(language).says("booking", text)
