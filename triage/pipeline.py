"""From a thread to its verdict."""

import re
from datetime import datetime, timedelta

from triage.followups import working_time_after
from triage.history import History
from triage.mail.message import Authentication, Automation, Thread
from triage.profile import Profile, matching_pattern
from triage.reading import Reading
from triage.verdict import Category, Kind, Points, Recommendation, Risk, Verdict


def assess(
    thread: Thread,
    profile: Profile,
    history: History,
    now: datetime,
    reading: Reading | None = None,
) -> Verdict:
    message = thread.last
    text = f"{message.subject}\n{message.text[:3000]}"
    asks = bool(re.search(r"\?|\bplease\b", text, re.IGNORECASE))
    if profile.wrote(message):
        due = working_time_after(message.sent_at, timedelta(hours=24), profile)
        advice = Recommendation.NUDGE if now >= due else Recommendation.WAIT
        return Verdict(
            signals=(Points("thread", 30, "you wrote last"),),
            adjustments=(),
            kind=Kind.CONVERSATION,
            needs_reply=False,
            can_reply=True,
            recommendation=advice if asks else Recommendation.NONE,
            reasons=("you wrote last",),
            review_at=due if asks and now < due else None,
        )
    human = message.automation is None
    forged = message.authentication is Authentication.FAIL
    vip = human and not forged and bool(matching_pattern(message.sender.email, profile.vip_senders))
    known = history.of(message.sender.email).sent > 0
    asks = human and not forged and (reading.asks_owner if reading else asks)
    urgent = human and not forged and bool(re.search(r"urgent|asap|immediately", text, re.I))
    signals = (
        Points("sender", 30 if vip else 20 if known else 10 * human, "VIP" if vip else "sender"),
        Points("urgency", 25 if urgent else 10 * asks, "urgency"),
        Points("relevance", 20 if asks else 12 * human, "relevance"),
        Points("thread", 5 * min(3, len(thread.messages) - 1), "thread"),
        Points("time", 0, "no deadline"),
    )
    floor = 85 if urgent and asks else 65 if asks and (vip or known) else 0
    lift = max(0, floor - sum(line.points for line in signals))
    bulk = message.automation in (Automation.NEWSLETTER, Automation.PROMOTION)
    return Verdict(
        signals=signals,
        adjustments=(Points("floor", lift, "asks you"),) if lift else (),
        kind=Kind.CONVERSATION if human else Kind.NEWSLETTER if bulk else Kind.NOTIFICATION,
        needs_reply=asks and not message.no_reply,
        can_reply=human and not message.no_reply,
        recommendation=Recommendation.REPLY if asks else Recommendation.NONE,
        reasons=("asks you directly" if asks else "asks nothing of you",),
        warnings=(Risk.IMPERSONATION,) if forged else (),
        vip=vip,
    )


def worth_reading(thread: Thread, verdict: Verdict) -> bool:
    return thread.last.automation is None and verdict.category is not Category.ARCHIVE
