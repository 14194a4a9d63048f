"""The promises about forwards, new mail, responses to invitations and the owner's events."""

from collections import defaultdict

from tests.simulation.departures import departures, sent_at
from tests.simulation.drafts import Mail, Response
from tests.simulation.meetings import OTHER_GUESTS
from tests.simulation.screen import is_done, is_in_flight


def objections_to_drafts(stage):
    honoured = {}
    yield from _matching(stage, honoured)
    for draft in stage.drafts.values():
        went = {one: honoured[one] for one in draft.approvals if one in honoured}
        yield from _approvals(stage, draft, went)
        yield from _truth(draft, went)
        for approval, departure in went.items():
            if isinstance(approval.shown, Response):
                yield from _response(stage, draft, approval, departure)
            elif isinstance(approval.shown, Mail) and approval.shown.forwards and approval.later:
                yield from _scheduled_forward(stage, draft, approval, departure)
    for mark, wish in stage.drafts.wishes.items():
        if (made := len(stage.drafts.marked(mark))) > 1 or (wish.heard and not made):
            yield f"{made} drafts for one request: {mark}"
    for hearing in stage.meetings.hearings:
        if not hearing.guests or any(guests != OTHER_GUESTS for guests in hearing.guests):
            yield f"the guest list changed: {hearing}"


def honoured_approvals(stage):
    """Each with what left because of it."""
    honoured = {}
    list(_matching(stage, honoured))
    return honoured


def put_away_by_forwards(stage):
    """For each matter, what the owner chose for its card in the forwards that went."""
    honoured, chosen = honoured_approvals(stage), defaultdict(set)
    for draft in stage.drafts.values():
        if not draft.is_invitation and honoured.keys() & draft.approvals:
            wish = stage.drafts.wish_for(draft)
            if wish.matter and wish.newest == stage.matters[wish.matter].latest:
                chosen[wish.matter].add(wish.afterwards)
    return chosen


def _matching(stage, honoured):
    """Each departure uses up an approval: the latest that covers it."""
    names = {one: draft.name for draft in stage.drafts.values() for one in draft.approvals}
    for departure in departures(stage):
        what, at = departure.what, departure.at
        alike = [one for one in names if one.shown == what]
        earlier = [honoured[one] for one in alike if one in honoured]
        if free := [one for one in alike if not (one in honoured or one.forbids(at))]:
            honoured[max(free, key=lambda one: (not one.why_not, one.at))] = departure
        elif any(bool(one.email) != bool(departure.email) for one in earlier):
            yield f"went by calendar and by mail: {names[alike[-1]]}, {what}"
        elif earlier:
            yield f"sent twice: {names[alike[-1]]}, {what}"
        elif alike:
            yield f"unapproved, as {alike[-1].forbids(at)}: {names[alike[-1]]} at {at}, {alike}"
        else:
            yield f"unapproved, as never shown: {what}"


def _approvals(stage, draft, went):
    # An invitation's card takes one response for each version.
    versions = [one.shown.version if draft.is_invitation else None for one in went]
    if len(set(versions)) < len(versions):
        yield f"sent twice: {draft.name}, {list(went)}"
    for approval in draft.approvals:
        if approval in went:
            stage.counts["approvals sent"] += 1
        elif approval.excuse:
            stage.counts[approval.excuse] += 1
        elif any(one.revision == approval.revision for one in went):
            stage.counts["approvals that lost to one pressed with them"] += 1
        else:
            yield f"approval lost: {draft.name}, {approval}"


def _truth(draft, went):
    if not (shown := draft.shown):
        return
    faults = {
        "still sending": is_in_flight(shown.text),
        "still fetching": "Fetching…" in shown.text,
        "says that it was sent": is_done(shown.text) and not went,
        # An organizer's change opens an invitation's card again.
        "does not say that it was sent": went and not (is_done(shown.text) or draft.is_invitation),
    }
    for fault in filter(faults.get, faults):
        yield f"untrue draft: {draft.name} {fault}:\n{shown.text}"


def _response(stage, draft, approval, departure):
    """A change that is neither in the calendar nor in the card's thread may not be read yet."""
    meeting, version = stage.meetings[approval.shown.meeting], approval.shown.version
    thread_id = meeting.versions[version].message.thread_id
    for change in meeting.versions[version + 1 :]:
        is_in_thread = draft.is_invitation and change.message.thread_id == thread_id
        if (meeting.is_filed or is_in_thread) and approval.should_have_met(change.at, departure.at):
            yield f"responded to an invitation that had changed: {draft.name}, {approval}"


def _scheduled_forward(stage, draft, approval, departure):
    matter = stage.matter_of(approval.shown.forwards[0][0])
    for each in stage.in_thread_with(matter):
        for number, message in each.letters.items():
            came_at = sent_at(stage, message)
            if number > approval.letters and approval.should_have_met(came_at, departure.at):
                yield f"sent over newer mail: {draft.name}, matter {matter.number}"
