"""One thread as a card, or as a line in a list."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from bot.domain.card import Card
from bot.domain.offer import Obstacle, Offer
from bot.domain.reply import Source, Times
from bot.domain.states import ARCHIVED_HERE, BY_RULE, IN_FLIGHT, Outcome, State
from bot.domain.viewer import Viewer
from bot.slack import controls
from bot.slack.blocks import (
    Block,
    actions,
    button,
    clip,
    context,
    link,
    paragraph,
    rich,
    run,
    section,
    short_links,
)
from bot.slack.views.events import booking_blocks, event_buttons, event_lines
from bot.slack.views.heading import DOTS, extracts, heading, quoted, rules, subject, title, who
from bot.slack.views.notices import sentence
from bot.slack.views.offers import (
    edit_button,
    offer_blocks,
    on_its_way,
)
from bot.slack.views.wording import capitalized, in_doubt, name_of, time_of
from triage.model.text import some_of
from triage.verdict import Recommendation, Risk

WARNINGS = {
    Risk.IMPERSONATION: "The sender may not be who they seem. Check by another channel.",
    Risk.PAYMENT_CHANGE: "Payment details have changed. Confirm on a number you already have.",
    Risk.PROMPT_INJECTION: "This mail holds instructions aimed at an AI. They were not followed.",
}
LOOKS_LIKE_PHISHING = "This looks like phishing."
ADVICE = {
    Recommendation.ESCALATE: "📞 A call is better than an email here.",
    Recommendation.REPAIR: "This one needs care, in your own words.",
    Recommendation.NEED_CONTEXT: "It is not clear what they mean. You may need to ask.",
}
# The words for each, and whether the card offers Undo.
OUTCOMES = {
    Outcome.SENT: ("✅ Sent", False),
    Outcome.ANSWERED_ELSEWHERE: ("✅ Answered in {app}", False),
    Outcome.ARCHIVED: ("Archived", True),
    Outcome.AUTO_ARCHIVED: ("Archived by your rule", True),
    Outcome.RULE_ARCHIVED: ("Archived by your rule", True),
    Outcome.RULE_MUTED: ("Muted by your rule", True),
    Outcome.RULE_SNOOZED: ("Snoozed by your rule", True),
    Outcome.LEFT_INBOX: ("Archived in {app}", False),
    Outcome.DONE: ("✅ Done", True),
    Outcome.MUTED: ("Muted", True),
    Outcome.MERGED: ("Continued on another card", False),
    Outcome.LAPSED: ("Closed after 30 days", False),
}
_LONGEST_URL = 1500
# A host that is cut short could pass for another.
_LONGEST_LABEL = 75
_NEIGHBOURS_SHOWN = 2
_NAMES_SHOWN = 2
_FORWARDS_SHOWN = 5


def status(card: Card, viewer: Viewer) -> str:
    if card.state is State.APPROVED and card.send_at:
        return f"To be sent {time_of(card.send_at, viewer)}"
    if card.state in IN_FLIGHT:
        return "Sending…"
    if card.state is State.SNOOZED and card.wake_at:
        how = OUTCOMES[card.outcome][0] if card.outcome else "Snoozed"
        return f"💤 {how} until {time_of(card.wake_at, viewer)}"
    if card.state is State.SKIPPED:
        return "Skipped"
    if card.moving and card.state is State.PENDING:
        return "Moving back to the inbox…"
    if card.moving and card.outcome in ARCHIVED_HERE:
        return "Archiving…"
    whom = some_of(list(map(name_of, card.waiting_on)), _NAMES_SHOWN)
    waiting = (f"waiting on {whom}" if whom else "waiting for an answer") * (
        card.state is State.WAITING
    )
    outcome = OUTCOMES[card.outcome][0].format(app=card.app) if card.outcome else ""
    if card.outcome is Outcome.LEFT_INBOX and not card.can_archive:
        outcome = "No longer in the inbox"
    filed = f"filed under {', '.join(card.filed_under)}" * bool(
        card.filed_under and not (card.moving or card.in_inbox)
    )
    return ", ".join(filter(None, [outcome, waiting, filed]))


def card_blocks(card: Card, viewer: Viewer, number: int = 0) -> list[Block]:
    """`number` is given where a message holds several cards, for the owner to type."""
    if _is_settled(card):
        return _settled(card, viewer)
    if card.state in IN_FLIGHT:
        rest = [*on_its_way(card, viewer), *progress(card, viewer)]
    else:
        offered = offer_blocks(card, card.offers.on_card, viewer)
        rest = [
            *offered,
            *_model_notes(card),
            *_offered_forwards(card),
            *_choices(card),
            *_neighbours(card),
        ]
    top = heading(card, viewer, number, addressed=is_addressed(card, card.offers.on_card))
    return [*top, *cautions(card), *booking_blocks(card, viewer), *rest]


def is_addressed(card: Card, offers: Sequence[Offer]) -> bool:
    shown = (one.outgoing.envelope for one in offers if one.obstacle is not Obstacle.TOO_LONG)
    return any(card.gist.correspondent.email in envelope.recipients for envelope in shown)


def answered_blocks(card: Card, viewer: Viewer) -> list[Block]:
    """For a card that stands alone, as one does that a to-do opened."""
    buttons = (
        button("Read thread", controls.ReadThread(*card.ref)),
        forward_button(card),
        reopen_button(card),
    )
    return [
        *heading(card, viewer),
        *_settled(card, viewer),
        *actions(*buttons),
    ]


def reopen_button(card: Card) -> Block | None:
    return None if card.state in IN_FLIGHT else button("Reopen", controls.Reopen(*card.ref))


def brief_block(card: Card, viewer: Viewer, number: int) -> Block:
    """For a page that has no room for the whole card."""
    if card.state is State.APPROVED:
        action = button("Undo", controls.UndoSend(*card.ref))
    elif _is_settled(card) and _has_undo(card):
        action = button("Undo", controls.Reopen(*card.ref))
    else:
        action = button("Open", controls.OpenCard(*card.ref))
    lead = capitalized(status(card, viewer)) or str(number or "")
    line = f"{'❗' * bool(card.notice)}{_dot(card)} {title(card)}"
    return section(f"{lead} · {line}" if lead else line, action)


def _is_settled(card: Card) -> bool:
    return card.state is not State.PENDING and card.state not in IN_FLIGHT


def _has_undo(card: Card) -> bool:
    return card.outcome is None or OUTCOMES[card.outcome][1]


def _dot(card: Card) -> str:
    return "⚠️" if card.verdict.warnings else DOTS[card.verdict.category]


def cautions(card: Card) -> list[Block]:
    lines = [f"⚠️ {WARNINGS[risk]}" for risk in card.verdict.warnings]
    if not lines and card.verdict.recommendation in ADVICE:
        lines.append(ADVICE[card.verdict.recommendation])
    if card.state is State.PENDING and card.reply and card.reply.envelope.caution:
        lines.append(f"⚠️ {clip(card.reply.envelope.caution, 300)}")
    lines += _notice(card)
    return [rich(paragraph(run("\n".join(lines))))] if lines else []


def _notice(card: Card) -> list[str]:
    return [f"❗ {clip(sentence(card.notice, card.app), 400)}"] if card.notice else []


def open_in_app(card: Card) -> Block | None:
    return link(f"Open in {card.app}", card.url) if card.url else None


def _neighbours(card: Card) -> list[Block]:
    """Another ask is only named here: beside this card's reply, it could be taken for its own."""
    blocks = []
    for other in card.neighbours[:_NEIGHBOURS_SHOWN]:
        name = name_of(other.remark.author)
        if other.has_card:
            opener = button("Read", controls.OpenCard(*other.ref))
            blocks.append(section(f"{name} also wrote in this thread, apart from this.", opener))
        else:
            blocks.append(context(f"Apart from this, {name} wrote: {quoted(other.remark, 200)}"))
    return blocks


