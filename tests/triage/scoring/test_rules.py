"""The policy, given what the reader found. Meanings are set here, so training moves nothing."""

from dataclasses import replace

import pytest

from tests.support.threads import NOW, OWNER, PROFILE, mail, meant, thread
from triage.history import History
from triage.mail.meaning import Label
from triage.opinion import Opinion
from triage.pipeline import assess
from triage.scoring.rules import RULES
from triage.verdict import Category, Kind, Recommendation, Risk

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
        "No supply urgent",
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
        (VIP, "Not dreadfully urgent"),
        (VIP, "No es especialmente urgente"),
        (VIP, "Não é urgente"),
        (VIP, "The less urgent half"),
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
        meant(STRANGER, "https://files.example/d/1"),
        replace(meant(STRANGER), attachments=("form.pdf",)),
    ],
    ids=["unread", "read in part", "unsure", "no text", "a link", "a file"],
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


@pytest.mark.parametrize(("sender", "label"), [(VIP, Label.OVER), (COLLEAGUE, Label.HANDLED)])
def test_an_emergency_lasts_until_it_is_surely_called_off(sender, label):
    def after_it(text="The yard gate.", **chances):
        others = [VIP] * (sender != VIP)
        return judge(alarm, meant(sender, text, after=alarm, cc=others, **chances))

    alarm = meant(VIP, chances={Label.EMERGENCY: 0.9}, cc=[COLLEAGUE], hours_ago=2)
    assert after_it().category is Category.URGENT
    assert after_it(chances={label: 0.6}).category is Category.URGENT
    assert after_it(chances={label: 0.9}).score < Category.IMPORTANT.scores.start


def test_seeing_to_something_ends_no_danger_and_none_of_ones_own_asks():
    danger = meant(FAMILY, chances={Label.EMERGENCY: 1, Label.PERIL: 1}, cc=[STRANGER], hours_ago=2)
    help_ = meant(STRANGER, after=danger, cc=[FAMILY], chances={Label.HANDLED: 1})
    assert judge(danger, help_).category is Category.URGENT
    ask = meant(VIP, asks=True, hours_ago=2)
    assert judge(ask, meant(VIP, after=ask, chances={Label.HANDLED: 1})).needs_reply


@pytest.mark.parametrize(
    ("text", "stands"), [("I passed it to Noor.", True), ("Noor, I have it.", False)]
)
def test_who_hands_it_to_the_owner_has_not_dealt_with_it(text, stands):
    alarm = meant(VIP, asks=True, chances={Label.EMERGENCY: 1}, cc=[COLLEAGUE], hours_ago=2)
    answer = meant(COLLEAGUE, text, after=alarm, cc=[VIP], chances={Label.HANDLED: 1})
    assert (judge(alarm, answer).category is Category.URGENT) is stands


@pytest.mark.parametrize(
    ("chances", "category"),
    [
        ({}, Category.IMPORTANT),
        ({Label.OVER: 0.9}, Category.IMPORTANT),
        ({Label.EMERGENCY: 0.9}, Category.URGENT),
        ({Label.CLOSING: 0.9}, Category.LOW),
    ],
)
def test_what_follows_an_all_clear_may_be_a_relapse(chances, category):
    alarm = meant(COLLEAGUE, chances={Label.EMERGENCY: 1}, hours_ago=3)
    all_clear = meant(COLLEAGUE, after=alarm, chances={Label.OVER: 1}, hours_ago=2)
    verdict = judge(alarm, all_clear, meant(COLLEAGUE, after=all_clear, chances=chances))
    assert verdict.category is category
    assert "asks nothing of you" not in verdict.reasons


def test_only_its_own_senders_warnings_cap_an_emergency():
    alarm = meant(COLLEAGUE, chances={Label.EMERGENCY: 1}, cc=[VIP], hours_ago=2)
    forged = judge(alarm, meant(VIP, after=alarm, cc=[COLLEAGUE], dmarc="fail"))
    assert (forged.category, forged.warnings) == (Category.URGENT, (Risk.IMPERSONATION,))
    hijacked = meant(COLLEAGUE, "Our bank details have changed.", after=alarm, cc=[VIP])
    assert judge(alarm, hijacked).category is Category.IMPORTANT


@pytest.mark.parametrize(
    ("first", "at_least"),
    [
        ({"chances": {Label.GRAVE: 0.9}}, Category.IMPORTANT),
        ({"chances": {Label.UPSET: 0.9}}, Category.IMPORTANT),
        ({"whole": False}, Category.ROUTINE),
    ],
)
@pytest.mark.parametrize("remark", [{}, {Label.CLOSING: 1}])
def test_a_remark_buries_nothing_that_came_before_it(first, at_least, remark):
    first = meant(COLLEAGUE, hours_ago=2, **first)
    verdict = judge(first, meant(COLLEAGUE, after=first, chances=remark))
    assert verdict.category is at_least
    assert "asks nothing of you" not in verdict.reasons


def test_a_copied_emergency_is_not_seen_to_while_only_its_sender_writes():
    copied = {"to": [COLLEAGUE], "cc": [OWNER], "chances": {Label.EMERGENCY: 1}}
    first = meant(VIP, hours_ago=2, **copied)
    assert judge(first, meant(VIP, after=first, **copied)).category is Category.URGENT


