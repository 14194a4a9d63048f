from hypothesis import given
from hypothesis import strategies as st

from triage.history import Tuning
from triage.scoring.ranker import BIAS, MAX_SHIFT, adapt, log_odds, shipped_weights


def test_adapting_moves_towards_what_the_owner_does():
    tuning, features = Tuning(), {"asked": 1.0}
    adapt(tuning, features, True)
    assert 0 < log_odds(tuning, features) - log_odds(Tuning(), features) < 0.05


@given(st.lists(st.tuples(st.sets(st.sampled_from(sorted(shipped_weights()))), st.booleans())))
def test_no_run_of_outcomes_moves_a_weight_far_or_inverts_it(outcomes):
    tuning = Tuning()
    for names, answered in outcomes * 30:
        adapt(tuning, dict.fromkeys(names - {BIAS}, 1.0), answered)
    for name, shift in tuning.shifts.items():
        weight = shipped_weights()[name]
        assert name == BIAS or (abs(shift) <= MAX_SHIFT and weight * (weight + shift) >= 0)
