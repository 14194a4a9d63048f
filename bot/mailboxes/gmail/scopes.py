from collections.abc import Set

_PREFIX = "https://www.googleapis.com/auth/"

GMAIL = _PREFIX + "gmail.modify"
CALENDAR = (_PREFIX + "calendar.events", _PREFIX + "calendar.freebusy")
PUBSUB = _PREFIX + "pubsub"


def allow_gmail(granted: Set[str]) -> bool:
    return GMAIL in granted or "https://mail.google.com/" in granted


def allow_calendar(granted: Set[str]) -> bool:
    if _PREFIX + "calendar" in granted:
        return True
    events, availability = CALENDAR
    return availability in granted and (events in granted or f"{events}.owned" in granted)
