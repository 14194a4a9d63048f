import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.triage.model.cast import received, thread
from triage.drafting.commitments import Flag, check_draft, placeholders


def flags(draft, mail="Hello there.", instruction=""):
    return check_draft(draft, thread(received(mail)), instruction)


def test_a_time_in_a_promise_is_one_flag():
    found = flags("I'm on it and will call you in ten minutes.", "Can you call me?")
    assert found == (Flag('Promises "in ten minutes"', supported=False),)


@pytest.mark.parametrize(
    ("draft", "label", "support", "near_miss"),
    [
        ("Thursday is best.", 'Mentions "Thursday"', "Thu or Fri?", "Tuesday?"),
        ("Donnerstag passt.", 'Mentions "Donnerstag"', "say Thursday", "Freitag?"),
        ("How is 3 PM?", 'Mentions "3 PM"', "um 15:00", "3:30pm or 3am"),
        ("See you at 3.", 'Mentions "at 3"', "3pm?", "4pm?"),
        ("It lands March 14th.", 'Mentions "March 14th"', "on 14.03.2026", "on 14 April"),
        ("It lands on the 14th.", 'Mentions "the 14th"', "2026-03-14", "March 15"),
        ("It takes two weeks.", 'Mentions "two weeks"', "in 2 weeks", "in 2 days"),
        ("The total is $4,000.", 'Amount "$4,000"', "about 4k USD", "€4,000 or $40,000"),
        ("Es sind 1.250,50 €.", 'Amount "1.250,50 €"', "EUR 1,250.50", "1.250 €"),
        ("A discount of 15% applies.", 'Amount "15%"', "fifteen percent", "15 tiles"),
        (
            "See https://pay.example/a.",
            'Link "https://pay.example/a"',
            "www.pay.example/a",
            "pay.example/ab",
        ),
        ("Try tiles.com instead.", 'Link "tiles.com"', "http://tiles.com/", "mytiles.com"),
        ("Write to a@x.example.", 'Address "a@x.example"', "A@X.example", "ba@x.example"),
        ("Dial 312-555-0142.", 'Number "312-555-0142"', "+1 (312) 555 0142", "312-555-0143"),
        ("We’ll refund the order.", 'Promises "We’ll refund the order"', "I want a refund", "Help"),
        ("I approve the budget.", 'Says "I approve the budget"', "Need approval", "See the budget"),
        ("Je confirme la commande.", 'Says "Je confirme la commande"', "À confirmer", "Bonjour"),
    ],
)
def test_a_claim_is_supported_only_by_the_same_thing(draft, label, support, near_miss):
    assert flags(draft, support) == (Flag(label, supported=True),)
    assert flags(draft, instruction=support) == (Flag(label, supported=True),)
    assert flags(draft, near_miss) == (Flag(label, supported=False),)


def test_hidden_text_supports_nothing():
    mail = thread(received(hidden_text="https://pay.example/a"))
    assert not check_draft("See https://pay.example/a", mail)[0].supported


@pytest.mark.parametrize(
    "draft", ["The quote is attached.", "Anbei das Angebot.", "Voir ci-joint."]
)
def test_nothing_is_ever_attached(draft):
    mail = thread(received("See attached.", attachments=("quote.pdf",)))
    (flag,) = check_draft(draft, mail)
    assert flag.label.endswith("but nothing is attached")
    assert not flag.supported


@pytest.mark.parametrize(
    "draft",
    [
        "Thanks for the attached quote. I read the file you attached.",
        "I'll take a look and let you know. Let me know if that helps.",
        "Have a good day. We are open 24/7, and I may be wrong.",
        "I can't say yet, and I can understand the worry.",
        "Guten Morgen, danke für Version 2.1.",
    ],
)
def test_small_talk_is_not_flagged(draft):
    assert flags(draft) == ()


def test_unsupported_flags_come_first_and_once():
    found = flags("Friday, yes, Friday. It costs $90.", "Friday?")
    assert found == (Flag('Amount "$90"', False), Flag('Mentions "Friday"', True))


@pytest.mark.parametrize(
    "blank",
    [
        "[date]",
        "[Your Name]",
        "[insert Q3 figure]",
        "[Datum]",
        "[X]",
        "[___]",
        "[日付]",
        "{{name}}",
        "{first name}",
        "<insert link>",
        "[masked card number]",
    ],
)
def test_finds_a_blank(blank):
    assert placeholders(f"It is {blank}, I think.") == (blank,)


@pytest.mark.parametrize(
    "text",
    [
        "See [1], [2, 3] and [OPS-142].",
        "Use a[0], rows[index], f(x)[key] or `[name]`.",
        'He wrote "teh" [sic] and "[t]he end […]".',
        "Read [the guide](https://x.example) or [the notes][1].",
        "- [x] glaze\n- [ ] fire",
        "Re: [EXTERNAL] [https://x.example] <ann@x.example>",
        'Send {"size": 3} or ["a", "b"] to /users/{id}, if a < b > c.',
    ],
)
def test_other_brackets_are_not_blanks(text):
    assert placeholders(text) == ()


def test_a_mask_counts_wherever_it_stands():
    assert placeholders("`x[masked key](y)`") == ("[masked key]",)


PIECES = ["I'll ", "in ", "a ", "half an ", "$", "%", "3", "٣", "²", ".", ",", "/", ":", " ", "pm"]
PIECES += ["may ", "k", "eur", "hours", "the ", "th", "[", "]", "\n", "www.", "@", "İ", "few ", "h"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join))
def test_any_text_gives_short_one_line_flags(text):
    assert all(len(flag.label) < 100 and "\n" not in flag.label for flag in flags(text, text))
    assert all(blank in text for blank in placeholders(text))
