"""What the world does to a mailbox on Dovecot."""

from dataclasses import dataclass
from datetime import timedelta
from email import message_from_bytes, policy
from functools import cached_property

from tests.support.world import BOSS, OWNER, QUESTION, address_of, letter


@dataclass
class Letter:
    raw: bytes
    uid: int = 0
    recipients: tuple[str, ...] = ()
    """Of one that was sent: those whom SMTP was given."""

    @cached_property
    def parsed(self):
        return message_from_bytes(self.raw, policy=policy.default)


async def start(world, post):
    """Connects it. Returns the first digest."""
    world.account_id = await world.connect(world.owner, post.mailbox, "imap")
    await world.advance(seconds=2)
    return world.latest


async def approve(world, surface, near=""):
    """Also waits for its copy."""
    await world.click(surface, "Approve", near=near)
    await world.advance(seconds=15)


class ImapCorrespondence:
    def __init__(self, server, clock):
        self.server, self.sink, self.clock = server, server.sink, clock
        self.mailbox = server.mailbox(address_of(OWNER))

    def deliver(self, raw, *, at=None, folder="INBOX", flags=()):
        return Letter(raw, self.mailbox.deliver(raw, folder, at or self.clock(), flags))

    def receive(self, sender=BOSS, subject="Layouts", text=QUESTION, *, ago=None, **options):
        at = self.clock() - (ago or timedelta())
        where = {key: options.pop(key) for key in ("folder", "flags") if key in options}
        mail = letter(sender, subject, text, at, **options)
        return self.deliver(mail.as_bytes(policy=policy.SMTP), at=at, **where)

    @property
    def sent(self):
        return [Letter(one.raw, 0, tuple(one.recipients)) for one in self.mailbox.deliveries]

    def held(self, folder="INBOX"):
        return [Letter(raw, uid) for uid, (raw, _) in self.mailbox.messages(folder).items()]

    def subjects(self, folder="INBOX"):
        return [one.parsed["Subject"] for one in self.held(folder)]

    def flags(self, folder="INBOX"):
        return {flag for _, flags in self.mailbox.messages(folder).values() for flag in flags}

    def file_its_own_copies(self):
        """As some servers do, which also replace the Message-ID."""

        def file(delivery):
            self.deliver(
                delivery.raw.replace(b"Message-ID: <", b"Message-ID: <its-own."), folder="Sent"
            )

        self.sink.on_delivery = file
