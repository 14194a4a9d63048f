import pytest

from triage.text.domains import misspells


@pytest.mark.parametrize(
    ("domain", "imitates"),
    [
        ("northgate.example", False),
        ("nortgate.example", True),
        ("northgatte.example", True),
        ("nrothgate.example", True),
        ("northgale.example", True),
        ("n0rth-gate.example", True),
        ("nоrthgаtе.example", True),
        ("nօrthɡate.example", True),
        ("nоrthgаtе.example".encode("idna").decode(), True),
        ("southgate.example", False),
    ],
)
def test_one_typo_or_any_lookalike_letters_imitate_a_domain(domain, imitates):
    assert misspells(domain, "northgate.example") is imitates
