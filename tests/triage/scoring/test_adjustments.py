from tests.support.threads import NOW, PROFILE, learned, mail, meant, thread
from triage.history import Correction, History
from triage.mail.meaning import Label
from triage.pipeline import assess
from triage.verdict import Category

TOM, TOMS = "Tom Okafor <tom@brackenvet.example>", "tom@brackenvet.example"


def verdict_on(history, *messages):
    return assess(thread(*messages), PROFILE, history, NOW)


def test_a_sender_who_is_always_ignored_cannot_climb_on_pressing_words():
    pressing = meant(TOM, asks=True, chances={Label.PRESSING: 0.9})
    ignored = learned(*(thread(meant(TOM, asks=True, hours_ago=900 - n)) for n in range(10)))
    assert verdict_on(History(), pressing).category is Category.IMPORTANT
    assert verdict_on(ignored, pressing).category is Category.ROUTINE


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
