"""What the owner picks from, by button or by command."""

from enum import StrEnum


class SnoozeFor(StrEnum):
    HOURS = "hours"
    TOMORROW = "tomorrow"
    WEEK = "week"


class ListName(StrEnum):
    WAITING = "waiting"
    SNOOZED = "snoozed"
    TODO = "todo"


class LessonKind(StrEnum):
    """What the bot has learned, and can be told to forget."""

    RANKING = "ranking"
    VOICE = "voice"
    VIP = "vip"
    NOT_VIP = "not_vip"
    CORRECTION = "correction"
    MUTE = "mute"


class Pile(StrEnum):
    """A part of a digest that one button puts away."""

    CAN_GO = "can_go"
    TO_KNOW = "to_know"
    EARLIER = "earlier"
