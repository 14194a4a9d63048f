import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.triage.model.cast import received
from tests.triage.model.secrets import planted
from triage.mail.message import Automation
from triage.model.redaction import redact, redact_message
from triage.model.redaction.secret import MASK

# «» marks what must be masked, and everything else must stay.
SECRETS = {
    "card number": [
        "Visa «4111 1111 1111 1111» exp 08/29",
        "«4111-1111-1111-1111» 0829",
        "order 2026 «5555555555554444»",
        "Amex «3782 822463 10005».",
        "wrapped «4111 1111\n1111 1111» here",
        "«4111\u00a01111\u00a01111\u00a01111»",
        "«４１１１１１１１１１１１１１１１»",
        "mistyped card number: «4111 1111 1111 1112»",
    ],
    "bank account": [
        "Pay to «DE89 3704 0044 0532 0130 00» by Monday",
        "«gb82west12345698765432» and thanks",
        "«FR14 2004 1010 0505 0001 3M02 606» SVP",
        "Routing «021000021», account «000123456789».",
        "Sort code «12-34-56», account number «31926819»",
        "Acct #«4471902231»",
        "Kontonummer: «532013000», BLZ «370 400 44»",
        "The account number for the deposit is «88210456».",
        "«88210456» is my account number",
    ],
    "national id": [
        "«536-90-4399»",
        "SSN «536904399»",
        "my social security number is «536 90 4399»",
        "NI «AB 12 34 56 C»",
        "DNI «12345678Z» y «X2482300W»",
        "«2 95 10 99 126 111 93»",
        "Steuer-ID: «36 574 261 809»",
        "Passport no. «C01X00T47» expires in 2031",
        "driver's license «D123-4567-8901»",
        "«RCCMNL83S18D969H» and «390.533.447-05»",
    ],
    "health id": [
        "MRN: «00482913»",
        "NHS number «943 476 5919»",
        "Medicare number «1EG4-TE5-MK73»",
        "Member ID: «XJK482913305»",
        "Versichertennummer «A123456789»",
    ],
    "password": [
        "Password: «hunter2»",
        "The password is «swordfish».",
        "the wifi password is «bluebird» and the door is open",
        "The password for the staging server is «Tr0ub4dor&3», I think",
        "Passphrase: «correct horse battery staple»\nSee you",
        'the password is "«open sesame»"',
        "Your temporary password:\n\n  «xK9#mPq2»\n",
        "DB_PASSWORD=«s3cr3t-value»",
        "I reset your password to «Autumn2026!»",
        "Use «Autumn2026!» as your password",
        "Password: «red-fox-jumps»",
        "The login: admin / «letmein»",
        "user: bob pass: «letmein»",
        "**Password:** «Winter!»",
        "Das WLAN-Passwort lautet «Sonnenblume».",
        "Le mot de passe : «soleil»",
        "Tu contraseña es «Gato#44»",
        "postgres://app:«p4ss@word»@db.example/main",
    ],
    "key": [
        "«sk-ant-" + "api03-abcdEFGH1234abcdEFGH»",
        "«AKIA" + "IOSFODNN7EXAMPLE» / «wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY»",
        "«xoxb-" + "1234-5678-abcdefghijkl».",
        "«eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl»",
        "«-----BEGIN RSA PRIVATE KEY-----\nMIIB\nabcd\n-----END RSA PRIVATE KEY-----» done",
        "api key: «9f86d081884c7d659a2feaa0c55ad015»",
        "api_key = «abcdefghijklmnop»",
        "secret: '«abcdefghijkl»'",
        "https://app.example/login?next=home&token=«abc123»",
        "https://app.example/password-reset/«3f2a9c»?lang=en",
        "https://zoom.example/j/8841?pwd=«QmVlcA».",
        "https://hooks.example/services/«Zx81Kq0PbT7wLm3NcV5yHd2R»",
        "Seed phrase: «" + "apple river stone " * 3 + "apple river stone».",
    ],
    "code": [
        "«482913» is your Acme verification code",
        "«G-482913» is your Google code",
        "Your code is «482 913».",
        "Your sign-in code: «7HK-29Q»",
        "Slack confirmation code: «QXT-PLM»",
        "Use this code to sign in. It expires in 10 minutes.\n\n«482913»\n\n© 2026",
        "«482913»\n\nThis one-time code is valid for 10 minutes.",
        "Your code is «482913». Type «482913» in the app.",
        "Please enter «4829» to verify your phone",
        "The PIN for the gate is «1987»",
        "CVV «123»",
        "Backup codes:\n«1234 5678»\n«2345 6789»\n«3456 7890»\n«4567 8901»",
        "«482913» ist Ihr Bestätigungscode",
        "Tu código de verificación es «482913»",
        "Votre code de sécurité : «482913»",
        "您的验证码是«482913»，请勿泄露",
    ],
}

