"""The owner puts threads away, and takes them back."""

from datetime import datetime, time, timedelta

from bot.domain.card import Ref
from bot.domain.choices import SnoozeFor
from bot.domain.states import State
from bot.domain.transitions import by_owner
from bot.store.errors import Gone
from bot.store.transaction import Transaction
from bot.workflows.assess.reconsidering import reassess_after
from bot.workflows.owner import Owner
from bot.workflows.review.clicks import clicked_post, current
from triage.daytime import next_local
from triage.followups import working_time_after
from triage.profile import Profile

MORNING = time(9)
WAIT_FOR = timedelta(days=3)
_PUT_AWAY = (State.SENT, State.SKIPPED, State.SNOOZED, State.WAITING, State.CLOSED)


async def skip(tx: Transaction, ref: Ref) -> None:
    if item := await current(tx, ref, State.PENDING):
        await tx.apply(item, by_owner.skip(item))


async def finish(tx: Transaction, ref: Ref) -> None:
    if item := await current(tx, ref, State.PENDING, State.WAITING):
        await tx.apply(item, by_owner.finish(item))


async def mute(tx: Transaction, ref: Ref) -> None:
    if item := await current(tx, ref, State.PENDING):
        await tx.apply(item, by_owner.mute(item))


async def archive(tx: Transaction, ref: Ref) -> None:
    if item := await current(tx, ref, State.PENDING):
        await tx.apply(item, by_owner.archive(item))


async def wait(tx: Transaction, owner: Owner, ref: Ref) -> None:
    if item := await current(tx, ref, State.PENDING):
        await tx.apply(
            item, by_owner.wait(item, working_time_after(tx.now, WAIT_FOR, owner.profile))
        )


async def snooze(tx: Transaction, owner: Owner, ref: Ref, length: SnoozeFor) -> None:
    if item := await current(tx, ref, State.PENDING):
        await tx.apply(item, by_owner.snooze(item, _wake_time(length, tx.now, owner.profile)))


def _wake_time(length: SnoozeFor, now: datetime, profile: Profile) -> datetime:
    if length is SnoozeFor.HOURS:
        return now + timedelta(hours=3)
    midnight = next_local(now, time(), profile)
    return next_local(midnight, MORNING, profile, weekday=0 if length is SnoozeFor.WEEK else None)


async def reopen(tx: Transaction, owner: Owner, ref: Ref) -> None:
    if item := await current(tx, ref, *_PUT_AWAY):
        if item.assessment.expired:
            raise Gone("Expired item")
        await reassess_after(tx, owner, {item: by_owner.reopen(item)})


async def wake(tx: Transaction, owner: Owner, ref: Ref) -> None:
    """It comes back as a card, as it would have when its time was up."""
    if item := await current(tx, ref, State.SNOOZED):
        await reassess_after(tx, owner, {item: by_owner.reopen(item, pin=True)})


async def archive_all(tx: Transaction, token: str, last_entry_id: int) -> None:
    """A digest can grow under the click, so the button names the last entry that it counted."""
    for entry, item in await tx.entries.archivable(await clicked_post(tx, token), last_entry_id):
        await tx.apply(item, by_owner.archive(item))
        entry.archived = True


async def restore_all(tx: Transaction, owner: Owner, token: str) -> None:
    archived = await tx.entries.archived(await clicked_post(tx, token))
    for entry, _ in archived:
        entry.archived = False
    await reassess_after(tx, owner, {item: by_owner.reopen(item) for _, item in archived})
