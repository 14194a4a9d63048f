"""The preview of a draft: all that would be sent, and the buttons that send it."""

from collections.abc import Iterator

from bot.domain.draft import Afterwards, Draft, DraftPreview, Forward, Progress
from bot.domain.engagement import CalendarChange
from bot.domain.viewer import Viewer
from bot.slack import controls
from bot.slack.blocks import (
    TEXT_CHARACTERS,
    Block,
    Message,
    actions,
    button,
    clip,
    context,
    fits,
    message,
    paragraph,
    quote,
    rich,
    run,
    section,
    short_links,
)
from bot.slack.views.cards import WARNINGS
from bot.slack.views.changes import change_lines, other_times, outlook_lines
from bot.slack.views.events import scope_of, when_and_where
from bot.slack.views.notices import sentence
from bot.slack.views.outgoing import file_blocks, file_name, route
from bot.slack.views.wording import in_doubt, in_full, name_of, time_of
from triage.model.text import some_of

_NAMES_SHOWN = 3
_EXCERPT_CHARACTERS = 160
_ON_CALENDAR = {
    Progress.OPEN: "Approve for your calendar",
    Progress.APPROVED: "Saving…",
    Progress.SENDING: "Saving…",
    Progress.SENT: "✅ Saved",
}


def draft_title(draft: Draft) -> str:
    if change := draft.outgoing.change:
        return f"{_kind_of(change)}: {_subject(draft, 100)}"
    to = some_of(list(map(name_of, draft.outgoing.envelope.to)), _NAMES_SHOWN)
    return f"To {to}: {_subject(draft, 100)}"


def _kind_of(change: CalendarChange) -> str:
    return "New event" if change.before is None else "Change" if change.after else "Cancel"


def _subject(draft: Draft, limit: int) -> str:
    return clip(short_links(draft.subject), limit) or "(no subject)"


def draft_status(preview: DraftPreview, viewer: Viewer) -> str:
    if preview.send_at:
        return f"To be sent {time_of(preview.send_at, viewer)}"
    if preview.draft.outgoing.change and preview.progress in _ON_CALENDAR and not preview.notice:
        return _ON_CALENDAR[preview.progress]
    return {
        Progress.OPEN: "Not sent" if preview.notice else "Approve to send",
        Progress.DISCARDED: "Discarded",
        Progress.APPROVED: "Sending…",
        Progress.SENDING: "Sending…",
        Progress.IN_DOUBT: "Was it sent?",
        Progress.SENT: "✅ Sent",
    }[preview.progress]


def draft_message(preview: DraftPreview, viewer: Viewer, room: int) -> Message:
    text = f"{draft_status(preview, viewer)} · {draft_title(preview.draft)}"
    blocks = draft_blocks(preview, viewer)
    return message(text, blocks if fits(blocks, room) else _brief(preview, viewer))


def draft_blocks(preview: DraftPreview, viewer: Viewer) -> list[Block]:
    if preview.progress in (Progress.DISCARDED, Progress.SENT):
        return _brief(preview, viewer)
    return [*whole_draft(preview, viewer), *_notice(preview), *_next_steps(preview, viewer)]


def _brief(preview: DraftPreview, viewer: Viewer) -> list[Block]:
    """Also for a draft that is too long for a message. A modal has room to show it for approval."""
    title, ref = draft_title(preview.draft), preview.ref
    if preview.progress is Progress.OPEN:
        buttons = (button("Read and approve", controls.OpenDraft(*ref)), *_changes(preview))
        return [section(f"Too long to show here · {title}"), *_notice(preview), *actions(*buttons)]
    if preview.progress not in (Progress.DISCARDED, Progress.SENT):
        return [context(title), *_notice(preview), *_next_steps(preview, viewer)]
    is_discarded = preview.progress is Progress.DISCARDED
    undo = button("Undo", controls.DiscardDraft(*ref, False)) if is_discarded else None
    more = button("⋯", controls.Details(*preview.card)) if preview.card else None
    return [section(f"{draft_status(preview, viewer)} · {title}", undo or more), *_notice(preview)]


