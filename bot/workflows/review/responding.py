"""A response to one date of a series, or another response than the owner gave before."""

from dataclasses import dataclass, replace

from bot.domain.card import Ref
from bot.domain.draft import Draft, Occurrence
from bot.domain.item import Item
from bot.domain.notice import InvalidForm, Notice, NoticeKind
from bot.domain.outgoing import Outgoing, Response
from bot.store.transaction import Transaction
from bot.workflows.assess import appointments
from bot.workflows.assess.conversation import thread_of
from bot.workflows.assess.invitations import (
    DATES_OFFERED,
    WORDS,
    Invitation,
    invitation_in,
    rsvp_envelope,
)
from bot.workflows.owner import Owner
from bot.workflows.review import drafts
from triage.mail.recurrence import next_dates
from triage.sightings import masked


@dataclass(frozen=True, slots=True)
class _Options:
    invitation: Invitation
    occurrences: list[Occurrence]
    """The whole of it first. They are not masked."""


async def _options(tx: Transaction, owner: Owner, item: Item) -> _Options | None:
    known = await tx.appointments.find(item.mailbox_id, item.assessment.event_key)
    thread = await thread_of(tx, owner, item)
    if not (known and thread) or item.verdict.warnings:
        return None
    found = (invitation_in(one, known, owner.profile, tx.now) for one in reversed(thread.messages))
    if (invitation := next(filter(None, found), None)) is None:
        return None
    dates = next_dates(await appointments.less_exceptions(tx, known), tx.now, DATES_OFFERED)
    single = (Occurrence(date, date.start in known.clashing_dates) for date in dates)
    whole = Occurrence(invitation.event, known.clash is not None or bool(known.clashing_dates))
    return _Options(invitation, [whole, *single])


def _shown(occurrence: Occurrence) -> Occurrence:
    return replace(occurrence, event=masked(replace(occurrence.event, guests=())))


async def choices(tx: Transaction, owner: Owner, item: Item) -> list[Occurrence]:
    options = await _options(tx, owner, item)
    return list(map(_shown, options.occurrences)) if options else []


async def respond(
    tx: Transaction, owner: Owner, ref: Ref, key: str, occurrence: str, response: Response
) -> None:
    item = await tx.items.get(ref.item_id)
    options = await _options(tx, owner, item)
    chosen = [one for one in (options.occurrences if options else ()) if one.key == occurrence]
    if not (options and chosen):
        raise InvalidForm(response=Notice(NoticeKind.INVITATION_CHANGED))
    invitation, shown, words = options.invitation, _shown(chosen[0]), WORDS[response]
    # In a thread of its own, as it does not answer what the card asks.
    envelope = replace(
        rsvp_envelope(invitation, owner.mailbox(item.mailbox_id), owner.profile),
        subject=f"{words}: {chosen[0].event.title}",
        in_reply_to="",
        references=(),
    )
    outgoing = Outgoing(envelope, words, rsvp=invitation.rsvp(response, chosen[0].event))
    draft = Draft(outgoing, words, f"{words}: {shown.event.title}", occurrence=shown)
    await drafts.save(tx, await tx.drafts.with_key(key), key, item.mailbox_id, draft, "response")
