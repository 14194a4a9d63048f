from datetime import UTC, date, datetime, timedelta

import pytest

from tests.support.threads import NOW, OWNER, PROFILE, mail, thread
from triage.answers.lines import lines_for
from triage.followups import working_time_after
from triage.history import History
from triage.pipeline import assess
from triage.questions.occasions import Occasion
from triage.text.word_lists import LANGUAGES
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


FRAMES = ["{}", "Hi Gareth,\n\n{}\n\nThanks,\nNoor"]


def after_replying(words, to="May I book the hall?", reader=True):
    theirs = mail(LAB, to, hours_ago=200, reader=reader)
    own = mail(OWNER, words, to=[LAB], hours_ago=199, after=theirs, reader=reader)
    return at(NOW, theirs, own)


@pytest.mark.parametrize("reader", [True, False])
@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_offered_answer_comes_back_as_a_question_of_the_owners(language, frame, reader):
    # Times that the owner offers do wait for an answer.
    offers = {Occasion.FREE_TIMES, Occasion.INSTEAD_OF_THAT, Occasion.INSTEAD_OF_THOSE}
    occasions = set(Occasion) - {Occasion.NUDGE, *offers}
    lines = {line.words for one in occasions for line in lines_for(one, language, "3 p.m.")}
    verdicts = {words: after_replying(frame.format(words), reader=reader) for words in lines}
    assert [w for w, one in verdicts.items() if one.recommendation is not Recommendation.NONE] == []


def test_nor_does_the_answer_to_an_emergency_that_asked_nothing():
    verdict = after_replying("Calling you now.", to="The cold store has flooded.")
    assert verdict.recommendation is Recommendation.NONE


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(
    ("words", "ask"),
    [
        ("Yes, go ahead and book it.", ""),
        ("No, please leave it for now.", ""),
        ("Let's take the small one.", ""),
        ("Which hall do you mean?", "Which hall do you mean?"),
        ("Please send the quote first.", "Please send the quote first."),
        ("Yes, but please send me the quote.", "Yes, but please send me the quote."),
        ("Yes, go ahead. What will it cost?", "What will it cost?"),
    ],
)
def test_a_typed_answer_is_followed_up_only_for_what_it_wants_back(frame, words, ask):
    verdict = after_replying(frame.format(words))
    assert (verdict.recommendation is Recommendation.NUDGE, verdict.ask) == (bool(ask), ask)


@pytest.mark.parametrize(
    ("sent", "when", "nudge_at"),
    [
        (NOW, "by 16:00", NOW.replace(hour=16)),
        (NOW, "by 11:30", NOW.replace(minute=30)),
        (NOW, "today", FRIDAY.replace(hour=0)),
        (FRIDAY, "today", FRIDAY.replace(hour=0) + 3 * DAY),
        (NOW.replace(hour=6), "by noon", NOW.replace(hour=12)),
        (NOW, "by 16:00 tomorrow", FRIDAY.replace(hour=9)),
        (NOW, "by Tuesday", NOW.replace(hour=9) + 5 * DAY),
    ],
)
def test_a_deadline_is_chased_on_its_morning_or_if_set_that_day_once_missed(sent, when, nudge_at):
    asked = mail(OWNER, f"Please send me the results {when}.", to=[LAB], hours_ago=0, now=sent)
    assert at(nudge_at - timedelta(minutes=1), asked).recommendation is Recommendation.WAIT
    assert at(nudge_at, asked).recommendation is Recommendation.NUDGE
