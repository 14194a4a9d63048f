import pytest

from triage.text.domains import borrows, is_public, misspells, organisation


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


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("ann@mail.firm.example", "firm.example"),
        ("ann@mail.example.co.uk", "example.co.uk"),
        ("ann@post.acme.ltd.uk", "acme.ltd.uk"),
        ("ann@elm.kent.sch.uk", "elm.kent.sch.uk"),
        ("ann@acme.uk.com", "acme.uk.com"),
        ("ann@acme.myshopify.com", "acme.myshopify.com"),
        ("ann@acme.xn--55qx5d.cn", "acme.xn--55qx5d.cn"),
        ("ann@eu.acme.onmicrosoft.com", "acme.onmicrosoft.com"),
        ("ann@acme.mail.onmicrosoft.com", "acme.mail.onmicrosoft.com"),
        ("help@acme.zendesk.com", "acme.zendesk.com"),
        ("ann@zendesk.com", "zendesk.com"),
        ("ann@gov.uk", "gov.uk"),
        ("ann@firm.example.", "firm.example"),
        ("firm.example", "firm.example"),
        ("root@localhost", "localhost"),
        ("ann@a..example", "a..example"),
        ("", ""),
        ("*@x.example", "x.example"),
        ("*@*.x.example", "x.example"),
        ("*@*.ltd.uk", "*.ltd.uk"),
        ("billing@*", "*"),
    ],
)
def test_organisation(address, expected):
    assert organisation(address) == expected


@pytest.mark.parametrize(
    ("domain", "public"),
    [
        ("gmail.com", True),
        ("yahoo.co.uk", True),
        ("mail.firm.example", False),
        ("orange.onmicrosoft.com", False),
    ],
)
def test_is_public(domain, public):
    assert is_public(domain) is public


def test_a_customer_borrows_a_name_by_its_own_label_and_not_by_its_hosts():
    assert borrows("brackenvet.onmicrosoft.com", "brackenvet.example")
    assert not borrows("acme.zendesk.com", "zendesk.com")
