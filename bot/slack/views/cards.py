"""One thread as a card, or as a line in a list."""

from urllib.parse import urlsplit

from bot.domain.card import Card, Remark
from bot.domain.states import IN_FLIGHT, Outcome, State
from bot.domain.viewer import Viewer
from bot.slack import controls
from bot.slack.blocks import (
    Block,
    actions,
    bullets,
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
from bot.slack.views.notices import sentence
from bot.slack.views.offers import (
    approve_button,
    edit_button,
    offer_blocks,
    on_its_way,
    style_buttons,
)
from bot.slack.views.wording import counted, due_at, in_full, name_of, subject_of, time_of
from triage.verdict import Category, ReasonKind, Recommendation, Risk

DOTS = {
    Category.URGENT: "🔴",
    Category.IMPORTANT: "🟠",
    Category.ROUTINE: "🔵",
    Category.LOW: "⚪",
    Category.ARCHIVE: "⚪",
}
WARNINGS = {
    Risk.IMPERSONATION: "The sender may not be who they seem. Check by another channel.",
    Risk.PAYMENT_CHANGE: "Payment details have changed. Confirm on a number you already have.",
    Risk.PROMPT_INJECTION: "This mail holds instructions aimed at an AI. They were not followed.",
}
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
    Outcome.LEFT_INBOX: ("Archived in {app}", False),
    Outcome.DONE: ("✅ Done", True),
    Outcome.MUTED: ("Muted", True),
    Outcome.MERGED: ("Continued on another card", False),
    Outcome.LAPSED: ("Closed after 30 days", False),
}
_LONGEST_UNSUBSCRIBE_URL = 1500
_ASKS_SHOWN = 3
_NEIGHBOURS_SHOWN = 2


def title(card: Card) -> str:
    return subject(card) if card.gist.unreadable else f"{_who(card)}: {subject(card)}"


def _who(card: Card) -> str:
    """Under a warning the name may be borrowed, so it never stands alone."""
    return (in_full if card.verdict.warnings else name_of)(card.gist.correspondent)


def subject(card: Card) -> str:
    return clip(short_links(subject_of(card.gist)), 100)


def status(card: Card, viewer: Viewer) -> str:
    if card.state is State.APPROVED and card.send_at:
        return f"To be sent {time_of(card.send_at, viewer)}"
    if card.state in IN_FLIGHT:
        return "Sending…"
    if card.state is State.SNOOZED and card.wake_at:
        return f"💤 Snoozed until {time_of(card.wake_at, viewer)}"
    if card.state is State.SKIPPED:
        return "Skipped"
    if card.moving:
        return "Moving back to the inbox…" if card.state is State.PENDING else "Archiving…"
    waiting = "waiting for an answer" if card.state is State.WAITING else ""
    outcome = OUTCOMES[card.outcome][0].format(app=card.app) if card.outcome else ""
    return ", ".join(filter(None, [outcome, waiting]))


def card_blocks(card: Card, viewer: Viewer) -> list[Block]:
    if card.state is not State.PENDING and card.state not in IN_FLIGHT:
        return _settled(card, viewer)
    blocks = [*heading(card, viewer), *_cautions(card), *booking_blocks(card, viewer)]
    if card.state in IN_FLIGHT:
        return [*blocks, *on_its_way(card), *_progress(card, viewer)]
    return [*blocks, *offer_blocks(card), *_choices(card), *_neighbours(card)]


def brief_blocks(card: Card, viewer: Viewer) -> list[Block]:
    """For a page that has no room for the whole card."""
    if card.state is State.APPROVED:
        return [
            section(
                f"{status(card, viewer)} · {title(card)}",
                button("Undo", controls.UndoSend(*card.ref)),
            )
        ]
    return line_blocks(card, viewer)[:1]


def heading(card: Card, viewer: Viewer) -> list[Block]:
    gist, verdict = card.gist, card.verdict
    if gist.owner_wrote_last:
        rank = "⏳ No answer yet" if verdict.ask else "You wrote last"
        person = f"to {in_full(gist.correspondent)}"
    else:
        rank = f"{DOTS[verdict.category]} {verdict.category.title()} {verdict.score}"
        person = "" if gist.unreadable else in_full(gist.correspondent)
    quoted = gist.excerpt and not gist.bullets
    body = [run(f"\n“{clip(short_links(gist.excerpt), 300)}”")] if quoted else []
    for ask in gist.other_asks[:_ASKS_SHOWN]:
        by = f" ({due_at(ask.due, viewer)})" if ask.due else ""
        body.append(run(f"\n{name_of(ask.author)} also asks: {_quoted(ask, 140)}{by}"))
    if more := len(gist.other_asks[_ASKS_SHOWN:]):
        body.append(run(f"\nand {counted(more, 'more ask')}"))
    if gist.since:
        body.append(run(f"\nThen {in_full(gist.since.author)}: {_quoted(gist.since, 200)}"))
    due = due_at(verdict.deadline, viewer) if verdict.deadline and not card.booking else ""
    # "Due today" would be wrong tomorrow, and this message will still be there.
    lasting = verdict.reasons_except(ReasonKind.DEADLINE) if due else verdict.reasons
    reasons = [clip(short_links(one), 100) for one in lasting]
    by_rules = f"scored by rules: {card.model_note}" if card.model_note else ""
    return [
        context(rank, person, time_of(gist.written_at or card.last_at, viewer)),
        rich(paragraph(run(subject(card), "bold"), *body), *_bullets(card)),
        context(*reasons, due, by_rules),
    ]


