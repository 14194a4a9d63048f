"""Whether a click still counts, given the card that it was made on."""

from bot.domain.card import Ref
from bot.domain.item import Item
from bot.domain.states import State
from bot.store.tables import Post
from bot.store.transaction import Transaction


async def clicked(tx: Transaction, ref: Ref) -> Item:
    """The card is redrawn whatever comes of the click, in case Slack shows it out of date."""
    item = await tx.items.get(ref.item_id)
    tx.changed(item)
    return item


async def current(tx: Transaction, ref: Ref, *states: State) -> Item | None:
    """The item, unless its state or its thread has changed since the card was drawn."""
    review = (item := await clicked(tx, ref)).review
    is_current = review.state in states and review.valid_from <= ref.revision <= review.revision
    return item if is_current else None


async def clicked_post(tx: Transaction, token: str) -> Post:
    post = await tx.posts.with_token(token)
    await tx.redraw(post)
    return post
