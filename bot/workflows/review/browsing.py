"""The owner looks at more than a message shows."""

from bot.domain.card import Ref
from bot.domain.states import Section
from bot.store.tables import PostKind
from bot.store.transaction import Transaction
from bot.workflows.posting import queue_post
from bot.workflows.review import searching
from bot.workflows.review.clicks import clicked_post


async def open_card(tx: Transaction, ref: Ref) -> None:
    item = await tx.items.get(ref.item_id)
    tx.entries.add(await queue_post(tx, PostKind.CARD), [item])


async def turn_page(tx: Transaction, token: str, section: Section, offset: int) -> None:
    post = await clicked_post(tx, token)
    starts = {*post.trail, post.offset} if section is post.showing else ()
    post.trail = tuple(sorted(start for start in starts if start < offset))
    post.showing, post.offset, post.worked_on = section, offset, ()
    if post.kind is PostKind.SEARCH:
        await searching.go_on(tx, await tx.searches.shown_in(post))
