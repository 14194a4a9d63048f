"""A company's invented mail, as a seeded stream."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from bot.demo.mail import compose

_TOPICS = ("budget", "launch plan", "supplier contract", "hiring round", "site visit", "audit")
_NEWS = (
    "The regional office finished its move last month, and most teams have settled in.",
    "Prices for freight rose again, though more slowly than in the spring.",
    "A new version of the planning tool groups tasks by customer.",
    "Several readers wrote about the survey, so the results are now in a table.",
)


@dataclass(frozen=True, slots=True)
class Letter:
    owner: int
    subject: str
    raw: bytes
    labels: tuple[str, ...]
    urgent: bool


def address(owner: int) -> str:
    return f"owner{owner}@company.example"


def letters(owners: int, count: int, now: datetime) -> Iterator[Letter]:
    """2% emergencies, 18% questions, 20% notes from people, 60% bulk mail with an HTML part."""
    chance = random.Random(1)
    for number in range(count):
        owner, share, topic = chance.randrange(owners), chance.random(), chance.choice(_TOPICS)
        person = chance.randrange(12)
        sender = f"Robin Vale{person} <robin{person}@partner{person}.example>"
        news = chance.choices(_NEWS, k=12 if share >= 0.4 else 3)
        if share < 0.02:
            # Plain enough for keywords, so that it is Urgent with the reader off too.
            sender = f"Sam Reed{person} <sam{person}@company.example>"
            text = "This is urgent: production is down. Can you call me back today?"
        elif share < 0.2:
            text = f"{' '.join(news)}\n\nCould you send me your view of the {topic}?\n\nRobin"
        else:
            text = "\n\n".join(news)
        if share >= 0.4:
            sender = f"Trade Weekly <news@weekly{person}.example>"
        subject = f"About the {topic} (no. {number})"
        mail = compose(sender, address(owner), subject, text, now)
        labels: tuple[str, ...] = ("INBOX", "UNREAD")
        if share >= 0.4:
            mail["List-Unsubscribe"] = f"<https://weekly{person}.example/leave>"
            style = "padding:12px;font-family:Arial,sans-serif;color:#333333;line-height:1.4"
            rows = "".join(f'<tr><td style="{style}"><p>{line}</p></td></tr>' for line in news)
            mail.add_alternative(f"<html><body><table>{rows}</table></body></html>", "html")
            labels += ("CATEGORY_UPDATES",)
        yield Letter(owner, subject, bytes(mail), labels, urgent=share < 0.02)