def test_a_flag_that_is_added_to_a_subject_is_the_senders_own():
    own = meant(OWNER, subject="Urgent: the till", to=[VIP], hours_ago=2)
    answer = replace(meant(VIP, after=own), subject="EMERGENCY Re: Urgent: the till")
    assert judge(own, answer).category is Category.URGENT
    for original, is_own in (("the till", True), ("the till URGENT", False)):
        text = (
            f"---------- Forwarded message ---------\nFrom: {STRANGER}\nSubject: {original}\n\nHi"
        )
        verdict = judge(meant(VIP, text, subject="Fwd: the till URGENT"))
        assert (verdict.category is Category.URGENT) is is_own


def test_an_impostors_emergency_is_never_urgent():
    message = meant(VIP, subject="URGENT", dmarc="fail", chances={Label.EMERGENCY: 1})
    assert judge(message).category is Category.IMPORTANT


@pytest.mark.parametrize(("advert", "alerts"), [(0.9, False), (0, True)])
def test_a_vips_flag_under_bulk_headers_alerts_unless_it_advertises(advert, alerts):
    bulk = {"List-Unsubscribe": "<https://ashdownstud.example/leave>", "Precedence": "bulk"}
    news = meant(VIP, subject="Urgent: foals", headers=bulk, chances={Label.ADVERT: advert})
    assert (judge(news).category is Category.URGENT) is alerts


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


@pytest.mark.parametrize(("advert", "category"), [(0.0, Category.ROUTINE), (0.3, Category.LOW)])
def test_bulk_mail_that_may_report_a_fault_and_sells_nothing_stays_in_view(advert, category):
    headers = {"List-Unsubscribe": "<https://virtanen.example/leave>", "Precedence": "bulk"}
    chances = {Label.ALERT: 0.3, Label.ADVERT: advert}
    assert judge(meant(STRANGER, asks=True, chances=chances, headers=headers)).category is category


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


def test_what_calls_something_off_is_not_folded_away():
    ask = meant(COLLEAGUE, asks=True, hours_ago=2)
    verdict = judge(ask, meant(COLLEAGUE, after=ask, chances={Label.OVER: 0.9}))
    assert (verdict.category, verdict.needs_reply) == (Category.ROUTINE, False)


@pytest.mark.parametrize(
    ("subject", "is_over"),
    [
        ("[Case 12] Resolved: tills down", True),
        ("[RESOLVED] Tills down", True),
        ("Behoben: Störung der Kassen", True),
        ("[Resuelto] Caída de las cajas", True),
        ("[FIRING:2, RESOLVED:1] Tills down", False),
        ("Restore failed, no tables recovered", False),
        ("North is resolved, South still down", False),
        ("Résolu : panne des caisses", True),
        ("Tills down", False),
        ("Outage not resolved", False),
        ("Outage has not been resolved", False),
        ("Outage partially resolved", False),
        ("Outage must be resolved", False),
        ("No trading until the outage is resolved", False),
        ("Outage resolved?", False),
        ("Fixed line down", False),
        ("Störung noch nicht behoben", False),
        ("Incidencia no resuelta", False),
        ("Panne non résolue", False),
        ("Re: Resolved: tills down", False),
        ("Fwd: Resolved: tills down", False),
    ],
)
@pytest.mark.parametrize("sender", [COLLEAGUE, "Watch <alerts@watch.example>"])
def test_trouble_that_its_own_subject_calls_resolved_is_only_shown(sender, subject, is_over):
    verdict = judge(meant(sender, subject=subject, chances={Label.EMERGENCY: 0.7}))
    assert verdict.category is (Category.ROUTINE if is_over else Category.URGENT)


@pytest.mark.parametrize("sender", [COLLEAGUE, "Watch <alerts@watch.example>"])
@pytest.mark.parametrize(
    "chances", [{Label.EMERGENCY: 0.6, Label.PERIL: 0.6}, {Label.EMERGENCY: 0.9}]
)
def test_danger_or_a_plain_emergency_alerts_under_such_a_subject(sender, chances):
    message = meant(sender, subject="Resolved: boiler", chances=chances)
    assert judge(message).category is Category.URGENT


@pytest.mark.parametrize(
    ("chances", "category"),
    [
        ({Label.BOOKED: 0.9}, Category.IMPORTANT),
        ({}, Category.URGENT),
        ({Label.BOOKED: 0.9, Label.PRESSING: 0.3}, Category.URGENT),
        ({Label.BOOKED: 0.9, Label.EMERGENCY: 0.6}, Category.URGENT),
    ],
)
def test_a_planned_appointment_explains_a_faint_alarm_from_family(chances, category):
    message = meant(FAMILY, asks=True, chances={Label.EMERGENCY: 0.3} | chances)
    assert judge(message).category is category


DUE = "The tender is due on Monday at noon."


@pytest.mark.parametrize(
    ("text", "chances", "to", "is_ask"),
    [
        (DUE, {}, [OWNER], True),
        (DUE, {Label.ASKS: 0.1}, [OWNER], False),
        (DUE, {Label.PROMISE: 0.9}, [OWNER], False),
        (DUE, {}, [OWNER, VIP], False),
        (f"{DUE} No need to reply.", {}, [OWNER], False),
        ("The tender is nearly there.", {}, [OWNER], False),
    ],
)
def test_a_deadline_settles_whether_a_note_asks(text, chances, to, is_ask):
    verdict = judge(meant(COLLEAGUE, text, to=to, chances={Label.ASKS: 0.35} | chances))
    assert verdict.needs_reply is is_ask
