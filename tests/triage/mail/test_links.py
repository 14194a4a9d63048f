from dataclasses import replace

import pytest

from tests.triage.mail.samples import raw_mail, read_html
from triage.mail.links import web_address
from triage.mail.parse import parse_message


@pytest.mark.parametrize("padding", ["", "<b></b>" * 3000], ids=["light", "heavy"])
def test_visible_links_are_kept_at_their_labels(padding):
    message = read_html(
        f"""{padding}<h1>Plan of the week</h1><p>Not here, but <a href="https://a.example/?b=1&amp;c=2">
        here</a>, or <A HREF="mailto:a@b.example">write</A>.</p>
        <a href="https://b.example"><div>Plan</div><div>Second line</div></a>
        <a href="https://c.example" hidden>Hidden</a><a href="https://d.example"><img></a> End"""
    )
    assert [(link.url, message.text[link.at :][:7]) for link in message.links] == [
        ("https://a.example/?b=1&c=2", "here, o"),
        ("https://b.example", "Plan\nSe"),
    ]


def test_a_quotes_links_stay_with_the_quote():
    message = read_html('Look<blockquote>Our <a href="https://a.example">plan</a></blockquote>')
    assert (message.links, message.quoted.links[0].label) == ((), "plan")


def test_links_are_bounded():
    def links(length):
        link = f'<p>A <a href="https://a.example/{"x" * length}">plan</a></p>'
        return read_html(link * 200).links

    assert (len(links(1)), len(links(2000)), len(links(3000))) == (40, 7, 0)


@pytest.mark.parametrize(
    ("written", "address"),
    [
        (" HTTPS://A.example/ü b\n", ("https://a.example/%C3%BC%20b", "a.example")),
        ("http://bücher.example:81", ("http://xn--bcher-kva.example:81", "xn--bcher-kva.example")),
        ("https://a.example\\@b.example/", None),
        ("https://a.example%2e.b.example/", None),
        ("https://ann:x@a.example/", None),
        ("slack://open", None),
        ("/relative", None),
    ],
)
def test_an_address_has_one_certain_host_or_is_refused(written, address):
    assert web_address(written) == address


def test_leaving_links_out_changes_nothing_else():
    link = '<a href="https://a.example"><div>plan</div></a>'
    raw = raw_mail(f"See the {link}<blockquote>Our {link}</blockquote>", Content_Type="text/html")
    whole = parse_message(raw)
    assert whole.links
    assert whole.quoted.links
    expected = replace(whole, links=(), quoted=replace(whole.quoted, links=()))
    assert parse_message(raw, with_links=False) == expected
