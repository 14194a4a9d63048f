from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from triage.daytime import latest_digest, next_digest, next_local, quiet_until
from triage.profile import Profile


def owner(**settings):
    return Profile(**{"timezone": "America/Chicago", **settings})


def at(stamp):
    return datetime.fromisoformat(f"2026-{stamp}:00Z")


def test_digests_keep_their_local_time_across_a_clock_change():
    assert next_digest(at("03-07T15:00"), owner()) == at("03-07T22:00")
    assert next_digest(at("03-07T22:00"), owner()) == at("03-08T14:00")
    assert latest_digest(at("03-08T13:59"), owner()) == at("03-07T22:00")
    assert latest_digest(at("03-08T14:00"), owner()) == at("03-08T14:00")


def test_a_skipped_time_fires_once_as_the_gap_ends():
    profile = owner(digest_times="02:15, 02:45, 03:00")
    assert next_digest(at("03-08T06:00"), profile) == at("03-08T08:00")
    assert next_digest(at("03-08T08:00"), profile) == at("03-09T07:15")


def test_a_repeated_time_fires_once():
    profile = owner(digest_times="01:30")
    assert next_digest(at("11-01T05:00"), profile) == at("11-01T06:30")
    assert next_digest(at("11-01T06:30"), profile) == at("11-02T07:30")
    assert latest_digest(at("11-01T07:45"), profile) == at("11-01T06:30")


def test_no_digest_times_means_no_digest():
    assert next_digest(at("06-01T00:00"), owner(digest_times=[])) is None
    assert latest_digest(at("06-01T00:00"), owner(digest_times=[])) is None


@pytest.mark.parametrize(
    ("hours", "now", "until"),
    [
        ("22:00-07:00", "06-02T02:59", None),
        ("22:00-07:00", "06-02T03:00", "06-02T12:00"),
        ("22:00-07:00", "06-02T11:59", "06-02T12:00"),
        ("22:00-07:00", "06-02T12:00", None),
        ("22:00-07:00", "03-08T05:00", "03-08T12:00"),
        ("22:00-02:30", "03-08T05:00", "03-08T08:00"),
        ("12:00-13:00", "06-02T17:30", "06-02T18:00"),
        ("09:00-09:00", "06-02T17:30", None),
        (None, "06-02T05:00", None),
    ],
)
def test_quiet_hours(hours, now, until):
    assert quiet_until(at(now), owner(quiet_hours=hours)) == (until and at(until))


def test_next_local_skips_days_off_only_when_asked():
    profile, friday = owner(holidays=[date(2026, 5, 25)]), at("05-22T20:00")
    assert next_local(friday, time(9), profile) == at("05-23T14:00")
    assert next_local(friday, time(9), profile, weekday=0) == at("05-25T14:00")
    assert next_local(friday, time(9), profile, working=True) == at("05-26T14:00")
    assert next_local(friday, time(9), profile, weekday=0, working=True) == at("05-26T14:00")


@given(
    st.sampled_from(["America/Santiago", "Australia/Lord_Howe", "America/Nuuk", "Europe/London"]),
    st.sampled_from(["03-28", "04-04", "09-05", "10-03", "10-24"]),
    st.integers(0, 48 * 60),
    st.sampled_from(["00:00", "00:30", "01:30", "02:15", "23:30"]),
)
def test_no_slot_lies_between_the_latest_and_the_next(zone, day, minutes, slot):
    profile = owner(timezone=zone, digest_times=slot)
    now = at(f"{day}T00:00") + timedelta(minutes=minutes)
    latest, coming = latest_digest(now, profile), next_digest(now, profile)
    assert latest <= now < coming == next_digest(latest, profile)
    assert timedelta(hours=23) <= coming - latest <= timedelta(hours=25)
    assert coming.tzinfo is UTC
