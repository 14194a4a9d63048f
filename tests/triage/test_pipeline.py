"""Invented, model-labelled threads with the verdicts that their owner would expect.

A case is `[subject, expectation, message, ...]`, and a message is
`[sender, hours ago, text, options]`. A sender or recipient may be a key of `people`.
`misread` lists the cases that the reader gets wrong, or only just right.
"""

from pathlib import Path

import pytest
import yaml

from tests.support.threads import learned, mail, thread
from triage.pipeline import assess
from triage.profile import build_profile
from triage.verdict import Category

HEADERS = {
    "bulk": {"List-Unsubscribe": "<https://lists.example/leave>", "Precedence": "bulk"},
    "auto": {"Auto-Submitted": "auto-generated"},
    "away": {"Auto-Submitted": "auto-replied"},
    "list": {"List-Id": "<talk.lists.example>", "List-Post": "<mailto:talk@lists.example>"},
}
CATEGORIES = {category[0].upper(): category for category in Category}


def load():
    for path in sorted(Path(__file__).with_name("cases").glob("*.yaml")):
        suite = yaml.safe_load(path.read_text("utf-8"))
        for name, case in suite["cases"].items():
            # Not strict: eight-bit sums differ between processors, which tips the close ones.
            marks = [pytest.mark.xfail(reason="misread")] * (name in suite.get("misread", ()))
            yield pytest.param(suite, case, id=f"{path.stem}-{name}", marks=marks)


def build(suite, subject, specs):
    people, messages = suite["people"], []
    for sender, hours_ago, text, *rest in specs:
        options = dict(*rest)
        for field, default in (("to", ["me"]), ("cc", [])):
            options[field] = [people.get(key, key) for key in options.get(field, default)]
        message = mail(
            people.get(sender, sender),
            text,
            subject=subject,
            hours_ago=hours_ago,
            after=messages[-1] if messages else None,
            headers=HEADERS.get(options.pop("as", None)),
            owner=people["me"],
            now=suite["now"],
            **options,
        )
        messages.append(message)
    return thread(*messages)


@pytest.mark.parametrize("observed", [False, True], ids=["new", "observed"])
@pytest.mark.parametrize(("suite", "case"), list(load()))
def test_verdict_is_what_the_owner_would_expect(suite, case, observed):
    subject, expected, *specs = case
    profile, one = build_profile(suite["profile"]), build(suite, subject, specs)
    history = learned(*[one] * observed, profile=profile)

    verdict = assess(one, profile, history, suite["now"])

    found = {
        "in": verdict.category,
        "kind": verdict.kind,
        "do": verdict.recommendation,
        "needs": verdict.needs_reply,
        "can": verdict.can_reply,
        "due": verdict.deadline and verdict.deadline.astimezone(profile.zone).date(),
        "warn": " ".join(verdict.warnings),
    }
    wrong = {
        key: found[key]
        for key, wanted in ({"warn": ""} | expected).items()
        if found[key] not in allowed(key, wanted)
    }
    assert not wrong, verdict.reasons
    assert 1 <= len(verdict.reasons) <= 3


def allowed(key, wanted):
    if key == "in":
        return [CATEGORIES[letter] for letter in wanted]
    return wanted.split("/") if key in ("kind", "do") else [wanted]
