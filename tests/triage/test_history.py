from itertools import permutations

from pydantic import TypeAdapter

from tests.support.threads import NOW, OWNER, PROFILE, learned, mail, thread
from triage.history import History, Relationship, vip_candidates
from triage.pipeline import assess
from triage.scoring.ranker import adapt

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


def test_vip_candidates_are_the_five_most_answered_who_are_not_yet_listed():
    people = [Relationship(f"p{n}@a.example", received=n, answered=n) for n in range(1, 10)]
    people.append(Relationship("hugh@brackenvet.example", received=50, answered=50))
    people.append(Relationship("chatty@a.example", received=500, answered=20))
    assert [person.answered for person in vip_candidates(people, PROFILE)] == [9, 8, 7, 6, 5]
