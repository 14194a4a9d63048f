"""Which of the times in a text is a deadline for its reader."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from triage.deadlines.calendar import moment
from triage.deadlines.mentions import Mention, local_time, mentions, readable
from triage.text.folding import fold_prose
from triage.text.sentences import is_question

_LONGEST_OVERDUE = timedelta(days=60)
_BRIEF_WORDS = 18
_ANY_CUE = (
    r"(?<!\w)(?=\w)(?:<by>|<until>|<due>|<due_after>|<ask>|<need>|<condition>|<moves>|<now>"
    r"|<presence>)|^(?:\w+, )?<commands>"
)
_FURTHEST = timedelta(days=3 * 366)
# The words that make a time a deadline may stand a little way off: "the deadline for bids is".
_DUE_BEFORE = (
    r"(?<!\w)(?!<not_due>)<due>(?:[^,;]{0,60}?(?:<is>|:))?[ :(-]{0,3}(?:<fillers> ?){0,3}$"
)
# "Por favor, ..." and "Denk daran, ..." ask for the clause after their comma.
_LEAD_IN = r"(?:\w+,? ){0,2}<ask>(?: \w+){0,2}, [^,;]*$|(?:\w+, )?<commands> [^,;]*$"
_WEEKDAYS_FROM = r"<weekdays> <until> $"


def find_deadline(text: str, sent_at: datetime, zone: ZoneInfo) -> datetime | None:
    """The nearest deadline, in the owner's zone. One that was moved gives its new date."""
    text = readable(text)
    if not (found := mentions(text, _ANY_CUE)) or (sent := local_time(sent_at, zone)) is None:
        return None
    folded = fold_prose(text)
    upcoming: list[datetime] = []
    overdue: list[datetime] = []
    spoke_of_limit = False
    for mention in found:
        limit, moved = _is_limit(mention), _is_new_date(mention)
        spoke_of_limit |= limit
        if moved and (spoke_of_limit or mention.language.says("due", folded)):
            if (due := moment(mention.when, sent)) and _is_ahead(due, sent):
                upcoming = [due]
            continue
        if not limit or _no_longer_applies(mention):
            continue
        told = mention.clause_says("past") and not _is_asked(mention)
        if (due := moment(mention.when, sent, backwards=told)) is None:
            continue
        if due.date() >= sent.date():
            if due - sent <= _FURTHEST and (not told or _is_called_due(mention)):
                upcoming.append(due)
        elif sent - due <= _LONGEST_OVERDUE and _is_still_owed(mention, folded):
            overdue.append(due)
    return min(upcoming, default=None) or max(overdue, default=None)


def apart_from_when(sentence: str) -> str:
    """What a sentence asks for, less its deadline. Nothing is left of one that only moves it."""
    sentence = readable(sentence)
    for mention in mentions(sentence, _ANY_CUE):
        if _is_new_date(mention) or mention.precedes("instead"):
            return ""
        if _is_limit(mention):
            sentence = sentence.replace(mention.sentence[mention.start : mention.end], " ")
    return sentence


def is_absolute(text: str) -> bool:
    """Its time is the same moment for every reader: "at 17:00 CEST", "within two hours"."""
    whens = (mention.when for mention in mentions(readable(text)))
    return any(when.zone or (when.span and when.span[1] in ("minutes", "hours")) for when in whens)


def promised_for(sentence: str, sent_at: datetime, zone: ZoneInfo) -> datetime | None:
    """The time that a promise names. It needs no cue: "I'll call you on Monday"."""
    if (sent := local_time(sent_at, zone)) is None:
        return None
    found = sorted(mentions(readable(sentence)), key=lambda mention: not mention.follows("by"))
    times = (moment(mention.when, sent) for mention in found if not _only_describes(mention))
    return next((due for due in times if due and _is_ahead(due, sent)), None)


def find_return(text: str, sent_at: datetime, zone: ZoneInfo) -> datetime | None:
    """When the writer of an out-of-office notice is back: the last day that it names."""
    if (sent := local_time(sent_at, zone)) is None:
        return None
    days = (moment(one.when, sent) for one in mentions(readable(text)) if one.when.names_day)
    return max((day for day in days if day and _is_ahead(day, sent)), default=None)


