"""Slack names a thread only by a timestamp, which we lack for a post whose answer was lost.

What is typed under an unknown message therefore waits until every such post is accounted for.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.domain.typed import Typed
from bot.store.tables import Post, PostKind
from bot.store.transaction import Transaction
from bot.workflows.owner import Owner
from bot.workflows.review import saying

LOOK_AGAIN = timedelta(seconds=3)


async def hear(tx: Transaction, owner: Owner, thread_ts: str, typed: Typed) -> None:
    await hear_held(tx, owner)  # Those came first.
    if thread_ts == typed.ts or not (parents := await _possible_parents(tx, thread_ts, tx.now)):
        await saying.hear(tx, owner, thread_ts, typed)
        return
    await tx.posts.add(
        Post(kind=PostKind.HELD, created_at=tx.now, draw_at=None, thread_ts=thread_ts, typed=typed)
    )
    for parent in parents:  # It is looked for at once, as an undo window may be running.
        await tx.redraw(parent)


async def hear_held(tx: Transaction, owner: Owner) -> datetime | None:
    """Returns when to try again, if any must wait on."""
    again = None
    for held in await tx.posts.held():
        assert held.thread_ts and held.typed
        if await _possible_parents(tx, held.thread_ts, held.created_at):
            again = tx.now + LOOK_AGAIN
        else:
            await saying.hear(tx, owner, held.thread_ts, held.typed)
            await tx.posts.remove(held)
    return again


async def _possible_parents(tx: Transaction, thread_ts: str, heard_at: datetime) -> Sequence[Post]:
    return [] if await tx.posts.posted_at(thread_ts) else await tx.posts.in_doubt_since(heard_at)
