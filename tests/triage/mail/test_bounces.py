import pytest

from tests.triage.mail.samples import read, read_parts
from triage.mail.message import Automation

DAEMON = {"From": "MAILER-DAEMON@mx.example"}
REPORT = "The address jo@clay.example was refused.\nRemote-MTA: mx.clay.example"


@pytest.mark.parametrize(
    ("subject", "kind"),
    [
        ("Warning: message 1a2B delayed 24 hours", Automation.NOTIFICATION),
        ("Warning: could not send message for 4 hours", Automation.NOTIFICATION),
        ("Successful delivery", Automation.NOTIFICATION),
        ("Undelivered Mail Returned to Sender", Automation.BOUNCE),
        ("Unsuccessful delivery", Automation.BOUNCE),
        ("Undeliverable: Firing delayed", Automation.BOUNCE),
        ("Delivery failed after a delay", Automation.BOUNCE),
        ("Delayed mail returned to sender", Automation.BOUNCE),
    ],
)
def test_a_report_with_no_fields_is_a_bounce_unless_its_subject_says_otherwise(subject, kind):
    assert read(REPORT, Subject=subject, **DAEMON).automation is kind


def test_a_report_on_something_else_is_no_bounce():
    message = read_parts("report; report-type=tlsrpt", "\nAll sessions were encrypted.")
    assert message.automation is Automation.NOTIFICATION


@pytest.mark.parametrize("title", ["", "------ Your message ------\n\n", "Its headers:\n"])
def test_returned_mail_is_no_part_of_a_bounces_text(title):
    returned = "Subject: Jars\nReceived: from a\n\tby b\nDKIM-Signature: v=1\n\nCan you ship?"
    assert read(f"{REPORT}\n\n{title}{returned}", **DAEMON).text == REPORT


def test_headers_that_a_person_pastes_stay():
    text = "Received: from a\nX-Spam: yes\n\nWhy was this held?"
    assert read(text).text == text


def test_a_refusal_for_good_outranks_the_subject_and_is_not_cut_off():
    report = "Recipient: jo@clay.example\nX-Queue-ID: 4\nMessage-ID: <a>\nWhy: 550 5.1.1 unknown"
    message = read(report, Subject="Your delayed message", **DAEMON)
    assert (message.automation, message.text) == (Automation.BOUNCE, report)
