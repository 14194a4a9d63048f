"""Queueing a message to the owner. The present job delivers it."""

from collections.abc import Iterable
from typing import Any

from bot.domain.jobs import Job
from bot.store.tables import Entry, Item, Post, PostKind
from bot.store.transaction import Transaction


async def queue_post(tx: Transaction, kind: PostKind, **fields: Any) -> Post:
    post = tx.add(Post(kind=kind, created_at=tx.now, draw_at=tx.now, **fields))
    await tx.flush()
    tx.wake(Job.PRESENT)
    return post


def list_in(tx: Transaction, post: Post, items: Iterable[Item], heading: str = "") -> None:
    for item in items:
        tx.add(Entry(post_id=post.id, item_id=item.id, heading=heading, revision=item.revision))


async def tell(tx: Transaction, text: str) -> None:
    await queue_post(tx, PostKind.NOTICE, text=text)
