"""The promises, checked against the stand-ins and the owner's notes. The database is never read."""

from collections import Counter, defaultdict
from datetime import timedelta

from tests.simulation.screen import Reply, cards_in
from tests.support.world import body_of, recipients_of
from triage.verdict import Category

UNDO_WINDOW = timedelta(seconds=10)
# An hour, and the time that a request which left within it may take.
LATEST_SEND = timedelta(minutes=62)
VERDICT_LABELS = {f"Triage/{category.title()}" for category in Category}


async def objections(stage, owner):
    """Ends every fault, lets the bot catch up, and returns what is wrong."""
    await _calm_down(stage, owner)
    emails = defaultdict(list)
    for email in stage.mailbox.sent_by_api:
        emails[email.thread_id].append(email)
    shown = [card for message in owner.user.messages for card in cards_in(message.snapshot())]
    listed, paged = await owner.read_every_digest()
    found = list(_messages(owner.user.messages))
    for card in (*shown, *paged):
        found += _card(stage, card)
    for matter in stage.matters.values():
        found += _sending(stage, matter, emails.pop(matter.thread_id, []))
        found += _reading(stage, matter, listed)
    found += [f"unapproved: an email started thread {thread_id}" for thread_id in emails]
    # A click that comes twice, or on a busy machine, brings a trigger that is no longer good.
    refused = [call for call in stage.slack.violations if not call.error.endswith("_trigger_id")]
    found += [f"refused by Slack: {call}" for call in refused]
    found += [f"leaked into a channel: {one.text}" for one in stage.slack.in_channels]
    _, errors = await stage.host.report()
    return list(dict.fromkeys([*found, *(f"error: {error}" for error in errors)]))


async def _calm_down(stage, owner):
    await stage.host.heal()
    stage.google.faults.down = False
    stage.mailbox.restore_access()
    stage.slack.faults.clear()
    stage.model.recover()
    await stage.advance(6 * 60)
    await owner.answer_doubts()
    await owner.ask_for_digest()
    await stage.advance(60)


def _sending(stage, matter, emails):
    name, honoured = f"matter {matter.number}", []
    letters = {one.parsed["Message-ID"]: number for number, one in matter.letters.items()}
    skew = stage.google.clock() - stage.clock()
    answered = Counter()
    for email in emails:
        parent = email.parsed["In-Reply-To"]
        letter = letters.get(parent, 0)
        reply = Reply(body_of(email), *(tuple(recipients_of(email, to)) for to in ("To", "Cc")))
        answered[letter] += 1
        approvals = [one for one in matter.approvals if (one.letter, one.reply) == (letter, reply)]
        honoured += approvals
        if answered[letter] > 1:
            yield f"sent twice: {name}"
        if not any(
            UNDO_WINDOW <= email.at - skew - one.at <= LATEST_SEND and not one.undone
            for one in approvals
        ):
            yield f"unapproved: {name} got {reply} at {email.at - skew}, after {matter.approvals}"
        later = {message.id for number, message in matter.letters.items() if number > letter}
        if later & stage.unchecked[matter.thread_id, parent]:
            yield f"sent over newer mail: {name}"
    for approval in matter.approvals:
        if approval in honoured:
            stage.counts["approvals sent"] += 1
        elif approval.maybe_undone:
            stage.counts["approvals undone"] += 1
        elif approval.told_why_not:
            stage.counts["approvals returned with a reason"] += 1
        elif approval.outdated and not approval.accepted:
            stage.counts["approvals of an outdated card, never taken"] += 1
        else:
            yield f"approval lost: {name}, {approval}"


def _reading(stage, matter, listed):
    if matter.thread_id in stage.mailbox.threads:
        # A thread gets its label with its verdict, and so does one that could not be read.
        if len(VERDICT_LABELS & stage.mailbox.label_names(matter.thread_id)) != 1:
            yield f"no verdict: matter {matter.number}"
        if matter.number not in listed:
            yield f"in no digest: matter {matter.number}"


def _card(stage, card):
    matter = stage.matters[card.matter]
    thread = stage.mailbox.threads.get(matter.thread_id, [])
    latest = matter.letters[matter.latest]
    ours = [one for one in thread if "SENT" in one.labels and one not in matter.letters.values()]
    sent = any(one.parsed["In-Reply-To"] == latest.parsed["Message-ID"] for one in ours)
    answered = sent or "SENT" in latest.labels
    is_open = "Edit" in card.controls
    faults = {
        "still sending": card.in_flight,
        "does not say that it was sent": sent and "✅ Sent" not in card.text,
        "says that it was sent": "✅ Sent" in card.text and not (answered and ours),
        "says that it was answered": "✅ Answered" in card.text and not answered,
        "open, though dealt with": is_open and (answered or matter.archived),
        "shows old mail": is_open and card.letter != matter.latest,
        "closed, though nobody dealt with it": (
            bool(thread) and not card.controls.keys() & {"Edit", "Done"} and not answered
        )
        and not (matter.archived or "Skipped" in card.text),
    }
    for fault in filter(faults.get, faults):
        yield f"untrue card: matter {matter.number} {fault}:\n{card.text}"


def _messages(messages):
    tokens = Counter(message.metadata["event_payload"]["token"] for message in messages)
    yield from (f"posted twice: {token}" for token, times in tokens.items() if token and times > 1)
    news = [one.text for one in messages if one.text.startswith(("⚠️ I can", "⚠️ I hav", "✅ I can"))]
    if news and not news[-1].startswith("✅"):
        yield f"recovery was not told: {news[-1]}"
    for earlier, later in zip(["✅", *news], news, strict=False):
        if earlier[:8] == later[:8] or earlier[0] == later[0] == "✅":
            yield f"told twice: {later}"
