"""How each message was filed, and whether it was then answered: what the ranker learns from."""

from collections.abc import Sequence

from bot.domain.item import Item
from bot.domain.states import Section
from bot.store.tables import Judgement
from bot.store.transaction import Transaction
from bot.workflows.assess.conversation import Conversation


def note(
    tx: Transaction,
    item: Item,
    conversation: Conversation,
    earlier: Sequence[Judgement],
    *,
    attended: bool,
) -> None:
    """`earlier` are the item's judgements, oldest first."""
    last = earlier[-1] if earlier else None
    newest = conversation.newest
    if last and newest.remote_id != last.remote_id:
        askers = [r.content.sender for r in conversation.rows if r.content and not r.fresh]
        for row in conversation.arrivals:
            if conversation.is_own(row):
                last.answered = True
            elif row.content and not row.content.automation and row.content.sender not in askers:
                last.answered_by_another = True
    if conversation.is_own(newest):
        return
    surfaced = item.review.section is not Section.CAN_GO
    if last and last.remote_id == newest.remote_id:
        if (
            item.review.news_at
        ):  # Until a digest has shown it, the model may still change the verdict.
            last.category, last.surfaced = item.verdict.category, surfaced
    elif newest in conversation.arrivals:
        tx.add(
            Judgement(
                item_id=item.id,
                remote_id=newest.remote_id,
                received_at=conversation.last_at,
                category=item.verdict.category,
                surfaced=surfaced,
                attended=attended,
                features=item.verdict.features or None,
            )
        )
