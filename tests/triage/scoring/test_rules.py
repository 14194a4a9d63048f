"""The policy, given what the reader found. Meanings are set here, so training moves nothing."""

from dataclasses import replace

import pytest

from tests.support.threads import NOW, OWNER, PROFILE, mail, meant, thread
from triage.history import History
from triage.mail.meaning import Label
from triage.opinion import Opinion
from triage.pipeline import assess
from triage.scoring.rules import RULES
from triage.verdict import Category, Kind, Recommendation

VIP = "Hugh Pemberton <hugh@brackenvet.example>"
FAMILY = "Ilyas Castellan <ilyas.castellan.example@gmail.com>"
COLLEAGUE = "Bea Lund <bea@brackenvet.example>"
STRANGER = "Aino Virtanen <aino@virtanen.example>"
CALM = Opinion(Kind.CONVERSATION, "moderate", "high", True, "ordinary", "wants the rota")


def judge(*messages, opinion=None):
    return assess(thread(*messages), PROFILE, History(), NOW, opinion)


def all_that_is_said(verdict):
    return [*verdict.reasons, *(line.why for line in (*verdict.signals, *verdict.adjustments))]


def test_no_two_rules_share_a_name():
    assert len({rule.name for rule in RULES}) == len(RULES)


@pytest.mark.parametrize("sender", [VIP, FAMILY])
@pytest.mark.parametrize(
    "subject",
    [
        "URGENT",
        "Emergency: the till",
        "Dringend: Kasse",
        "urgente",
        "No water urgent",
        "Re: urgent",
    ],
)
@pytest.mark.parametrize("read", [True, False])
def test_a_close_persons_own_flag_alerts_whatever_else_is_thought(sender, subject, read):
    message = meant(sender, subject=subject, chances={Label.RELAXED: 0.9})
    message = message if read else replace(message, meaning=None)
    assert judge(message).category is Category.URGENT
    assert judge(message, opinion=CALM).category is Category.URGENT


@pytest.mark.parametrize(
    ("sender", "subject"),
    [
        (VIP, "Not urgent: the till"),
        (VIP, "non-urgent question"),
        (FAMILY, "No emergency, just a thought"),
        (VIP, "Nicht dringend"),
        (VIP, "Not really that urgent"),
        (VIP, "No longer an emergency"),
        (VIP, "Fwd: URGENT offer"),
        (VIP, "Emergency contact form"),
        (STRANGER, "URGENT"),
    ],
)
def test_a_flag_that_is_negated_or_not_theirs_does_not(sender, subject):
    assert judge(meant(sender, subject=subject)).category is not Category.URGENT


def test_a_flag_that_comes_back_with_the_owners_subject_does_not():
    own = meant(OWNER, subject="URGENT: the till", to=[VIP], hours_ago=2)
    assert judge(own, meant(VIP, after=own)).category is not Category.URGENT


def test_a_keyword_does_not_overrule_the_reader_and_the_model_together():
    message = meant(VIP, "Send the rota ASAP.", asks=True, chances={Label.PRESSING: 0.7})
    assert judge(message).category is Category.URGENT
    assert judge(message, opinion=CALM).category is Category.IMPORTANT


def test_a_model_alone_does_not_overrule_the_reader():
    message = meant(STRANGER, chances={Label.EMERGENCY: 0.9})
    assert judge(message, opinion=CALM).category is Category.URGENT


@pytest.mark.parametrize(
    "message",
    [
        mail(STRANGER, "The yard gate.", reader=False),
        meant(STRANGER, whole=False),
        meant(STRANGER, chances={Label.ASKS: 0.3}),
        meant(STRANGER, ""),
    ],
    ids=["unread", "read in part", "unsure", "no text"],
)
def test_what_was_not_understood_is_not_said_to_ask_nothing(message):
    assert "asks nothing of you" in all_that_is_said(judge(meant(STRANGER)))
    assert "asks nothing of you" not in all_that_is_said(judge(message))
    assert judge(message).category is Category.ROUTINE


@pytest.mark.parametrize(("chance", "category"), [(0.6, Category.ROUTINE), (0.95, Category.LOW)])
def test_a_pitch_is_folded_away_only_when_the_reader_is_sure(chance, category):
    verdict = judge(meant(STRANGER, asks=True, chances={Label.PITCH: chance}))
    assert (verdict.category, verdict.needs_reply) == (category, False)


def test_an_emergency_outweighs_a_suspicion_of_selling():
    message = meant(STRANGER, chances={Label.PITCH: 0.85, Label.EMERGENCY: 0.9})
    assert judge(message).category is Category.URGENT


