"""The promises, checked against the stand-ins and the owner's notes.

The database is asked one thing only: which files it still holds.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import timedelta

from tests.simulation.clerk_judge import objections_to_clerks_work
from tests.simulation.content_judge import objections_to_a_reply, objections_to_contents
from tests.simulation.departures import replies_sent, sent_at
from tests.simulation.draft_judge import objections_to_drafts, put_away_by_forwards
from tests.simulation.offers import reply_in_email
from tests.simulation.preview_judge import objections_to_previews
from tests.simulation.screen import AFTERWARDS, PUT_OFF, cards_in
from tests.simulation.stage import NEWCOMER, OWN_LABEL, TYPED_BCC, TYPED_CC
from tests.simulation.writer import Writer
from tests.support.world import address_of, recipients_of
from triage.verdict import Category

SOUNDS_WITHIN = timedelta(minutes=5)
BURST = timedelta(minutes=2)
VERDICT_LABELS = {f"Triage/{category.title()}" for category in Category}


async def objections(stage, owner):
    """Ends every fault, lets the bot catch up, and returns what is wrong."""
    await _calm_down(stage, owner)
    emails = defaultdict(list)
    for email in replies_sent(stage):
        emails[email.parsed["In-Reply-To"]].append(email)
    shown = [card for message in owner.user.messages for card in cards_in(message.snapshot())]
    previews = [saying.shown for saying in stage.sayings]
    shown += [card for card in previews if card and "Edit" in card.controls]
    found = [*objections_to_previews(stage), *objections_to_drafts(stage)]
    found += objections_to_contents(stage, await stage.host.stored_files())
    found += objections_to_clerks_work(stage)
    listed, paged = await owner.read_every_digest()
    found += _messages([*owner.user.messages, *owner.user.replies])
    answered, put_off = {}, set()
    for matter in stage.matters.values():
        found += _sending(stage, matter, emails, answered, put_off)
    forwarded = put_away_by_forwards(stage)
    for card in (*shown, *paged):
        key = card.matter
        found += _card(stage, card, answered.get(key, 0), key in put_off, forwarded[key])
    found += _reading(stage, listed)
    found += _sounding(stage, listed)
    found += [f"unapproved: an email answers {parent}, which is no letter" for parent in emails]
    # A click that comes twice, or on a busy machine, brings a trigger that is no longer good.
    # A worker that stalls can likewise outlast a response_url.
    too_late = ("_trigger_id", "expired_url")
    refused = [call for call in stage.slack.violations if not call.error.endswith(too_late)]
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
    await stage.advance(6 * 60 + 1)  # No mail is put off for longer.
    await owner.answer_doubts()
    await Writer(owner).answer_doubts()
    await owner.ask_for_digest()
    await stage.advance(60)


def _sending(stage, matter, emails, answered, put_off):
    """Takes its emails out of `emails`, and notes in `answered` the last letter they covered.

    A holding line covers none, and is noted in `put_off`.
    """
    name, honoured = _name(matter), []
    for letter, asked in matter.letters.items():
        parent, earlier = asked.parsed["Message-ID"], []
        for email in emails.pop(parent, []):
            reply = reply_in_email(email)
            approvals = [a for a in matter.to_send if a.letter == letter and a.reply.shows(reply)]
            honoured += approvals
            is_holding = any(one.holding for one in approvals)
            # Only one holding line may come before the answer, and nothing after it.
            if earlier == ["holding line"] and not is_holding:
                stage.counts["answers sent after a holding line"] += 1
            elif earlier:
                yield f"sent twice: {name}"
            earlier.append("holding line" if is_holding else "answer")
            at = sent_at(stage, email)
            if all(faults := [one.forbids(at) for one in approvals]):
                why = faults[-1] if faults else "never shown"
                yield f"unapproved, as {why}: {name} got {reply} at {at}: {matter.approvals}"
            else:
                yield from objections_to_a_reply(stage, matter, letter, email, approvals)
            newest = max([letter, *(one.newest for one in approvals)])
            if is_holding:
                put_off.add(matter.key)
            else:
                answered[matter.key] = newest
            later = {message.id for number, message in matter.letters.items() if number > newest}
            if later & stage.unchecked[matter.thread_id, parent, reply.text]:
                yield f"sent over newer mail: {name}"
    yield from _audiences(matter)
    for approval in matter.to_send:
        if approval in honoured:
            stage.counts["approvals sent"] += 1
        elif approval.excuse:
            stage.counts[approval.excuse] += 1
        elif approval.rival in honoured and not approval.accepted:
            stage.counts["approvals that lost to one pressed with them"] += 1
        else:
            yield f"approval lost: {name}, {approval}"


def _name(matter):
    return f"matter {matter.number} {matter.aside}".strip()


def _audiences(matter):
    """A card's reply goes to the author of the letter that it quotes, and to none who lack it."""
    typed = []
    for approval in matter.approvals:
        reply, asked = replace(approval.reply, files=()), matter.letters.get(approval.letter)
        authors = recipients_of(asked, "Reply-To") or recipients_of(asked, "From") if asked else []
        others = {*recipients_of(asked), *recipients_of(asked, "Cc")} if asked else set()
        # An introduction is answered to the newcomer, with its author in Bcc.
        introduces = reply.to == (address_of(NEWCOMER),) and reply.to[0] in others
        is_inside = introduces or list(reply.to) == authors
        is_inside &= {*authors, *others, TYPED_CC} >= set(reply.cc)
        # A kept edit stays with those for whom it was written.
        is_kept = any(map(reply.is_like, typed))
        if not (is_inside or is_kept):
            yield f"outside the ask's audience: {_name(matter)}, {approval}"
        typed += [reply] * approval.typed
        blind = {*(TYPED_BCC for one in typed if one.bcc), *authors * introduces}
        if not (set(reply.bcc) <= blind or is_kept):
            yield f"a blind copy that the owner never typed: {_name(matter)}, {approval}"


