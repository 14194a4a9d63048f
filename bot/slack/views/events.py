"""An appointment on a card or a line, and the notice that its organizer changed it."""

from dataclasses import replace

from bot.domain.card import Booking, Card, change_id
from bot.domain.outgoing import Response
from bot.domain.viewer import Viewer
from bot.slack import controls
from bot.slack.blocks import Block, button, clip, link, section, short_links
from bot.slack.views.wording import day_of, span_of
from triage.mail.message import Event
from triage.model.text import some_of

_ADD = "Add to calendar"
_RESPONSES = {
    Response.ACCEPT: "you accepted",
    Response.MAYBE: "you said maybe",
    Response.DECLINE: "you declined",
}
_DATES_SHOWN = 3


def booking_blocks(card: Card, viewer: Viewer) -> list[Block]:
    return list(map(section, event_lines(card, viewer), event_buttons(card)))


def event_lines(card: Card, viewer: Viewer) -> list[str]:
    """The event, and then any change that later mail seems to make."""
    if (booking := card.booking) is None:
        return []
    event, proposed = booking.event, booking.proposed
    parts = [f"📅 {when_and_where(event, viewer)}"]
    if event.cancelled:
        parts.append("cancelled")
    elif booking.response is Response.DECLINE:
        parts.append(_RESPONSES[booking.response])
    else:
        parts += [_RESPONSES[booking.response]] if booking.response else []
        parts += ["on your calendar"] * booking.on_calendar
        parts += filter(None, [_clash(booking, viewer)])
    if proposed is None:
        return [" · ".join(parts)]
    change = "cancel it" if proposed.cancelled else f"move it to {when_and_where(proposed, viewer)}"
    return [" · ".join(parts), f"Later mail seems to {change}. I have changed nothing."]


def _clash(booking: Booking, viewer: Viewer) -> str:
    if dates := [day_of(date, viewer) for date in booking.clashing_dates]:
        return f"⚠️ clashes with your calendar on {some_of(dates, _DATES_SHOWN)}"
    if booking.clash:  # It may be the owner's own entry for this very thing.
        return f"⚠️ at the same time as “{clip(short_links(booking.clash), 60)}”"
    return "" if booking.clash is None else "⚠️ clashes with your calendar"


def event_buttons(card: Card) -> list[Block | None]:
    """One, or none, for each of its lines."""
    if (booking := card.booking) is None:
        return []
    proposed, change = booking.proposed, None
    if proposed and booking.may_change and (booking.on_calendar or not proposed.cancelled):
        label = "Remove from calendar" if proposed.cancelled else "Move it"
        label = label if booking.on_calendar else "Add at the new time"
        change = button(label, controls.ChangeEvent(*card.ref, change_id(proposed)))
    if booking.on_calendar or booking.event.cancelled or booking.response is Response.DECLINE:
        return [None, change]
    if not booking.link:
        add = button(_ADD, controls.AddToCalendar(*card.ref))
        return [add if card.has_calendar else None, change]
    # A link that holds a password appears only in a modal that the owner opened.
    return [
        button(_ADD, controls.Details(*card.ref))
        if booking.link_is_secret
        else calendar_link(card),
        change,
    ]


def calendar_link(card: Card) -> Block | None:
    booking = card.booking
    return (
        link(_ADD, booking.link)
        if booking and booking.link and not booking.event.cancelled
        else None
    )


def scope_of(event: Event) -> str:
    """What a response to it covers, where that needs saying."""
    if event.series:
        return "for the whole series"
    return "for this date only" if event.occurrence else ""


def event_changed(organizer: str, event: Event, viewer: Viewer) -> str:
    name = f"“{clip(short_links(event.title), 100)}”"
    if event.occurrence:
        date = Event("", event.occurrence, all_day=event.all_day)
        rest = "later dates, which you must move yourself" if event.onwards else "no other date"
        name = f"{name} of {span_of(date, viewer)}, and {rest}"
    if event.cancelled:
        return f"📅 {organizer} cancelled {name}. I took it off your calendar."
    return f"📅 {organizer} changed {name}. Your calendar now has {when_and_where(event, viewer)}."


def when_and_where(event: Event, viewer: Viewer) -> str:
    parts = [
        span_of(event, viewer),
        _repeats(event, viewer),
        clip(short_links(event.location), 80),
    ]
    return " · ".join(filter(None, parts))


def _repeats(event: Event, viewer: Viewer) -> str:
    if not (until := event.series and event.series.until):
        return "repeats" * bool(event.series)
    last = (
        span_of(replace(event, start=until, end=None), viewer)
        if event.all_day
        else day_of(until, viewer)
    )
    return f"repeats until {last}"
