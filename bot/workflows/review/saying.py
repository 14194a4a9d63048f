"""Words that the owner types under a card. They only ever make a preview, which has Approve."""

from collections.abc import Sequence
from dataclasses import replace

from bot.domain.item import Item
from bot.domain.reply import IN_PREVIEW, SUGGESTED, Answer, Reply, Source, Wish
from bot.domain.states import IN_FLIGHT, Actor, Alert, State
from bot.domain.transitions import on_reply
from bot.domain.typed import LONGEST_TYPED, Typed, card_number
from bot.store.tables import Post, PostKind
from bot.store.transaction import Transaction
from bot.workflows.assess.checking import Checker
from bot.workflows.assess.conversation import thread_of
from bot.workflows.outbox import approvals, files
from bot.workflows.owner import Owner
from bot.workflows.posting import queue_post
from bot.workflows.review import drafts, searching
from bot.workflows.review.clicks import clicked_post
from bot.workflows.review.drafting import wishing
from triage.answers import attached_line
from triage.drafting.commitments import unsupported
from triage.text.language import language_of

CARDS_TO_CHOOSE_FROM = 8
_NUMBERED = (PostKind.DIGEST, PostKind.ALERT, PostKind.CARD)


async def hear(tx: Transaction, owner: Owner, thread_ts: str, typed: Typed) -> None:
    """For a new message, and for one that was edited or deleted."""
    parent = await tx.posts.posted_at(thread_ts)
    if parent and parent.draft_id:
        await drafts.hear(tx, await tx.drafts.get(parent.draft_id), typed)
        return
    preview = await tx.posts.preview_of(typed.ts)
    before = preview.typed if preview else None
    if before and float(typed.changed_ts) <= float(before.changed_ts):
        return
    if typed.is_deleted and not preview:
        return
    if is_elsewhere := parent is None:  # There a number is that of the latest digest.
        parent = next(iter(await tx.posts.latest_digests(1)), None)
    cards = await tx.entries.cards_of(parent) if parent else []
    named, words = _named_card(typed.words, parent, cards)
    is_bare_number = named and not (words or typed.uploads or preview)
    if named and is_bare_number and (last := await tx.posts.last_preview_in(thread_ts)):
        # A number alone names the card for the words before it.
        if last.typed and named is not await _card_of(tx, last):
            await _attach(tx, owner, last, named)
        return
    preview = preview or await queue_post(
        tx, PostKind.PREVIEW, thread_ts=thread_ts, typed_ts=typed.ts
    )
    number = typed.words.removesuffix(words) if named else ""
    # One more than the limit is enough to tell that it is too long.
    preview.typed = replace(typed, words=words[: LONGEST_TYPED + 1], number=number)
    # Of several, even the last open card is not assumed: the words may follow up on another's.
    only = cards[0] if len(cards) == 1 and not is_elsewhere else None
    if only and parent and parent.kind is PostKind.FOUND_CARD and not before:
        await searching.open_for_a_reply(tx, owner, only)
    if item := named or await _card_of(tx, preview) or only:
        await _attach(tx, owner, preview, item)
        if parent:
            parent.work_on(item.id)
    else:
        await _ask_which(tx, preview)


async def is_being_sent(tx: Transaction, typed: Typed) -> bool:
    """An earlier version of it is past withdrawing, and may yet be given back."""
    preview = await tx.posts.preview_of(typed.ts)
    if not (preview and (item := await _card_of(tx, preview))):
        return False
    send = await tx.sends.of_typed(item.id, typed.ts)
    return send is not None and not send.sent and item.state is not State.APPROVED


async def choose(tx: Transaction, owner: Owner, token: str, item_id: int) -> None:
    await _attach(tx, owner, await clicked_post(tx, token), await tx.items.get(item_id))


async def unchoose(tx: Transaction, owner: Owner, token: str) -> None:
    """What was taken for a card's number is part of the words."""
    preview = await clicked_post(tx, token)
    if (typed := preview.typed) and typed.number and await _detach(tx, owner, preview):
        preview.typed = replace(typed, words=typed.number + typed.words, number="")
        await _ask_which(tx, preview)