def whole_draft(preview: DraftPreview, viewer: Viewer, *, may_change: bool = True) -> list[Block]:
    draft, outgoing = preview.draft, preview.draft.outgoing
    kind = "Forward" if draft.forward else "Your response" if draft.occurrence else "New mail"
    people = route(outgoing.envelope, preview.usual_sender)
    if change := outgoing.change:
        kind, told = _kind_of(change), ", ".join(change.told)
        people = [
            *[outgoing.envelope.sender.email] * (not preview.usual_sender),
            f"Your calendar tells {told}" if told else "Nobody is told",
        ]
    is_open = may_change and preview.progress is Progress.OPEN
    text = [quote(outgoing.text)] if outgoing.text and not draft.occurrence else []
    # Of a subject that the owner typed, a link too is shown whole.
    is_typed = draft.subject and not (draft.forward or draft.occurrence)
    subject = draft.subject if is_typed else _subject(draft, TEXT_CHARACTERS)
    lines = "\n".join(_about(draft, viewer))
    head = (run(" · ".join([kind, *people]) + "\n"), run(subject, "bold"))
    # Two paragraphs in a row may be drawn on one line.
    if text:
        parts = [paragraph(*head), *text, *[paragraph(run(lines))] * bool(lines)]
    else:
        parts = [paragraph(*head, *[run(f"\n{lines}")] * bool(lines))]
    return [
        rich(*parts),
        *file_blocks(preview.copies, controls.RemoveDraftFiles(*preview.ref) if is_open else None),
    ]


def _about(draft: Draft, viewer: Viewer) -> Iterator[str]:
    if draft.occurrence:
        event = draft.occurrence.event
        parts = (f"📅 {when_and_where(event, viewer)}", scope_of(event))
        yield " · ".join(filter(None, parts))
        yield from ["⚠️ It clashes with your calendar."] * draft.occurrence.clashes
    if draft.forward:
        yield from _forwarded(draft, draft.forward, viewer)
    if draft.outgoing.change:
        yield from change_lines(draft.outgoing.change, viewer)
        yield from outlook_lines(draft)


def _forwarded(draft: Draft, forward: Forward, viewer: Viewer) -> Iterator[str]:
    outgoing = draft.outgoing
    for shown, original in zip(forward.messages, outgoing.originals, strict=True):
        excerpt = clip(short_links(shown.excerpt), _EXCERPT_CHARACTERS) or "(no text)"
        yield f"Forwards {in_full(shown.sender)}, {time_of(shown.at, viewer)}: “{excerpt}”"
        if shown.forwards:
            authors = some_of(
                [clip(short_links(one), 60) or "someone" for one in shown.forwards], _NAMES_SHOWN
            )
            yield f"⚠️ It is a forward itself: the mail from {authors} in it goes too."
        earlier = (
            "Any earlier mail below that" if shown.forwards else "The earlier mail that it quotes"
        )
        if shown.quotes_earlier_mail and original.body:
            yield f"⚠️ {earlier} goes too."
        elif shown.quotes_earlier_mail:
            yield f"{earlier} is left out{', and so are its pictures' * shown.has_pictures}."
    every = (file for shown in forward.messages for file in shown.files)
    if left_out := [file_name(file) for file in every if file not in outgoing.files]:
        yield f"Left out: {some_of(left_out, _NAMES_SHOWN)}"
    yield from (f"⚠️ {WARNINGS[risk]}" for risk in forward.warnings)
    names = some_of(list(map(name_of, outgoing.envelope.to)), _NAMES_SHOWN)
    yield {
        Afterwards.OPEN: "Its card stays as it is.",
        Afterwards.WAIT: f"Its card then waits on {names}.",
        Afterwards.DONE: "Its card is then done.",
    }[forward.afterwards]


def _notice(preview: DraftPreview) -> list[Block]:
    notice = preview.notice
    return [section(f"❗ {clip(sentence(notice, preview.app), 400)}")] if notice else []


def _changes(preview: DraftPreview) -> list[Block]:
    edit = [button("Edit", controls.EditDraft(*preview.ref))] * (not preview.draft.occurrence)
    return [*edit, button("Discard", controls.DiscardDraft(*preview.ref, True))]


def _next_steps(preview: DraftPreview, viewer: Viewer) -> list[Block]:
    ref = preview.ref
    if preview.progress is Progress.OPEN and preview.is_overtaken:
        return actions(button("Discard", controls.DiscardDraft(*ref, True)))
    if preview.progress is Progress.OPEN:
        approvals = [
            button("Approve", controls.ApproveDraft(*ref), style="primary"),
            *[button("Send later", controls.SendDraftLater(*ref))]
            * (not preview.draft.outgoing.change),
        ]
        buttons = actions(*approvals * preview.draft.may_go(preview.copies), *_changes(preview))
        return [*buttons, *other_times(preview, viewer)]
    if preview.progress is Progress.IN_DOUBT:
        outgoing = preview.draft.outgoing
        question = f"Is it in Sent, in {preview.app}?"
        if outgoing.change or (outgoing.rsvp and preview.has_calendar):
            question = "Does your calendar show it?"
        return [
            section(in_doubt(question, keeps_sent=preview.keeps_sent)),
            *actions(
                button("It was sent", controls.DraftWasSent(*ref, True)),
                button("It is not there", controls.DraftWasSent(*ref, False)),
            ),
        ]
    may_undo = preview.progress is Progress.APPROVED
    undo = button("Undo", controls.UndoDraft(*ref)) if may_undo else None
    return [section(draft_status(preview, viewer), undo)]
