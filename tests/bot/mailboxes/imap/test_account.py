import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from bot.errors import UserError
from bot.mailboxes.imap.account import Account, configured_account
from bot.mailboxes.imap.services import SERVICES
from bot.server_url import Server
from tests.support.world import settings_from
from triage.mail.authentication import authentication
from triage.mail.message import Authentication


def account(address, **more):
    given = {"inboxcue_mail_address": address, "inboxcue_mail_password": "secret"}
    return configured_account(settings_from(**given | more))


def test_a_known_address_needs_no_servers():
    icloud = account(" Dana@iCloud.com ")

    assert (icloud.address, icloud.login.provider) == ("dana@icloud.com", "imap-icloud")
    assert icloud.imap.url == "imaps://dana@imap.mail.me.com:993"
    assert icloud.smtp.url == "smtp://smtp.mail.me.com:587"
    assert "secret" not in repr(icloud)


def test_a_service_is_known_by_its_host_and_not_by_the_address():
    servers = {
        "inboxcue_imap_url": "IMAPS://Imap.Fastmail.com",
        "inboxcue_smtp_url": "smtps://s.example",
    }

    assert account("dana@gmail.com", **servers).service.name == "Fastmail"


@pytest.mark.parametrize(
    ("address", "told"),
    [("dana@firm.example", "INBOXCUE_IMAP_URL"), ("dana@hotmail.fr", "not supported yet")],
)
def test_an_address_that_leads_nowhere_says_why(address, told):
    with pytest.raises(UserError, match=told):
        account(address)


@pytest.mark.parametrize(
    "url",
    [
        "mail.example",
        "smtps://m.example",
        "imaps://",
        "imaps://m.example:x",
        "imaps://a:pw@m.example",
        "imaps://m.example/?tls=no",
        "imaps://a%0Ab@m.example",
    ],
)
def test_a_bad_url_is_refused(url):
    with pytest.raises(ValidationError):
        account("dana@firm.example", inboxcue_imap_url=url)


@given(
    st.text(min_size=1),
    st.text().filter(str.isprintable),
    st.booleans(),
    st.sampled_from(["::1", "m.example"]),
)
def test_a_credential_gives_back_its_account(password, user, starttls, host):
    imap, smtp = (Server(one, host, 1024, starttls, user) for one in ("imap", "smtp"))
    stored = Account("dana@firm.example", password, imap, smtp)

    assert Account.of(stored.login.credential) == stored


PASS = "dmarc=pass header.from=client.example"
OWN_RESULTS = {
    "Gmail": [f"mx.google.com; spf=pass; {PASS}"],
    "Fastmail": ["mx7.messagingengine.com; x-ptr=pass", f"mx7.messagingengine.com; {PASS}"],
    "iCloud Mail": ["bimi.icloud.com; bimi=none", f"dmarc.icloud.com; {PASS}"],
    "Yahoo Mail": [f"atlas1.free.mail.yahoo.com; {PASS}"],
    "Zoho Mail": [f"mx.zohomail.eu; {PASS}"],
}


@pytest.mark.parametrize("service", SERVICES, ids=lambda one: one.key)
def test_only_a_services_own_topmost_check_can_vouch(service):
    def passes(results):
        found = authentication(results, service.checked_by, "client.example", "")
        return found is Authentication.PASS

    vouching = {name for name, results in OWN_RESULTS.items() if passes(results)}
    assert vouching == {service.name} & OWN_RESULTS.keys()
    for results in OWN_RESULTS.values():
        for instead in ("spf=none", "arc=none"):
            assert not passes(
                [results[-1].replace(PASS, instead).replace("spf=pass;", ""), *results]
            )
