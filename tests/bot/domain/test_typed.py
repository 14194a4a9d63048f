import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.domain.typed import card_number


@pytest.mark.parametrize("start", ["2 ", "2: ", "2. ", "2) ", "2, ", "2 - ", "#2 ", "2\n"])
def test_a_cards_number_may_be_typed_in_any_usual_way(start):
    assert card_number(f"{start}yes, at 3") == (2, "yes, at 3")


@pytest.mark.parametrize(
    "words",
    [
        "2 pm works",
        "2pm",
        "2:30 is fine",
        "2,000 will do",
        "2.5",
        "3 days",
        "2 March",
        "5 EUR",
        "yes 2",
        "1 yes\n2 no",
        "2 - 3 weeks",
        "1. Yes\n2. No",
    ],
)
def test_a_time_or_a_sum_is_no_number_of_a_card(words):
    assert card_number(words) is None


@given(st.text("12#:.,- \npma٣²"))
def test_what_follows_the_number_is_kept_as_typed(words):
    assert (found := card_number(words)) is None or words.endswith(found[1])
