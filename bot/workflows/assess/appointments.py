"""Appointments, as mail tells of them. Only its organizer's invitation changes one unasked."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from hashlib import sha256

from bot.domain.calendar import event_span
from bot.domain.engagement import CalendarChange, Engagement
from bot.domain.item import Item
from bot.domain.jobs import Job
from bot.domain.reply import Source
from bot.domain.states import State
from bot.store.tables import Appointment, Mailbox
from bot.store.transaction import Transaction
from triage.availability import Slot
from triage.mail.message import Event
from triage.mail.recurrence import ended_before, occurs_at
from triage.sightings import Sighting
from triage.text.domains import is_public, organisation

_AGREED = "agreed"
"""Begins the key of an event that no mail announced, but that the owner agreed to."""
_PREFIXES = re.compile(r"\A(?:\w{2,3} ?: ?)+")


async def note(
    tx: Transaction, item: Item, mailbox: Mailbox, sightings: Sequence[Sighting]
) -> Appointment | None:
    """Safe to repeat, and in any order: each appointment knows how recent its own news is.

    Returns the one that the item is about.
    """
    if current := await _agreed(tx, item):
        sightings = [one for one in sightings if _is_news_of(current, one)]
    if not sightings:
        item.assessment = replace(item.assessment, event_key=current.key if current else None)
        return current
    known = await tx.appointments.of(mailbox.id)
    diary = _Diary(tx, mailbox, item, list(known))
    before = {one: (one.event, one.proposed) for one in known}
    for sighting in sightings:
        if not sighting.is_revision:
            current = diary.enter(sighting) or current
    if current and sightings[-1].is_revision:
        _propose(current, sightings[-1])
    is_told_again = current is not None and current.key != item.assessment.event_key
    item.assessment = replace(item.assessment, event_key=current.key if current else None)
    for one in diary.known:
        event, proposed = before.get(one, (None, None))
        if mailbox.has_calendar and (one.event != event or (one is current and is_told_again)):
            _update_calendar(tx, one, write=event is None or _facts(event) != _facts(one.event))
        if event and (one.event, one.proposed) != (event, proposed):
            await show_change(tx, one)
    return current


async def agree(tx: Transaction, item: Item, mailbox: Mailbox, slot: Slot) -> None:
    """The owner has accepted a time, so the card offers its event, or to move the one it has."""
    known = await tx.appointments.find(mailbox.id, item.assessment.event_key)
    if known and known.event.start == slot.start and not known.event.cancelled:
        return
    if known and known.wanted and known.event.start > tx.now and not known.event.series:
        known.proposed = replace(known.event, start=slot.start, end=slot.end, cancelled=False)
        known.told_at = tx.now
        return
    if known and known.key.startswith(_AGREED) and not known.wanted:
        await tx.appointments.erase(known)
    person, subject = item.gist.correspondent, _PREFIXES.sub("", item.gist.subject)
    agreed = Appointment(
        mailbox_id=mailbox.id,
        key=_AGREED + _key_for(mailbox, f"{item.thread_id} {item.id} {tx.now}"),
        organizer=person.email,
        event=Event(f"{person.name or person.email}: {subject}", slot.start, slot.end),
        told_at=tx.now,
    )
    item.assessment = replace(item.assessment, event_key=tx.add(agreed).key)


async def agreed_times(tx: Transaction, but: Item) -> list[Slot]:
    """Those that the owner has accepted on other cards, and that are on no calendar."""
    return [
        Slot(*event_span(one.event))
        for one in await tx.appointments.with_prefix(_AGREED)
        if not (one.on_calendar or one.proposed or one.event.cancelled)
        if one.key != but.assessment.event_key
    ]


async def as_shown(tx: Transaction, found: Iterable[Engagement]) -> list[Engagement]:
    """Only the mail that told of an event may show that its title or place holds a secret."""
    told = await tx.appointments.all()
    secrets = {name: one.event.secrets for one in told for name in (one.key, one.event.uid) if name}

    def marked(one: Engagement) -> Engagement:
        known = (*one.event.secrets, *secrets.get(one.id, ()), *secrets.get(one.event.uid, ()))
        return replace(one, event=replace(one.event, secrets=known))

    return [marked(one).shown for one in found]


async def _agreed(tx: Transaction, item: Item) -> Appointment | None:
    key = item.assessment.event_key
    is_agreed = key and key.startswith(_AGREED)
    return await tx.appointments.find(item.mailbox_id, key) if is_agreed else None


def _is_news_of(agreed: Appointment, sighting: Sighting) -> bool:
    """The proposals that led to it are not, and nor is a "see you then"."""
    event = sighting.event
    differs = event.uid or event.cancelled or event.start != agreed.event.start
    return sighting.at > agreed.told_at and sighting.by == agreed.organizer and bool(differs)


def _key_for(mailbox: Mailbox, name: str) -> str:
    return sha256(f"{mailbox.address} {name}".encode()).hexdigest()


def _invitation_key(mailbox: Mailbox, uid: str, occurrence: datetime | None = None) -> str:
    return _key_for(mailbox, f"{uid} {occurrence.timestamp()}" if occurrence else uid)


class _Diary:
    def __init__(
        self, tx: Transaction, mailbox: Mailbox, item: Item, known: list[Appointment]
    ) -> None:
        self.tx, self.mailbox, self.item, self.known = tx, mailbox, item, known

    def enter(self, sighting: Sighting) -> Appointment | None:
        return self._invitation(sighting) if sighting.event.uid else self._prose(sighting)

    def _invitation(self, sighting: Sighting) -> Appointment | None:
        event = sighting.event
        related = [one for one in self.known if one.event.uid == event.uid]
        # Anyone who has seen an invitation knows its id; only its sender or organizer changes it.
        if any(sighting.by not in (one.organizer, one.event.organizer) for one in related):
            return None
        whole = next((one for one in related if one.series_key is None), None)
        if whole and event.onwards and event.cancelled and event.occurrence:
            event = replace(ended_before(whole.event, event.occurrence), sequence=event.sequence)
        known = next((one for one in related if one.event.occurrence == event.occurrence), None)
        if known is None and not (event.series or event.occurrence):
            told = (one for one in self._at_that_time(sighting) if one.organizer == sighting.by)
            known = next((one for one in told if not one.event.uid), None)
        if known is None:
            return self._add_invitation(sighting, whole)
        is_newer = (event.sequence, event.cancelled, sighting.at) > (
            known.event.sequence,
            known.event.cancelled,
            known.told_at,
        )
        if is_newer or not known.event.uid:
            _change(known, event, sighting)
            for one in related if known.series_key is None else ():
                _follow_series(one, event)
        elif (sighting.at, event.sequence) == (known.told_at, known.event.sequence):
            _read_again(known, event)
        return known

    def _add_invitation(self, sighting: Sighting, series: Appointment | None) -> Appointment:
        event = sighting.event
        added = self._add(_invitation_key(self.mailbox, event.uid, event.occurrence), sighting)
        if event.occurrence:
            added.series_key = series.key if series else _invitation_key(self.mailbox, event.uid)
            added.wanted = added.announce = bool(series and series.wanted)
        return added

    def _prose(self, sighting: Sighting) -> Appointment:
        told, thread = sighting.event, self.item.thread_id
        # Two people may each tell of an appointment of their own in one thread.
        keys = _key_for(self.mailbox, thread), _key_for(self.mailbox, f"{thread} {sighting.by}")
        own = [
            one
            for one in self.known
            if one.key == self.item.assessment.event_key
            or (one.key in keys and one.organizer == sighting.by)
        ]
        # A reminder, or a change, often comes in a thread of its own.
        found = [*own, *self._at_that_time(sighting), *self._moved_by(sighting)]
        if not (known := next(iter(found), None)):
            is_first = all(one.key != keys[0] for one in self.known)
            return self._add(keys[0] if is_first else keys[1], sighting)
        if known.key in keys and sighting.at == known.told_at and not known.event.uid:
            _read_again(known, told)
        elif known.event.series:
            return known
        elif told.cancelled:
            _propose(known, replace(sighting, event=replace(known.event, cancelled=True)))
        elif sighting.by == known.organizer and told.start != known.event.start:
            moved = replace(known.event, start=told.start, end=told.end)
            _propose(known, replace(sighting, event=moved))
        return known

    def _moved_by(self, sighting: Sighting) -> list[Appointment]:
        """The one that its sender has coming with the owner, if there is just one."""
        theirs = [
            one
            for one in self.known
            if sighting.is_move and one.organizer == sighting.by
            if one.told_at <= sighting.at < one.event.start
            if not (one.event.cancelled or one.event.series or one.series_key)
        ]
        return theirs if len(theirs) == 1 else []

    def _at_that_time(self, sighting: Sighting) -> list[Appointment]:
        """Those that start when it does, and have its sender, its firm or its title."""
        event, firm = sighting.event, organisation(sighting.by)
        # Two colleagues who want the same hour are a clash, not a reminder.
        is_one_party = not is_public(firm) and firm != organisation(self.mailbox.address)
        return [
            one
            for one in self.known
            if not one.event.cancelled and occurs_at(one.event, event.start)
            if one.organizer == sighting.by
            or (organisation(one.organizer) == firm and is_one_party)
            or (not event.uid and _is_named_in(one.event, event.title))
        ]

    def _add(self, key: str, sighting: Sighting) -> Appointment:
        appointment = Appointment(
            mailbox_id=self.mailbox.id,
            key=key,
            organizer=sighting.by,
            event=sighting.event,
            told_at=sighting.at,
        )
        self.known.append(self.tx.add(appointment))
        return appointment


def _is_named_in(event: Event, title: str) -> bool:
    """A subject of one word, such as "Appointment", names nothing."""
    is_a_name = bool(event.uid and event.title) or len(event.title.split()) > 1
    return is_a_name and event.title.casefold() in title.casefold()


def _facts(event: Event) -> tuple[object, ...]:
    return event.title, event.start, event.end, event.location, event.cancelled, event.series


def _change(known: Appointment, event: Event, sighting: Sighting) -> None:
    known.announce |= known.wanted and _facts(event) != _facts(known.event)
    known.event, known.proposed, known.clash, known.clashing_dates = event, None, None, ()
    known.organizer, known.told_at = sighting.by, sighting.at


def _follow_series(one: Appointment, series: Event) -> None:
    """A date that was moved by itself goes when the series no longer has it."""
    date = one.event.occurrence
    if date and (series.cancelled or not occurs_at(series.unskipped, date)):
        one.event = replace(one.event, cancelled=True)


def _read_again(known: Appointment, event: Event) -> None:
    """The same message reads differently, as it does once the owner's time zone has changed."""
    if known.event.cancelled:
        return
    if not known.wanted:
        known.event = event
    elif (event.start, event.end) != (known.event.start, known.event.end):
        known.proposed = event
    elif known.proposed and not known.proposed.cancelled:
        known.proposed = None


