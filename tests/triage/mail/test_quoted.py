import pytest

from tests.triage.mail.samples import read
from triage.mail.message import Quote
from triage.model.redaction import mask_message

ANN = "Ann Lee <ann2@a.example>"


@pytest.mark.parametrize(
    "tail",
    [
        f"On Mon, Mar 9, 2026 at 9:00 AM {ANN} wrote:\n> It is late.",
        f"On 9 Mar 2026, at 09:00, {ANN}\nwrote:\n\n> It is late.",
        f"Am 09.03.2026 um 09:00 schrieb {ANN}:\n> It is late.",
        "El lun, 9 mar 2026 a las 9:00, Ann Lee (<ann2@a.example>) escribió:\n> It is late.",
        f"Le lun. 9 mars 2026 à 09:00, {ANN} a écrit :\n> It is late.",
        f"From: {ANN}\nSent: Monday, 9 March 2026 09:00\nTo: Mira\nSubject: Order\n\nIt is late.",
    ],
)
def test_a_quote_is_kept_with_its_author(tail):
    message = read(f"See this.\n\n{tail}")
    assert (message.text, message.quoted) == ("See this.", Quote(ANN, "It is late."))


@pytest.mark.parametrize(
    "headers", [{"X_Gmail_Labels": "Sent"}, {"Auto_Submitted": "auto-replied"}]
)
def test_the_owners_mail_and_an_auto_reply_keep_none(headers):
    assert read("Fine.\n\n> It is late.", **headers).quoted is None


@pytest.mark.parametrize("padding", range(2960, 3000, 4))
def test_a_long_quote_is_cut_where_no_secret_is_halved(padding):
    message = read(f"Fine.\n\n> {('word ' * 600)[:padding]} 4111 1111 1111 1111 and so on, and on")
    assert len(message.quoted.text) <= 3000
    assert "4111" not in mask_message(message).quoted.text
