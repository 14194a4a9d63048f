import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.domain.choices import LessonKind, Pile, SnoozeFor
from bot.slack import controls as c

NUMBERS = st.integers(0, 2**63 - 1)


@given(
    st.builds(c.Approve, NUMBERS, NUMBERS, NUMBERS)
    | st.builds(c.Snooze, NUMBERS, NUMBERS, st.sampled_from(SnoozeFor))
    | st.builds(c.SetVip, NUMBERS, NUMBERS, st.booleans())
    | st.builds(c.Forget, st.sampled_from(LessonKind), st.text())
    | st.builds(c.DigestNow)
)
def test_a_listener_gets_back_what_the_view_put_in(payload):
    assert type(payload).read(payload.value) == payload


@pytest.mark.parametrize(
    ("name", "value", "payload"),
    [
        ("approve", "7:12", c.Approve(7, 12, offer=0)),
        ("edit", "7:12", c.Edit(7, 12, offer=0)),
        ("style", "7:12:2", c.ChooseStyle(7, 12, "2")),
        ("style", "7:12:2:0", c.ChooseStyle(7, 12, "2:0")),
        ("redraft", "7:12", c.Redraft(7, 12, c.NO_OFFER)),
        ("archive_all", "ab:3", c.ClearPile("ab", 3, Pile.CAN_GO)),
        ("restore_all", "ab", c.RestorePile("ab", Pile.CAN_GO)),
        ("more", "7:12", c.Details(7, 12)),
        ("task", "3:0", c.TickTask(3, done=False)),
        ("forget", "voice", c.Forget(LessonKind.VOICE)),
    ],
)
def test_buttons_that_an_earlier_release_drew_are_understood(name, value, payload):
    assert (payload.name, type(payload).read(value)) == (name, payload)


@pytest.mark.parametrize(
    "value", ["", "7", "7:x", "-1:2", f"{2**63}:1", "7:12:never", "7:12:week:1"]
)
def test_anything_else_is_refused(value):
    with pytest.raises(ValueError):
        c.Snooze.read(value)