ORDINARY = [
    "Invoice 482913 for $12,400.50 is due 2026-03-14, PO 4500012345.",
    "Call +1 312 555 0142, (312) 555-0142, 312-555-0142 or +49 30 901820.",
    "We met on 14.03.2026 at 10:30, and again on 3/14/2026.",
    "Tracking 1Z999AA10123456784 and 9400 1000 0000 0000 0000 00",
    "Order 4111 1111 1111 1112 shipped",
    "Chicago, zip code 60601. Error code 5003, promo code SAVE20.",
    "I forgot my password. The password is wrong, or the password is expired.",
    "Reset your password: click the link below.",
    "Your password will expire on 2026-04-01, so change the password by Friday.",
    "The key is timing, and the secret is well-known. Key takeaways: onboarding.",
    "Your account was charged 1,250.00 on 03/14/2026. The account has 125000 users.",
    "Questions about your account? Call 800-555-0199.",
    "Our account manager closed 2025 at 1450000 EUR.",
    "The code review for PR 48291 is done; the code freeze is in 2026.",
    "Commit 9fceb02d0ae598e95dc970b74767f19372d61af8, id 550e8400-e29b-41d4-a716-446655440000",
    "https://blog.example/2026/03/how-we-cut-costs-by-40-percent?page=2&utm_source=mail",
    "See Q3_2026_BoardDeck_FinalVersion_Reviewed2 and AbstractSingletonProxyFactoryBean.",
    "We turn on 2FA for 1200 users in 2026.",
    "Ich war nie 14.03.2026 dort. Vamos sin 250000 euros.",
]


@pytest.mark.parametrize(
    ("kind", "marked"), [(kind, case) for kind, cases in SECRETS.items() for case in cases]
)
def test_masks_the_secret_and_nothing_else(kind, marked):
    pieces = marked.replace("»", "«").split("«")
    expected = "".join(f"[masked {kind}]" if at % 2 else piece for at, piece in enumerate(pieces))
    assert redact("".join(pieces)) == expected
    assert MASK.search(expected)
    assert redact(expected) == expected


@pytest.mark.parametrize("text", ORDINARY)
def test_leaves_ordinary_text_alone(text):
    assert redact(text) == text
    assert not MASK.search(text)


def test_a_cue_in_the_subject_covers_the_body_and_the_reverse():
    body_only = received("Hello,\n\n482913\n\nAcme", subject="Your verification code")
    assert redact_message(body_only) == (
        "Your verification code",
        "Hello,\n\n[masked code]\n\nAcme",
    )
    subject_only = received("That is your security code.", subject="Acme: 482913")
    assert redact_message(subject_only) == ("Acme: [masked code]", "That is your security code.")


def test_a_code_mail_needs_no_cue():
    message = received("Tässä se on: 482913", automation=Automation.CODE)
    assert redact_message(message)[1] == "Tässä se on: [masked code]"


@given(st.lists(planted, min_size=1, max_size=3), st.text(max_size=40), st.text(max_size=40))
def test_no_planted_secret_survives(secrets, before, after):
    masked = redact("\n".join([before, *(sentence for _, sentence in secrets), after]))
    assert not [secret for secret, _ in secrets if secret in masked]


FRAGMENTS = ["password", "code", "is", ":", "=", " ", "\n", "4111", "482913", "DE89", "account"]
FRAGMENTS += ["https://", "?token=", "/", "@", "[masked code]", "İ", "ß", '"', "-", "x1", "\0", "٣"]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=40).map("".join))
def test_any_text_comes_back_with_only_masks_added(text):
    masked = redact(text)
    assert masked == text or MASK.search(masked)
    remaining = iter(text)
    assert all(character in remaining for character in MASK.sub("", masked))
