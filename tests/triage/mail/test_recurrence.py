from datetime import UTC, datetime, timedelta

import pytest
from dateutil.rrule import rrulestr
from hypothesis import given
from hypothesis import strategies as st

from bot.mailboxes.gmail.links import recurrence
from triage.mail.invitations import invitation
from triage.mail.recurrence import upcoming

NOW = datetime(2026, 3, 20, tzinfo=UTC)
BERLIN = "DTSTART;TZID=Europe/Berlin:20260305T100000"
OWN_ZONE = """BEGIN:VTIMEZONE
TZID:Customized Time Zone
BEGIN:STANDARD
DTSTART:16010101T030000
TZOFFSETFROM:+0200
TZOFFSETTO:+0100
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:16010101T020000
TZOFFSETFROM:+0100
TZOFFSETTO:+0200
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3
END:DAYLIGHT
END:VTIMEZONE"""


def read(*events, head=""):
    parts = (f"BEGIN:VEVENT\nUID:u\n{event}\nEND:VEVENT" for event in events)
    lines = filter(None, ["BEGIN:VCALENDAR", head, *parts, "END:VCALENDAR"])
    return invitation("\n".join(lines).replace("\n", "\r\n").encode())


@pytest.mark.parametrize(
    "start",
    [
        BERLIN,
        "DTSTART;TZID=W. Europe Standard Time:20260305T100000",
        "DTSTART;TZID=Customized Time Zone:20260305T100000",
    ],
)
def test_a_series_keeps_its_hour_when_the_clocks_change(start):
    event = read(f"{start}\nRRULE:FREQ=WEEKLY", head=OWN_ZONE)
    before, after = (upcoming(event, NOW + timedelta(weeks=n)).start for n in (0, 1))
    assert (before.astimezone(UTC).hour, after.astimezone(UTC).hour) == (9, 8)


def test_its_end_and_its_gaps_are_kept():
    rule = "RRULE:FREQ=WEEKLY;UNTIL=20260409T080000Z"
    event = read(f"{BERLIN}\n{rule}\nEXDATE;TZID=Europe/Berlin:20260326T100000")
    assert [upcoming(event, NOW + timedelta(weeks=n)).start.day for n in (0, 2, 9)] == [2, 9, 9]
    assert recurrence(event) == [rule, "EXDATE:20260326T090000Z"]


def test_a_series_of_whole_days_is_given_in_dates():
    event = read("DTSTART;VALUE=DATE:20260305\nRRULE:FREQ=MONTHLY;UNTIL=20260605")
    assert recurrence(event) == ["RRULE:FREQ=MONTHLY;UNTIL=20260605"]


def test_an_invitation_brings_the_dates_that_it_moves():
    moved = "DTSTART:20260313T090000Z\nRECURRENCE-ID:20260312T090000Z"
    [exception] = read(moved, f"{BERLIN}\nRRULE:FREQ=WEEKLY").exceptions
    assert (exception.occurrence.day, exception.start.day, exception.series) == (12, 13, None)


def test_a_cancellation_need_only_name_its_date():
    event = read("RECURRENCE-ID:20260312T090000Z", head="METHOD:CANCEL")
    assert (event.cancelled, event.start) == (True, event.occurrence)


@pytest.mark.parametrize(
    "rule", ["FREQ=SECONDLY", "FREQ=DAILY;BYMINUTE=1,2", "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30"]
)
def test_a_rule_that_no_calendar_would_write_leaves_the_first_date(rule):
    event = read(f"{BERLIN}\nRRULE:{rule}")
    assert upcoming(event, NOW).start == event.start


@given(
    st.sampled_from(["DAILY", "WEEKLY;BYDAY=MO,FR", "MONTHLY;BYDAY=-1TH", "MONTHLY;BYMONTHDAY=29"]),
    st.integers(1, 5),
    st.integers(0, 3000),
)
def test_the_next_date_is_the_one_that_the_rule_gives(kind, interval, days):
    name, _, rest = kind.partition(";")
    rule = f"RRULE:FREQ={name};INTERVAL={interval};{rest}".rstrip(";")
    event, now = read(f"DTSTART:20260305T100000Z\n{rule}"), NOW + timedelta(days=days)
    assert upcoming(event, now).start == rrulestr(rule, dtstart=event.start).after(now, inc=True)
