"""The owner asks several people, and some of them answer."""

import pytest

from tests.support.threads import NOW, OWNER, PROFILE, mail, thread
from triage.history import History
from triage.pipeline import assess_strand
from triage.strands import strands_of
from triage.verdict import Recommendation

HUGH = "Hugh Pemberton <hugh@brackenvet.example>"
MEI = "Mei-lin Roth <meilin@brackenvet.example>"
OTTO = "Otto Lind <otto@brackenvet.example>"
GARETH = "Gareth Voss <gareth@vosslabs.example>"
IDA = "Ida Brook <ida@vosslabs.example>"
STAFF = "staff@brackenvet.example"
ALL = [HUGH, MEI, OTTO]
ASK = "Could you send me your holiday dates?"


def ask(words=ASK, to=ALL, cc=(), **options):
    return mail(OWNER, words, to=to, cc=cc, **{"hours_ago": 72} | options)


def answer(sender, asked, words="Mine are 3 to 14 August.", **options):
    return mail(sender, words, after=asked, **{"hours_ago": 70} | options)


def waits(*messages):
    """For each ask that is still open, its advice and whom it names."""
    strands = strands_of(thread(*messages), PROFILE)
    verdicts = [assess_strand(one, PROFILE, History(), NOW, None) for one in strands]
    return [
        (one.recommendation, [email.partition("@")[0] for email in one.awaited])
        for one in verdicts
        if one.recommendation in (Recommendation.NUDGE, Recommendation.WAIT)
    ]


def nudge(*names):
    return [(Recommendation.NUDGE, [*names])] * bool(names)


@pytest.mark.parametrize("reader", [True, False])
@pytest.mark.parametrize(
    ("words", "to", "cc", "left"),
    [
        (ASK, ALL, [], "meilin otto"),
        (ASK, [HUGH, MEI], [OTTO], "meilin"),
        (ASK, [HUGH], [MEI, OTTO], ""),
        ("Hi Hugh,\n\nCould you both send me your dates?", [HUGH], [MEI], "meilin"),
        ("Hugh, could you send me your dates?", ALL, [], ""),
        ("Hugh, please do the rota. Mei-lin, could you order gloves?", ALL, [], "meilin"),
        ("Hugh, please do the rota. Otto, the stock count by Friday.", [HUGH], [OTTO], "otto"),
        ("Hi Hugh and Otto,\n\nPlease sign the lease.", ALL, [], "otto"),
        ("Can one of you lock up tonight?", ALL, [], ""),
        ("Does anybody have the key to the store?", ALL, [], ""),
        ("Where is the key to the store?", ALL, [], ""),
        ("What do you think of the new rota?", ALL, [], "meilin otto"),
        ("The new rota is on the wall.", ALL, [], ""),
        ("Könnt ihr mir bitte eure Urlaubstage schicken?", ALL, [], "meilin otto"),
        ("Kann jemand heute abschließen?", ALL, [], ""),
        ("¿Puede alguien cerrar esta noche?", ALL, [], ""),
        ("Est-ce que quelqu'un peut fermer ce soir ?", ALL, [], ""),
        (ASK, [STAFF], [], ""),
        (ASK, [STAFF, GARETH], [], "gareth"),
        (ASK, [HUGH, *(f"vet{n}@brackenvet.example" for n in range(9))], [], ""),
    ],
)
def test_who_is_left_once_one_has_answered(words, to, cc, left, reader):
    asked = ask(words, to, cc, reader=reader)
    found = waits(asked, answer(HUGH, asked, reader=reader))
    assert [names for _, names in found] == [left.split()] * bool(left)


@pytest.mark.parametrize(
    ("words", "left"),
    [("Could you send me the results?", []), ("Could you each sign the form?", ["ida"])],
)
def test_people_at_another_firm_answer_for_it_unless_each_was_asked(words, left):
    asked = ask(words, [GARETH, IDA])
    assert waits(asked, answer(GARETH, asked, "It is attached.")) == nudge(*left)


@pytest.mark.parametrize("to_all", [True, False])
def test_the_last_answer_ends_the_wait(to_all):
    messages = [asked := ask()]
    for sender, left in [(OTTO, ["hugh", "meilin"]), (HUGH, ["meilin"]), (MEI, [])]:
        messages.append(answer(sender, asked, cc=[one for one in ALL if one != sender] * to_all))
        assert waits(*messages) == nudge(*left)
    assert len(strands_of(thread(*messages), PROFILE)) == (1 if to_all else 3)


def test_an_answer_counts_from_another_address_of_theirs():
    asked = ask()
    assert waits(asked, answer("Otto Lind <ol@home.example>", asked)) == nudge("hugh", "meilin")


def test_an_auto_reply_neither_answers_nor_excuses_the_others():
    asked = ask()
    away = answer(HUGH, asked, "I am away.", headers={"Auto-Submitted": "auto-replied"})
    assert waits(asked, away) == nudge("hugh", "meilin", "otto")


def test_what_they_wrote_before_the_ask_is_no_answer():
    earlier = mail(MEI, "The rota is nearly done.", cc=[HUGH, OTTO], hours_ago=80)
    asked = ask(after=earlier)
    assert waits(earlier, asked, answer(HUGH, asked)) == nudge("meilin", "otto")


@pytest.mark.parametrize(
    ("words", "to", "cc", "left"),
    [
        ("Thanks, Hugh.", [HUGH], [], nudge("meilin", "otto")),
        ("Thanks, Hugh.", [HUGH], [MEI, OTTO], nudge("meilin", "otto")),
        ("Thanks, Hugh.", ALL, [], nudge("meilin", "otto")),
        ("Never mind, please ignore my request. I no longer need them.", [HUGH], [MEI, OTTO], []),
        ("Never mind, please ignore my request. I no longer need them.", [MEI], [], nudge("otto")),
        ("Any news?", [MEI, OTTO], [], [(Recommendation.WAIT, ["meilin", "otto"])]),
        (
            "Thanks, Hugh. Mei-lin and Otto, could you send yours?",
            [HUGH],
            [MEI, OTTO],
            nudge("meilin", "otto"),
        ),
    ],
)
def test_what_the_owner_writes_next(words, to, cc, left):
    asked = ask()
    first = answer(HUGH, asked, cc=[MEI, OTTO])
    assert waits(asked, first, ask(words, to, cc, after=first, hours_ago=50)) == left


def test_chasing_one_does_not_use_up_the_nudge_for_another():
    asked = ask()
    chased = ask("Any news?", [MEI], after=asked, hours_ago=50)
    late = answer(MEI, chased, hours_ago=40)
    assert waits(asked, answer(HUGH, asked), chased, late) == nudge("otto")