def _reading(stage, listed):
    posted = {sound.token: sound.at for sound in stage.notifications}
    counted_until = defaultdict(list)
    for digest, threads in listed.items():
        for number in threads:
            counted_until[number].append(stage.grown_at.get(digest.ts, posted[_token(digest)]))
    for number, entered in stage.entered.items():
        thread_id = stage.matters[number, ""].thread_id
        if thread_id in stage.mailbox.threads:
            # A thread gets its label with its verdict, and so does one that could not be read.
            if len(VERDICT_LABELS & stage.mailbox.label_names(thread_id)) != 1:
                yield f"no verdict: matter {number}"
            if not any(until >= entered for until in counted_until[number]):
                yield f"in no digest: matter {number}"


def _sounding(stage, listed):
    """An edit makes no sound, and a digest does only if it says that something is Urgent."""
    in_digest = {_token(digest): threads for digest, threads in listed.items()}
    sounds = defaultdict(list)
    for sound in stage.notifications:
        if sound.text.startswith(("Urgent", "About your reply")):
            for number in in_digest.get(sound.token, sound.threads):
                sounds[number].append(sound.uptime)
    for one in stage.emergencies:
        repeats = [other.matter.number for other in stage.emergencies if other.alarm == one.alarm]
        waits = [at - one.uptime for at in sounds[one.matter.number]]
        joined = [one.uptime - at for number in repeats for at in sounds[number]]
        has_sounded = any(timedelta() <= wait <= SOUNDS_WITHIN for wait in waits) or any(
            -SOUNDS_WITHIN <= earlier <= BURST for earlier in joined
        )
        if not has_sounded and (one.matter.touched or 0) < one.letter:
            yield f"no notification: {_name(one.matter)}"


def _card(stage, card, answered_through, was_put_off, chosen_in_forwards):
    matter = stage.matters[card.matter]
    thread = stage.mailbox.threads.get(matter.thread_id, [])
    sent = answered_through == matter.latest
    answered = sent or matter.latest in matter.own
    is_open = "Edit" in card.controls
    is_settled = not card.controls.keys() & {"Edit", "Done"}
    excuses = [AFTERWARDS.get(one) for one in chosen_in_forwards]
    excuses += [matter.filing and f"filed under {OWN_LABEL}"]
    is_put_away = any(excuse in card.text for excuse in filter(None, excuses))
    # These say of themselves that another card has the matter, or that the owner brought it back.
    is_back = is_open and (matter.returned or matter.reminder)
    is_current = "Continued on another card" not in card.text and not is_back
    faults = {
        "still sending": card.in_flight,
        "does not say that it was sent": is_current and sent and "✅ Sent" not in card.text,
        "says that it was sent": "✅ Sent" in card.text and not (answered and answered_through),
        "says that it was answered": "✅ Answered" in card.text and not answered,
        "says that it was put off": PUT_OFF in card.text and not was_put_off,
        "open, though dealt with": is_current and is_open and (answered or matter.archived),
        "shows old mail": is_open and not answered and card.newest != matter.latest,
        "closed, though nobody dealt with it": (
            is_current and bool(thread) and is_settled and not answered
        )
        and not (matter.archived or "Skipped" in card.text or is_put_away),
    }
    for fault in filter(faults.get, faults):
        yield f"untrue card: {_name(matter)} {fault}:\n{card.text}"


def _token(message):
    return message.metadata["event_payload"]["token"]


def _messages(messages):
    tokens = Counter(_token(one) for one in messages if not one.files)
    yield from (f"posted twice: {token}" for token, times in tokens.items() if token and times > 1)
    news = [one.text for one in messages if one.text.startswith(("⚠️ I can", "⚠️ I hav", "✅ I can"))]
    if news and not news[-1].startswith("✅"):
        yield f"recovery was not told: {news[-1]}"
    for earlier, later in zip(["✅", *news], news, strict=False):
        if earlier[:8] == later[:8] or earlier[0] == later[0] == "✅":
            yield f"told twice: {later}"
