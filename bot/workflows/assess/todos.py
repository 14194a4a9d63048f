"""The to-do list follows the threads: one line for each ask, deadline and promise."""

import re
from collections.abc import Sequence
from itertools import takewhile

from bot.domain.item import Item
from bot.store.tables import PostKind, TodoRow
from bot.store.transaction import Transaction
from bot.workflows.assess.conversation import Conversation
from triage.mail.message import Thread
from triage.model.redaction import redact
from triage.todos import todos_in


async def note(tx: Transaction, item: Item, conversation: Conversation, thread: Thread) -> None:
    """Whatever its card still asks is on the list, unless the owner ticked it."""
    found = {
        mail.remote_id: (message, todos)
        for message, todos in todos_in(thread, item.verdict, conversation.profile)
        if (mail := conversation.row_of(message.key))
    }
    if not found:
        return
    rows = await tx.todos.found_in(item.id)
    before = [(row.done_at, row.due) for row in rows]
    unanswered = takewhile(lambda row: not conversation.is_own(row), reversed(conversation.turns))
    superseded = {row.remote_id for row in unanswered} - found.keys()
    has_new_date = False
    for remote_id, (message, todos) in found.items():
        known = [row for row in rows if row.remote_id == remote_id]
        for row in known:
            if not (row.promised or row.ticked):
                row.done_at, row.due = None, todos[0].due
        person = item.gist.correspondent if todos[0].promised else message.sender
        who = redact(person.name) or person.email
        for todo in () if known else todos:
            ids = await tx.todos.others_asking(item.id, todo.text, who, todo.due, message.sent_at)
            subjects = await tx.items.subjects_of(ids) if ids else ()
            if any(_is_same_matter(subject, item.gist.subject) for subject in subjects):
                continue
            has_new_date |= todo.due is not None
            tx.add(
                TodoRow(
                    item_id=item.id,
                    remote_id=remote_id,
                    text=todo.text,
                    person=who,
                    due=todo.due,
                    promised=todo.promised,
                )
            )
    for row in rows:
        # A date gives way only to another date.
        if row.remote_id in superseded and not row.done_at and (has_new_date or not row.due):
            row.done_at = tx.now
    is_new = not found.keys() <= {row.remote_id for row in rows}
    if is_new or before != [(row.done_at, row.due) for row in rows]:
        tx.redraw_all(PostKind.TODO)


def _is_same_matter(subject: str, other: str) -> bool:
    """A reminder or a copy only adds to the subject, where another invoice changes it."""
    one, two = (set(re.findall(r"\w+", text.casefold())) for text in (subject, other))
    return one <= two or two <= one


async def adopt(tx: Transaction, item: Item, thread: Sequence[Item]) -> None:
    """A to-do goes with its message, when that passes from one of a thread's items to another."""
    others = [other.id for other in thread if other is not item]
    await tx.todos.hand_over(item.assessment.strand, others, item.id)
