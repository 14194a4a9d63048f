"""Stored mail text expires after 30 days, unless its thread is still open."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.domain.card import Gist
from bot.domain.item import Item
from bot.domain.mail import Purpose
from bot.domain.transitions import by_time
from bot.store.tables import Appointment
from bot.store.transaction import Transaction
from triage.mail.message import Address
from triage.mail.recurrence import upcoming

KEEP_FOR = timedelta(days=30)
KEEP_FILES_FOR = timedelta(days=7)
ROWS_AT_ONCE = 500


async def expire(tx: Transaction) -> bool:
    """Returns True if there is more to do. Ids, scores and counts stay."""
    cutoff = tx.now - KEEP_FOR
    rows = await tx.expiry.mail(cutoff, ROWS_AT_ONCE)
    for row in rows:
        row.content, row.error, row.stored_at = None, "", None
    # A later report must read those days again.
    if forgotten := {row.mailbox_id for row in rows if row.purpose == Purpose.LOOK_BACK}:
        await tx.mailboxes.forget_look_back(forgotten)
    await _expire_items(tx, items := await tx.expiry.items(cutoff, ROWS_AT_ONCE))
    for example in (examples := await tx.expiry.examples(cutoff, ROWS_AT_ONCE)):
        example.example, example.stored_at = replace(example.example, text=""), None
    if ROWS_AT_ONCE in (len(rows), len(items), len(examples)):
        return True
    await tx.expiry.blank_sends(cutoff)
    await tx.expiry.erase_found(cutoff)
    await tx.expiry.erase_drafts(cutoff)
    for file in (unsent := await tx.expiry.unsent_files(tx.now - KEEP_FILES_FOR)):
        await tx.redraw_holder(file)
    await tx.files.erase(unsent)
    await tx.expiry.erase_todos(cutoff)
    await tx.expiry.erase_posts(cutoff)
    await tx.posts.forget_expired_urls()
    await _expire_appointments(tx, cutoff)
    return False


async def _expire_items(tx: Transaction, items: Sequence[Item]) -> None:
    for item in items:
        await tx.apply(item, by_time.expire(item))
        verdict = item.verdict
        verdict = replace(
            verdict,
            signals=tuple(replace(line, why="") for line in verdict.signals),
            adjustments=tuple(replace(line, why="") for line in verdict.adjustments),
            reasons=(),
            ask="",
            other_asks=(),
            awaited=(),
        )
        gist = Gist(Address(item.gist.correspondent.email), "", expired=True)
        item.assessment = replace(
            item.assessment, verdict=verdict, gist=gist, expired=True, revisit_at=None
        )
        item.consultation = replace(item.consultation, reading=None, summary=None)


async def _expire_appointments(tx: Transaction, cutoff: datetime) -> None:
    appointments = await tx.appointments.all()
    kept = {
        one.key
        for one in appointments
        if one.told_at >= cutoff
        or ((one.wanted or not one.event.series) and _is_ahead(one, tx.now))
    }
    for one in appointments:
        # A series needs its exceptions, or the dates that they cancelled would come back.
        if one.key not in kept and not (one.series_key in kept and one.wanted):
            await tx.appointments.erase(one)


def _is_ahead(appointment: Appointment, now: datetime) -> bool:
    return not appointment.event.cancelled and upcoming(appointment.event, now).start >= now