def _propose(known: Appointment, sighting: Sighting) -> None:
    if sighting.at >= known.told_at:
        known.proposed = None if _facts(sighting.event) == _facts(known.event) else sighting.event


async def add(tx: Transaction, appointment: Appointment) -> None:
    """The owner wants it on their calendar."""
    for one in (appointment, *await tx.appointments.exceptions_to(appointment)):
        one.wanted = True
        _update_calendar(tx, one, write=True)
    await show_change(tx, appointment)


async def follow_change(tx: Transaction, mailbox_id: int, change: CalendarChange) -> None:
    """The owner has moved or cancelled an event, which a card may have added."""
    if appointment := await tx.appointments.find(mailbox_id, change.engagement.id):
        now = change.engagement.event
        event = replace(appointment.event, start=now.start, end=now.end, all_day=now.all_day)
        appointment.event, appointment.told_at = replace(event, cancelled=not change.after), tx.now
        appointment.on_calendar = appointment.wanted = change.after is not None
        await show_change(tx, appointment)


async def accept_change(tx: Transaction, appointment: Appointment, proposed: Event) -> None:
    appointment.event, appointment.proposed, appointment.clash = proposed, None, None
    appointment.told_at = max(appointment.told_at, tx.now)
    await add(tx, appointment)


def _update_calendar(tx: Transaction, appointment: Appointment, *, write: bool) -> None:
    appointment.due_at, appointment.unwritten = tx.now, appointment.unwritten or write
    tx.wake(Job.CALENDAR, appointment.mailbox_id)


async def less_exceptions(tx: Transaction, appointment: Appointment) -> Event:
    """Its event without the dates that were moved or cancelled, which are events of their own."""
    event = appointment.event
    exceptions = await tx.appointments.exceptions_to(appointment) if event.uid else ()
    dates = [one.event.occurrence for one in exceptions if one.event.occurrence]
    if event.series is None:
        return replace(event, cancelled=True) if event.start in dates else event
    return replace(event, series=replace(event.series, skipped=(*event.series.skipped, *dates)))


async def show_change(tx: Transaction, appointment: Appointment) -> None:
    keys = [key for key in (appointment.key, appointment.series_key) if key]
    for item in await tx.items.about_events(appointment.mailbox_id, keys):
        tx.changed(item)
        # Its card may offer a response that no longer fits.
        if item.state is State.PENDING and item.review.reply and item.review.reply.by(Source.RSVP):
            item.assessment = replace(item.assessment, revisit_at=tx.now)
            tx.wake(Job.UPKEEP)
