from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from triage.handlers import Extras, auto_archives, extras_for
from triage.mail.message import Address, Authentication, Automation, Event, Message, Thread
from triage.profile import Profile
from triage.verdict import Kind, Points, Recommendation, Risk, Verdict

NOW = datetime(2026, 6, 10, 10, tzinfo=UTC)
OWNER = Profile(addresses=["ada@firm.example"], family=["*@school.example"])
INVITATION = Event("Review", NOW + timedelta(days=2), uid="u1", sequence=1)
ISSUE = """View this email in your browser

Hello readers,

Welcome to our summer number.

- The harbour bridge reopens after two years of repairs: https://news.example/1
- Library fines are abolished for children under twelve
- Read more on our site today
- The night market returns to Mill Square
- A fourth story that finds no room

You are receiving this because you subscribed.
"""


def mail(text="", sender="desk@news.example", **fields):
    return Message("m@x", NOW, Address(sender), text=text, **{"subject": "June", **fields})


def verdict(kind=Kind.CONVERSATION, score=30, **fields):
    signals = (Points("sender", score, ""),)
    return Verdict(signals, (), kind, False, True, Recommendation.NONE, (), **fields)


def extras(kind, *messages, **fields):
    return extras_for(Thread(messages), verdict(kind, **fields), OWNER)


def test_a_newsletter_gets_three_stories_and_never_an_event():
    assert extras(Kind.NEWSLETTER, mail(ISSUE, invitation=INVITATION)) == Extras(
        (
            "The harbour bridge reopens after two years of repairs",
            "Library fines are abolished for children under twelve",
            "The night market returns to Mill Square",
        )
    )


@pytest.mark.parametrize("padding", range(95, 125, 6))
def test_secrets_are_masked_before_the_cut(padding):
    message = mail(f"We billed {'x' * padding} to card 4111 1111 1111 1111 for you this month.")
    assert "4111" not in extras(Kind.NEWSLETTER, message).bullets[0]


@pytest.mark.parametrize(
    "url",
    [
        "http://news.example/u",
        "https://bank.example@news.example/u",
        "https://bank.example\\@news.example/u",
        "https://nеws.example/u",
        "https://xn--nws-rdd.example/u",
        "https://192.0.2.1/u",
        "https://news.example/u|Click>",
        "https://news.example/u\n",
        "https://news.example/" + "u" * 3000,
    ],
)
def test_a_doubtful_unsubscribe_address_is_left_out(url):
    message = mail(unsubscribe_url=url, authentication=Authentication.PASS)
    assert extras(Kind.NEWSLETTER, message).unsubscribe_url == ""


def test_unsubscribing_needs_dmarc_and_no_warning():
    url = "https://news.example/u?id=7&k=a%2Fb"
    passed = mail(unsubscribe_url=url, authentication=Authentication.PASS)
    assert extras(Kind.NEWSLETTER, passed).unsubscribe_url == url
    assert not extras(Kind.NEWSLETTER, mail(unsubscribe_url=url)).unsubscribe_url
    assert not extras(Kind.NEWSLETTER, passed, warnings=(Risk.IMPERSONATION,)).unsubscribe_url


def test_later_text_may_move_or_cancel_an_invitation():
    def after(text):
        return extras(Kind.APPOINTMENT, mail(invitation=INVITATION), mail(text)).sightings[-1].event

    moved = datetime(2026, 6, 12, 15, tzinfo=UTC)
    assert after("I've pushed it to 3pm.") == replace(INVITATION, start=moved)
    assert after("Sorry, it's cancelled.") == replace(INVITATION, cancelled=True)
    assert after("Also, lunch is on Monday at noon.") == INVITATION


def test_family_mail_offers_its_event_unless_warned():
    message = mail("The recital is on Friday at 6pm in the hall.")
    [sighting] = extras(Kind.FAMILY, message).sightings
    assert sighting.event.start == datetime(2026, 6, 12, 18, tzinfo=UTC)
    assert extras(Kind.FAMILY, message, warnings=(Risk.IMPERSONATION,)) == Extras()
    assert extras(Kind.NOTIFICATION, message) == Extras()


def test_auto_archive_acts_only_on_low_unwarned_mail_that_a_rule_covers():
    def archives(rules, *messages, **fields):
        profile = OWNER.model_copy(update={"auto_archive": rules})
        return auto_archives(Thread(messages), verdict(**fields), profile)

    issue = mail(automation=Automation.NEWSLETTER)
    assert archives(("newsletters",), issue)
    assert archives(("*@news.example",), mail())
    assert not archives((), issue)
    assert not archives(("promotions",), issue)
    assert not archives(("newsletters",), issue, score=40)
    assert not archives(("newsletters",), issue, warnings=(Risk.PROMPT_INJECTION,))
    assert not archives(("newsletters",), issue, kind=Kind.FAMILY)
    assert not archives(("newsletters",), replace(issue, sender=Address("pta@school.example")))
    assert not archives(("newsletters",), mail(sender="ben@client.example"), issue)