def _named_card(words: str, parent: Post | None, cards: Sequence[Item]) -> tuple[Item | None, str]:
    """Cards show their numbers only where a message holds several."""
    is_numbered = parent and parent.kind in _NUMBERED and len(cards) > 1
    if is_numbered and (found := card_number(words)) and 1 <= found[0] <= len(cards):
        return cards[found[0] - 1], found[1]
    return None, words


def _is_answerable(item: Item) -> bool:
    return item.state is State.PENDING and item.review.reply is not None


async def _ask_which(tx: Transaction, preview: Post) -> None:
    """Among the cards from the page on show. Under no card, among those that need the owner."""
    parent = await tx.posts.posted_at(preview.thread_ts or "")
    cards = await tx.entries.cards_of(parent) if parent else []
    start = parent.offset if parent else 0
    ordered = [*cards[start:], *cards[:start]] or await tx.items.needing_you(CARDS_TO_CHOOSE_FROM)
    await _list(tx, preview, list(filter(_is_answerable, ordered))[:CARDS_TO_CHOOSE_FROM])
    preview.has_card = False


async def _list(tx: Transaction, preview: Post, items: Sequence[Item]) -> None:
    await tx.entries.clear(preview)
    tx.entries.add(preview, items)
    await tx.redraw(preview)


async def _card_of(tx: Transaction, preview: Post) -> Item | None:
    return next(iter(await tx.entries.items_of(preview)), None) if preview.has_card else None


async def _attach(tx: Transaction, owner: Owner, preview: Post, item: Item) -> None:
    if (typed := preview.typed) and await _detach(tx, owner, preview):
        await _list(tx, preview, [item])
        preview.has_card = True
        if typed.is_usable and _is_answerable(item):
            await _offer(tx, owner, item, typed)


async def _detach(tx: Transaction, owner: Owner, preview: Post) -> bool:
    """Takes its words and files off their card, even if approved. False if that is too late."""
    if not ((ts := preview.typed_ts) and (item := await _card_of(tx, preview))):
        return True
    if send := await tx.sends.of_typed(item.id, ts):
        if send.sent or item.state is not State.APPROVED:
            return False
        await approvals.withdraw(tx, owner, item)
    if (reply := item.review.reply) is None:
        return True
    if item.state in IN_FLIGHT:  # Answers keep their numbers while one of them is on its way.
        kept = replace(reply, typed_ts=reply.typed_ts * (reply.typed_ts != ts))
    else:
        kept = reply.replacing(IN_PREVIEW) if reply.typed_ts == ts else reply
        kept = replace(kept, files=tuple(file for file in kept.files if file.typed_ts != ts))
        await files.keep(tx, item, kept.files)
    await tx.apply(item, on_reply.offer(item, kept))
    return True


async def _offer(tx: Transaction, owner: Owner, item: Item, typed: Typed) -> None:
    reply, thread = item.review.reply, await thread_of(tx, owner, item)
    if not (reply and thread):
        return
    reply = replace(reply, files=typed.files_after(reply.files))
    await files.keep(tx, item, reply.files)
    # A file by itself joins the words that were typed before it.
    if typed.words or not reply.typed_ts:
        words = typed.words or attached_line(language_of(thread.find(item.verdict.about).text))
        checker = Checker(thread, owner.profile, tx.now)
        answer = checker.checked(_typed_answer(reply, words), reply, words)
        # The owner knows what they promise, but not that nothing is attached.
        answer = replace(answer, flags=unsupported(answer.flags))
        reply = replace(reply.replacing(IN_PREVIEW, [answer]), typed_ts=typed.ts)
        if owner.has_model and typed.words:
            reply = wishing(tx, item, reply, Wish(answer))
    tx.audit(Actor.OWNER, "typed", item)
    untold = item.review.notice if item.review.alert is Alert.NOT_SENT else None
    await tx.apply(item, on_reply.offer_with(item, reply, untold))


def _typed_answer(reply: Reply, words: str) -> Answer:
    """Addressed as the card's first answer is, which for an introduction is to the newcomer."""
    first = None if reply.is_edited else next(iter(reply.by(*SUGGESTED)), None)
    return reply.framed_like(first, words, Source.TYPED)
