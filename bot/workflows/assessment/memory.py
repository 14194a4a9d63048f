"""What is known of a mailbox's correspondents, loaded for the threads at hand."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import islice

from sqlalchemy import delete, select

from bot.store.tables import CorrectionRow, ExampleRow, Mailbox, Person
from bot.store.transaction import Transaction
from triage.drafting.voice import Example, Voice, voice_for
from triage.envelope import Envelope
from triage.history import History
from triage.mail.message import Message, Thread
from triage.profile import Profile

RECENT_EXAMPLES = 150
EXAMPLES_TO_RECIPIENT = 30
# Databases limit how many values one query may name.
_ADDRESSES_AT_ONCE = 5000


class Memory:
    def __init__(self, tx: Transaction, mailbox: Mailbox, profile: Profile) -> None:
        self._tx, self._mailbox, self.profile = tx, mailbox, profile
        self._rows: dict[str, Person] = {}
        self._observed: set[str] = set()
        self._recent_examples: Sequence[ExampleRow] | None = None
        self.history = History()

    async def recall(self, messages: Iterable[Message]) -> None:
        """Everyone in these messages, and everyone whom an impostor might imitate."""
        tx, here = self._tx, Person.mailbox_id == self._mailbox.id
        people = list(await tx.all(select(Person).where(here, Person.written_to)))
        others = iter(_addresses(messages) - {person.address for person in people})
        while some := list(islice(others, _ADDRESSES_AT_ONCE)):
            people += await tx.all(select(Person).where(here, Person.address.in_(some)))
        corrections = select(CorrectionRow.correction).order_by(CorrectionRow.id)
        self._rows = {person.address: person for person in people}
        self.history = History(
            {person.address: person.relationship for person in people},
            deepcopy(self._mailbox.tuning),
            await tx.all(corrections.where(CorrectionRow.mailbox_id == self._mailbox.id)),
        )

    def observe(self, message: Message, others: Sequence[Message], *, attended: bool) -> None:
        # Observing changes records in place, and a row is saved only if it gets a new value.
        for address in _addresses([message, *others]) - self._observed:
            self._observed.add(address)
            if address in self.history.people:
                self.history.people[address] = deepcopy(self.history.people[address])
        self.history.observe(message, others, self.profile, attended=attended)

    def save(self) -> None:
        for address in self._observed & self.history.people.keys():
            relationship = self.history.people[address]
            if row := self._rows.get(address):
                row.relationship, row.written_to = relationship, relationship.sent > 0
            else:
                self._tx.add(
                    Person(
                        mailbox_id=self._mailbox.id,
                        address=address,
                        written_to=relationship.sent > 0,
                        relationship=relationship,
                    )
                )
        self._mailbox.tuning = self.history.tuning

    def is_contact(self, address: str) -> bool:
        return address in self.history.people and self.history.people[address].sent > 0

    async def voice(self, thread: Thread, envelope: Envelope) -> Voice:
        newest = select(ExampleRow).where(ExampleRow.mailbox_id == self._mailbox.id)
        newest = newest.order_by(ExampleRow.written_at.desc())
        if self._recent_examples is None:
            self._recent_examples = await self._tx.all(newest.limit(RECENT_EXAMPLES))
        rows = list(self._recent_examples)
        if len(rows) == RECENT_EXAMPLES:
            theirs = newest.where(ExampleRow.recipient == envelope.recipients[0])
            rows += await self._tx.all(theirs.limit(EXAMPLES_TO_RECIPIENT))
        examples = [row.example for row in dict.fromkeys(rows)]
        return voice_for(envelope.recipients, thread, self.profile, examples)


async def keep_example(
    tx: Transaction, mailbox_id: int, remote_id: str, example: Example | None
) -> None:
    """Replaces whatever was learned from that message before."""
    same = (ExampleRow.mailbox_id == mailbox_id, ExampleRow.remote_id == remote_id)
    await tx.execute(delete(ExampleRow).where(*same))
    if example and example.recipients:
        tx.add(
            ExampleRow(
                mailbox_id=mailbox_id,
                remote_id=remote_id,
                recipient=example.recipients[0],
                written_at=example.written_at,
                example=example,
                stored_at=tx.now,
            )
        )


def _addresses(messages: Iterable[Message]) -> set[str]:
    return {
        person.email
        for message in messages
        for person in (message.sender, *message.to, *message.cc, *message.reply_to)
    }
