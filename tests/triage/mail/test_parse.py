import unicodedata
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.triage.mail.samples import raw_mail, read, read_html, read_parts
from triage.mail import limits
from triage.mail.headers import UNDATED
from triage.mail.message import Address, Authentication, UnreadableMessage
from triage.mail.parse import parse_message

SENT = datetime(2026, 3, 10, 14, 30, tzinfo=UTC)
PASS = "mx.google.com; spf=pass; dmarc=pass (p=REJECT sp=REJECT) header.from=tidewater.example"
FAIL = PASS.replace("dmarc=pass", "dmarc=fail")


def test_headers_are_decoded():
    message = read(
        From="=?utf-8?q?M=C3=ADra?= <Mira@Tidewater.example>",
        To='"Reyes, Sam" <sam@kiln.example>, jo@kiln.example',
        Delivered_To="Sam@kiln.example",
        Subject="=?utf-8?b?w4ltYWls?=\n order",
        In_Reply_To="<b@x> (Sam's note)",
        References="<a@x>\n <b@x>",
    )
    assert message.sender == Address("mira@tidewater.example", "Míra")
    assert message.to == (Address("sam@kiln.example", "Reyes, Sam"), Address("jo@kiln.example"))
    assert message.delivered_to == ("sam@kiln.example",)
    assert (message.subject, message.sent_at) == ("Émail order", SENT)
    assert (message.in_reply_to, message.references) == ("b@x", ("a@x", "b@x"))


def test_one_malformed_address_does_not_hide_the_others():
    message = read(From="Okafor, Mira <m@t.example>", To="nobody, Sam <sam@kiln.example>")
    assert (message.sender.email, message.to[0].email) == ("m@t.example", "sam@kiln.example")


@pytest.mark.parametrize(
    "header",
    [
        '"boss@kiln.example" <x@evil.example>',
        "=?utf-8?q?=3Cboss=40kiln.example=3E?= <x@evil.example>",
        "=?utf-8?q?boss=40kiln.example=2C?= Boss, The <x@evil.example>",
    ],
)
def test_an_address_in_the_name_is_not_the_sender(header):
    assert read(From=header).sender.email == "x@evil.example"


def test_header_text_is_one_visible_line():
    message = read(Subject="=?utf-8?q?a=0D=0ABcc:_x=00=1B=E2=80=AEb?=")
    assert message.subject == "a Bcc: xb"


@pytest.mark.parametrize(
    ("delay", "believed"),
    [(timedelta(hours=2), True), (timedelta(hours=-2), False), (timedelta(days=400), False)],
)
def test_gmail_s_time_bounds_the_date(delay, believed):
    message = parse_message(raw_mail(), received_at=SENT + delay)
    assert message.sent_at == (SENT if believed else SENT + delay)


def test_a_missing_date_is_taken_from_the_delivery():
    assert parse_message(raw_mail(Date="soon"), received_at=SENT).sent_at == SENT
    assert read(Date=None, Received="by mx; Tue, 10 Mar 2026 14:30:00 +0000").sent_at == SENT
    assert read(Date=None).sent_at == UNDATED


def test_gmail_s_labels_outrank_the_forgeable_header():
    raw = raw_mail(X_Gmail_Labels='Sent,Category Updates,"Pots, large",Drafts')
    assert parse_message(raw).labels == {"sent", "category updates", "pots, large", "draft"}
    given = parse_message(raw, labels=["INBOX", "CATEGORY_SOCIAL", "my_pots"])
    assert given.labels == {"inbox", "category social", "my_pots"}
    assert parse_message(raw, labels=[]).labels == frozenset()


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ([PASS], Authentication.PASS),
        ([FAIL, PASS], Authentication.FAIL),
        (["mx.google.com; spf=none", PASS], Authentication.UNKNOWN),
        ([PASS.replace("mx.google.com", "mx.google.com.evil.example")], Authentication.UNKNOWN),
        ([PASS.replace("=tidewater", "=water")], Authentication.UNKNOWN),
        ([f'mx.google.com; spf=pass smtp.mailfrom="{PASS} "@evil.example'], Authentication.UNKNOWN),
        ([f"mx.google.com; arc=pass (i=1; dmarc=fail); {PASS}"], Authentication.PASS),
        ([], Authentication.UNKNOWN),
    ],
)
def test_only_gmail_s_own_dmarc_result_counts(results, expected):
    assert read(Authentication_Results=results).authentication is expected


