import asyncio
from dataclasses import replace

import pytest
from aiohttp import web

from bot.errors import UserError
from bot.mailboxes.imap.discovery import MOST_BYTES, discover
from tests.support.certificates import make_certificates
from tests.support.directory import autoconfig, open_directory

ADDRESS = "ines@kiln.example"
OWN = "/own/kiln.example"


def config(host):
    return autoconfig([(host, 993, "SSL")], [(host, 587, "STARTTLS")])


@pytest.fixture
async def lookups(tmp_path, monkeypatch):
    certificates = make_certificates(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificates.ca))
    async with open_directory(certificates) as stand_in:
        yield stand_in


async def urls(lookups, address=ADDRESS):
    found = await discover(address, lookups.directory)
    return found and (found.imap.url, found.smtp.url)


async def test_nobody_is_asked_about_a_known_service(lookups):
    assert await urls(lookups, "ines@me.com") == (
        "imaps://ines@imap.mail.me.com:993",
        "smtp://smtp.mail.me.com:587",
    )
    assert not lookups.asked


@pytest.mark.parametrize(
    ("address", "mx", "imap"),
    [
        (ADDRESS, "ASPMX.L.GOOGLE.COM.", "imap.gmail.com"),
        (ADDRESS, "in1-smtp.messagingengine.com.", "imap.fastmail.com"),
        (ADDRESS, "mx01.mail.icloud.com.", "imap.mail.me.com"),
        (ADDRESS, "mx2.zoho.eu.", "imappro.zoho.eu"),
        ("ines@zohomail.in", "smtpin.zoho.in.", "imap.zoho.in"),
        ("ines@yahoo.it", "mx-eu.mail.am0.yahoodns.net.", "imap.mail.yahoo.com"),
        (ADDRESS, "google.com.kiln.example.", None),
        (ADDRESS, ".", None),
    ],
)
async def test_the_first_mx_names_the_service(lookups, address, mx, imap):
    lookups.records[address.partition("@")[2], "MX"] = ["20 spare.outlook.com.", f"5 {mx}"]
    found = await discover(address, lookups.directory)
    assert (found and found.imap.host) == imap


async def test_each_source_gives_way_to_the_one_before_and_none_learns_the_address(lookups):
    lookups.records = {
        ("kiln.example", "MX"): ["1 mx.eu.hoster.example."],
        ("_imaps._tcp.kiln.example", "SRV"): ["9 0 993 late.example.", "1 0 993 srv.example."],
        ("_submissions._tcp.kiln.example", "SRV"): ["0 0 0 ."],
        ("_submission._tcp.kiln.example", "SRV"): ["0 0 587 srv.example."],
    }
    assert await urls(lookups) == ("imaps://srv.example:993", "smtp://srv.example:587")
    for number, path in enumerate(
        [
            "/thunderbird/hoster.example",
            "/thunderbird/kiln.example",
            "/well-known/kiln.example",
            OWN,
        ]
    ):
        lookups.pages[path] = config(f"m{number}.example")
        assert (await urls(lookups))[0] == f"imaps://m{number}.example:993"
    assert "ines" not in str(lookups.asked)


async def test_a_server_without_tls_is_passed_over(lookups):
    imap = [("a.example", 143, "plain"), ("imap.%EMAILDOMAIN%", 143, "STARTTLS")]
    lookups.pages[OWN] = autoconfig(imap, [("b.example", 465, "SSL")], "%EMAILLOCALPART%")
    assert await urls(lookups) == (
        "imap://ines@imap.kiln.example:143",
        "smtps://ines@b.example:465",
    )
    lookups.pages[OWN] = autoconfig(imap, [("b.example", 25, "plain")])
    assert await urls(lookups) is None


@pytest.mark.parametrize(
    "page",
    [
        "<html><p>Welcome",
        "<?xml version='1.0' encoding='none'?><a/>",
        config("two words"),
        config("imap.gmail.com@other.example"),
        config("a.example").replace("993", "99999"),
        config("a.example") + " " * MOST_BYTES,
    ],
    ids=range(6),
)
async def test_an_unusable_page_leads_on_to_the_next(lookups, page):
    lookups.pages = {OWN: page, "/thunderbird/kiln.example": config("next.example")}
    assert (await urls(lookups))[0] == "imaps://next.example:993"


async def test_only_verified_https_is_believed(lookups, monkeypatch):
    async def moved(request):
        raise web.HTTPFound(target)

    lookups.pages = {OWN: moved, "/moved": config("a.example")}
    for target in (f"{lookups.plain_root}/moved", OWN):  # noqa: B007
        assert await urls(lookups) is None
    target = "/moved"
    assert await urls(lookups)
    monkeypatch.delenv("SSL_CERT_FILE")
    assert await urls(lookups) is None


async def test_silence_ends(lookups):
    lookups.is_silent, lookups.pages[OWN] = True, lambda request: asyncio.Event().wait()
    assert await discover(ADDRESS, replace(lookups.directory, seconds=0.05)) is None


@pytest.mark.parametrize(
    ("address", "mx", "imap"),
    [
        ("ines@hotmail.fr", "mx.example.", "a.example"),
        (ADDRESS, "kiln-example.mail.protection.outlook.com.", "a.example"),
        (ADDRESS, "kiln-example.o-v1.mx.microsoft.", "a.example"),
        (ADDRESS, "filter.example.", "outlook.office365.com"),
    ],
)
async def test_microsoft_is_known_by_domain_mx_or_server(lookups, address, mx, imap):
    lookups.records["kiln.example", "MX"], lookups.pages[OWN] = [f"0 {mx}"], config(imap)
    with pytest.raises(UserError, match="not supported yet"):
        await urls(lookups, address)
