"""Which mail stays away from hosted models. In doubt it stays: rules still triage it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from triage.mail.message import Message
from triage.profile import Profile, matching_pattern
from triage.text.folding import fold
from triage.text.matching import any_of
from triage.text.word_lists import WordLists

_MEDICAL = WordLists("triage.model")
_TOPIC_GAP = re.compile(r"-|\.{2,}")
_ENDINGS = ("", "s", "es", "d", "ed", "ing", "n", "en")


def is_private(messages: Iterable[Message], profile: Profile) -> bool:
    messages = tuple(messages)
    people = {
        address.email
        for message in messages
        for address in (message.sender, *message.to, *message.cc, *message.reply_to)
    }
    people.update(filter(None, (message.list_post for message in messages)))
    labels = {label for message in messages for label in message.labels}
    return is_private_circle(people, labels, profile) or is_private_text(_words(messages), profile)


def is_private_circle(emails: Iterable[str], labels: Iterable[str], profile: Profile) -> bool:
    """By who takes part and how it is filed. A private label covers those nested under it."""
    private = profile.private
    folders = tuple(f"{fold(label)}/" for label in private.labels)
    return any(f"{fold(label)}/".startswith(folders) for label in labels) or any(
        matching_pattern(email, private.senders) for email in emails
    )


def is_private_text(text: str, profile: Profile) -> bool:
    folded = fold(text)
    private = profile.private
    return bool(private.topics and _topics(private.topics).search(folded)) or (
        private.medical and _reads_medical(folded)
    )


def is_medical(messages: Iterable[Message]) -> bool:
    return _reads_medical(fold(_words(messages)))


def _words(messages: Iterable[Message]) -> str:
    return "\n".join(
        part
        for mail in messages
        for part in (
            mail.sender.name,
            mail.sender.email,
            mail.subject,
            mail.text,
            *mail.attachments,
        )
    )


def _reads_medical(folded: str) -> bool:
    if _MEDICAL.says("certain", folded):
        return True
    stems = {word[:6] for word in _MEDICAL.finder("likely").findall(folded)}
    return len(stems) >= 2 or bool(stems and _MEDICAL.says("visit", folded))


@lru_cache(maxsize=64)
def _topics(topics: tuple[str, ...]) -> re.Pattern[str]:
    listed = _TOPIC_GAP.sub(" ", fold(",".join(topic[:100] for topic in topics))).split(",")
    stems = [" ".join(topic.split()) for topic in listed if topic.strip()]
    stems += [stem[:-1] for stem in stems if stem.endswith("s") and len(stem) > 4]
    plurals = [f"{stem[:-1]}ies" for stem in stems if stem.endswith("y")]
    return re.compile(any_of([stem + ending for stem in stems for ending in _ENDINGS] + plurals))
