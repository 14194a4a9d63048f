"""The modals in which a thread's files are listed, read and asked for."""

from collections.abc import Sequence

from bot.domain.attachments import (
    Attached,
    Failure,
    FirstPages,
    Hitch,
    Shared,
    TextStart,
    ThreadFiles,
)
from bot.domain.card import Card
from bot.domain.viewer import Viewer
from bot.slack import controls
from bot.slack.blocks import (
    DIVIDER,
    VIEW_BLOCKS,
    Block,
    actions,
    button,
    clip,
    confirmed,
    context,
    modal,
    paragraph,
    plain,
    rich,
    run,
    section,
)
from bot.slack.views.cards import open_in_app
from bot.slack.views.file_troubles import explanation, may_still_be_shown
from bot.slack.views.wording import capitalized, counted, in_full, subject_of, time_of

_WARNING = "⚠️ This thread has a warning, so its files may not be what they seem."
_RUNS = "It could run as a program, so I won't put it in Slack."


def files_modal(card: Card, found: ThreadFiles | Failure, viewer: Viewer) -> Block:
    top = [_title(subject_of(card.gist))]
    end = [DIVIDER, *actions(open_in_app(card), button("Back", controls.Details(*card.ref)))]
    if isinstance(found, Failure):
        return modal("Files", [*top, section(explanation(found, card.app)), *end])
    if not found.files:
        return modal("Files", [*top, section("The mail that I have of it has no files."), *end])
    top += [section(_WARNING)] * found.is_suspect
    return modal("Files", [*top, *_list(card, found, viewer, VIEW_BLOCKS - len(top + end)), *end])


def _list(card: Card, found: ThreadFiles, viewer: Viewer, room: int) -> list[Block]:
    blocks: list[Block] = []
    for at, file in enumerate(found.files):
        is_first = at == 0 or found.files[at - 1].message_id != file.message_id
        row = [DIVIDER, _byline(file, viewer)] if is_first else []
        row.append(section(f"📎 {file.name}"))
        if file.is_named_to_run:
            row.append(context(_RUNS))
        else:
            row += actions(_show(card, file, found.is_suspect), _read(card, file))
        if len(blocks) + len(row) >= room:
            more = counted(len(found.files) - at, "more file")
            return [*blocks, context(f"{capitalized(card.app)} has {more}.")]
        blocks += row
    return blocks


def working_modal(file: Attached, app: str, viewer: Viewer) -> Block:
    """It has no buttons, as what follows would replace wherever they led."""
    return modal("File", [*_heading(file, viewer), section(f"Fetching it from {app}…")])


def missing_modal(card: Card, failure: Failure) -> Block:
    return modal("File", [section(explanation(failure, card.app)), *_way_on(card)])


def file_modal(
    card: Card,
    file: Attached,
    result: Shared | TextStart | FirstPages | Failure,
    is_suspect: bool,
    viewer: Viewer,
) -> Block:
    blocks = [*_heading(file, viewer), *[section(_WARNING)] * is_suspect]
    show, read = _show(card, file, is_suspect), _read(card, file)
    match result:
        case Shared(is_under_card):
            place = "the thread under its card" if is_under_card else "your messages with me"
            blocks += [section(f"✓ It is in {place}."), *_way_on(card)]
        case TextStart(text, percent):
            note = f"This is how it begins. About {percent}% is left out." if percent else ""
            blocks += [context(note or "This is all of it."), *_way_on(card, show), DIVIDER]
            blocks.append(_words(text))
        case FirstPages():
            blocks += [context(_extent(result)), *_way_on(card, show), *_pages(result.pages)]
        case Failure(hitch):
            can_read = hitch in (Hitch.MISSING_SCOPE, Hitch.UPLOADS_FORBIDDEN)
            offer = show if may_still_be_shown(result) else read if can_read else None
            blocks += [section(explanation(result, card.app)), *_way_on(card, offer)]
    return modal("File", blocks)


def whose(file: Attached, card: Card, is_suspect: bool, viewer: Viewer) -> str:
    """The comment that goes with it."""
    subject = clip(subject_of(card.gist), 120)
    origin = f"From {in_full(file.sender)} · {time_of(file.at, viewer)} · {subject}"
    return f"{origin}\n{_WARNING}" if is_suspect else origin


def _extent(pdf: FirstPages) -> str:
    shown, left = len(pdf.pages), pdf.page_count - len(pdf.pages)
    missing = [f"the rest of page {shown}"] * pdf.is_cut + [counted(left, "more page")] * bool(left)
    note = f"Left out: {' and '.join(missing)}." if missing else "Pictures are left out."
    return f"The text of {shown} of {counted(pdf.page_count, 'page')}. {note}"


def _pages(pages: Sequence[str]) -> list[Block]:
    return [
        block
        for number, text in enumerate(pages, 1)
        for block in (DIVIDER, context(f"Page {number}"), _words(text or "(no text)"))
    ]


def _words(text: str) -> Block:
    return rich(paragraph(run(text)))


def _title(text: str) -> Block:
    return rich(paragraph(run(clip(text, 300), "bold")))


def _byline(file: Attached, viewer: Viewer) -> Block:
    return context(in_full(file.sender), time_of(file.at, viewer))


def _heading(file: Attached, viewer: Viewer) -> list[Block]:
    return [_title(f"📎 {file.name}"), _byline(file, viewer)]


def _way_on(card: Card, offer: Block | None = None) -> list[Block]:
    return actions(offer, open_in_app(card), button("Back", controls.OpenFiles(*card.ref)))


def _show(card: Card, file: Attached, is_suspect: bool) -> Block:
    plainly = button(
        "Show here", controls.ShowFile(*card.ref, file.position, is_suspect, file.message_id)
    )
    if not is_suspect:
        return plainly
    asking = confirmed(plainly, "Put this file in Slack?", _WARNING)
    return asking | {"confirm": asking["confirm"] | {"deny": plain("Cancel")}}


def _read(card: Card, file: Attached) -> Block | None:
    payload = controls.ReadFile(*card.ref, file.position, False, file.message_id)
    return button("Read", payload) if file.may_be_read else None
