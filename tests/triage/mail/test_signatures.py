import pytest

from tests.triage.mail.samples import read

OWN = "The kiln is fixed. Can you fire on Friday?"
CARD = "Head of Production\nTidewater Ceramics\n+1 (555) 010-4477 | www.tidewater.example"
DISCLAIMER = (
    "This email and any attachments are confidential. If you are not the intended recipient,\n"
    "notify the sender and delete all copies. Any distribution is prohibited."
)


@pytest.mark.parametrize(
    ("ending", "kept"),
    [
        (f"\n\n-- \nMira Okafor\n{CARD}", ""),
        (f"\n\nKind regards,\nMira Okafor\n{CARD}", "\n\nKind regards,\nMira Okafor"),
        (f"\n\nViele Grüße\nMira\n\n{CARD}", "\n\nViele Grüße\nMira"),
        ("\n\nCheers,\nMira\nStudio Manager\nTidewater Ceramics", "\n\nCheers,\nMira"),
        (f"\nMira Okafor\n{CARD}", "\nMira Okafor"),
        (f"\n\n==========\nMira Okafor\n{CARD}", ""),
        ("\n\nSent from my Pixel", ""),
        ("\n\nSent from my Orbit X2", ""),
        ("\n\nSent from my phone, so please forgive any typos.", ""),
        ("\n\nSent via DHL to my Leeds Shop", "\n\nSent via DHL to my Leeds Shop"),
        ("\n\nSent from my iPad - shop closed today", "\n\nSent from my iPad - shop closed today"),
        ("\n\nSent via Parcel Mobile 771234", "\n\nSent via Parcel Mobile 771234"),
        ("\n\nSent from my old address.", "\n\nSent from my old address."),
        ("\n\nGet Outlook for Android<https://aka.example/x>", ""),
        ("\n\nVon meinem iPad gesendet", ""),
        ("\nEnvoyé de mon iPhone", ""),
        (f"\n\n{DISCLAIMER}", ""),
        (f"\n{DISCLAIMER}", ""),
        (f"\n\nBest,\nMira\n{CARD}\n\n{'*' * 20}\n{DISCLAIMER}\n{'*' * 20}", "\n\nBest,\nMira"),
        (
            "\n\nDiese E-Mail ist vertraulich. Haben Sie sie irrtümlich erhalten, so vernichten Sie"
            " sie bitte. Die Weitergabe ist nicht gestattet.",
            "",
        ),
        (f"\n{'_' * 40}\nPotters mailing list\npotters@lists.example", ""),
        ("\n\n-- \nYou received this message because you are subscribed to Potters.\nLeave: x", ""),
        (
            f"\n\nBest,\nMira\n{CARD}\n\nP.S. The gate code changed.",
            "\n\nBest,\nMira\n\nP.S. The gate code changed.",
        ),
    ],
)
def test_signatures_and_footers_go(ending, kept):
    assert read(OWN + ending).text == OWN + kept


def test_a_signature_below_the_quote_goes():
    assert read(f"{OWN}\n\nSam wrote:\n> Is it fixed?\n\n-- \nMira\n{CARD}").text == OWN


def test_the_gateway_s_warning_goes():
    banner = "CAUTION: This email came from outside the company. Do not click unknown links."
    assert read(f"{banner}\n{OWN}").text == OWN


@pytest.mark.parametrize(
    "body",
    [
        "Thanks,\nMira\n\nOh, and call me on 555-010-4477 before noon",
        "Thanks!\nHere is the address:\n12 Quay Street\n555-010-4477",
        "Please contact our accountant.\n\nLeon Brandt\nleon@brandt.example",
        "Ship to:\nMira Okafor\n12 Quay Street\n555-010-4477",
        "Two things.\n--\nThe clay is late, can you chase it?",
        "It arrived.\nSent from my phone because the office network is down, so call me.",
        "It arrived.\nSent from the Leeds depot on Monday",
        "I think the figures reached you in error. They are confidential and privileged, so"
        " please delete all copies and confirm that you did.",
        "Warning: the dust comes from outside, so keep the links of the chain oiled as I do.",
        "Thanks,\nMira\nNew IBAN for this invoice is DE89 3704 0044 0532 0130 00",
        "Regards,\nMira\nDeadline: Friday 13.03.2026\nRoom 5550104",
        "Thanks",
        "--\n12 jars",
    ],
)
def test_the_author_s_words_stay(body):
    assert read(body).text == body
