import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from triage.scoring.automaton import Automaton
from triage.text.matching import any_of
from triage.text.notation import spellings
from triage.text.tokens import END, START, words_of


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
    assert bool(Automaton([("cue", phrase)]).find([START, *words_of(text), END])) is found


WORDS = st.sampled_from(["tea", "team", "pot", "hot"])
CHOICES = WORDS | st.lists(WORDS, min_size=2, max_size=3).map(lambda words: f"({'|'.join(words)})")
GAPS = st.sampled_from([" ", " .. ", " ... "])


@given(st.tuples(CHOICES, GAPS, CHOICES).map("".join), st.lists(WORDS, max_size=12))
def test_it_reads_a_phrase_as_the_shared_matcher_does(phrase, words):
    by_pattern = re.search(any_of(spellings(phrase)), " ".join(words))

    assert bool(Automaton([("cue", phrase)]).find(words)) is bool(by_pattern)
