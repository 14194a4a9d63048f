"""Generates a secret together with a sentence that gives it away."""

import random
import string

from hypothesis import strategies as st
from stdnum import iban, luhn


def _drawn(alphabet, length):
    return st.integers(0, 2**32).map(
        lambda seed: "".join(random.Random(seed).choices(alphabet, k=length))
    )


def _digits(length):
    return _drawn("3456789", length)


def _grouped(value, separator):
    return separator.join(value[at : at + 4] for at in range(0, len(value), 4))


def _told(values, *sentences):
    return st.tuples(values, st.sampled_from(sentences)).map(
        lambda pair: (pair[0], pair[1].format(pair[0]))
    )


_cards = _digits(14).map(lambda body: f"4{body}{luhn.calc_check_digit('4' + body)}")
_ibans = _digits(18).map(lambda body: f"DE{iban.calc_check_digits('DE00' + body)}{body}")
_tokens = _drawn(string.ascii_letters + string.digits, 36)
_passwords = st.builds("{}{}!x".format, _drawn(string.ascii_letters, 6), _digits(2))

planted = st.one_of(
    _told(st.builds(_grouped, _cards, st.sampled_from(["", " ", "-"])), "Use {} 08/29", "({})"),
    _told(st.builds(_grouped, _ibans, st.sampled_from(["", " "])), "Bitte an {} bis Montag"),
    _told(st.builds("{}-{}-{}".format, _digits(3), _digits(2), _digits(4)), "It is {}."),
    _told(_digits(10), "Account no. {}", "Kontonummer: {}", "Member ID {}", "My passport is {}"),
    _told(
        _digits(6),
        "{} is your Acme code",
        "Your verification code:\n\n{}",
        "Ihr Bestätigungscode lautet {}.",
        "Enter {} to sign in.",
    ),
    _told(_passwords, "password: {}", "La contraseña es {}", "ftp://ann:{}@files.example/a"),
    _told(_tokens, "ghp_{}", "API_KEY={}", "https://app.example/reset/{}", "Bearer {}"),
)