def unsubscribe(card: Card) -> Block | None:
    url = card.gist.unsubscribe_url
    label = f"Unsubscribe at {urlsplit(url).hostname}"
    return (
        link(label, url) if 0 < len(url) <= _LONGEST_URL and len(label) <= _LONGEST_LABEL else None
    )


def errand_button(card: Card, *, in_modal: bool = False) -> Block | None:
    if not (errand := card.gist.errand) or card.verdict.warnings:
        return None
    label = f"{errand.verb} at {errand.host}"
    if len(label) > _LONGEST_LABEL:
        return None
    if in_modal or not (errand.is_secret or len(errand.url) > _LONGEST_URL):
        return link(label, errand.url)
    return button(label, controls.Details(*card.ref))


def _model_notes(card: Card) -> list[Block]:
    if (reply := card.reply) is None:
        return []
    if reply.times is Times.ASKED:
        return [context("Checking your calendar…")]
    if card.drafting and not (reply.wishes and all(one.is_for_preview for one in reply.wishes)):
        return [context("Drafting…")]
    if reply.is_edited:
        return []
    notes = [
        "The model thinks that this needs no reply" * reply.needs_no_reply,
        reply.note and f"No answers from the model: {reply.note}",
    ]
    blocks = [context(*notes)] * any(notes)
    if reply.question:
        answer = button("Answer", controls.Redraft(*card.ref))
        blocks.append(section(f"❓ {short_links(reply.question)}", answer))
    return blocks


def _offered_forwards(card: Card) -> list[Block]:
    forwards = () if card.verdict.is_suspect else card.verdict.ruling.forwards[:_FORWARDS_SHOWN]
    return actions(
        *(
            button(f"Forward to {address}", controls.ForwardAsOffered(*card.ref, position))
            for position, (address, _) in enumerate(forwards)
        )
    )


