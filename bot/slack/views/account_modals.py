"""The modals that open from Home: settings, what was learned, and the connection code."""

from collections.abc import Mapping, Sequence

from bot.domain.choices import LessonKind
from bot.domain.screens import Lesson
from bot.slack import controls
from bot.slack.blocks import (
    TEXT_CHARACTERS,
    VIEW_BLOCKS,
    Block,
    button,
    clip,
    confirmed,
    context,
    form,
    modal,
    section,
    text_input,
)

SETTINGS = {
    "name": ("Your name", ""),
    "timezone": ("Time zone", "Like Europe/Berlin."),
    "digest_times": ("Digest times", "Like 09:00, 16:00. Leave empty for none."),
    "quiet_hours": (
        "Quiet hours",
        "Like 22:00-07:00. Urgent mail from VIPs and family still comes.",
    ),
    "working_hours": ("Working hours", "Like 09:00-17:00. Answers offer times within them."),
    "alert_on": (
        "Alert me at once for",
        "urgent, due, vips, family, important. Urgent mail always alerts.",
    ),
    "holidays": ("Holidays", "Like 25 Dec, or 2027-03-26. They don't count as working days."),
    "family": ("Family", "Addresses, or *@school.example. Their mail is always shown."),
    "keywords": ("Your topics", "Words that make mail relevant to you."),
    "auto_archive": (
        "Archive for me",
        "newsletters, social-notifications, promotions, or senders.",
    ),
    "private.senders": ("Private senders", "Their mail never goes to a hosted model."),
    "private.labels": ("Private labels", ""),
    "private.topics": ("Private topics", ""),
    "when_done": (
        "When I am done with a thread",
        "keep leaves it in the inbox. archive takes it out once you answer, skip or finish it.",
    ),
    "snippets": (
        "Saved answers",
        "For Edit. Put --- on a line between two. A first line like # Thanks names one.",
    ),
    "brand_voice": ("How you write", "Like: warm, brief, no exclamation marks."),
    "context": ("About you", "Your role and who matters. The model reads this."),
}

_LONG = ("snippets", "context")

_LESSONS = {
    LessonKind.RANKING: "Whom you answer, from {count:,} of the messages that you received",
    LessonKind.VOICE: "How you write, from {count:,} of your replies",
    LessonKind.VIP: "⭐ {subject} is a VIP",
    LessonKind.NOT_VIP: "{subject} is not a VIP",
    LessonKind.CORRECTION: "Mail from {subject} was {category}",
    LessonKind.MUTE: "Muted: {subject}",
}


def settings_modal(values: Mapping[str, str]) -> Block:
    blocks = [
        text_input(key, label, values[key], hint=hint, optional=True, multiline=key in _LONG)
        if len(values[key]) <= TEXT_CHARACTERS
        else context(f"{label}: too long to edit here; change it in your profile file.")
        for key, (label, hint) in SETTINGS.items()
        if key in values
    ]
    return form(
        "Settings", controls.SettingsForm(), "Save", [*blocks, context("For VIPs: /triage vip")]
    )


def _learned(lesson: Lesson) -> str:
    category = (lesson.category or "").title()
    return _LESSONS[lesson.kind].format(
        subject=lesson.subject, count=lesson.count, category=category
    )


def _take_back(lesson: Lesson) -> Block:
    if lesson.key:
        return button("Undo", controls.Forget(lesson.kind, lesson.key))
    forget = button("Forget", controls.Forget(lesson.kind))
    return confirmed(forget, "Forget all of this?", "I start again, from new mail only.")


def learned_modal(lessons: Sequence[Lesson]) -> Block:
    shown = lessons[: VIEW_BLOCKS - 1]
    rows = [section(clip(_learned(lesson), 200), _take_back(lesson)) for lesson in shown]
    if len(lessons) > len(shown):
        rows.append(context("Older ones appear as you undo these."))
    nothing = section("Nothing yet. Correct a priority, make a VIP or mute a thread from its card.")
    return modal("What I've learned", rows or [nothing])


def code_modal() -> Block:
    hint = "Enter only a code from your own browser, after you signed in to your own mailbox."
    return form(
        "Connect a mailbox", controls.CodeForm(), "Connect", [text_input("code", "Code", hint=hint)]
    )
