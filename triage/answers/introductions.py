"""Whom an introduction introduces."""

from triage.audience import SMALL_GROUP
from triage.drafting.names import name_of
from triage.mail.message import Address, Message
from triage.profile import Profile
from triage.scoring.body_parts import body_of
from triage.text.tokens import words_of


def newcomers(message: Message, profile: Profile) -> tuple[Address, ...]:
    """The other recipients whom its text names. One who is only copied in is not introduced."""
    writers = {person.email for person in (message.sender, *message.reply_to)}
    others = {
        person.email: person
        for person in (*message.to, *message.cc)
        if person.email and person.email not in writers and not profile.owns(person.email)
    }
    if len(others) > SMALL_GROUP or message.list_id:
        return ()
    said = {word for sentence in body_of(message).sentences for word in sentence.words}
    said.update(words_of(message.subject))
    return tuple(person for person in others.values() if not said.isdisjoint(_called(person)))


def _called(person: Address) -> list[str]:
    name = name_of(person).full or person.name or person.email.partition("@")[0]
    return [word for word in words_of(name[:100]) if len(word) > 1 and word.isalpha()]
