"""The owner wrote last: wait, nudge, stop, or nothing."""

from datetime import UTC, datetime, time, timedelta

from triage.profile import Profile


def working_time_after(start: datetime, span: timedelta, profile: Profile) -> datetime:
    """The moment when `span` has passed, leaving out the owner's weekends and holidays."""
    zone = profile.zone
    moment = start.astimezone(UTC)
    while True:
        day = moment.astimezone(zone).date()
        midnight = datetime.combine(day + timedelta(days=1), time(), zone).astimezone(UTC)
        if day.weekday() < 5 and day not in profile.holidays:
            if span < midnight - moment:
                return (moment + span).astimezone(zone)
            span -= midnight - moment
        moment = midnight
