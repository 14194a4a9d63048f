import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from triage.text.matching import any_of

WORDS = st.text("abc", min_size=1, max_size=3)
PHRASES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("pin", "spinning", None),
        ("pin", "door_pin=1234", "pin"),
        ("gru", "gruß", None),
        ("next week", "next-week", "next-week"),
        ("e-mail", "e mail", None),
        ("organi*", "we organise it", "organise"),
        ("*wort", "das kennwort", "kennwort"),
        ("get .. done", "get it all done", "get it all done"),
        ("get .. done", "get the last few things done", None),
        ("get ... done", "get the last few things done", "get the last few things done"),
        ("l'", "l'hotel", "l'"),
        ("密码", "wifi密码是", "密码"),
        ("a.m", "arm", None),
    ],
)
def test_what_a_phrase_matches(phrase, text, found):
    match = re.search(any_of([phrase]), text)
    assert (match and match[0]) == found


def test_stems_match_inside_words():
    assert re.search(any_of(["phone"], whole_words=False), "my iphones")


def test_an_empty_list_matches_nothing():
    assert not re.search(any_of([]), "anything")


@given(st.sets(PHRASES, max_size=8), st.lists(WORDS, max_size=8))
def test_the_first_and_longest_listed_run_of_words_is_found(phrases, words):
    runs = (
        " ".join(words[start:end])
        for start in range(len(words))
        for end in range(len(words), start, -1)
    )
    match = re.search(any_of(phrases), " ".join(words))

    assert (match and match[0]) == next((run for run in runs if run in phrases), None)
