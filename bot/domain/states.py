"""Where a thread stands, and where it may go from there."""

from enum import StrEnum


class State(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    SENDING = "sending"
    UNKNOWN = "unknown"
    SENT = "sent"
    SNOOZED = "snoozed"
    SKIPPED = "skipped"
    WAITING = "waiting"
    CLOSED = "closed"


IN_FLIGHT = frozenset({State.APPROVED, State.SENDING, State.UNKNOWN})
OPEN = IN_FLIGHT | {State.PENDING, State.SNOOZED, State.WAITING}
_AT_REST = frozenset({State.PENDING, State.WAITING, State.CLOSED})

MOVES: dict[State, frozenset[State]] = {
    State.PENDING: _AT_REST | {State.APPROVED, State.SNOOZED, State.SKIPPED},
    State.APPROVED: frozenset({State.PENDING, State.SENDING}),
    State.SENDING: frozenset({State.SENT, State.PENDING, State.UNKNOWN}),
    State.UNKNOWN: frozenset({State.SENT, State.PENDING, State.SENDING}),
    State.SENT: _AT_REST,
    State.SNOOZED: _AT_REST,
    State.SKIPPED: _AT_REST,
    State.WAITING: _AT_REST,
    State.CLOSED: _AT_REST,
}


class Outcome(StrEnum):
    """How a thread was dealt with."""

    SENT = "sent"
    ANSWERED_ELSEWHERE = "answered_in_gmail"
    ARCHIVED = "archived"
    AUTO_ARCHIVED = "auto_archived"
    RULE_ARCHIVED = "rule_archived"
    RULE_MUTED = "rule_muted"
    RULE_SNOOZED = "rule_snoozed"
    LEFT_INBOX = "left_inbox"
    DONE = "done"
    MUTED = "muted"
    LAPSED = "lapsed"
    MERGED = "merged"
    """Its messages turned out to belong with another item's."""


ANSWERED = frozenset({Outcome.SENT, Outcome.ANSWERED_ELSEWHERE})
BY_RULE = frozenset({Outcome.RULE_ARCHIVED, Outcome.RULE_MUTED, Outcome.RULE_SNOOZED})
ARCHIVED_HERE = frozenset({Outcome.ARCHIVED, Outcome.AUTO_ARCHIVED, Outcome.RULE_ARCHIVED})


class Section(StrEnum):
    """The parts of a digest, highest first. All new mail is counted in exactly one."""

    NEEDS_YOU = "needs_you"
    TO_KNOW = "to_know"
    CAN_GO = "can_go"
    HANDLED = "handled"


class Alert(StrEnum):
    """Why a card cannot wait for the next digest."""

    URGENT = "urgent"
    PRESSING = "pressing"
    """Not Urgent, but of a kind that the profile's `alert_on` names."""
    NOT_SENT = "not_sent"
    SNOOZE_OVER = "snooze_over"


class Occasion(StrEnum):
    """Why a digest is posted."""

    LATE_MAIL = "late_mail"
    """Mail was read too late for another digest."""
    SCHEDULED = "scheduled"
    CATCH_UP = "catch_up"
    FIRST = "first"
    ASKED = "asked"


class Actor(StrEnum):
    OWNER = "owner"
    BOT = "bot"


class Outage(StrEnum):
    """Why a mailbox cannot be read."""

    REVOKED = "revoked"
    UNREACHABLE = "unreachable"
