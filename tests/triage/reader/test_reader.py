"""The shipped adapter on the real encoder. `benchmarks.reader` measures how often it is right."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.reader import read
from tests.support.threads import mail
from triage.mail.meaning import AskKind, Label

SENDER = "Aino Virtanen <aino@virtanen.example>"
FILLER = "The spring figures were in line with the forecast, and the yard was busy all month. "
UNREAD = mail(SENDER, reader=False)


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("Did the parcel reach you?", AskKind.CONFIRM),
        ("Are you happy for me to order it?", AskKind.APPROVE),
        ("Would you rather have the oak or the ash?", AskKind.CHOICE),
        ("Could we meet on Tuesday at ten?", AskKind.TIME),
        ("When are you free for a call?", AskKind.WHEN),
        ("Please send me the signed copy.", AskKind.TASK),
        ("Warum ist der Preis gestiegen?", AskKind.OPEN),
    ],
)
def test_it_finds_the_sentence_that_asks_and_its_kind(sentence, kind):
    text = f"Hi Noor,\n\nThe quote came this morning. {sentence} I am out until noon.\n\nAino"
    [request] = mail(SENDER, text).meaning.requests
    assert (request.sentence, request.kind) == (sentence, kind)


def test_an_ask_deep_in_a_letter_is_found():
    meaning = mail(SENDER, f"{FILLER * 20}Could you send me the signed copy?").meaning
    assert [one.sentence for one in meaning.requests] == ["Could you send me the signed copy?"]
    assert meaning.whole


def test_it_knows_when_it_has_not_read_to_the_end():
    assert not mail(SENDER, FILLER * 60).meaning.whole


def test_a_script_that_it_never_learnt_is_not_read_whole():
    assert not mail(SENDER, "ᚠᚢᚦ ᚨᚱᚲ ᚷᚹᚺ ᚾᛁᛃ").meaning.whole
    assert mail(SENDER, "Το δέμα έφτασε σήμερα το πρωί 🙂").meaning.whole


def test_long_bulk_mail_costs_no_reading():
    bulk = {"List-Unsubscribe": "<https://shop.example/leave>", "Precedence": "bulk"}
    assert mail("Shop <news@shop.example>", FILLER * 30, headers=bulk).meaning is None


@given(st.text(max_size=60), st.text(max_size=300))
def test_any_text_gives_chances_and_only_its_own_words(subject, text):
    meaning = read(replace(UNREAD, subject=subject, text=text)).meaning
    assert all(0 <= meaning.chance(label) <= 1 for label in Label)
    for request in meaning.requests:
        assert all(word in subject + text for word in request.sentence.split())


def test_threads_share_it():
    # Spaces make texts that read the same, and that the reader's cache does not know.
    texts = [f"Can you lend me {number} chairs?" for number in range(2, 26)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda text: read(replace(UNREAD, text=text)).meaning, texts))
    assert together == [read(replace(UNREAD, text=f"{text} ")).meaning for text in texts]
