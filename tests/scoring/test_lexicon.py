import re

import pytest

from triage.lexicon import LANGUAGES, entries, language_of
from triage.lexicon.phrases import Phrases
from triage.lexicon.tokens import END, START, sentences_of, words_of
from triage.scoring.cues import read


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("(can|could) you", "Could you?", True),
        ("leak(s|ing|)", "It is LEAKING", True),
        ("leak", "bleak", False),
        ("card .. declined", "card was sadly declined", True),
        ("card .. declined", "card that you gave us was declined", False),
        ("card ... declined", "card that you gave us was declined", True),
        ("^ send", "Ann, send it", True),
        ("^ send", "I will send it", False),
        ("call (me .|us)", "call me old-fashioned", False),
        ("can not wait", "it can’t wait", True),
        ("à l'hôpital", "a l'hopital", True),
        ("00 minutes", "15 minutes", True),
    ],
)
def test_notation(phrase, text, found):
    assert bool(Phrases([("cue", phrase)]).find([START, *words_of(text), END])) is found


@pytest.mark.parametrize("language", LANGUAGES)
def test_word_lists_are_well_formed_and_every_language_has_every_list(language):
    for _, entry in entries(language):
        assert not re.search(r"[()|@]", re.sub(r"\([^()@]*\)", "", entry)), entry
    english, own = (
        {name for name, _ in entries(one) if name[0] != "!"} for one in ("en", language)
    )
    assert own == english


@pytest.mark.parametrize(
    ("text", "cue", "holds"),
    [
        ("This is urgent.", "urgent", True),
        ("This isn't urgent.", "urgent", False),
        ("No, this is urgent.", "urgent", True),
        ("Ring 999 if the server is down.", "crisis", False),
        ("Please find the notes attached.", "ask", False),
        ("Please find the notes attached, and please sign them.", "ask", True),
        ("I did not get your email.", "boundary", False),
    ],
)
def test_denied_supposed_and_courteous_cues_do_not_count(text, cue, holds):
    assert (cue in read(text).cues) is holds


def test_wrapped_lines_and_titles_end_no_sentence():
    first = "Dr. Abara asked whether the results from the second round of"
    assert sentences_of(f"{first}\ntests are in. Are they?") == [
        f"{first} tests are in.",
        "Are they?",
    ]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Can you send the contract?", "en"),
        ("Kannst du mir den Vertrag schicken?", "de"),
        ("¿Puedes enviarme el contrato?", "es"),
        ("Pouvez-vous envoyer le contrat ?", "fr"),
        ("Olá, pode enviar o contrato até amanhã?", None),
        ("Kun je het contract morgen sturen?", None),
        ("Пришлите, пожалуйста, the contract", None),
        ("", None),
    ],
)
def test_language_of(text, language):
    assert language_of(text) == language
