"""The times that an answer in free words agrees to or offers."""

from dataclasses import replace
from datetime import datetime, timedelta

from triage.answers.timed import definite
from triage.availability import Slot, hours_on
from triage.deadlines.language import language_named, likeliest
from triage.mail.message import Thread
from triage.meetings.meeting import Meeting, meeting_in
from triage.meetings.stances import Stance, refuses, stances_in
from triage.meetings.stretches import Setting, Stretch, stretches_in
from triage.meetings.times import is_only_times
from triage.meetings.zones import zones_in
from triage.profile import Profile
from triage.questions.grammar import lists_of, plain_words
from triage.text.language import language_of
from triage.text.sentences import is_question, sentences

_READ_CHARACTERS = 2500
_BARE_HOUR = r"(?<![\w$€£#.,:/-])(\d\d?)(?= <free_then>| ?[?.!]?$)"
_NO_MEETING = Meeting(asks_when=True, is_all=False, is_clear=False)


def slots_in(
    words: str, thread: Thread, profile: Profile, now: datetime
) -> tuple[tuple[Slot, ...], bool]:
    """And whether it simply accepts one that the sender proposed.

    Each slot is in the zone that it was named in.
    """
    words, last = words[:_READ_CHARACTERS], thread.last
    theirs = language_of(last.text) or likeliest(last.text).code
    meeting = meeting_in(last, thread, profile.zone, theirs) or _NO_MEETING
    # A few words tell no language, and the owner may answer in another.
    found = _read(words, meeting, profile, now, language := language_of(words) or theirs)
    if not (found or refuses(words, language)):
        found = _read(words, meeting, profile, now, likeliest(words).code)
    return tuple(found), list(found.values()) == [True]


def _read(
    words: str, meeting: Meeting, profile: Profile, now: datetime, language: str
) -> dict[Slot, bool]:
    """Each slot, and whether it is agreed to."""
    sent = now.astimezone(profile.zone)
    setting = Setting(language_named(language), sent, part=meeting.meal)
    zones = {zone for *_, zone in zones_in(words, setting.language, sent)}
    stances = [one for sentence in sentences(words) for one in stances_in(sentence, language)]
    found: dict[Slot, bool] = {}
    names_a_time = False
    for stance in (one for one in stances if not one.refuses and _is_for(one, language)):
        stretches = stretches_in(stance.text, setting)
        if stretches == []:
            stretches = stretches_in(_with_clock(stance.text, language), setting)
        names_a_time |= stretches != []
        for stretch in (one for one in stretches or [] if not one.is_excluded):
            if not stretch.zone and len(zones) == 1:
                stretch = replace(stretch, zone=next(iter(zones)))
            if meant := _meant(stretch, meeting, profile):
                is_agreed = _was_proposed(meant, meeting, profile) and not is_question(stance.text)
                found.setdefault(meant, is_agreed)
    return found if names_a_time else _pointed_to(stances, meeting, profile, language)


def _with_clock(text: str, language: str) -> str:
    """In an answer about times, the number in "10 works" is an hour."""
    return lists_of(language).pattern(_BARE_HOUR).sub(r"\1:00", text.lower())


def _is_for(stance: Stance, language: str) -> bool:
    """A time may as well be that of a flight, or of a promise to send something."""
    words, plain = lists_of(language), plain_words(stance.text)
    if words.finder("no_meeting", "putting_off").search(plain) and not words.says(
        "discussing", plain
    ):
        return False
    says_so = words.finder("free_then", "assenting", "get_togethers", "being_free").search(plain)
    return bool(says_so) or is_only_times(stance.text, language)


def _meant(stretch: Stretch, meeting: Meeting, profile: Profile) -> Slot | None:
    """What the words leave out, the sender's proposal supplies."""
    alike = [one for one in meeting.named if _is_alike(stretch, one)]
    same = [one for one in alike if one.day and _has_its_hours(stretch, one)]
    if same and not stretch.zone:
        slots = {definite(one, meeting, profile) for one in same}
        if slots != {None} or not stretch.clock:
            return slots.pop() if len(slots) == 1 else None
    if stretch.is_weekday or not stretch.days:
        if len({one.days for one in alike}) == 1 and (days := alike[0].days):
            ahead = (stretch.day.weekday() - days[0].weekday()) % 7 if stretch.day else 0
            day = days[0] + timedelta(days=ahead)
            if stretch.day or alike[0].day:
                is_sure = alike[0].is_sure and (stretch.is_sure or bool(stretch.day))
                stretch = replace(stretch, days=(day, day), is_sure=is_sure)
        elif not stretch.days:
            return None
    if not stretch.zone and len(zones := {one.zone for one in alike}) == 1:
        stretch = replace(stretch, zone=zones.pop())
    return definite(stretch, meeting, profile)


def _is_alike(said: Stretch, named: Stretch) -> bool:
    """The sender's days could be the ones meant."""
    if not (said.day and named.days):
        return said.days is None and named.days is not None
    first, last = named.days
    if said.is_weekday:
        return (said.day.weekday() - first.weekday()) % 7 <= (last - first).days
    return first <= said.day <= last


def _has_its_hours(said: Stretch, named: Stretch) -> bool:
    if not said.hours:
        return True
    if not named.hours:
        return False
    if said.clock:
        return said.clock == named.hours[0]
    return said.hours[0] <= named.hours[0] and named.hours[1] <= said.hours[1]


def _was_proposed(slot: Slot, meeting: Meeting, profile: Profile) -> bool:
    for one in meeting.proposed:
        if one.day and one.is_sure:
            zone = one.zone or profile.zone
            span = hours_on(one.day, one.hours, zone) if one.hours else None
            if span and (slot.start == span.start or span.holds(slot)):
                return True
            if not span and slot.start.astimezone(profile.zone).date() == one.day:
                return True
    return False


def _pointed_to(
    stances: list[Stance], meeting: Meeting, profile: Profile, language: str
) -> dict[Slot, bool]:
    """By a bare "yes", "the second" or "either"."""
    words = lists_of(language)
    slots = [definite(one, meeting, profile) for one in meeting.proposed]
    said = [plain_words(one.text) for one in stances if not is_question(one.text)]
    text = " ".join(said)
    if not meeting.is_clear or any(one.refuses for one in stances):
        return {}
    if words.finder("putting_off", "hedging").search(text):
        return {}
    agrees = words.finder("assenting", "free_then").search(text) is not None
    if len(slots) > 1:
        place = words.finder("places_in_list").search(text)
        if not place or not (agrees or len(text.split()) <= len(place[0].split()) + 3):
            return {}
        if (meaning := words.meaning("places_in_list", place[0])) != "all":
            slots = slots[int(meaning) :][:1]
    elif not words.says("assenting", text):
        return {}
    return {one: len(slots) == 1 for one in slots if one}
