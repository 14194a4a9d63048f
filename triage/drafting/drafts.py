"""Answers that a model writes: up to three that differ in substance, or one of them anew."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from triage.availability import Availability
from triage.drafting.free_hours import free_hours
from triage.drafting.voice import Voice
from triage.mail.meaning import Label
from triage.mail.message import Address, Thread
from triage.model.call import INVALID, Answer, Model, ModelError, Task, about, ask
from triage.model.prompting import local_time, thread_variables
from triage.model.redaction import redact
from triage.model.text import plain, safe_line, some_of
from triage.profile import Profile
from triage.scoring.meanings import meaning_of, requests_in
from triage.text.sentences import with_single_blank_lines
from triage.text.tokens import words_of
from triage.verdict import Recommendation, Verdict

MOST_ANSWERS = 3
MAX_DRAFT_CHARACTERS = 2500

_SHORT_MAIL = 900
_FEW_ASKS = 2
_NAMED_RECIPIENTS = 5


class Manner(StrEnum):
    """A way to rewrite one answer."""

    CONCISE = "concise"
    DETAILED = "detailed"
    DIPLOMATIC = "diplomatic"


@dataclass(frozen=True, slots=True)
class Brief:
    """What a model is told of a reply."""

    thread: Thread
    """What every recipient has seen, with the message to answer last."""
    to: tuple[Address, ...]
    cc: tuple[Address, ...]
    profile: Profile
    verdict: Verdict
    voice: Voice
    now: datetime
    summary: str = ""
    availability: Availability | None = None

    @property
    def examples(self) -> list[str]:
        """None under a warning: the mail might talk the model into repeating them."""
        return [
            one.text for one in self.voice.examples if not (one.private or self.verdict.warnings)
        ]


@dataclass(frozen=True, slots=True)
class Written:
    answers: tuple[str, ...]
    """Likeliest first, with no greeting or sign-off."""
    question: str
    """A fact that the reply needs and only the owner has."""
    needs_no_reply: bool


class _Answers(Answer):
    no_reply_needed: bool
    answers: list[str]
    question: str = about(150)


class _Text(Answer):
    text: str


async def write_answers(model: Model, brief: Brief, instruction: str = "") -> Written:
    """Raises ModelError."""
    variables = _variables(brief) | {"instruction": safe_line(instruction, 1000)}
    said = await ask(
        model,
        Task.DRAFT,
        _Answers,
        brief.thread,
        brief.profile,
        variables,
        [brief.summary, *brief.examples],
        is_hard=is_hard(brief.thread, brief.verdict),
    )
    distinct: dict[tuple[str, ...], str] = {}
    for words in filter(None, (_own_words(text, brief.voice) for text in said.answers)):
        distinct.setdefault(tuple(words_of(words)) or (words,), words)
    question = safe_line(said.question, 150)
    if not (distinct or question or said.no_reply_needed):
        raise ModelError(INVALID)
    return Written(tuple(distinct.values())[:MOST_ANSWERS], question, said.no_reply_needed)


async def rewrite(
    model: Model,
    brief: Brief,
    words: str,
    *,
    manner: Manner | None = None,
    instruction: str = "",
    is_typed: bool = False,
) -> str:
    """Raises ModelError. Words that the owner typed in haste are written out."""
    variables = _variables(brief) | {
        "words": words,
        "is_typed": is_typed,
        "manner": manner,
        "instruction": safe_line(instruction, 1000),
    }
    said = await ask(
        model,
        Task.REWRITE,
        _Text,
        brief.thread,
        brief.profile,
        variables,
        [brief.summary, words, *brief.examples],
        is_hard=is_hard(brief.thread, brief.verdict),
    )
    # The prompt spelled the owner's own < and > otherwise.
    text = said.text.replace("‹", "<").replace("›", ">") if {*"<>"} & {*words} else said.text
    if text := _own_words(text, brief.voice):
        return text
    raise ModelError(INVALID)


def is_hard(thread: Thread, verdict: Verdict) -> bool:
    """Whether it is worth the large model: it needs tact, or is long, or asks many things."""
    last = thread.last
    needs_tact = verdict.recommendation is Recommendation.REPAIR or meaning_of(last).says(
        Label.GRAVE
    )
    asks = len(requests_in(last)) + len(verdict.other_asks)
    return needs_tact or len(last.text) > _SHORT_MAIL or asks > _FEW_ASKS


def _variables(brief: Brief) -> dict[str, Any]:
    thread, profile, voice, verdict = brief.thread, brief.profile, brief.voice, brief.verdict
    is_nudge = profile.wrote(thread.last) and verdict.recommendation is not Recommendation.STOP
    return {
        **thread_variables(thread, profile, brief.summary),
        "name": safe_line(profile.name, 60),
        "context": safe_line(profile.context, 1500),
        "brand_voice": safe_line(_brand_voice(profile), 500),
        "style": voice.summary,
        "to": _named(brief.to),
        "cc": _named(brief.cc),
        "greeting": voice.greeting,
        "sign_off": " / ".join(voice.sign_off.splitlines()),
        "examples": brief.examples,
        "now": local_time(brief.now, profile),
        "free": free_hours(thread.last, brief.availability, profile) if brief.availability else [],
        "zone": profile.timezone,
        "working_hours": "-".join(f"{at:%H:%M}" for at in profile.working_hours),
        "goal": Recommendation.NUDGE if is_nudge else verdict.recommendation,
        "suspicious": bool(verdict.warnings),
    }


def _named(people: tuple[Address, ...]) -> str:
    return some_of([safe_line(one.name or one.email, 50) for one in people], _NAMED_RECIPIENTS)


def _brand_voice(profile: Profile) -> str:
    if isinstance(profile.brand_voice, str):
        return profile.brand_voice
    return "; ".join(
        f"{key}: {value if isinstance(value, str) else ', '.join(value)}"
        for key, value in profile.brand_voice.items()
    )


def _own_words(text: str, voice: Voice) -> str:
    """Empty if it is of no use. One that is too long is not cut, which could change its meaning."""
    text = with_single_blank_lines(redact(plain(text)))
    text = text.removeprefix(f"{voice.greeting}\n").removesuffix(f"\n{voice.sign_off}").strip()
    return text if any(map(str.isalnum, text)) and len(text) <= MAX_DRAFT_CHARACTERS else ""
