"""An appointment told in plain text."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from triage.deadlines.calendar import END_OF_DAY, moment
from triage.deadlines.hours import likely_readings
from triage.deadlines.language import Language, likeliest
from triage.deadlines.mentions import Mention, local_time, mentions, readable
from triage.mail.message import Event
from triage.text.folding import fold_prose
from triage.text.sentences import is_question, sentences

_FURTHEST = timedelta(days=2 * 366)
_NOTICE_CHARACTERS = 2500
_REPLY_PREFIX = re.compile(r"(?:(?:re|fwd?|aw|wg|rv|tr) ?: *)*", re.IGNORECASE)
_HOUSE_NUMBER = re.compile(r"^\d{1,5}[a-z]?,? (?![AP]\.?M\b|Uhr)(?:rue |avenue )?")
_LABELLED_PLACE = r"(?m)^[ •-]{0,4}<place_labels> {0,3}: {0,20}\n?(\S.{1,150})$"
_ANOTHER_TIME = r"[ ,]{1,2}<or> (?:\w+ ){0,3}(?:\d|<weekdays>|<days>)"
_PLACE_LEAD = r"<place_leads> ?(?:<articles> ?)?"
_PLACE_END = r"[;!?()]|\.$|, (?!\d|<places>)| - |,? (?:<place_ends>|<at> ?\d)|$"


def find_event(subject: str, text: str, sent_at: datetime, zone: ZoneInfo) -> Event | None:
    subject, text = " ".join(readable(subject).split()), readable(text)
    if (sent := local_time(sent_at, zone)) is None:
        return None
    found = _timed(mentions(text)) or _timed(mentions(subject))
    if not found:
        return None
    heading = fold_prose(subject)
    events = [
        (mention, event)
        for mention in found
        if _is_occasion(mention, heading, text) and (event := _event(mention, subject, sent))
    ]
    if not events or _offers_a_choice(found, [mention for mention, _ in events]):
        return None
    moved = [pair for pair in events if _is_new_time(pair[0])]
    mention, event = (moved or events)[0]
    about_it = text if len(text) <= _NOTICE_CHARACTERS else mention.sentence
    cancelled = not moved and _cancels(f"{subject}\n\n{about_it}", mention.language)
    return replace(event, location=_place(mention, text), cancelled=cancelled)


def tells_of_a_move(text: str) -> bool:
    return any(map(_is_new_time, mentions(readable(text))))


def revise_event(event: Event, text: str, sent_at: datetime, zone: ZoneInfo) -> Event:
    """The event after a later message, which may give only what changes: "moved to 4pm"."""
    text = readable(text)
    sent = local_time(sent_at, zone)
    for mention in filter(_is_new_time, mentions(text)):
        with suppress(OverflowError):
            if sent and (moved := _moved(event, mention, sent)):
                return replace(moved, location=_place(mention, text) or event.location)
    return replace(event, cancelled=True) if _cancels(text, likeliest(text)) else event


def _moved(event: Event, mention: Mention, sent: datetime) -> Event | None:
    when = mention.when
    if when.span or (when.period and when.weekday is None) or mention.sentence_says("due"):
        return None
    start = event.start if event.all_day else event.start.astimezone(sent.tzinfo)
    if not when.names_day:
        when = replace(when, date=(start.year, start.month, start.day))
    if when.clock is None:
        when = replace(when, clock=END_OF_DAY if event.all_day else start.time())
    was = None if event.all_day else start
    if (new := _event(replace(mention, when=when), event.title, sent, was)) is None:
        return None
    event = replace(event, cancelled=False)
    if event.all_day and mention.when.clock is None:
        days = new.start.date() - start.date()
        return replace(event, start=start + days, end=event.end and event.end + days)
    length = None if event.all_day or not event.end else event.end - event.start
    end = new.end or (new.start + length if length else None)
    return replace(event, start=new.start, end=end, all_day=False)


def _timed(found: list[Mention]) -> list[Mention]:
    """Those with a day and a clock, which may stand apart: "Date: 4 May", "Time: 10:00"."""
    timed = [mention for mention in found if _is_complete(mention)]
    for first, second in pairwise(found):
        day, hour = (first, second) if first.when.names_day else (second, first)
        if day.when.clock or hour.when.names_day or not hour.when.clock:
            continue
        if day.sentence == hour.sentence or hour is second:
            when = replace(
                day.when,
                clock=hour.when.clock,
                end_clock=hour.when.end_clock,
                twelve_hour=hour.when.twelve_hour,
                day_part=hour.when.day_part or day.when.day_part,
                zone=hour.when.zone,
            )
            if _is_complete(joined := replace(day, when=when)) and not _is_limit(hour):
                timed.append(joined)
    return timed


def _is_complete(mention: Mention) -> bool:
    when = mention.when
    one_day = when.days is not None or when.weekday is not None or when.date is not None
    return one_day and when.clock is not None


def _is_limit(mention: Mention) -> bool:
    return any(map(mention.follows, ("by", "until", "due"))) and not mention.follows("not_by")


def _is_occasion(mention: Mention, heading: str, text: str) -> bool:
    if _is_new_time(mention):
        return not mention.sentence_says("due")
    if _is_limit(mention) and not mention.follows("booked_for"):
        return False
    if mention.follows("replaced") or any(map(mention.clause_says, ("away", "not_events"))):
        return False
    if mention.clause_says("past") and not mention.sentence_says("cancellations"):
        return False
    if mention.sentence_says("occasions") or mention.follows("time_labels"):
        return True
    # The occasion may be named elsewhere, but only in a text that is about little else.
    if is_question(mention.sentence) or len(text) > _NOTICE_CHARACTERS:
        return False
    return mention.language.says("occasions", f"{heading}\n{fold_prose(text[:400])}")


def _is_new_time(mention: Mention) -> bool:
    if mention.follows("replaced") or is_question(mention.sentence):
        return False
    if mention.after.startswith("'s") or any(map(mention.clause_says, ("refusals", "condition"))):
        return False
    return (
        (mention.follows("to") and mention.clause_says("moves"))
        or mention.clause_says("now")
        or mention.precedes("instead")
    )


def _offers_a_choice(found: list[Mention], chosen: list[Mention]) -> bool:
    first = chosen[0]
    if first.language.pattern(_ANOTHER_TIME).match(first.after):
        return True
    several = len({mention.when for mention in found}) > 1
    return several and (is_question(first.sentence) or first.sentence_says("proposals"))


def _start(mention: Mention, subject: str, sent: datetime, was: datetime | None) -> datetime | None:
    """None if it may be morning or evening, unless it moves an event, which then moves least."""
    readings = (moment(when, sent) for when in likely_readings(mention, subject, was))
    starts = [one for one in readings if one and timedelta(0) < one - sent <= _FURTHEST]
    if was is not None:
        return min(starts, key=lambda one: abs(one.hour - was.hour), default=None)
    return starts[0] if len(starts) == 1 else None


def _event(
    mention: Mention, subject: str, sent: datetime, was: datetime | None = None
) -> Event | None:
    when = mention.when
    if (start := _start(mention, subject, sent, was)) is None:
        return None
    end = None
    if when.clock and when.end_clock:
        hours, minutes = when.end_clock.hour - when.clock.hour, when.end_clock.minute
        length = timedelta(hours=hours, minutes=minutes - when.clock.minute)
        with suppress(OverflowError):
            end = start + length % timedelta(hours=12 if when.twelve_hour else 24)
    return Event(title=_title(subject, mention), start=start, end=end)


def _title(subject: str, mention: Mention) -> str:
    return _REPLY_PREFIX.sub("", subject, count=1) or mention.sentence


def _cancels(text: str, language: Language) -> bool:
    return any(
        language.says("cancellations", folded)
        and not any(language.says(name, folded) for name in ("condition", "not_cancelled"))
        and not is_question(folded)
        for folded in map(fold_prose, sentences(text))
    )


def _place(mention: Mention, text: str) -> str:
    language = mention.language
    text = "\n".join(text.splitlines())
    if labelled := language.pattern(_LABELLED_PLACE).search(fold_prose(text)):
        return text[labelled.start(1) : labelled.end(1)].strip(" *")
    # What follows the time is the likelier place.
    sentence = mention.sentence
    for part in (sentence[mention.end :][:200], sentence[: mention.start][-200:]):
        folded = fold_prose(part)
        for lead in language.pattern(_PLACE_LEAD).finditer(folded):
            stop = language.pattern(_PLACE_END).search(folded, lead.end())
            place = part[lead.end() : stop.start() if stop else None].strip()
            if _names_a_place(place, language):
                return place
    return ""


def _names_a_place(words: str, language: Language) -> bool:
    if language.pattern(r"(?:\w+ ){0,2}<places>").match(fold_prose(words)):
        return True
    name = _HOUSE_NUMBER.sub("", words)
    return name[:1].isupper() and not mentions(name)
