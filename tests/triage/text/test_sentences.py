import pytest
from hypothesis import given
from hypothesis import strategies as st

from triage.text.sentences import is_question, sentences


@given(st.text())
def test_sentences_keep_every_character(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def test_a_date_with_dots_ends_no_sentence():
    assert list(sentences("Wir liefern am 3. Mai. Passt das?")) == [
        "Wir liefern am 3. Mai.",
        "Passt das?",
    ]


def test_a_sum_ends_its_sentence_whatever_follows():
    assert list(sentences("It is $4,500. VAT is extra.")) == ["It is $4,500.", "VAT is extra."]


@pytest.mark.parametrize("sentence", ["Ready?", "(Ready?)", "Ready?! :)", "好吗？", "Ana, ¿vienes"])
def test_a_question_is_known_by_its_mark(sentence):
    assert is_question(sentence)


@pytest.mark.parametrize("sentence", ["Ready.", "It is Ren?e", "He asked “why?” and left."])
def test_a_mark_elsewhere_makes_no_question(sentence):
    assert not is_question(sentence)
