"""The addresses that a mailbox sends from."""

from dataclasses import replace

from bot.domain.mail import Identity
from bot.store.tables import Mailbox
from triage.envelope import Envelope
from triage.mail.message import Address
from triage.profile import Profile


def senders_of(mailbox: Mailbox, profile: Profile) -> list[Address]:
    """The default first."""
    addresses = [identity.address for identity in mailbox.identities] or [Address(mailbox.address)]
    return [Address(one.email, one.name or profile.name) for one in addresses]


def with_reply_to(envelope: Envelope, mailbox: Mailbox) -> Envelope:
    reply_to = identity_of(mailbox, envelope.sender.email).reply_to
    return replace(envelope, reply_to=(Address(reply_to),) if reply_to else ())


def identity_of(mailbox: Mailbox, email: str) -> Identity:
    known = (identity for identity in mailbox.identities if identity.address.email == email)
    return next(known, Identity(Address(email), ""))


def sender_at(mailbox: Mailbox, profile: Profile, email: str) -> Address:
    """Or the default, if the mailbox cannot send from there."""
    senders = senders_of(mailbox, profile)
    return next((one for one in senders if one.email == email), senders[0])
