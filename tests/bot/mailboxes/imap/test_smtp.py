"""No password leaves without verified TLS."""

from contextlib import ExitStack, aclosing

import pytest

from bot.domain.mailbox_errors import AccessRevoked, Refused, Unavailable
from bot.mailboxes.imap.account import Account
from bot.mailboxes.imap.smtp import Submission
from bot.server_url import Server
from tests.support.certificates import make_certificates
from tests.support.smtp_sink import Sink

PASSWORD = "pässword"


@pytest.fixture
def certificates(tmp_path, monkeypatch):
    made = make_certificates(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(made.ca))
    return made


@pytest.fixture
def serve(certificates):
    with ExitStack() as servers:
        yield lambda *ways: servers.enter_context(
            Sink(password=PASSWORD, **dict.fromkeys(ways, certificates.server_context()))
        )


def submission(sink, starttls, host="localhost", password=PASSWORD):
    smtp = Server("smtp", host, sink.port, starttls)
    account = Account("dana@firm.example", password, Server("imap", host, 1), smtp)
    return Submission(account)


async def sign_in(*arguments, **options):
    talk = submission(*arguments, **options)
    async with aclosing(talk):
        await talk.sign_in()


@pytest.mark.parametrize("way", ["tls", "starttls"])
async def test_it_signs_in_only_to_the_host_that_the_certificate_names(serve, way):
    sink = serve(way)
    with pytest.raises(AccessRevoked, match="cannot be trusted"):
        await sign_in(sink, way == "starttls", host="127.0.0.1")
    assert sink.passwords_heard == []

    await sign_in(sink, way == "starttls")
    assert sink.passwords_heard == [PASSWORD]


async def test_a_server_without_encryption_hears_no_password(serve):
    sink = serve()
    with pytest.raises(AccessRevoked, match="offers no encryption"):
        await sign_in(sink, True)
    with pytest.raises(Unavailable, match="does not begin with TLS"):
        await sign_in(sink, False)

    assert sink.passwords_heard == []


async def test_a_wrong_password_is_told_with_the_remedy(serve):
    with pytest.raises(AccessRevoked, match="Make a new app password"):
        await sign_in(serve("tls"), False, password="other")


async def test_mail_that_is_too_large_is_refused_before_it_is_handed_over(serve):
    async with aclosing(submission(serve("tls"), False)) as talk:
        await talk.sign_in()
        with pytest.raises(Refused, match="552"):
            await talk.address("dana@firm.example", ["ann@client.example"], 10**9)


async def test_a_private_ca_can_be_named_in_the_env_file(
    serve, certificates, monkeypatch, tmp_path
):
    monkeypatch.delenv("SSL_CERT_FILE")
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text("SSL_CERT_FILE=nowhere.pem\n")
    with pytest.raises(AccessRevoked, match=r"nowhere\.pem"):
        await sign_in(sink := serve("tls"), False)

    (tmp_path / ".env").write_text(f"\ufeffSSL_CERT_FILE={certificates.ca.name}\r\n")
    await sign_in(sink, False)
    assert sink.passwords_heard == [PASSWORD]
