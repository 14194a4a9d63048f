import pytest

from tests.support.threads import NOW, learned, mail, thread
from triage.history import History
from triage.pipeline import assess
from triage.profile import build_profile
from triage.scoring.circle import circle_of
from triage.text.domains import organisation
from triage.verdict import Risk


def judge(sender, host):
    """The verdict on an ask from `sender`, for an owner whose firm is a customer of `host`."""
    owner = f"Noor Castellan <noor@acme.{host}>"
    profile = build_profile(
        {"addresses": [f"noor@acme.{host}"], "vip_senders": [f"hugh.pemberton@acme.{host}"]}
    )
    message = mail(sender, "Could you sign the lease?", to=[owner], owner=owner)
    return assess(thread(message), profile, History(), NOW)


@pytest.mark.parametrize("host", ["onmicrosoft.com", "ltd.uk", "freshdesk.com", "uk.com"])
def test_another_customer_of_the_same_host_is_no_colleague(host):
    assert judge(f"Hugh Pemberton <hugh@evil.{host}>", host).warnings == (Risk.IMPERSONATION,)
    assert judge(f"Hugh Pemberton <hp@acme.{host}>", host).warnings == ()


def test_writing_to_one_customer_of_a_host_vouches_for_no_other():
    owner = "Noor Castellan <noor@brackenvet.example>"
    history = learned(thread(mail(owner, "Help?", to=["help@acme.zendesk.com"])))
    assert history.first_contact(organisation("ann@acme.zendesk.com")) is not None
    assert history.first_contact(organisation("ann@evil.zendesk.com")) is None


def test_a_pattern_that_any_customer_of_a_host_can_match_is_loose():
    circle = circle_of(build_profile({"vip_senders": ["*@*.onmicrosoft.com"]}))
    assert circle.loose_vips.match("ann@evil.onmicrosoft.com")
    assert not circle.vips.match("ann@evil.onmicrosoft.com")
    assert not circle.domains
