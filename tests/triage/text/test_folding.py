import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from triage.text.folding import fold, fold_prose
from triage.text.tokens import words_of


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("Überweisung à MÉXICO", "uberweisung a mexico"),
        ("İstanbul, Việt Nam", "istanbul, viet nam"),
        ("ＰＩＮ：１２", "pin:12"),
        ("don’t\u00a0re‑send", "don't re-send"),
        ("Grüße, ПАРОЛЬ, 密码", "gruße, пароль, 密码"),
    ],
)
def test_case_accents_and_typography_are_folded(text, folded):
    assert fold(text) == folded


def test_no_character_folds_to_more_or_fewer_than_one():
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    assert len(fold(everything)) == len(fold_prose(everything)) == len(everything)


@given(st.text() | st.text(st.characters(max_codepoint=0x24F)))
def test_folding_twice_changes_nothing_more(text):
    assert fold(fold(text)) == fold(text)


@given(st.text("aAéÉüÜßœŒñÑ -,'1"))
def test_words_are_the_same_before_and_after_folding(text):
    assert words_of(fold(text)) == words_of(text)


def test_only_prose_loses_its_stars():
    assert (fold("a*b"), fold_prose("by **May**")) == ("a*b", "by   may  ")