def always_button(card: Card) -> Block | None:
    """A rule goes by the sender's address, so not where that is in doubt."""
    is_theirs = card.gist.correspondent.email and not card.gist.owner_wrote_last
    if not is_theirs or card.verdict.is_suspect or card.outcome in BY_RULE:
        return None
    return button("Always do this", controls.AlwaysDo(*card.ref))


def _choices(card: Card) -> list[Block]:
    more, reply = button("⋯", controls.Details(*card.ref)), card.reply
    done, errand = button("Done", controls.Done(*card.ref)), errand_button(card)
    forward, files = forward_button(card), files_button(card)
    if reply is None:
        original = open_in_app(card) if card.gist.unreadable else None
        return actions(errand, done, forward, files, original, unsubscribe(card), more)
    offers = card.offers.on_card
    # An introduction's first answer has recipients that an empty form would not.
    first = offers[0].answer if offers else None
    starts_from_first = first and not first.rsvp and (len(offers) == 1 or first.envelope)
    edit = edit_button(card, offers[0].number if starts_from_first else controls.NO_OFFER)
    is_owed = card.verdict.needs_reply or card.gist.owner_wrote_last
    if reply.needs_no_reply or not (offers or is_owed):
        return actions(errand, done, edit, forward, files, more)
    skip = button("Skip", controls.Skip(*card.ref))
    if len(offers) == 1 and offers[0].needs_edit:  # That stands beside it.
        return actions(errand, forward, files, skip, more)
    edit = edit if offers else edit | {"style": "primary"}
    return actions(errand, edit, forward, files, skip, more)


def forward_button(card: Card) -> Block | None:
    has_text = not (card.gist.unreadable or card.gist.expired)
    return button("Forward", controls.Forward(*card.ref)) if has_text else None


def files_button(card: Card) -> Block | None:
    return button("Files", controls.OpenFiles(*card.ref)) if card.gist.files else None


def progress(card: Card, viewer: Viewer) -> list[Block]:
    if card.state is State.APPROVED:
        return [section(status(card, viewer), button("Undo", controls.UndoSend(*card.ref)))]
    if card.state is State.SENDING:
        return [section("Sending…")]
    if not card.send_in_doubt:
        app = capitalized(card.app)
        return [section(f"{app} gave no clear answer, so I am checking whether this was sent.")]
    return [
        section(in_doubt("Is it in the thread?", keeps_sent=card.keeps_sent)),
        *actions(
            open_in_app(card),
            button("It was sent", controls.WasSent(*card.ref)),
            button("It is not there", controls.WasNotSent(*card.ref)),
        ),
    ]


def _settled(card: Card, viewer: Viewer) -> list[Block]:
    has_undo = _has_undo(card)
    line = f"{capitalized(status(card, viewer))} · {title(card)}"
    undo, more = (
        button("Undo", controls.Reopen(*card.ref)),
        button("⋯", controls.Details(*card.ref)),
    )
    always = always_button(card) if card.outcome in (Outcome.ARCHIVED, Outcome.MUTED) else None
    blocks = [section(line), *actions(undo, always, more)] if has_undo else [section(line, more)]
    blocks += [context(*rules(card))] if card.outcome in BY_RULE and rules(card) else []
    # An answer may have accepted a time, whose event is offered here.
    blocks += booking_blocks(card, viewer) if card.outcome is Outcome.SENT else []
    return [*blocks, *map(context, _notice(card))]


def line_blocks(card: Card, viewer: Viewer) -> list[Block]:
    """A row of a list, which opens as a card."""
    details = event_lines(card, viewer) or card.verdict.reasons[:2]
    return [
        section(f"{_dot(card)} {title(card)}", button("Open", controls.OpenCard(*card.ref))),
        context(
            status(card, viewer),
            time_of(card.last_at, viewer),
            *map(short_links, details),
            *rules(card),
        ),
        *([rich(*extracts(card))] if card.gist.bullets else []),
        *_line_actions(card),
    ]


def _line_actions(card: Card) -> list[Block]:
    is_invited = card.state is State.PENDING and card.reply and card.reply.by(Source.RSVP)
    respond = button("Respond", controls.OpenCard(*card.ref)) if is_invited else None
    return actions(respond, *event_buttons(card), errand_button(card), unsubscribe(card))


def glance_blocks(cards: list[Card], viewer: Viewer) -> list[Block]:
    """A line each, in as few blocks as their buttons allow."""
    blocks: list[Block] = []
    lines: list[Block] = []
    for card in cards:
        warning = next(map(WARNINGS.get, card.verdict.warnings), LOOKS_LIKE_PHISHING)
        more = [f"⚠️ {warning}"] * card.verdict.is_suspect
        state = f" · {status(card, viewer)}" if card.state is not State.PENDING else ""
        rest = "\n".join([f" {clip(subject(card), 70)}{state}", *more, *event_lines(card, viewer)])
        lines.append(paragraph(run(who(card), "bold"), run(rest)))
        lines += extracts(card)
        if buttons := _line_actions(card):
            blocks += [rich(*lines), *buttons]
            lines = []
    return [*blocks, rich(*lines)] if lines else blocks
