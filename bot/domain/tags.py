"""The labels that we keep on a thread, so that the mailbox shows what Slack does."""

from bot.domain.states import State
from triage.verdict import Category

PARENT = "Triage"
CATEGORY_TAGS = {category: f"{PARENT}/{category.title()}" for category in Category}
STATE_TAGS = {
    state: f"{PARENT}/{state.title()}" for state in (State.SKIPPED, State.WAITING, State.SNOOZED)
}
REPLIED = f"{PARENT}/Replied"
TAGS = frozenset({*CATEGORY_TAGS.values(), *STATE_TAGS.values(), REPLIED})
