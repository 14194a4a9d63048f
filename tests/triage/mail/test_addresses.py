import pytest
from hypothesis import given
from hypothesis import strategies as st

from triage.mail.message import Address, Automation
from triage.mail.parse import parse_message

A, B = "a@x.example", "b@x.example"


def read(headers, body="Hello"):
    raw = headers if isinstance(headers, bytes) else headers.encode()
    return parse_message(b"Subject: Plan\r\n" + raw + b"\r\n\r\n" + body.encode())


@pytest.mark.parametrize(
    ("header", "emails"),
    [
        (f"Team: {A}; {B}", [A, B]),
        (f"Team: {A};, Others: Bo <{B}>;", [A, B]),
        (f"{A}\r\nCC: {B}", [A, B]),
        (f"{A},\r\n\t{B}", [A, B]),
        (f"(was old@y.example) {A}, {B}", [A, B]),
        (f"Al (old@y.example, (or <older@y.example>)) <{A}>; nobody; {B}", [A, B]),
        (f"Al <{A} (old@y.example)>", [A]),
        (f'"Al <old@y.example>, or: me" <{A}> Bo <{B}>', [A, B]),
        (f"=?utf-8?q?old=40y.example,_Al?= <{A}>, nobody", [A]),
        (f"old@y.example <{A}>", [A]),
        (f"'{A}', <mailto:{B}>", [A, B]),
        (f'"a"@x.example, "b c"@x.example, {B}', [A, '"b c"@x.example', B]),
        ("José@x.example, k@straße.example", ["josé@x.example", "k@straße.example"]),
        (f"Al :-( <{A}>, Bo <{B}", [A, B]),
        ("undisclosed-recipients:;", []),
    ],
)
def test_every_recipient_is_read_and_nobody_else(header, emails):
    assert [person.email for person in read(f"Cc: {header}").cc] == emails


@pytest.mark.parametrize(
    "name", ["Míra".encode(), "Míra".encode("latin-1"), b'"=?utf-8?q?M=C3=ADra?="']
)
def test_a_name_is_decoded_however_it_was_sent(name):
    assert read(b"From: " + name + b" <a@x.example>").sender == Address(A, "Míra")


def test_a_header_that_is_quoted_in_the_text_names_no_recipient():
    assert read(f"To: {A}", f"Cc: {B}").cc == ()


_NOISE = st.lists(st.sampled_from([*",;:<>@ é", "old@y.example"])).map("".join)


@given(name=_NOISE, comment=_NOISE)
def test_no_name_or_comment_changes_who_is_addressed(name, comment):
    cc = read(f'Cc: "{name}" ({comment}) <{A}>, {B} ({comment})').cc
    assert [person.email for person in cc] == [A, B]


def test_a_list_is_known_by_its_posting_address():
    assert read("List-Post: <mailto:Talk@x.example?subject=hi>").list_post == "talk@x.example"
    assert read("List-Post: NO (announcements only)").list_post == ""


def report(**actions):
    fields = (
        f"Final-Recipient: rfc822; {who}@x.example\nAction: {a}\n" for who, a in actions.items()
    )
    return read("From: mailer-daemon@x.example", "\n".join(fields))


def test_a_bounce_says_whom_it_failed_to_reach():
    assert report(a="delivered", b="failed").undelivered == (B,)
    assert read(f"From: server@x.example\r\nX-Failed-Recipients: {A}, {B}").undelivered == (A, B)


@pytest.mark.parametrize("action", ["delayed", "delivered", "relayed"])
def test_a_delay_or_a_receipt_is_no_bounce(action):
    assert report(a=action).automation is Automation.NOTIFICATION
