import textwrap
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.triage.mail.samples import raw_mail, read, read_html, read_parts
from triage.mail.flowed import unwrapped
from triage.mail.message import Automation, Obstacle
from triage.mail.parse import parse_message

FLOWED = "text/plain; charset=utf-8; format=flowed"
DAMAGED = "Content-Type: text/{}\nContent-Transfer-Encoding: base64\n\n!not base64"


def file(content_type, name=""):
    return f"Content-Type: {content_type}; name={name}\n\nAAAA"


@pytest.mark.parametrize(
    ("declared", "text", "written_in"),
    [
        ("", "Schöne Grüße, 窯 🔥", "utf-8"),
        ("", "Très bien, à bientôt.", "cp1252"),
        ("; charset=no-such", "Schöne Grüße", "utf-8"),
        ("; charset=iso-8859-1", "“Ça va”", "cp1252"),
        ("; charset=gb2312", "你好，镕", "gbk"),
    ],
)
def test_text_is_decoded_as_it_was_meant(declared, text, written_in):
    raw = raw_mail("", Content_Type=f"text/plain{declared}") + text.encode(written_in)
    assert parse_message(raw).text == text


def test_flowed_lines_are_joined_but_not_across_quotes_or_into_a_signature():
    body = "Can you fire \non Friday? \n> How many \n> jars?\nTwelve. \n-- \nMira"
    assert unwrapped(body, FLOWED).split("\n") == [
        "Can you fire on Friday? ",
        "> How many jars?",
        "Twelve. ",
        "-- ",
        "Mira",
    ]
    assert read("Stone \nware", Content_Type=f'{FLOWED}; DelSp="Yes"').text == "Stoneware"
    assert read("Jars \nLids").text == "Jars\nLids"


@given(st.lists(st.from_regex(r"[a-z]{1,9}( [a-z]{1,9}){0,20}", fullmatch=True), min_size=1))
def test_flowed_text_comes_back_as_it_was_typed(paragraphs):
    sent = "\r\n".join(" \r\n".join(textwrap.wrap(one, 20)) for one in paragraphs)
    assert unwrapped(sent, FLOWED) == "\n".join(paragraphs)


@pytest.mark.parametrize(
    ("kind", "other", "obstacle"),
    [
        ("alternative", DAMAGED.format("html"), None),
        ("mixed", DAMAGED.format("plain"), Obstacle.DAMAGED),
        ("mixed", "Content-Type: Message/RFC822\nContent-Transfer-Encoding: base64\n\n!", None),
        ("mixed", "Content-Type: message/rfc822\n\n broken: headers", None),
        ("mixed", file("application/ms-tnef", "winmail.dat"), None),
    ],
)
def test_a_part_that_cannot_be_read_loses_no_other(kind, other, obstacle):
    message = read_parts(kind, "\nFire on Friday?", other)
    assert (message.text, message.obstacle) == ("Fire on Friday?", obstacle)


def test_attached_mail_is_not_parsed_however_slow_that_would_be():
    inner = b64encode(b"Subject: " + b"=?" * 500_000).decode()
    attached = f"Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n{inner}"
    assert read_parts("mixed", "\nSee this", attached).attachments == ("(attached message)",)


UNREAD = [
    (Obstacle.SEALED, lambda: read("AAAA", Content_Type="application/x-pkcs7-mime")),
    (Obstacle.SEALED, lambda: read_parts("encrypted", file("application/pgp-encrypted"))),
    (Obstacle.SEALED, lambda: read("-----BEGIN PGP MESSAGE-----\n\nhQEMA\n")),
    (Obstacle.WINMAIL, lambda: read_parts("mixed", "\n", file("x/y", "WINMAIL.DAT"))),
    (Obstacle.DAMAGED, lambda: read("!not base64", Content_Transfer_Encoding="base64")),
    (Obstacle.HIDDEN, lambda: read_html('<p style="color:#fff">Fire on Friday?</p>')),
    (Obstacle.HIDDEN, lambda: read_html('<p style="color:#fff">Fire?</p>Sent from my iPad')),
    (Obstacle.WINMAIL, lambda: read_parts("mixed", "\n[EXTERNAL]", file("application/ms-tnef"))),
    (Obstacle.SEALED, lambda: read("[EXTERNAL]\n\n-----BEGIN PGP MESSAGE-----\nhQEMA")),
    (None, lambda: read_parts("mixed", "\n", file("application/pkcs7-mime", "order.pdf.p7m"))),
]


@pytest.mark.parametrize(("obstacle", "message"), UNREAD)
def test_an_empty_text_says_why_it_is_empty(obstacle, message):
    assert (message().text, message().obstacle) == ("", obstacle)


def test_a_reaction_is_known_by_its_part_or_by_outlooks_words():
    answer = {"In_Reply_To": "<mine@kiln.example>"}
    gmails = "Content-Type: text/vnd.google.email-reaction+json\n\n{}"
    outlooks = "[like] Mira Okafor reacted to your message:"

    assert read_parts("alternative", "\n👍", gmails, **answer).automation is Automation.REACTION
    assert read(outlooks, **answer).automation is Automation.REACTION
    assert read("👍", Content_Disposition="reaction", **answer).automation is Automation.REACTION
    assert read("👍", **answer).automation is None
    assert read("Sam, nobody has reacted to your message", **answer).automation is None


def test_plain_text_around_a_pair_of_twins_and_after_a_sealed_block_is_read():
    twins = "Content-Type: multipart/alternative; boundary=in\n\n--in\n\nA\n--in\n"
    twins += "Content-Type: text/html\n\nTwelve jars\n--in--"
    assert read_parts("mixed", "\nPlease sign.", twins).text == "Please sign.\n\nTwelve jars"
    assert read_parts("mixed", twins, "\nPlease sign.").text == "Twelve jars\n\nPlease sign."
    assert read_parts("mixed", twins.replace("=in", "=edge2").replace("-in", "-edge2")).text == (
        "Twelve jars"
    )
    sealed = "-----BEGIN PGP MESSAGE-----\nhQEMA\n-----END PGP MESSAGE-----"
    assert read(f"{sealed}\nCan you open it?").text == "Can you open it?"
