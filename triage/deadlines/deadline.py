"""Which of the times in a text is a deadline for its reader."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from triage.deadlines.calendar import moment
from triage.deadlines.mentions import Mention, local_time, mentions, readable
from triage.deadlines.text import fold

_LONGEST_OVERDUE = timedelta(days=60)
_FURTHEST = timedelta(days=3 * 366)
# The words that make a limit of a time may stand a little way off: "the deadline for bids is".
_DUE_BEFORE = (
    r"(?<!\w)(?!<not_due>)<due>(?:[^,;~]{0,60}?(?:<is>|:))?[ :(-]{0,3}(?:<fillers> ?){0,3}$"
)
# "Por favor, ..." and "Denk daran, ..." ask for the clause after their comma.
_LEAD_IN = r"(?:\w+,? ){0,2}<ask>(?: \w+){0,2}, [^,;]*$"


def find_deadline(text: str, sent_at: datetime, zone: ZoneInfo) -> datetime | None:
    """The nearest deadline, in the owner's zone. One that was moved gives its new date."""
    text = readable(text)
    if not (found := mentions(text)) or (sent := local_time(sent_at, zone)) is None:
        return None
    folded = fold(text)
    upcoming: list[datetime] = []
    overdue: list[datetime] = []
    spoke_of_limit = False
    for mention in found:
        limit, moved = _is_limit(mention), _is_new_date(mention)
        spoke_of_limit |= limit
        if moved and (spoke_of_limit or mention.language.says("due", folded)):
            if (due := moment(mention.when, sent)) and timedelta(0) <= due - sent <= _FURTHEST:
                upcoming = [due]
            continue
        if not limit or _is_set_aside(mention):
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


def promised_for(sentence: str, sent_at: datetime, zone: ZoneInfo) -> datetime | None:
    """The time that a promise names. It needs no cue: "I'll call you on Monday"."""
    if (sent := local_time(sent_at, zone)) is None:
        return None
    found = sorted(mentions(readable(sentence)), key=lambda mention: not mention.follows("by"))
    times = (moment(mention.when, sent) for mention in found if not _only_describes(mention))
    return next((due for due in times if due and timedelta(0) <= due - sent <= _FURTHEST), None)


def _is_asked(mention: Mention) -> bool:
    led_in = mention.language.pattern(_LEAD_IN).match(mention.before) is not None
    return led_in or any(map(mention.clause_says, ("ask", "need", "condition")))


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
    if when.twelve_hour and not when.names_day and when.clock and when.clock.minute == 0:
        counts = mention.clause_says("amount_changes")
        return mention.follows("by") and _is_asked(mention) and not counts
    if _is_called_due(mention):
        return True
    if mention.follows("by") and not mention.follows("not_by"):
        return _is_asked(mention) or not _is_someone_elses(mention)
    if mention.follows("until"):
        return _is_asked(mention) or mention.clause_says("holds")
    if _only_describes(mention) or mention.clause_says("pleasantries"):
        return False
    if when.span:
        return _is_asked(mention) and not _is_someone_elses(mention)
    if when.day_part == "close" and not mention.follows("about"):
        return _is_asked(mention)
    soon = when.days in (0, 1) or when.clock is not None
    if soon or when.period or when.weekday is not None or when.date:
        return _is_asked(mention) and (soon or _is_wanted_then(mention))
    return False


def _is_wanted_then(mention: Mention) -> bool:
    """A later day counts without a cue only in the likes of "can you send it on Friday?"."""
    return mention.clause_says("deliver") and not mention.clause_says("condition")


def _is_someone_elses(mention: Mention) -> bool:
    """The writer's own promise, a forecast or a delivery."""
    return mention.clause_says("forecasts") and not mention.clause_says("ask")


def _is_new_date(mention: Mention) -> bool:
    if mention.follows("replaced") or mention.clause_says("refusals"):
        return False
    return (mention.follows("to") and mention.clause_says("moves")) or (
        mention.clause_says("now")
        and (_is_called_due(mention) or any(map(mention.follows, ("is", "now"))))
    )


def _is_set_aside(mention: Mention) -> bool:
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