def _bullets(card: Card) -> list[Block]:
    return bullets(clip(short_links(bullet), 140) for bullet in card.gist.bullets)


def _cautions(card: Card) -> list[Block]:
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
        who = name_of(other.remark.author)
        if other.has_card:
            opener = button("Read", controls.OpenCard(*other.ref))
            blocks.append(section(f"{who} also wrote in this thread, apart from this.", opener))
        else:
            blocks.append(context(f"Apart from this, {who} wrote: {_quoted(other.remark, 200)}"))
    return blocks


def _quoted(remark: Remark, limit: int) -> str:
    return f"“{clip(short_links(remark.excerpt), limit) or '(no text)'}”"


def unsubscribe(card: Card) -> Block | None:
    url = card.gist.unsubscribe_url
    label = f"Unsubscribe at {urlsplit(url).hostname}"
    # A host that is cut short could pass for another.
    return (
        link(label, url) if 0 < len(url) <= _LONGEST_UNSUBSCRIBE_URL and len(label) <= 75 else None
    )


def _choices(card: Card) -> list[Block]:
    more, reply = button("⋯", controls.Details(*card.ref)), card.reply
    done = button("Done", controls.Done(*card.ref))
    if reply is None:
        original = open_in_app(card) if card.gist.unreadable else None
        return actions(done, original, unsubscribe(card), more)
    edit = edit_button(card, reply.picked)
    if not (card.offers or card.verdict.needs_reply or card.gist.owner_wrote_last):
        return actions(done, edit, more)
    skip = button("Skip", controls.Skip(*card.ref))
    if len(card.offers) > 1:  # Each has its own buttons.
        return actions(skip, more)
    approve = approve_button(card, card.offers[0]) if card.offers else None
    first = [approve, edit] if approve else [edit | {"style": "primary"}]
    return [*actions(*first, skip, more), *actions(*style_buttons(card, reply.picked))]


def _progress(card: Card, viewer: Viewer) -> list[Block]:
    if card.state is State.APPROVED:
        return [section(status(card, viewer), button("Undo", controls.UndoSend(*card.ref)))]
    if card.state is State.SENDING:
        return [section("Sending…")]
    if not card.send_in_doubt:
        return [
            section(f"{card.app} gave no clear answer, so I am checking whether this was sent.")
        ]
    return [
        section("I can't tell whether this was sent, and won't try again. Is it in the thread?"),
        *actions(
            open_in_app(card),
            button("It was sent", controls.WasSent(*card.ref)),
            button("It is not there", controls.WasNotSent(*card.ref)),
        ),
    ]


def _settled(card: Card, viewer: Viewer) -> list[Block]:
    has_undo = card.outcome is None or OUTCOMES[card.outcome][1]
    way_on = (
        button("Undo", controls.Reopen(*card.ref))
        if has_undo
        else button("⋯", controls.Details(*card.ref))
    )
    blocks = [section(f"{_capitalized(status(card, viewer))} · {title(card)}", way_on)]
    return [*blocks, *map(context, _notice(card))]


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def line_blocks(card: Card, viewer: Viewer) -> list[Block]:
    """A row of a list, which opens as a card."""
    verdict = card.verdict
    details = event_lines(card, viewer) or verdict.reasons[:2]
    dot = "⚠️" if verdict.warnings else DOTS[verdict.category]
    return [
        section(f"{dot} {title(card)}", button("Open", controls.OpenCard(*card.ref))),
        context(status(card, viewer), time_of(card.last_at, viewer), *map(short_links, details)),
        *([rich(*_bullets(card))] if card.gist.bullets else []),
        *actions(*event_buttons(card), unsubscribe(card)),
    ]


def glance_blocks(cards: list[Card], viewer: Viewer) -> list[Block]:
    """A line each, in as few blocks as their buttons allow."""
    blocks: list[Block] = []
    lines: list[Block] = []
    for card in cards:
        more = [f"⚠️ {WARNINGS[risk]}" for risk in card.verdict.warnings[:1]]
        state = f" · {status(card, viewer)}" if card.state is not State.PENDING else ""
        rest = "\n".join([f" {clip(subject(card), 70)}{state}", *more, *event_lines(card, viewer)])
        lines.append(paragraph(run(_who(card), "bold"), run(rest)))
        lines += _bullets(card)
        if buttons := actions(*event_buttons(card), unsubscribe(card)):
            blocks += [rich(*lines), *buttons]
            lines = []
    return [*blocks, rich(*lines)] if lines else blocks
