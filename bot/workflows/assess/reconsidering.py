"""Applying a transition after which an item must be judged afresh, as every Undo is."""

from collections.abc import Iterable, Mapping

from bot.domain.item import Item
from bot.domain.states import Section, State
from bot.domain.transitions import ThenReassess, by_owner
from bot.store.transaction import Transaction
from bot.workflows.assess.assessor import reassess
from bot.workflows.owner import Owner


async def reassess_after(
    tx: Transaction, owner: Owner, changes: Mapping[Item, ThenReassess]
) -> None:
    """The one way back from wherever an item was put, so that no Undo forgets a step."""
    for item, change in changes.items():
        await tx.apply(item, change.transition)
    kept = {item: item.review.section for item, change in changes.items() if change.keeps_in_view}
    await reassess(tx, owner, changes)
    if sunk := [item for item, was in kept.items() if _has_sunk(item, was)]:
        for item in sunk:
            await tx.apply(item, by_owner.keep_in_view(item))
        await reassess(tx, owner, sunk)
    await promote(tx, [item for item, change in changes.items() if change.promotes])


def _has_sunk(item: Item, was: Section) -> bool:
    section = item.review.section
    is_unseen = section is Section.HANDLED and not item.assessment.dormant
    return is_unseen or (was is Section.NEEDS_YOU and section is not was)


async def promote(tx: Transaction, items: Iterable[Item]) -> None:
    """What the owner took up again, or ranked higher, moves up in the digests that count it."""
    for item in items:
        if item.state is State.PENDING and item.review.news_at is None:
            await tx.entries.promote(item)
