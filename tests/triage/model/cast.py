"""The people and mail that the model and drafting tests share."""

from datetime import UTC, datetime, timedelta

from triage.mail.message import Address, Message, Thread
from triage.profile import build_profile
from triage.verdict import Kind, Points, Recommendation, Verdict

NOW = datetime(2026, 3, 10, 15, tzinfo=UTC)
OWNER = Address("mira@kilnworks.example", "Mira Osei")
CLIENT = Address("jonas@tilehaus.example", "Jonas Brandt")
OTHER_CLIENT = Address("priya@glazeco.example", "Priya Nair")
COLLEAGUE = Address("tom@kilnworks.example", "Tom Vega")


def profile_with(**values):
    base = {"name": OWNER.name, "addresses": [OWNER.email], "timezone": "America/Chicago"}
    return build_profile(base | values)


PROFILE = profile_with()
QUESTION = "Could you tell me whether the blue glaze is safe to use on the larger floor tiles?"


def received(text=QUESTION, sender=CLIENT, **fields):
    defaults = {"subject": "Glaze", "to": (OWNER,), "sent_at": NOW, "labels": frozenset({"inbox"})}
    return Message("in@x", sender=sender, text=text, **(defaults | fields))


def sent(text, to=(CLIENT,), days_ago=1, **fields):
    defaults = {"subject": "Re: Glaze", "labels": frozenset({"sent"})}
    sent_at = NOW - timedelta(days=days_ago)
    return Message("out@x", sent_at, OWNER, text=text, to=to, **(defaults | fields))


def thread(*messages):
    return Thread(messages or (received(),))


def verdict(score=70, **fields):
    defaults = {
        "kind": Kind.CONVERSATION,
        "needs_reply": True,
        "can_reply": True,
        "recommendation": Recommendation.REPLY,
        "reasons": ("asks you",),
    }
    return Verdict((Points("sender", score, "known"),), (), **(defaults | fields))