@pytest.mark.parametrize("label", [Label.OVER, Label.HANDLED])
def test_an_emergency_lasts_until_it_is_called_off(label):
    alarm = meant(VIP, chances={Label.EMERGENCY: 0.9}, hours_ago=2)
    assert judge(alarm, meant(VIP, after=alarm)).category is Category.URGENT
    verdict = judge(alarm, meant(VIP, after=alarm, chances={label: 0.9}))
    assert verdict.score < Category.IMPORTANT.scores.start
    assert verdict.recommendation is Recommendation.NONE


def test_an_impostors_emergency_is_never_urgent():
    message = meant(VIP, subject="URGENT", dmarc="fail", chances={Label.EMERGENCY: 1})
    assert judge(message).category is Category.IMPORTANT


def test_a_flag_on_a_vips_newsletter_does_not_alert():
    bulk = {"List-Unsubscribe": "<https://ashdownstud.example/leave>", "Precedence": "bulk"}
    news = meant("news@ashdownstud.example", subject="Urgent: foal sale", headers=bulk)
    assert judge(news).category is not Category.URGENT


def test_whose_own_trouble_is_over_calls_off_nobody_elses():
    theirs = meant(COLLEAGUE, asks=True, cc=[VIP], hours_ago=3)
    alarm = meant(
        VIP, asks=True, chances={Label.EMERGENCY: 0.9}, after=theirs, cc=[COLLEAGUE], hours_ago=2
    )
    verdict = judge(
        theirs, alarm, meant(COLLEAGUE, after=alarm, cc=[VIP], chances={Label.OVER: 0.9})
    )
    assert (verdict.category, verdict.needs_reply) == (Category.URGENT, True)
    assert not verdict.other_asks
    taken_over = meant(COLLEAGUE, after=alarm, cc=[VIP], chances={Label.HANDLED: 0.9})
    assert judge(theirs, alarm, taken_over).category is not Category.URGENT


@pytest.mark.parametrize("doubt", [Label.ADVERT, Label.MACHINE, Label.PHISH])
def test_a_strangers_emergency_survives_a_mere_doubt(doubt):
    message = meant(STRANGER, asks=True, chances={Label.EMERGENCY: 0.7, doubt: 0.6})
    assert (judge(message).category, judge(message).needs_reply) == (Category.URGENT, True)


def test_a_pitch_that_may_be_an_emergency_stays_in_view():
    message = meant(STRANGER, chances={Label.PITCH: 0.95, Label.EMERGENCY: 0.6})
    assert judge(message).category is Category.ROUTINE


def test_thanks_that_may_also_ask_are_not_folded_away():
    assert judge(meant(COLLEAGUE, chances={Label.CLOSING: 0.9})).category is Category.LOW
    unsure = meant(COLLEAGUE, chances={Label.CLOSING: 0.9, Label.ASKS: 0.3})
    assert judge(unsure).category is Category.ROUTINE


@pytest.mark.parametrize(
    "text", ["This is urgent, the freezer has failed.", "No rush on the rota. This is urgent."]
)
def test_without_the_reader_a_vips_keyword_needs_no_question(text):
    assert judge(mail(VIP, text, reader=False)).category is Category.URGENT


def test_without_the_reader_a_plain_wish_for_no_contact_is_kept():
    own = meant(OWNER, to=[STRANGER], hours_ago=2)
    answer = mail(STRANGER, "Please stop emailing me.", after=own, reader=False)
    assert judge(own, answer).recommendation is Recommendation.STOP


@pytest.mark.parametrize(
    ("sender", "options", "chance", "alerts"),
    [
        (VIP, {"asks": True}, 0.3, True),
        (VIP, {"asks": True}, 0.15, False),
        (VIP, {}, 0.3, False),
        (COLLEAGUE, {"asks": True}, 0.3, False),
        (COLLEAGUE, {"to": ["all@brackenvet.example"]}, 0.6, True),
        (COLLEAGUE, {"to": ["all@brackenvet.example"], "whole": False}, 0.6, False),
        (COLLEAGUE, {"to": ["all@brackenvet.example"], "whole": False}, 0.9, True),
    ],
)
def test_how_likely_an_emergency_must_be_depends_on_who_tells_whom(sender, options, chance, alerts):
    verdict = judge(meant(sender, chances={Label.EMERGENCY: chance}, **options))
    assert (verdict.category is Category.URGENT) is alerts


def test_an_all_clear_that_opens_a_thread_is_not_folded_away():
    assert judge(meant(COLLEAGUE, chances={Label.OVER: 0.9})).category is Category.ROUTINE
