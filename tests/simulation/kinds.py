"""Which kinds of outgoing thing a run has really seen through, counted from outside."""

from collections import Counter

from tests.simulation.clerk_judge import reminders_given
from tests.simulation.departures import replies_sent
from tests.simulation.draft_judge import honoured_approvals
from tests.simulation.drafts import Response
from tests.simulation.meetings import times_in
from tests.simulation.offers import reply_in_email
from tests.simulation.outings import CANCEL, CHANGE, MAKE, Change
from tests.simulation.stage import LARGE_FILE_BYTES, NEWCOMER, OWN_LABEL
from tests.support.world import address_of, body_of, files_of, whole_text

_RETURNS = {
    "within an hour of its time": "returned: overdue",
    "no longer free": "returned: a time that was taken meanwhile",
    "Not sent: this event was changed": "returned: a response to a changed invitation",
    "Not saved: this event was changed": "returned: a change to a changed event",
}
_SAVED = {MAKE: "a new event", CHANGE: "a change to an event", CANCEL: "a cancellation"}


def kinds_in(stage):
    kinds, honoured = Counter(), honoured_approvals(stage)
    on_cards = [one for matter in stage.matters.values() for one in matter.approvals]
    for email in stage.mailbox.sent_by_api:
        for name, data in files_of(email).items():
            kinds[f"sent: a file {name.rpartition(' ')[0]}"] += 1
            kinds["sent: a file large enough for an upload"] += len(data) >= LARGE_FILE_BYTES
    for email in replies_sent(stage):
        reply = reply_in_email(email)
        alike = [one for one in on_cards if one.reply.shows(reply) and _answers(stage, one, email)]
        for approval in alike[-1:]:
            kinds.update([*_of_a_reply(email, reply, approval), *_of_its_time(approval, "reply")])
    for draft in stage.drafts.values():
        for approval in honoured.keys() & draft.approvals:
            kinds.update(_of_a_draft(stage, draft, honoured[approval]))
            kinds.update(_of_its_time(approval, "draft"))
    for approval in (*on_cards, *(a for one in stage.drafts.values() for a in one.approvals)):
        kinds.update(kind for words, kind in _RETURNS.items() if words in approval.why_not)
        if approval.later:
            kinds["returned: overtaken before its time"] += "wrote in this" in approval.why_not
            kinds["cancelled before its time"] += approval.undone
    kinds["files shown in Slack"] = len(stage.world.owner.shared)
    kinds["reminders that came"] = len(reminders_given(stage))
    for matter in stage.matters.values():
        if matter.filing:
            kinds["threads filed"] += OWN_LABEL in stage.mailbox.label_names(matter.thread_id)
    return +kinds


def _answers(stage, approval, email):
    return stage.matter_of(approval.letter).thread_id == email.thread_id


def _of_its_time(approval, what):
    return [f"sent: a {what}, later"] * bool(approval.later) + [
        "sent: at a changed time"
    ] * approval.moved


def _of_a_reply(email, reply, approval):
    times, has_quote = len(times_in(reply.text)), whole_text(email) != body_of(email)
    kinds = {
        "sent: an accepted time": times == 1,
        "sent: three free times": times == 3,
        "sent: an introduction": reply.to == (address_of(NEWCOMER),) and reply.bcc,
        "sent: a quote that was ticked": has_quote and approval.quotes_to_all,
    }
    return filter(kinds.get, kinds)


def _of_a_draft(stage, draft, departure):
    what = departure.what
    if isinstance(what, Change):
        yield f"saved: {_SAVED[what.kind]}"
        return
    if isinstance(what, Response):
        whole = "a series" if stage.meetings[what.meeting].is_series else "an event"
        way = "mail" if departure.email else "calendar"
        yield f"sent: a response to {'one date' if what.date else whole}, by {way}"
        return
    wish = stage.drafts.wish_for(draft)
    if not what.forwards:
        yield f"sent: new mail, by {wish.how}"
        return
    has_left = departure.email.thread_id != stage.matters[wish.matter].thread_id
    kinds = {
        f"sent: a forward, and “{wish.afterwards}”": wish.afterwards,
        f"sent: a forward that {'left' if has_left else 'stayed in'} its thread": True,
        "sent: a forward with a file left out": "Left out:" in draft.first_text,
        "sent: a forward with quoted mail": any(more for _, more in what.forwards),
        "sent: a forward without quoted mail": "it quotes is left out" in draft.first_text,
        "sent: a forward of several letters": len(what.forwards) > 1,
    }
    yield from filter(kinds.get, kinds)
