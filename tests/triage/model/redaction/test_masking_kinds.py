import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.threads import mail
from tests.triage.model.redaction import masking_cases as cases
from triage.model import redaction
from triage.model.redaction import redact, redact_message

MARKED = [
    *((case, "password") for case in (*cases.LOGINS, *cases.COMMANDS)),
    *((case, "code") for case in (*cases.CODES, *cases.CARDS)),
    *((case, "key") for case in cases.LINKS),
]


def unmarked(case):
    return re.sub("[«»‹›]", "", case)


@pytest.mark.parametrize(("case", "kind"), MARKED)
def test_masks_the_secret_and_nothing_else(case, kind):
    expected = re.sub("«[^»]*»", f"[masked {kind}]", case)
    assert redact(unmarked(case)) == re.sub("‹[^›]*›", "[masked card number]", expected)


@pytest.mark.parametrize("text", cases.ORDINARY)
def test_leaves_ordinary_text_alone(text):
    assert redact(text) == text


def test_a_wrapped_link_is_masked_whole_in_a_parsed_mail():
    text = "Go to\nhttps://app.example/reset?token=Zx81Kq0PbT7w\nLm3NcV5yHd2R\n\nIt lasts an hour."
    _, masked = redact_message(mail("App <no-reply@app.example>", text))
    assert masked == "Go to\nhttps://app.example/reset?token=[masked key]\n\nIt lasts an hour."


TEXTS = [unmarked(case) for case, _ in MARKED] + cases.ORDINARY
PIECES = sorted({word for text in TEXTS for word in text.split()})


@given(st.lists(st.sampled_from(TEXTS) | st.sampled_from(PIECES)), st.sampled_from([" ", "\n"]))
def test_masking_again_changes_nothing(pieces, joint):
    masked = redact(joint.join(pieces))
    assert redact(masked) == masked


def test_text_that_does_not_settle_is_hidden_whole(monkeypatch):
    monkeypatch.setattr(redaction, "_MAX_PASSES", 1)
    assert redact("Hello. Password: hunter2") == "[masked key]"
