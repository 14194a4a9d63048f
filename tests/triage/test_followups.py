from datetime import UTC, date, datetime, timedelta

from tests.support.threads import NOW, OWNER, PROFILE, mail, thread
from triage.followups import working_time_after
from triage.history import History
from triage.pipeline import assess
from triage.verdict import Recommendation

LAB = "Gareth Voss <gareth@vosslabs.example>"
DAY = timedelta(days=1)
FRIDAY = NOW + DAY


def at(now, *messages, profile=PROFILE):
    return assess(thread(*messages), profile, History(), now)


def test_a_nudge_waits_out_the_weekend_and_a_holiday():
    profile = PROFILE.model_copy(update={"holidays": (date(2026, 5, 18),)})
    asked = mail(OWNER, "What would it cost?", to=[LAB], hours_ago=0, now=FRIDAY)
    waiting = at(FRIDAY + 3 * DAY, asked, profile=profile)
    assert (waiting.recommendation, waiting.review_at) == (Recommendation.WAIT, FRIDAY + 4 * DAY)
    due = at(waiting.review_at, asked, profile=profile)
    assert (due.recommendation, due.ask) == (Recommendation.NUDGE, "What would it cost?")


def test_working_time_crosses_a_clock_change():
    friday = datetime(2026, 3, 27, 15, tzinfo=UTC)
    assert working_time_after(friday, DAY, PROFILE) == datetime(2026, 3, 30, 14, tzinfo=UTC)


def test_one_nudge_is_offered_and_an_afterthought_is_not_it():
    asked = mail(OWNER, "What would it cost?", to=[LAB], hours_ago=200)
    afterthought = mail(OWNER, "With delivery, I mean.", to=[LAB], hours_ago=199, after=asked)
    nudged = mail(OWNER, "Any news?", to=[LAB], hours_ago=60, after=asked)
    assert at(NOW, asked, afterthought).recommendation is Recommendation.NUDGE
    assert at(NOW, asked, afterthought, nudged).recommendation is Recommendation.WAIT


def test_an_auto_reply_is_no_answer():
    asked = mail(OWNER, "What would it cost?", to=[LAB], hours_ago=3)
    away = mail(LAB, "I am away.", after=asked, headers={"Auto-Submitted": "auto-replied"})
    waiting = at(NOW, asked, away)
    assert waiting.recommendation is Recommendation.WAIT
    assert at(waiting.review_at, asked, away).recommendation is Recommendation.NUDGE
