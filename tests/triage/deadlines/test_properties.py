from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from triage.deadlines import find_deadline, find_event, promised_for, revise_event
from triage.mail.message import Event

PIECES = """by|due|please|meeting|moved to|bis|Termin|antes del|avant|within 999 months|in 999 weeks
|Feb 30|29 February|31/12/9999|0000-00-00|9999-12-31|the 0th|the 99th|24:00|2:30am|9-5pm|UTC+99|PST
|next|Friday|tomorrow|end of month|7/8|zum 31.|el 0|à 25h|at|in|İ|ß|٣|²|\n|.|,|?"""
TEXTS = st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=4), max_size=9).map(" ".join)
TIMES = st.datetimes(timezones=st.just(UTC)) | st.sampled_from(
    [datetime.min.replace(tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)]
)
ZONES = st.sampled_from(["America/Chicago", "Pacific/Kiritimati", "UTC"]).map(ZoneInfo)


@settings(max_examples=300)
@given(TEXTS, TIMES, ZONES)
def test_any_text_at_any_time_gives_an_answer_in_the_owners_zone(text, sent_at, zone):
    event = find_event("Meeting", text, sent_at, zone)
    times = [find_deadline(text, sent_at, zone), promised_for(text, sent_at, zone)]
    assert all(found.tzinfo is zone for found in filter(None, [*times, event and event.start]))
    assert revise_event(Event("Tea", sent_at, sent_at), text, sent_at, zone).title == "Tea"
