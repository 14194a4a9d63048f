"""How the owner writes to these people, learned from what they sent."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from math import sqrt
from statistics import fmean, median

from triage.drafting.manners import MANNERS
from triage.drafting.names import Name, name_of
from triage.drafting.style import CASUAL, FORMAL, Style, could_be_english, fill, formality, style_of
from triage.mail.message import Address, Message, Thread
from triage.model.privacy import is_private, is_private_circle, is_private_text
from triage.model.redaction import redact
from triage.model.text import clip, plain
from triage.profile import Profile, matching_pattern
from triage.text.domains import is_public
from triage.text.folding import fold
from triage.text.language import language_of
from triage.text.word_lists import WordLists

MAX_EXAMPLES = 5
_EXAMPLE_CHARACTERS = 600
_HABIT_SAMPLE = 30
_TOO_SHORT_TO_TELL = 12
_EDIT_VOTES = 3
_EDIT_BONUS = 0.5

_FORWARD = re.compile(r"\W{0,3}(?:fwd?|wg|tr|rv):", re.IGNORECASE)
_WORDS = WordLists("triage.drafting")
_VENDOR = _WORDS.finder("vendor")
_INTIMATE = _WORDS.finder("intimate")


class Bucket(StrEnum):
    FRIEND = "friend"
    COLLEAGUE = "colleague"
    CLIENT = "client"
    VENDOR = "vendor"


@dataclass(frozen=True, slots=True)
class Example:
    """One past reply. The bot stores it, so a new field needs a default."""

    recipients: tuple[str, ...]
    text: str
    """The only field that holds mail. It is blanked when stored mail expires."""
    written_at: datetime
    edited: bool = False
    private: bool = False
    labels: tuple[str, ...] = ()
    """Kept so that a label which is declared private later still covers it."""
    bucket: Bucket = Bucket.CLIENT
    style: Style = field(default_factory=Style)


@dataclass(frozen=True, slots=True)
class Voice:
    language: str | None
    """The thread's. Greeting and sign-off are empty when it is not one that we know."""
    greeting: str
    sign_off: str
    summary: str
    """Length and formality in a sentence, with nothing from any mail."""
    examples: tuple[Example, ...]
    bucket: Bucket


def example_from(
    message: Message,
    answered: Message | None,
    profile: Profile,
    *,
    edited: bool = False,
    thread: Sequence[Message] = (),
) -> Example | None:
    """None for what does not show the owner's own way of writing. It is as private as `thread`."""
    people = [person for person in (*message.to, *message.cc) if not profile.owns(person.email)]
    people = [person for person in people if person.email]
    text = plain(message.text)
    if (
        not (people and text and profile.wrote(message))
        or message.automation
        or _FORWARD.match(message.subject)
    ):
        return None
    exchange = (*thread, answered, message) if answered else (*thread, message)
    named = [*people[:5], *([answered.sender] if answered else [])]
    return Example(
        recipients=tuple(dict.fromkeys(person.email for person in people)),
        text=clip(redact(text), _EXAMPLE_CHARACTERS),
        written_at=message.sent_at,
        edited=edited,
        private=is_private(exchange, profile),
        labels=tuple(sorted({label for mail in exchange for label in mail.labels})),
        bucket=_bucket(people[0].email, answered.text if answered else "", profile),
        style=style_of(text, owner_name([message], profile), [name_of(one) for one in named]),
    )


def voice_for(
    recipients: Sequence[str], thread: Thread, profile: Profile, examples: Iterable[Example]
) -> Voice:
    emails = [email.lower() for email in recipients]
    incoming = [message for message in thread.messages if not profile.wrote(message)]
    addressee = next(iter(emails), "")
    theirs = [message for message in incoming if message.sender.email == addressee]
    latest = (theirs or incoming or [thread.last])[-1]
    past = sorted(dict.fromkeys(examples), key=lambda example: example.written_at, reverse=True)
    to_addressee = [example for example in past if addressee in example.recipients]
    buckets = [one.bucket for one in to_addressee if one.recipients[0] == addressee]
    bucket = _bucket(addressee, latest.text, profile)
    if Bucket.VENDOR in buckets and bucket is Bucket.CLIENT:
        bucket = Bucket.VENDOR

    language = _thread_language(thread, to_addressee)
    general = [one for one in past if not _INTIMATE.search(fold(one.style.sign_off))]
    circles = (  # the closest that has anything to teach decides
        [example for example in to_addressee if set(example.recipients) == set(emails)],
        to_addressee if len(emails) == 1 else [],
        [one for one in general if one.bucket is bucket],
        [one for one in general if one.style.formality > CASUAL],
    )
    in_language = (
        [one for one in circle if (one.style.language or "en") == language] for circle in circles
    )
    habits = next(filter(None, in_language), [])[:_HABIT_SAMPLE]
    greeting, sign_off = _greeting_and_sign_off(
        habits,
        language,
        is_formal=formality(latest.text) >= FORMAL,
        name=_name_in(thread, addressee),
        owner=owner_name(thread.messages, profile),
    )
    sample = to_addressee or [example for example in past if example.bucket is bucket]
    return Voice(
        language=language,
        greeting=greeting,
        sign_off=sign_off,
        summary=_summary(bucket, sample[:_HABIT_SAMPLE]),
        examples=_similar(to_addressee, emails, thread, profile),
        bucket=bucket,
    )


