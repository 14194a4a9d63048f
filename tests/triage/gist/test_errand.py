from dataclasses import astuple, replace

import pytest

from tests.support.threads import NOW, PROFILE, mail, thread
from triage.gist.errand import Errand, errand_of
from triage.history import History
from triage.pipeline import assess
from triage.verdict import Risk

SERVICE = "Ledgerly <no-reply@ledgerly.example>"
SITE = "https://app.ledgerly.example"
TASK = f"{SITE}/t/Qm4xT9vLp2Rw8Zk3"


def a(label, url=TASK):
    return f'<a href="{url}" style="color:#fff;background:#036;padding:12px">{label}</a>'


def page(*rows):
    cells = "".join(f"<tr><td>{row}</td></tr>" for row in rows)
    return f"""<body><table><tr><td><a href="{SITE}"><img src="cid:logo" alt="Logo"></a>
    {a("View in browser", f"{SITE}/web/1")}</td></tr>{cells}<tr><td>{a("Help", f"{SITE}/help")} |
    {a("Update your preferences", f"{SITE}/p")} | {a("Review our privacy policy", f"{SITE}/pp")}
    <p>All rights reserved.</p>{a("Pay less with Plus", f"{SITE}/plus")}</td></tr></table></body>"""


def errand(subject, *rows, sender=SERVICE, text="", **options):
    html = page(*rows) if rows else None
    message = mail(sender, text, subject=subject, html=html, **options)
    return errand_of(message, assess(thread(message), PROFILE, History(), NOW))


BILL = ("Invoice 2207 from Oak Feeds", "Your invoice for £412.00 is due on 20 May.")
NOTICES = [
    ("Pay", *BILL, a("Download PDF", f"{SITE}/pdf"), a("View invoice", f"{SITE}/v"), a("Pay now")),
    ("Open", *BILL, a("View invoice")),
    ("Pay", *BILL, f"Questions? Ask {a('here', f'{SITE}/q')}. You can pay it {a('here')}."),
    ("Sign", "Signature requested: Lease", "Hugh sent you a lease.", a("<b>Review</b> &amp; sign")),
    ("Review", "May payroll", "Payroll for 14 staff needs your approval.", a("Review payroll")),
    ("Approve", "Leave request", "Kit's leave is awaiting your approval.", a("Sign in to approve")),
    (
        "Approve",
        "Expense report from Kit",
        "A report for £86.20 needs your approval.",
        f"{a('Approve')} {a('Reject', f'{SITE}/no')}",
    ),
    ("Update", "Payment failed", "We could not charge your card.", a("Update payment method")),
    ("Pay", "Ihre Rechnung 88", "Der Betrag von 90 € ist am 20. Mai fällig.", a("Jetzt bezahlen")),
    ("Approve", "Urlaubsantrag", "Ein Antrag wartet auf Ihre Freigabe.", a("Antrag genehmigen")),
    (
        "Sign",
        "Solicitud de firma",
        "Hugh le envía el contrato del local para su firma.",
        a("Firmar"),
    ),
    (
        "Pay",
        "Votre facture 31",
        "Votre facture arrive à échéance le 20 mai.",
        a("Régler la facture"),
    ),
]


@pytest.mark.parametrize("notice", NOTICES, ids=lambda notice: notice[1])
def test_a_notice_gives_the_link_at_which_it_is_done(notice):
    assert errand(*notice[1:]) == Errand(notice[0], "app.ledgerly.example", TASK, True)


def test_plain_text_gives_the_address_that_its_sentence_leads_to():
    text = f"{BILL[1]}\n\nPay online at:\n{TASK}\n\nFor help, see {SITE}/faq"
    assert astuple(errand(BILL[0], text=text))[::2] == ("Pay", TASK)


def test_a_service_may_ask_on_a_persons_behalf():
    url = "https://eu.docusign.net/Signing/EmailStart.aspx?a=7f3c&er=91be"
    found = errand(
        "Complete with Docusign: Lease.pdf",
        "Hugh Pemberton sent you a document to review and sign.",
        a("REVIEW DOCUMENT", url),
        sender="Hugh Pemberton via Docusign <dse@eumail.docusign.net>",
        headers={"Reply-To": "hugh@brackenvet.example"},
    )
    assert found == Errand("Review", "eu.docusign.net", url, True)


@pytest.mark.parametrize(
    "notice",
    [
        ("Your receipt", "Total due: £0.00. We received £412.00.", a("View invoice")),
        ("Completed: Lease", "All parties have given their signature.", a("Review document")),
        ("Invoice 9", "£30 is due on 2 June and will be charged automatically.", a("Pay now")),
        ("Your parcel is on its way", "It comes on Friday.", a("View order")),
        ("How did we do?", "Please review your recent purchase.", a("Review your purchase")),
        ("Build 41 is live", "To review the logs, go to your dashboard.", a("Open dashboard")),
        ("Reset your password", "Please confirm that it was you.", a("Confirm")),
        ("Welcome", "Please confirm your email address.", a("Confirm")),
        ("Was this you?", "Please review a new sign-in from Leeds.", a("Review")),
        ("Your code", "Your verification code is 482913. Please confirm.", a("Confirm")),
        ("Your statement", "Please sign in to read it.", a("Sign in")),
        ("Two invoices are overdue", a("Pay now"), a("Pay now", f"{SITE}/t/2")),
        BILL,
        (*BILL, f'<div style="display:none">{a("Pay now")}</div>'),
        (*BILL, a("Pay now", "http://app.ledgerly.example/pay")),
        (*BILL, a("Pay now", "https://ledgerly.example@other.example/pay")),
        (*BILL, a("Pay now", "https://lеdgerly.example/pay")),
        (*BILL, a("Pay now", "javascript:pay()")),
    ],
    ids=lambda notice: f"{notice[0]} {notice[-1][:50]}",
)
def test_in_any_doubt_there_is_none(notice):
    assert errand(*notice) is None


@pytest.mark.parametrize(
    "options",
    [
        {"dmarc": "fail"},
        {"dmarc": None},
        {"sender": "Ledgerly <noreply.ledgerly@gmail.com>"},
        {"sender": "Ada Finch <ada@meadowfarm.example>"},
        {"sender": "Ledgerly <newsletter@ledgerly.example>"},
    ],
)
def test_only_an_authenticated_notice_has_one(options):
    assert errand(*BILL, a("Pay now"), **options) is None


def test_a_warning_withholds_it():
    message = mail(SERVICE, subject=BILL[0], html=page(BILL[1], a("Pay now")))
    verdict = assess(thread(message), PROFILE, History(), NOW)
    assert errand_of(message, verdict)
    assert not errand_of(message, replace(verdict, warnings=(Risk.PAYMENT_CHANGE,)))


def test_a_link_to_elsewhere_counts_only_where_no_visitor_could_have_written_it():
    elsewhere = "https://pay.cashdesk.example/i/1"
    assert errand(*BILL, a("Pay now", elsewhere)).host == "pay.cashdesk.example"
    assert not errand(BILL[0], text=f"{BILL[1]} Please pay at {elsewhere}")
    assert not errand(*BILL, a("Pay now", elsewhere), headers={"List-Id": "<x.ledgerly.example>"})


@pytest.mark.parametrize(
    ("path", "is_secret"),
    [("/billing/invoices", False), ("", False), ("/pay?i=4", True), ("/pay/kqzwv", True)],
)
def test_whatever_may_be_a_token_is_secret(path, is_secret):
    assert errand(*BILL, a("Pay now", SITE + path)).is_secret is is_secret
