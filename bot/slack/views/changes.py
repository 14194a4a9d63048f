"""What a preview says of a change to the owner's calendar."""

from collections.abc import Iterator
from dataclasses import replace
from zoneinfo import ZoneInfo

from bot.domain.draft import Draft, DraftPreview
from bot.domain.engagement import CalendarChange, Engagement, Rhythm
from bot.domain.viewer import Viewer
from bot.slack import controls
from bot.slack.blocks import Block, actions, button, clip, context, short_links
from bot.slack.views.events import when_and_where
from bot.slack.views.wording import day_of, span_of, time_of
from triage.model.text import some_of

RHYTHMS = {
    Rhythm.WEEKDAYS: "every weekday",
    Rhythm.WEEKLY: "every week",
    Rhythm.FORTNIGHTLY: "every two weeks",
    Rhythm.MONTHLY: "every month, on that weekday",
    Rhythm.YEARLY: "every year",
}
_GUESTS_SHOWN = 5


def change_lines(change: CalendarChange, viewer: Viewer) -> Iterator[str]:
    one, before = change.engagement, change.before
    traits = {
        "private": one.is_private,
        "you show as free": one.is_free,
        "with a video call": one.has_video,
        "this date only": one.event.occurrence,
    }
    when = f"📅 {span_of(one.event, viewer)}"
    parts = [when, _repeats(one, viewer), one.event.location, *filter(traits.get, traits)]
    yield " · ".join(filter(None, parts))
    if before and before.event != one.event:
        yield f"It was “{short_links(before.event.title)}”, {when_and_where(before.event, viewer)}."
    if gone := [guest for guest in change.told if guest not in one.guests]:
        yield f"No longer invited: {', '.join(gone)}"


def _repeats(one: Engagement, viewer: Viewer) -> str:
    if not (one.rhythm and (series := one.event.series)):
        return ""
    last = series.until and day_of(series.until, replace(viewer, zone=ZoneInfo(series.zone)))
    return f"{RHYTHMS[one.rhythm]}, {f'until {last}' if last else 'with no end'}"


def outlook_lines(draft: Draft) -> Iterator[str]:
    outlook, change = draft.outlook, draft.outgoing.change
    if not (outlook and change):
        yield from ["Looking for clashes…"] * draft.awaits_outlook
        return
    which = "Its first date" if change.engagement.rhythm else "It"
    if outlook.failed:
        yield "⚠️ Your calendar did not answer, so I have not looked for clashes."
    if outlook.clash:
        yield f"⚠️ {which} clashes with “{clip(short_links(outlook.clash), 60)}”."
    if outlook.busy:
        yield f"⚠️ {which} clashes for {some_of(outlook.busy, _GUESTS_SHOWN)}."
    if outlook.unseen:
        yield f"I can't see the calendar of {some_of(outlook.unseen, _GUESTS_SHOWN)}."
    if not (outlook.failed or outlook.clash or outlook.busy):
        has_others = len(change.engagement.guests) > len(outlook.unseen)
        others = " and the other guests" if outlook.unseen else " and your guests"
        verdict = "makes no new clash" if outlook.keeps_hours and has_others else "is free"
        yield f"{which} {verdict} for you{others * has_others}."


def other_times(preview: DraftPreview, viewer: Viewer) -> list[Block]:
    openings = preview.draft.outlook.openings if preview.draft.outlook else ()
    moves = (
        button(time_of(start, viewer), controls.MoveEvent(*preview.ref, number))
        for number, start in enumerate(openings)
    )
    return [context("Or take a time with no clash:"), *actions(*moves)] if openings else []