def test_attachments_are_named_and_never_read():
    message = read_parts(
        "mixed",
        "\nSee these.",
        'Content-Type: application/pdf; name="=?utf-8?q?pr=C3=A9cis.pdf?="\n\n%PDF',
        "Content-Disposition: attachment; filename=notes.txt\n\nprivate notes",
        "Content-Type: image/png\nContent-ID: <logo>\nContent-Transfer-Encoding: base64\n\n!",
        "Content-Type: message/rfc822\n\nFrom: a@b.example\n\ninner words",
    )
    assert message.text == "See these."
    assert message.attachments == ("précis.pdf", "notes.txt", "(attached message)")


def test_a_body_whose_boundaries_are_missing_is_still_read():
    assert read("Call me", Content_Type="multipart/mixed; boundary=lost").text == "Call me"


def test_accents_that_a_mac_stored_apart_are_joined():
    assert read("de\u0301ja\u0300").text == "déjà"


def test_a_file_saved_on_windows_reads_the_same():
    raw = raw_mail("Yes.\n\nSam wrote:\n> Ready?")
    assert parse_message(b"\xef\xbb\xbf\r\n" + raw.replace(b"\n", b"\r\n")) == parse_message(raw)


NESTED = "".join(
    f"--{n}_\nContent-Type: multipart/mixed; boundary={n + 1}_\n\n" for n in range(2000)
)
REFUSED = {
    "empty": lambda: b" \n",
    "no mail headers": lambda: b"%PDF-1.7\n\x00\xff",
    "larger than 80 MB": lambda: raw_mail() + bytes(limits.MAX_MESSAGE_BYTES),
    "headers are over": lambda: raw_mail(Subject="a" * 1_000_000),
    "encoded words": lambda: raw_mail(Subject="=?" * 100_000),
    "nested": lambda: raw_mail(NESTED, Content_Type="multipart/mixed; boundary=0_"),
    "recipients": lambda: raw_mail(To=",\n ".join(f"u{n}@x.example" for n in range(20_000))),
    "disguised": lambda: raw_mail("To: x", Content_Type="=?utf-8?q?message/rfc822?="),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(UnreadableMessage, match=cause):
        parse_message(REFUSED[cause]())


def test_a_huge_line_is_cut():
    assert read("a" * 1_000_000).text == "a" * limits.MAX_TEXT_CHARACTERS


@pytest.mark.parametrize("tag", ["<span>", "<b id={}>"])
def test_deep_nesting_is_read_as_far_as_the_limit(tag):
    assert read_html("Hello" + "".join(map(tag.format, range(100_000)))).text == "Hello"


def test_long_references_keep_the_first_and_the_newest():
    references = read(References=" ".join(f"<{n}@x>" for n in range(5000))).references
    assert len(references) == limits.MAX_THREAD_MESSAGES
    assert (references[0], references[-1]) == ("0@x", "4999@x")


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple | frozenset):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from strings_in(inner)


NAMES = ["From", "To", "Subject", "Date", "References", "List_Id", "X_Gmail_Labels", "Reply_To"]
PIECES = ["<", ">", "@", '"', ",", "a", "\0", "\u202e", "=?utf-8?q?=0A=00?=", "=?utf-7?q?+2AA-?="]
VALUES = st.lists(st.sampled_from(PIECES) | st.text(max_size=5)).map("".join)


@given(st.dictionaries(st.sampled_from(NAMES), VALUES), st.binary())
def test_any_bytes_give_clean_fields_or_a_refusal(headers, body):
    try:
        fields = asdict(parse_message(raw_mail("", **headers) + body))
    except UnreadableMessage as refusal:
        assert "fault in Inboxcue" not in str(refusal)
    else:
        assert b"\0" not in fields.pop("text").encode()
        found = set(map(unicodedata.category, "".join(strings_in(fields))))
        assert found.isdisjoint({"Cc", "Cs", "Zl", "Zp"})
