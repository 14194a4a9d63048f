from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from tests.support.threads import NOW, OWNER, PROFILE, learned, mail, thread
from triage.history import Correction, History, Relationship, Tuning, vip_candidates
from triage.pipeline import assess
from triage.replay import replay
from triage.scoring.ranker import BIAS, MAX_SHIFT, adapt, log_odds, shipped_weights
from triage.verdict import Category

TOM, TOMS = "Tom Okafor <tom@brackenvet.example>", "tom@brackenvet.example"
LAB, LABS = "Gareth Voss <gareth@vosslabs.example>", "gareth@vosslabs.example"


def exchange(sender, hours_ago):
    asked = mail(sender, "Which one?", hours_ago=hours_ago)
    return thread(asked, mail(OWNER, "That.", to=[sender], hours_ago=hours_ago - 1, after=asked))


def verdict_on(history, *messages):
    return assess(thread(*messages), PROFILE, history, NOW)


def test_an_answer_counts_once_in_whatever_order_a_thread_is_learned():
    asked, answer = exchange(LAB, 50).messages
    again = mail(OWNER, "Or the other.", to=[LAB], hours_ago=48, after=asked)
    expected = learned(thread(asked, answer, again))
    for order in permutations([asked, answer, again]):
        history = learned(thread(*order))
        assert (history.people, history.tuning) == (expected.people, expected.tuning)
    person = expected.people[LABS]
    assert (person.received, person.answered, person.sent, person.started) == (1, 1, 2, 0)


def test_what_is_learned_survives_json():
    history = learned(exchange(LAB, 50))
    adapt(history.tuning, {"asked": 1.0}, True)
    for value in (history.people[LABS], history.tuning):
        adapter = TypeAdapter(type(value))
        assert adapter.validate_json(adapter.dump_json(value)) == value


def test_answers_raise_a_sender_silence_lowers_them_and_absence_teaches_nothing():
    ignored = [thread(mail(LAB, "Which one?", hours_ago=900 - n)) for n in range(8)]
    answered = [exchange(LAB, 900 - 2 * n) for n in range(8)]
    histories = (
        learned(*ignored),
        History(),
        learned(*ignored, attended=False),
        learned(*answered),
    )
    low, plain, away, high = (verdict_on(h, mail(LAB, "Is it red?")).score for h in histories)
    assert low < plain == away < high


def test_forged_mail_teaches_nothing_about_the_real_sender():
    assert learned(thread(mail(LAB, "Hi", dmarc="fail"))).people == {}


def test_a_sender_who_is_always_ignored_cannot_climb_on_pressing_words():
    text = "Your approval is overdue. Please respond."
    ignored = learned(*(thread(mail(TOM, text, hours_ago=900 - n)) for n in range(10)))
    assert verdict_on(History(), mail(TOM, text)).category is Category.IMPORTANT
    assert verdict_on(ignored, mail(TOM, text)).category is Category.ROUTINE


def test_a_correction_holds_its_thread_until_new_mail_arrives():
    first = mail(TOM, "Can you cover Friday?", hours_ago=3)
    history = History(corrections=[Correction(TOMS, Category.ARCHIVE, first.message_id)])
    corrected = verdict_on(history, first)
    assert corrected.category is Category.ARCHIVE
    assert "you marked this as archive" in corrected.reasons
    assert verdict_on(history, first, mail(TOM, "Or Monday?", after=first)).score >= 40


def test_one_correction_nudges_one_sender_and_buries_nobody():
    history = History(corrections=[Correction(TOMS, Category.ARCHIVE, "earlier")])
    note = mail(TOM, "The van is back.")
    assert 40 <= verdict_on(history, note).score < verdict_on(History(), note).score
    other = mail("Wren Sallow <wren@brackenvet.example>", "The van is back.")
    assert verdict_on(history, other) == verdict_on(History(), other)


def test_repeated_corrections_lift_a_newsletter_out_of_the_bulk():
    headers = {"List-Unsubscribe": "<https://digest.example/leave>", "Precedence": "bulk"}
    issue = mail("Digest <news@digest.example>", "In this issue. Unsubscribe", headers=headers)
    history = History(corrections=[Correction("news@digest.example", Category.ROUTINE, "x")] * 2)
    assert verdict_on(History(), issue).score < 40 <= verdict_on(history, issue).score


def test_adapting_moves_towards_what_the_owner_does():
    tuning, features = Tuning(), {"asked": 1.0}
    adapt(tuning, features, True)
    assert 0 < log_odds(tuning, features) - log_odds(Tuning(), features) < 0.05


@given(st.lists(st.tuples(st.sets(st.sampled_from(sorted(shipped_weights()))), st.booleans())))
def test_no_run_of_outcomes_moves_a_weight_far_or_inverts_it(outcomes):
    tuning = Tuning()
    for names, answered in outcomes * 30:
        adapt(tuning, dict.fromkeys(names - {BIAS}, 1.0), answered)
    for name, shift in tuning.shifts.items():
        weight = shipped_weights()[name]
        assert name == BIAS or (abs(shift) <= MAX_SHIFT and weight * (weight + shift) >= 0)


def test_vip_candidates_are_the_five_most_answered_who_are_not_yet_listed():
    people = [Relationship(f"p{n}@a.example", received=n, answered=n) for n in range(1, 10)]
    people.append(Relationship("hugh@brackenvet.example", received=50, answered=50))
    people.append(Relationship("chatty@a.example", received=500, answered=20))
    assert [person.answered for person in vip_candidates(people, PROFILE)] == [9, 8, 7, 6, 5]


def test_a_replay_never_looks_ahead():
    pairs = [(n, message) for n in range(4) for message in exchange(LAB, 90 - 9 * n).messages]
    whole = list(replay(pairs, PROFILE))
    assert len(whole) == 4
    assert list(replay(pairs[:3], PROFILE)) == whole[:2]
    assert whole[0][1].score < whole[-1][1].score
