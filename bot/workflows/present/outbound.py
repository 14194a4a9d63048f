"""Drafts, and mail that is to go later, as the views take them."""

from bot.domain.card import Ref
from bot.domain.draft import DraftPreview, DraftRef, Progress
from bot.domain.screens import Outbound, Scheduled
from bot.store.tables import DraftRow, Send
from bot.store.transaction import Transaction
from bot.workflows.outbox.files import copies_of
from bot.workflows.owner import Owner
from bot.workflows.present.cards import UNDO_LASTS, card_of

DRAFTS_ON_HOME = 2
SCHEDULED_ON_HOME = 10


async def preview_of(tx: Transaction, owner: Owner, row: DraftRow) -> DraftPreview:
    send = await tx.sends.of_draft(row.id)
    progress = _progress(row, send)
    stored = () if progress is Progress.SENT else row.draft.outgoing.stored
    return DraftPreview(
        DraftRef(row.id, row.revision),
        row.mailbox_id,
        row.draft,
        progress,
        await copies_of(tx, row, stored),
        row.notice,
        send.scheduled_for if send else None,
        owner.usual_sender,
        owner.provider(row.mailbox_id).name,
        await _card_of_sent(tx, send) if send else None,
        owner.mailbox(row.mailbox_id).has_calendar,
        owner.provider(row.mailbox_id).keeps_sent,
    )


async def _card_of_sent(tx: Transaction, send: Send) -> Ref | None:
    found = await tx.mail.find(send.mailbox_id, filter(None, [send.remote_id]))
    items = await tx.items.of_threads(send.mailbox_id, [row.thread_id for row in found.values()])
    its = [item for item in items if send.remote_id in item.assessment.strand]
    item = max(its, key=lambda one: one.assessment.last_at, default=None)
    return Ref(item.id, item.review.revision) if item else None


def _progress(row: DraftRow, send: Send | None) -> Progress:
    if send is None:
        return Progress.DISCARDED if row.discarded else Progress.OPEN
    if send.sent:
        return Progress.SENT
    if send.owner_asked:
        return Progress.IN_DOUBT
    return Progress.SENDING if send.claim else Progress.APPROVED


async def scheduled_of(tx: Transaction, owner: Owner, send: Send) -> Scheduled | None:
    if (at := send.scheduled_for) and send.draft_id:
        return Scheduled(
            send.id, at, await preview_of(tx, owner, await tx.drafts.get(send.draft_id))
        )
    if at and send.item_id:
        return Scheduled(send.id, at, await card_of(tx, owner, await tx.items.get(send.item_id)))
    return None


async def outbound_of(tx: Transaction, owner: Owner, later: list[Send]) -> Outbound:
    """`later` are the sends that are scheduled, soonest first."""
    listed = {send.draft_id for send in later if send.draft_id}
    rows = await tx.drafts.at_hand(tx.now - UNDO_LASTS, listed, DRAFTS_ON_HOME)
    scheduled = [await scheduled_of(tx, owner, send) for send in later[:SCHEDULED_ON_HOME]]
    drafts = [await preview_of(tx, owner, row) for row in rows]
    return Outbound(drafts, list(filter(None, scheduled)), len(later))
