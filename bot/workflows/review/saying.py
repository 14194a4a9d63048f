"""Words that the owner types under a card. They only ever make a preview, which has Approve."""

from collections.abc import Sequence
from dataclasses import replace

from bot.domain.item import Item
from bot.domain.reply import IN_PREVIEW, Source, Wish
from bot.domain.states import IN_FLIGHT, Actor, State
from bot.domain.transitions import on_reply
from bot.domain.typed import LONGEST_TYPED, Typed, card_number
from bot.store.tables import Post, PostKind
from bot.store.transaction import Transaction
from bot.workflows.assess import replies
from bot.workflows.assess.conversation import thread_of
from bot.workflows.outbox import approvals
from bot.workflows.owner import Owner
from bot.workflows.posting import queue_post
from bot.workflows.review.clicks import clicked_post
from bot.workflows.review.drafting import wishing

CARDS_TO_CHOOSE_FROM = 8
_NUMBERED = (PostKind.DIGEST, PostKind.ALERT, PostKind.CARD)


async def hear(tx: Transaction, owner: Owner, thread_ts: str, typed: Typed) -> None:
    """For a new message, and for one that was edited or deleted."""
    preview = await tx.posts.preview_of(typed.ts)
    before = preview.typed if preview else None
    if before and float(typed.changed_ts) <= float(before.changed_ts):
        return
    if typed.is_deleted and not preview:
        return
    parent = await tx.posts.posted_at(thread_ts)
    cards = await tx.entries.cards_of(parent) if parent else []
    named, words = _named_card(typed.words, parent, cards)
    if named and not (words or preview) and (asking := await tx.posts.asking_in(thread_ts)):
        await _attach(tx, owner, asking, named)  # A bare number answers "Which card?".
        return
    preview = preview or await queue_post(
        tx, PostKind.PREVIEW, thread_ts=thread_ts, typed_ts=typed.ts
    )
    # One more than the limit is enough to tell that it is too long.
    preview.typed = replace(typed, words=words[: LONGEST_TYPED + 1])
    answerable = [item for item in cards if _is_answerable(item)]
    only = cards if len(cards) == 1 else answerable if len(answerable) == 1 else []
    if item := named or await _card_of(tx, preview) or next(iter(only), None):
        await _attach(tx, owner, preview, item)
    elif not before:
        tx.entries.add(preview, await _likely_cards(tx, parent, cards))
    await tx.redraw(preview)


async def choose(tx: Transaction, owner: Owner, token: str, item_id: int) -> None:
    await _attach(tx, owner, await clicked_post(tx, token), await tx.items.get(item_id))


def _named_card(words: str, parent: Post | None, cards: Sequence[Item]) -> tuple[Item | None, str]:
    """Cards show their numbers only where a message holds several."""
    is_numbered = parent and parent.kind in _NUMBERED and len(cards) > 1
    if is_numbered and (found := card_number(words)) and 1 <= found[0] <= len(cards):
        return cards[found[0] - 1], found[1]
    return None, words


def _is_answerable(item: Item) -> bool:
    return item.state is State.PENDING and item.review.reply is not None


async def _likely_cards(tx: Transaction, parent: Post | None, cards: Sequence[Item]) -> list[Item]:
    """From the page that is on show. Under no card at all, whatever needs the owner most."""
    start = parent.offset if parent and parent.offset < len(cards) else 0
    ordered = [*cards[start:], *cards[:start]] or await tx.items.needing_you(CARDS_TO_CHOOSE_FROM)
    return list(filter(_is_answerable, ordered))[:CARDS_TO_CHOOSE_FROM]


async def _card_of(tx: Transaction, preview: Post) -> Item | None:
    return next(iter(await tx.entries.items_of(preview)), None) if preview.has_card else None


async def _attach(tx: Transaction, owner: Owner, preview: Post, item: Item) -> None:
    typed = preview.typed
    assert typed
    if former := await _card_of(tx, preview):
        await _take_back(tx, owner, former, typed)
        if any(one.due_at or one.sent for one in await tx.sends.made_in(former.id, typed.ts)):
            return  # Too late. The preview goes on showing what was sent.
    await tx.entries.clear(preview)
    tx.entries.add(preview, [item])
    preview.has_card = True
    await tx.redraw(preview)
    if typed.is_usable and _is_answerable(item):
        await _offer(tx, owner, item, typed)


async def _take_back(tx: Transaction, owner: Owner, item: Item, typed: Typed) -> None:
    """Words that were corrected or deleted must not go out, even if they were approved."""
    is_approved = any(one.due_at for one in await tx.sends.made_in(item.id, typed.ts))
    if is_approved and item.state is State.APPROVED:
        await approvals.withdraw(tx, owner, item)
    if not (reply := item.review.reply) or reply.typed_ts != typed.ts:
        return
    reply = replace(reply, typed_ts="", wish=None)
    # Answers keep their numbers while one of them is on its way.
    kept = reply if item.state in IN_FLIGHT else reply.replacing(IN_PREVIEW)
    await tx.apply(item, on_reply.offer(item, kept))


async def _offer(tx: Transaction, owner: Owner, item: Item, typed: Typed) -> None:
    reply, thread = item.review.reply, await thread_of(tx, owner, item)
    if not (reply and thread):
        return
    answer = replies.checked(reply.framed(typed.words, Source.TYPED), thread, typed.words)
    # The owner knows what they promise, but not that nothing is attached.
    answer = replace(answer, flags=tuple(flag for flag in answer.flags if not flag.supported))
    reply = replace(reply.replacing(IN_PREVIEW, [answer]), typed_ts=typed.ts)
    if owner.has_model:
        reply = wishing(tx, item, reply, Wish(answer))
    tx.audit(Actor.OWNER, "typed", item)
    await tx.apply(item, on_reply.offer_with(item, reply, None))
