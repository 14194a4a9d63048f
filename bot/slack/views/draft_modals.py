"""The forms in which a draft is made. Each leads to a preview, and sends nothing."""

from collections.abc import Sequence

from bot.domain.card import Card
from bot.domain.draft import Afterwards, Draft, DraftPreview, Forwardable, Occurrence, Sender
from bot.domain.files import MOST_FILES
from bot.domain.states import State
from bot.domain.viewer import Viewer
from bot.slack import controls
from bot.slack.blocks import Block, context, form, option, short_links, text_input
from bot.slack.views.cards import WARNINGS
from bot.slack.views.heading import heading
from bot.slack.views.mail_fields import boxes, file_fields, one_of, people_field, response_field
from bot.slack.views.wording import name_of, span_of, time_of
from triage.envelope import Envelope
from triage.mail.message import Address

_AFTERWARDS = {
    Afterwards.OPEN: "Keep it open",
    Afterwards.WAIT: "Wait for their answer",
    Afterwards.DONE: "Mark it done",
}
_MOST_OPTIONS = 100
_LONGEST_SUBJECT = 250
_PREVIEW = "Preview"
QUOTES, UNSIGNED = "quotes", "unsigned"


def write_modal(
    senders: Sequence[Sender],
    editing: DraftPreview | None = None,
    *,
    to: Sequence[Address] = (),
    words: str = "",
    note: str = "",
) -> Block:
    """For a new draft, `to` and `words` are what a command gave, and `note` what was amiss."""
    draft = editing.draft if editing else None
    envelope = draft.outgoing.envelope if draft else None
    sender = Sender(editing.mailbox_id, envelope.sender) if editing and envelope else senders[0]
    choices = [option(one.address.email, one.key) for one in senders[:_MOST_OPTIONS]]
    files = draft.outgoing.files if draft else ()
    subject = text_input("subject", "Subject", draft.subject if draft else "", optional=True)
    subject["element"]["max_length"] = _LONGEST_SUBJECT
    blocks = [
        *[context(note)] * bool(note),
        people_field("to", envelope.to if envelope else to),
        subject,
        text_input(
            "text", "Message", draft.words if draft else words, multiline=True, optional=True
        ),
        *file_fields(files, files),
        *_copies(envelope),
        *[one_of("sender", "From", choices, sender.key, "static_select")] * (len(senders) > 1),
        _options(draft),
    ]
    payload = controls.WriteForm(editing.ref.draft_id if editing else 0)
    return form("New mail", payload, _PREVIEW, blocks)


def _copies(envelope: Envelope | None) -> list[Block]:
    cc, bcc = (envelope.cc, envelope.bcc) if envelope else ((), ())
    return [people_field("cc", cc), people_field("bcc", bcc)]


def _options(draft: Draft | None) -> Block:
    is_unsigned = draft is not None and not draft.signature
    box = [option("Leave my signature out", UNSIGNED)]
    return boxes("options", "Signature", box, [UNSIGNED] * is_unsigned)


def forward_modal(
    card: Card, messages: Sequence[Forwardable], editing: DraftPreview | None, viewer: Viewer
) -> Block:
    draft = editing.draft if editing else None
    forward, envelope = (draft.forward, draft.outgoing.envelope) if draft else (None, None)
    chosen = forward.messages if forward else _likeliest(card, messages)
    ticked = draft.outgoing.files if draft else [file for one in chosen for file in one.files]
    listed = list(dict.fromkeys([*ticked, *(file for one in messages for file in one.files)]))
    is_owed = card.verdict.needs_reply or card.gist.owner_wrote_last
    then = forward.afterwards if forward else Afterwards.OPEN if is_owed else Afterwards.DONE
    choices = [option(label, key) for key, label in _AFTERWARDS.items()]
    blocks = [
        *heading(card, viewer),
        *(context(f"⚠️ {WARNINGS[risk]}") for risk in card.verdict.warnings),
        people_field("to", envelope.to if envelope else ()),
        text_input("text", "Note", draft.words if draft else "", multiline=True, optional=True),
        *_which_messages(card, messages, chosen, draft, viewer),
        *file_fields(listed[:MOST_FILES], ticked),
        *[one_of("afterwards", "Its card", choices, then)] * (card.state is State.PENDING),
        *_copies(envelope),
        _options(draft),
    ]
    payload = controls.ForwardForm(*card.ref, editing.ref.draft_id if editing else 0)
    return form("Forward", payload, _PREVIEW, blocks)


def _likeliest(card: Card, messages: Sequence[Forwardable]) -> Sequence[Forwardable]:
    """Once the owner has answered several people, the card no longer says whose mail is meant."""
    is_answered = card.gist.owner_wrote_last or card.state is not State.PENDING
    others = {one.sender.email for one in messages if not one.is_own}
    return () if is_answered and len(others) > 1 else messages[:1]


def _which_messages(
    card: Card,
    messages: Sequence[Forwardable],
    chosen: Sequence[Forwardable],
    draft: Draft | None,
    viewer: Viewer,
) -> list[Block]:
    if draft:
        pairs = zip(chosen, draft.outgoing.originals, strict=True)
        with_quotes = any(shown.quotes_earlier_mail and one.body for shown, one in pairs)
    else:
        # What the card shows as quoted is part of what the owner means to pass on.
        background = card.gist.background
        with_quotes = bool(background and not background.is_forwarded)
    options = [
        option(f"{name_of(m.sender)}, {time_of(m.at, viewer)}: {short_links(m.excerpt)}", m.id)
        for m in messages
    ]
    which = boxes("messages", "Messages", options, [one.id for one in chosen], optional=False)
    box = [option("Include the earlier mail that they quote", QUOTES)]
    quotes = boxes("quotes", "Earlier mail", box, [QUOTES] * with_quotes)
    return [which, *[quotes] * any(one.quotes_earlier_mail for one in messages)]


def respond_modal(card: Card, occurrences: Sequence[Occurrence], viewer: Viewer) -> Block:
    def named(one: Occurrence) -> Block:
        when = "The whole series" if one.event.series else span_of(one.event, viewer)
        return option(f"{when}{' ⚠️ clashes' * one.clashes}", one.key)

    only = occurrences[0].key if len(occurrences) == 1 else ""
    blocks = [
        *heading(card, viewer),
        one_of("occurrence", "For", list(map(named, occurrences)), only),
        response_field(),
    ]
    return form("Respond", controls.RespondForm(*card.ref), _PREVIEW, blocks)