def owner_name(messages: Iterable[Message], profile: Profile) -> Name:
    if typed := " ".join(profile.name.split()):
        return Name(name_of(Address("", typed)).first or typed, typed)
    senders = (message.sender for message in messages if profile.wrote(message))
    return name_of(next(senders, Address("")))


def _bucket(email: str, their_words: str, profile: Profile) -> Bucket:
    domain = Address(email).domain
    is_vip = matching_pattern(email, profile.vip_senders)
    is_free_mail = is_public(domain)
    if matching_pattern(email, profile.family) or (is_free_mail and not is_vip):
        return Bucket.FRIEND
    if not is_free_mail and any(Address(own).domain == domain for own in profile.addresses):
        return Bucket.COLLEAGUE
    return Bucket.VENDOR if not is_vip and _VENDOR.search(fold(their_words)) else Bucket.CLIENT


def _thread_language(thread: Thread, to_addressee: Sequence[Example]) -> str | None:
    last = thread.last
    whole = f"{last.subject}\n{last.text}"
    if language := language_of(last.text) or language_of(whole):
        return language
    earlier = [language_of(message.text) for message in reversed(thread.messages[-4:-1])]
    earlier += [example.style.language for example in to_addressee]
    usual = next(filter(None, earlier), "en")
    if usual == "en":
        return "en" if could_be_english(whole) else None
    return usual if len(last.text.split()) <= _TOO_SHORT_TO_TELL else None


def _name_in(thread: Thread, email: str) -> Name:
    mentions = (
        person
        for message in reversed(thread.messages)
        for person in (message.sender, *message.reply_to, *message.to, *message.cc)
        if person.email == email and person.name
    )
    return name_of(next(mentions, Address(email)))


def _greeting_and_sign_off(
    habits: Sequence[Example], language: str | None, is_formal: bool, name: Name, owner: Name
) -> tuple[str, str]:
    if language not in MANNERS:
        return "", ""
    manners = MANNERS[language]
    usual = manners.formal_greeting if is_formal else manners.greeting
    closing = manners.formal_closing if is_formal else manners.closing
    greetings: Counter[str] = Counter()
    sign_offs: Counter[str] = Counter()
    for example in habits:
        votes = _EDIT_VOTES if example.edited else 1
        greetings[example.style.greeting] += votes
        sign_offs[example.style.sign_off] += votes
    del sign_offs[""]
    greeting = max(greetings, key=greetings.__getitem__, default=usual)
    return (
        greeting and (fill(greeting, name) or fill(usual, name)),
        max(sign_offs, key=sign_offs.__getitem__, default=f"{closing}\n{owner.first}".strip(",\n")),
    )


def _summary(bucket: Bucket, sample: Sequence[Example]) -> str:
    if not sample:
        return f"Writing to a {bucket}, probably. Match the sender's tone."
    level = fmean(example.style.formality for example in sample)
    tone = "formal" if level >= FORMAL - 0.05 else "casual" if level <= CASUAL + 0.05 else "neutral"
    length = round(median(example.style.words for example in sample))
    return f"Writing to a {bucket}, probably. Usually {tone}, in about {length} words."


def _similar(
    examples: Sequence[Example], emails: Sequence[str], thread: Thread, profile: Profile
) -> tuple[Example, ...]:
    """Only replies that every present recipient has already received."""
    in_thread = {message.sent_at for message in thread.messages if profile.wrote(message)}
    topic = _terms(f"{thread.subject} {thread.last.text}")

    def likeness(example: Example) -> float:
        terms = _terms(example.text)
        return (
            len(terms & topic) / sqrt(len(terms) * len(topic) or 1) + _EDIT_BONUS * example.edited
        )

    shared = [
        example
        for example in examples
        if example.text
        and example.written_at not in in_thread
        and set(emails) <= set(example.recipients)
    ]
    chosen: list[Example] = []
    for example in sorted(shared, key=likeness, reverse=True):
        if len(chosen) < MAX_EXAMPLES and not _is_private_example(example, profile):
            chosen.append(example)
    return tuple(chosen)


def _is_private_example(example: Example, profile: Profile) -> bool:
    """The profile may have changed since the example was stored."""
    return (
        example.private
        or is_private_circle(example.recipients, example.labels, profile)
        or is_private_text(example.text, profile)
    )


def _terms(text: str) -> set[str]:
    return {word[:6] for word in re.findall(r"[^\W\d_]{4,}", fold(text))}
