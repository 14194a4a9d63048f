import pytest

from tests.triage.mail.samples import read, read_html
from triage.mail.quotes import FORWARD_MARKER

OWN = "Twelve jars will do."
OLD = "Between us, their last batch was poor."
SAM = "Sam Reyes <sam@kiln.example>"

MARKS = [
    "From: Jo Lund\nSent: Monday, March 9, 2026 4:12 PM",
    "From: Jo Lund\nSent: Monday",
    "*From:* Jo Lund\n*Sent:* 9 March 2026",
    "From: Jo Lund\nTo: Mira Okafor\nSent: 9 March 2026",
    "From: Jo Lund Sent: Monday, March 9, 2026 4:12 PM To: Mira Okafor Subject: Jars",
    "Von: Jo Lund\nGesendet: Montag, 9. März 2026 16:12",
    "De: Jo Lund\nEnviado el: lunes, 9 de marzo de 2026",
    "De : Jo Lund\nEnvoyé : lundi 9 mars 2026 16:12",
    "De : Jo Lund Envoyé le : lundi 9 mars 2026 À : Mira Objet : Pots",
    "发件人： 林\n发送时间： 2026年3月9日",
]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("mark", MARKS)
def test_in_a_reply_the_earlier_message_goes(mark, gap):
    message = read(f"{OWN}\n\n{mark}{gap}{OLD}", To=SAM)
    assert (message.text, message.quotes_earlier_mail) == (OWN, True)
    assert message.quoted.text == OLD


@pytest.mark.parametrize("header", ["In_Reply_To", "References"])
@pytest.mark.parametrize("quote", [f"{MARKS[0]}\n{OLD}", f"> {OLD}\n\nMira"])
def test_a_reply_with_a_new_subject_is_known_by_its_headers(quote, header):
    message = read(f"{OWN}\n\n{quote}", Subject="Jars", **{header: "<zero@kiln.example>"})
    assert message.text.startswith(OWN)
    assert OLD not in message.text


@pytest.mark.parametrize("mark", MARKS)
def test_in_new_mail_it_stays(mark):
    body = f"{OWN}\n\n{mark}\n{OLD}"
    assert read(body, To=SAM, Subject="Jars").text == body


def test_in_a_forward_it_tells_whose_words_follow():
    message = read(f"{OWN}\n\n{MARKS[0]}\n{OLD}", Subject="Fwd: Jars")
    assert message.text == f"{OWN}\n\n{FORWARD_MARKER}\nFrom: Jo Lund\n\n{OLD}"


def test_a_signature_above_or_a_link_below_is_no_part_of_a_form():
    message = read(f"{OWN}\nPhone: 555 0100\n{MARKS[0]}\nhttps://kiln.example/jars\n{OLD}")
    assert OLD not in message.text


def test_in_html_too():
    html = f"<p>{OWN}</p><hr><b>From:</b> Jo Lund<br><b>Sent:</b> 9 March 2026<p>{OLD}</p>"
    assert read_html(html).text == OWN


@pytest.mark.parametrize(
    "details",
    [
        "From: Sam Reyes\nSent: 9 March 2026 16:12\nAmount: £240.00",
        "Reference: 88213\nFrom: Kiln Supplies\nDate: 9 March 2026 16:12",
        "From: Current account 4410\nSent: 9 March 2026 16:12",
        "From: Kiln Supplies\nDate: 9 March 2026",
        "From: Leeds\nTo: York\nDate: 3 May 2026, 14:00",
        "From: Leeds\nDate: 3 May 2026\nTo: York",
        "Von: Köln Hbf\nNach: Bonn\nDatum: 3. Mai 2026, 14:00",
        "De: Madrid\nA: Sevilla\nFecha: 3 de mayo de 2026, 14:00",
        "The pick-up:\nFrom: Leeds depot\nDate: 3 May 2026, 14:00",
        "From: alerts@pager.example\nSubject: Kiln 2",
        "From: York station\nDate: 3 May 09:30",
        "From: 9:00\nTo: 17:00",
        "From: Sam Reyes",
        "Set it up like this:\nFrom: sales@kiln.example\nTo: jo@kiln.example",
        "Sam Reyes wrote:\n“The glaze is fine.”\nIt is not.",
    ],
)
def test_details_and_citations_stay_in_a_reply(details):
    body = f"{OWN}\n\n{details}\n\nCan you check that this is right?"
    message = read(body, To=SAM)
    assert (message.text, message.quotes_earlier_mail) == (body, False)


def test_a_help_desk_may_open_with_who_wrote_and_when():
    body = "From: Jo Lund\nDate: 9 March 2026 16:12\n\nCan you call me about the jars?"
    assert read(body).text == body
