import pytest

from tests.triage.mail.samples import read

OWN = "Can you fire on Friday?"


@pytest.mark.parametrize(
    "banner",
    [
        "[EXTERNAL]",
        "*** EXTERNAL EMAIL ***",
        "Caution! External sender",
        "NOTICE: This message came from outside the company.",
        "This Message Is From an External Sender\nThis message came from outside your firm.",
        "ACHTUNG: Diese E-Mail stammt von außerhalb der Organisation.",
        "You don't often get email from m@x.example. Learn why this is important\n\n[EXTERNAL]",
        "AbCpfptBannerStart\nUntrusted Sender\n\nReport Suspicious\nAbCpfptBannerEnd",
        "Classification: Internal",
        "[Tidewater Internal Use Only]",
    ],
)
def test_what_a_server_put_on_top_is_removed(banner):
    assert read(f"{banner}\n\n{OWN}").text == OWN


@pytest.mark.parametrize(
    "opening",
    [
        "Warning: the parcel from outside the EU is held.",
        "This email came from outside, is it safe?",
        "That message came from outside and looks like a scam to Jo.",
        "External examiners arrive on Monday.",
        "[For the general meeting]",
        "[Internal - Confidential]",
        "[Not for public use]",
        "Classification: HR Internal",
        "Please email everyone from outside the team.",
        "This email came from outside the firm and its attachments locked three laptops.",
        "This message came from outside our firm. Do not pay it, the sender is a fraud.",
    ],
)
def test_the_authors_opening_and_a_secret_marking_stay(opening):
    assert read(f"{opening}\n\n{OWN}").text == f"{opening}\n\n{OWN}"


def test_a_line_directly_under_a_banner_stays():
    assert (
        read("CAUTION: External sender\nThe kiln cracked today.").text == "The kiln cracked today."
    )
