"""A response that is none of a card's three: to one date, from the calendar, or a second one."""

from dataclasses import dataclass, replace

from bot.domain.card import Ref
from bot.domain.draft import Draft, Occurrence
from bot.domain.engagement import Engagement
from bot.domain.item import Item
from bot.domain.notice import InvalidForm, Notice, NoticeKind
from bot.domain.outgoing import Outgoing, Response, Rsvp
from bot.store.tables import Mailbox
from bot.store.transaction import Transaction
from bot.workflows.assess import appointments
from bot.workflows.assess.conversation import thread_of
from bot.workflows.assess.identities import sender_at
from bot.workflows.assess.invitations import (
    DATES_OFFERED,
    WORDS,
    Invitation,
    invitation_in,
    rsvp_envelope,
)
from bot.workflows.owner import Owner
from bot.workflows.review import drafts
from triage.envelope import Envelope
from triage.mail.message import Address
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
    invitation, mailbox = options.invitation, owner.mailbox(item.mailbox_id)
    envelope = rsvp_envelope(invitation, mailbox, owner.profile)
    rsvp = invitation.rsvp(response, chosen[0].event)
    await _save(tx, key, mailbox, envelope, rsvp, _shown(chosen[0]))


async def respond_to_event(
    tx: Transaction, owner: Owner, mailbox: Mailbox, key: str, found: Engagement, response: Response
) -> None:
    """To one that is on the calendar, however long ago its invitation came."""
    [shown] = await appointments.as_shown(tx, [found])
    sender = sender_at(mailbox, owner.profile, found.attendee)
    envelope = Envelope(sender, (Address(found.event.organizer),), (), "", "", ())
    rsvp = Rsvp(response, found.event, found.attendee)
    await _save(tx, key, mailbox, envelope, rsvp, Occurrence(shown.event, clashes=False))


async def _save(
    tx: Transaction, key: str, mailbox: Mailbox, envelope: Envelope, rsvp: Rsvp, shown: Occurrence
) -> None:
    words = WORDS[rsvp.response]
    # In a thread of its own, as it does not answer what a card asks.
    subject = f"{words}: {rsvp.event.title}"
    envelope = replace(envelope, subject=subject, in_reply_to="", references=())
    outgoing = Outgoing(envelope, words, rsvp=rsvp)
    draft = Draft(outgoing, words, f"{words}: {shown.event.title}", occurrence=shown)
    await drafts.save(tx, await tx.drafts.with_key(key), key, mailbox.id, draft, "response")
