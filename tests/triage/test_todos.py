from dataclasses import replace
from datetime import UTC, datetime

import pytest

from triage.mail.message import Address, Automation, Message, Thread
from triage.profile import Profile
from triage.todos import Todo, todos_in
from triage.verdict import Kind, Points, Recommendation, Risk, Verdict

OWNER = Profile(addresses=["ada@firm.example"])
FRIDAY = datetime(2026, 6, 12, 23, 59, tzinfo=UTC)
ASK = "Can you sign the lease by Friday?"
MAIL = Message("m@x", datetime(2026, 6, 10, 10, tzinfo=UTC), Address("ben@x.example"), "Lease", ASK)
VERDICT = Verdict(
    (Points("sender", 70, ""),), (), Kind.CONVERSATION, True, True, Recommendation.REPLY, ()
)
ASKED = replace(VERDICT, ask=ASK, deadline=FRIDAY)


def todos(message, verdict, profile):
    return next((found for _, found in todos_in(Thread((message,)), verdict, profile)), ())


def promised(text):
    return todos(replace(MAIL, text=text, labels=frozenset({"sent"})), VERDICT, OWNER)


def test_an_ask_becomes_a_todo():
    assert todos(MAIL, ASKED, OWNER) == (Todo(ASK, FRIDAY, promised=False),)
    assert todos(MAIL, VERDICT, OWNER) == ()


def test_a_bill_is_a_todo_though_nobody_asks():
    bill = replace(MAIL, text="Hello. Rent is due June 12.", automation=Automation.NOTIFICATION)
    (todo,) = todos(bill, replace(ASKED, ask=""), OWNER)
    assert todo == Todo("Rent is due June 12.", FRIDAY, promised=False)


@pytest.mark.parametrize(
    "changes",
    [
        {"signals": (Points("sender", 39, ""),)},
        {"warnings": (Risk.PAYMENT_CHANGE,)},
        {"kind": Kind.APPOINTMENT},
        {"kind": Kind.NEWSLETTER},
    ],
)
def test_some_mail_obliges_nobody(changes):
    assert todos(MAIL, replace(ASKED, **changes), OWNER) == ()


@pytest.mark.parametrize(
    "text",
    [
        "I'll send the figures by Friday.",
        "I’ll call you on Friday about Monday's notes.",
        "I can't do it now, but I will have the draft ready Friday.",
        "I'll check the totals and send them on Friday.",
        "Ich schicke dir die Zahlen bis Freitag.",
        "Te mando el contrato el viernes.",
        "Je vous enverrai le devis d'ici vendredi.",
    ],
)
def test_the_owners_promise_has_its_date(text):
    assert promised(f"Hi Ben,\n\n{text}\n\nAda") == (Todo(text, FRIDAY, promised=True),)


@pytest.mark.parametrize(
    "text",
    [
        "I'll take a look and get back to you.",
        "I'll review it and get back to you shortly.",
        "I will not send it.",
        "I'll talk to you soon!",
        "I'll be on a call all day.",
        "Maybe I'll book a room.",
        "Shall I send it, or do you think I'll regret it?",
        "Ich schicke das nicht.",
        "Ich schaue es mir an und melde mich.",
        "No te lo envío hoy.",
        "Te mando un abrazo.",
        "Je vous rappelle que le bureau ferme.",
    ],
)
def test_not_every_future_is_a_promise(text):
    assert promised(text) == ()


def test_promises_are_masked_and_few():
    todos = promised("I'll pay with 4111 1111 1111 1111. I'll call Jo. I'll book it. I'll file it.")
    assert len(todos) == 3
    assert todos[0] == Todo("I'll pay with [masked card number].", None, promised=True)
