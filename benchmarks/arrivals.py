"""A real mailbox, mail by mail, as the bot would have met it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from bot.domain.reply import Reply
from bot.offline.export import open_export
from bot.offline.owner import with_owner
from bot.workflows.assess.replies import grounds
from tests.support.reader import read
from triage.drafting.drafts import Brief
from triage.drafting.frame import Frame
from triage.drafting.voice import Example, example_from, voice_for
from triage.envelope import address_reply
from triage.history import History
from triage.mail.message import Address, Message, Thread
from triage.pipeline import assess
from triage.profile import Profile
from triage.verdict import Category, Verdict

RECENT_EXAMPLES = 150
_CARDS = (Category.URGENT, Category.IMPORTANT, Category.ROUTINE)


@dataclass(frozen=True)
class Arrival:
    key: str
    """Its thread's."""
    thread: Thread
    """As it stood then, with this mail last."""
    verdict: Verdict
    profile: Profile
    examples: list[Example]
    """What the owner had written by then."""
    whole_thread: list[Message]
    """It fills up with the later mail as the replay goes on."""

    @property
    def id(self) -> str:
        return sha256(self.thread.last.key.encode()).hexdigest()[:10]

    @property
    def gets_answers(self) -> bool:
        return self.verdict.needs_reply and self.verdict.category in _CARDS

    def draft_request(self, summary: str = "") -> tuple[Reply, Brief] | None:
        """The card's empty reply, and what a model would be told. None if it reaches nobody."""
        profile, thread, verdict = self.profile, self.thread, self.verdict
        aliases = [Address(email, profile.name) for email in profile.addresses]
        envelope = address_reply(thread.find(verdict.about), thread, profile, aliases, bool)
        if not (envelope and (seen := grounds(Reply(envelope, Frame()), verdict, thread, profile))):
            return None
        theirs = [one for one in self.examples if envelope.recipients[0] in one.recipients]
        examples = [*self.examples[-RECENT_EXAMPLES:], *theirs]
        voice = voice_for(envelope.recipients, seen, profile, examples)
        now = thread.last.sent_at
        brief = Brief(seen, envelope.to, envelope.cc, profile, verdict, voice, now, summary)
        return Reply(envelope, Frame(voice.greeting, voice.sign_off)), brief


def arrivals(path: Path) -> Iterator[Arrival]:
    """Each received mail, judged by rules when it came. Raises UserError."""
    history = History()
    threads: dict[str, list[Message]] = defaultdict(list)
    examples: list[Example] = []
    with open_export(path, datetime.now(UTC)) as export:
        profile = with_owner(Profile(), export)
        for key, unread in export.pairs(export.slots):
            message, earlier = read(unread), threads[key]
            if not profile.wrote(message):
                thread = Thread((*earlier, message))
                verdict = assess(thread, profile, history, message.sent_at)
                yield Arrival(key, thread, verdict, profile, examples, earlier)
            elif example := example_from(message, earlier[-1] if earlier else None, profile):
                examples = [*examples, example]
            history.observe(message, earlier, profile)
            earlier.append(message)