def _is_ahead(time: datetime, sent: datetime) -> bool:
    return timedelta(0) <= time - sent <= _FURTHEST


def _is_requested(mention: Mention) -> bool:
    if mention.clause_says("ask") or mention.clause_says("need"):
        return True
    return mention.language.pattern(_LEAD_IN).match(mention.before) is not None


def _is_asked(mention: Mention) -> bool:
    return _is_requested(mention) or mention.head_says("condition")


def _is_called_due(mention: Mention) -> bool:
    named = mention.language.pattern(_DUE_BEFORE).search(mention.before)
    return named is not None or mention.precedes("due_after")


def _only_describes(mention: Mention) -> bool:
    """As in "the notes from Monday" and "today's prices"."""
    return mention.after.startswith("'s") or (
        mention.follows("about") and not mention.follows("by") and not mention.follows("until")
    )


def _is_limit(mention: Mention) -> bool:
    when = mention.when
    if _wants_the_reader_then(mention):
        return True
    if when.twelve_hour and not when.names_day and when.clock and when.clock.minute == 0:
        hour = mention.follows("by") or mention.clause_says("deliver")
        return hour and _is_asked(mention) and not mention.clause_says("amount_changes")
    if _is_called_due(mention):
        return True
    if mention.follows("by") and not mention.follows("not_by"):
        return _is_asked(mention) or _concerns_the_reader(mention)
    if mention.follows("until"):
        weekly = mention.language.pattern(_WEEKDAYS_FROM).search(mention.before)
        return not weekly and (_is_asked(mention) or mention.clause_says("holds"))
    return _is_asked(mention) and _is_wanted_then(mention)


def _wants_the_reader_then(mention: Mention) -> bool:
    """A question about meeting at an hour, with no day, means today and will not keep."""
    when = mention.when
    return (
        when.clock is not None
        and not (when.names_day or when.end_clock or _only_describes(mention))
        and is_question(mention.sentence)
        and mention.head_says("presence")
        and not any(map(mention.clause_says, ("past", "asides")))
    )


def _concerns_the_reader(mention: Mention) -> bool:
    """Not the writer's own promise, a forecast, a delivery or a line of a news story."""
    if mention.clause_says("forecasts"):
        return False
    brief = mention.sentence.count(" ") < _BRIEF_WORDS
    return brief or mention.sentence_says("ask") or mention.clause_says("deliver")


def _is_wanted_then(mention: Mention) -> bool:
    """An ask whose time has no cue. A later day counts only with something to hand in."""
    if _only_describes(mention) or mention.clause_says("asides"):
        return False
    when = mention.when
    if when.end_clock and not when.names_day:
        return False
    if not mention.head_says("ask") and mention.head_says("forecasts"):
        return False
    supposed = mention.head_says("condition")
    if not (supposed or _is_requested(mention)):
        return False
    if when.days in (0, 1) or when.clock or when.span or when.day_part == "close":
        return True
    return mention.clause_says("deliver") and not supposed


def _is_new_date(mention: Mention) -> bool:
    if mention.follows("replaced") or mention.clause_says("refusals"):
        return False
    return (mention.follows("to") and mention.clause_says("moves")) or (
        mention.clause_says("now")
        and (_is_called_due(mention) or any(map(mention.follows, ("is", "now"))))
    )


def _no_longer_applies(mention: Mention) -> bool:
    supposed = mention.clause_says("condition")
    if (mention.follows("replaced") and not supposed) or mention.clause_says("formerly"):
        return True
    if mention.clause_says("away") and not (mention.follows("by") and _is_asked(mention)):
        return not _is_called_due(mention)
    # "Not due until Friday" waives the days before it, and so names the deadline.
    waived = mention.clause_says("waivers") and not supposed
    return waived and not mention.follows("not_until")


def _is_still_owed(mention: Mention, folded: str) -> bool:
    return _is_called_due(mention) and mention.language.says("outstanding", folded)
