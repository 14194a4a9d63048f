"""An item's whole thread, for reading."""

from bot.domain.item import Item
from bot.domain.letter import Letter
from bot.store.transaction import Transaction
from bot.workflows.assess.conversation import thread_of
from bot.workflows.assess.placement import masked_person
from bot.workflows.owner import Owner
from triage.model.redaction import redact, redact_message


async def letters_of(tx: Transaction, owner: Owner, item: Item) -> list[Letter]:
    thread = await thread_of(tx, owner, item)
    return [
        Letter(
            masked_person(message.sender),
            [masked_person(person) for person in (*message.to, *message.cc)[:10]],
            message.sent_at,
            redact_message(message)[1],
            [redact(name) for name in message.attachments],
        )
        for message in (thread.whole if thread else ())
    ]
