"""The promises about "Show here", filing and reminders."""

from collections import Counter, defaultdict
from datetime import UTC, datetime

from tests.simulation.stage import OWN_LABEL


def objections_to_clerks_work(stage):
    yield from _showings(stage)
    given = reminders_given(stage)
    for matter in (one for one in stage.matters.values() if not one.aside):
        yield from _filing(stage, matter)
        yield from _reminder(stage, matter, given[matter.number])


def _showings(stage):
    shown = Counter()
    for message in stage.world.owner.shared:
        at = datetime.fromtimestamp(float(message.ts), UTC)
        for file in message.files:
            shown[file.name] += 1
            asked = [one for one in stage.showings if one.name == file.name and one.at <= at]
            if not asked:
                yield f"shown unasked: {file.name}"
            elif shown[file.name] > len(asked):
                yield f"shown twice: matter {asked[0].matter[0]}, {file.name}"
            if file.data != stage.files.get(file.name):
                yield f"shown with other bytes than came: {file.name}"
    for one in stage.showings:
        if one.confirmed and not shown[one.name]:
            yield f"said to be in Slack, and is not: matter {one.matter[0]}, {one.name}"


def _filing(stage, matter):
    if matter.thread_id not in stage.mailbox.threads:
        return
    labels = stage.mailbox.label_names(matter.thread_id)
    if OWN_LABEL in labels and not matter.filing:
        yield f"filed unasked: matter {matter.number}"
    if matter.filing and matter.filing.heard and labels & {OWN_LABEL, "INBOX"} != {OWN_LABEL}:
        yield f"not filed: matter {matter.number} has {sorted(labels)}"


def reminders_given(stage):
    """By thread: the time of each notification that brought it back."""
    given = defaultdict(list)
    for sound in stage.notifications:
        for number in sound.threads if sound.text.startswith("Back from snooze") else ():
            given[number].append(sound.at)
    return given


def _reminder(stage, matter, times):
    reminder = matter.reminder
    if times and not (reminder and reminder.at <= times[0]):
        yield f"reminded too early, or unasked: matter {matter.number}"
    if times[1:]:
        yield f"reminded twice: matter {matter.number}"
    if reminder and reminder.heard and reminder.at < stage.clock() and not times:
        yield f"no reminder: matter {matter.number}"
