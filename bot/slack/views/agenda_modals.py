"""The owner's calendar: a week of it, and the form for one event."""

from collections.abc import Mapping
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.domain.engagement import LONGEST_TEXT, Engagement, Rhythm
from bot.domain.screens import Agenda
from bot.domain.viewer import Viewer
from bot.slack import controls
from bot.slack.blocks import (
    VIEW_BLOCKS,
    Block,
    actions,
    button,
    clip,
    context,
    field,
    form,
    header,
    modal,
    option,
    section,
    short_links,
    text_input,
)
from bot.slack.views.changes import RHYTHMS
from bot.slack.views.events import scope_of, when_and_where
from bot.slack.views.mail_fields import boxes, one_of, people_field, response_field, time_field
from bot.slack.views.wording import counted, day_of
from triage.mail.message import Address, Event

ALL_DAY, PRIVATE, FREE, VIDEO, CANCEL = "all_day", "private", "free", "video", "cancel"
_ONCE = "once"
_MOST_LISTED = VIEW_BLOCKS - 15
_TITLE = "Calendar"


def waiting_modal() -> Block:
    return modal(_TITLE, [section("Asking your calendar…")])


def agenda_modal(agenda: Agenda, viewer: Viewer) -> Block:
    def turn(label: str, week: int) -> Block | None:
        return button(label, controls.OpenAgenda(week)) if 0 <= week <= controls.LAST_WEEK else None

    def row(mailbox_id: int, one: Engagement) -> Block:
        title = clip(short_links(one.event.title), 100)
        lines = [title, when_and_where(one.event, viewer)]
        lines[-1] += f" · {counted(len(one.guests), 'guest')}" * bool(one.guests)
        change = button("Change", controls.EditEvent(mailbox_id, one.id))
        respond = button("Respond", controls.RespondToEvent(mailbox_id, one.id))
        way_on = change if one.may_be_changed else respond if one.takes_response else None
        return section("\n".join(lines), way_on)

    week, listed = agenda.week, agenda.listed
    hidden = len(listed[_MOST_LISTED:])
    blocks = [
        header(f"{day_of(agenda.start, viewer)} – {day_of(agenda.start + timedelta(6), viewer)}"),
        *actions(
            button("New event", controls.NewEvent()),
            turn("Earlier", week - 1),
            turn("Later", week + 1),
        ),
        *(context(f"⚠️ I can't read the calendar of {who}. {why}") for who, why in agenda.troubles),
        *(row(*one) for one in listed[:_MOST_LISTED]),
        *[context(f"and {hidden:,} more")] * bool(hidden),
        *[section("Nothing is on it.")] * (not (listed or agenda.troubles)),
    ]
    return modal(_TITLE, blocks)


def response_modal(mailbox_id: int, shown: Engagement, viewer: Viewer) -> Block:
    event = shown.event
    about = " · ".join(filter(None, [when_and_where(event, viewer), scope_of(event)]))
    blocks = [section(f"{short_links(event.title)}\n{about}"), response_field()]
    return form("Respond", controls.EventResponseForm(mailbox_id, shown.id), "Preview", blocks)


def event_modal(
    calendars: Mapping[int, str],
    viewer: Viewer,
    shown: Engagement | None = None,
    *,
    before: Engagement | None = None,
    title: str = "",
    notes: str = "",
    draft_id: int = 0,
    cancels: bool = False,
) -> Block:
    """`calendars` are addresses by mailbox id, the default first. `shown` fills it in."""
    event, mailbox_id = shown.event if shown else None, next(iter(calendars))
    start, end = _picked(event, viewer) if event else (None, None)
    choices = [option(address, str(one)) for one, address in calendars.items()]
    guests = list(map(Address, shown.guests)) if shown else []
    length = "Empty: it keeps its length." if before else "Empty: after an hour."
    blocks = [
        *[context("This changes one date of its series.")]
        * bool(before and before.event.occurrence),
        _line("title", "Title", event.title if event else title),
        time_field("Starts", start, name="start"),
        time_field("Ends", None if shown == before else end, length, optional=True, name="end"),
        _line("place", "Place", event.location if event else "", optional=True),
        text_input(
            "text", "Add to its notes" if before else "Notes", notes, multiline=True, optional=True
        ),
        people_field("guests", guests, hint="Your calendar tells them, and they see the notes."),
        *([] if before else _repeat_fields(shown)),
        _options(shown, before, cancels),
        *[one_of("calendar", "Calendar", choices, str(mailbox_id), "static_select")]
        * (len(choices) > 1),
    ]
    payload = controls.EventForm.changing(mailbox_id, draft_id, before)
    return form("Change event" if before else "New event", payload, "Preview", blocks)


def _picked(event: Event, viewer: Viewer) -> tuple[datetime, datetime | None]:
    """Whole days are picked as any time on the first and on the last."""
    if not event.all_day:
        return event.start, event.end
    last = max(event.start, (event.end or event.start) - timedelta(1))
    first_noon, last_noon = (
        datetime.combine(at.date(), time(12), viewer.zone) for at in (event.start, last)
    )
    return first_noon, last_noon


def _line(name: str, label: str, value: str, optional: bool = False) -> Block:
    block = text_input(name, label, value, optional=optional)
    return block | {"element": block["element"] | {"max_length": LONGEST_TEXT}}


def _repeat_fields(shown: Engagement | None) -> list[Block]:
    rhythm, series = (shown.rhythm, shown.event.series) if shown else (None, None)
    choices = [option("Never", _ONCE), *(option(RHYTHMS[one].capitalize(), one) for one in Rhythm)]
    picker: Block = {"type": "datepicker"}
    if series and series.until:
        picker["initial_date"] = f"{series.until.astimezone(ZoneInfo(series.zone)):%F}"
    return [
        one_of("rhythm", "Repeats", choices, rhythm or _ONCE, "static_select"),
        field("last", "Repeats until", picker, optional=True),
    ]


def _options(shown: Engagement | None, before: Engagement | None, cancels: bool) -> Block:
    labels = {ALL_DAY: "All day", PRIVATE: "Private", FREE: "Show me as free"}
    if before and before.event.occurrence:  # Google would make the whole series private.
        del labels[PRIVATE]
    labels |= {} if before and before.has_video else {VIDEO: "Add a video call"}
    labels |= {CANCEL: "Cancel this event"} if before else {}
    ticks = {CANCEL: cancels}
    if shown:
        ticks |= {ALL_DAY: shown.event.all_day, PRIVATE: shown.is_private}
        ticks |= {FREE: shown.is_free, VIDEO: shown.has_video}
    options = [option(label, key) for key, label in labels.items()]
    return boxes("options", "Options", options, [key for key in ticks if ticks[key]])
