"""Replies for the owner to approve: three from a model, or else one stock line."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from triage.drafting.manners import MANNERS
from triage.drafting.style import is_signed_off
from triage.drafting.voice import Voice, owner_name
from triage.mail.message import Thread
from triage.model.call import INVALID, Answer, Model, ModelError, Task, about, ask
from triage.model.privacy import is_medical
from triage.model.prompting import local_time, thread_variables
from triage.model.redaction import redact
from triage.model.text import plain, safe_line
from triage.profile import Profile, matching_pattern
from triage.text.folding import fold
from triage.text.word_lists import WordLists
from triage.verdict import Category, Kind, Recommendation, Risk, Verdict

LOW_CONFIDENCE = 0.5
"""A draft below this is offered for editing, not for approval."""
MAX_DRAFT_CHARACTERS = 2500

_UNKNOWN_CORRESPONDENT = 0.15
_THIN_THREAD = 0.15
_THIN_WORDS = 12
_DELICATE = WordLists("triage.drafting").finder("delicate")


@dataclass(frozen=True, slots=True)
class Draft:
    style: str
    text: str
    confidence: float
    reason: str


@dataclass(frozen=True, slots=True)
class Drafts:
    options: tuple[Draft, ...]
    """Best first. Empty where the owner should write, or nobody should."""
    source: Literal["model", "template"]
    question: str = ""
    """A fact that the reply needs and only the owner has."""
    note: str = ""
    """Why the model was not used. Empty when there is none."""


class _Option(Answer):
    text: str
    confidence: float
    reason: str = about(100)


class _Options(Answer):
    concise: _Option
    detailed: _Option
    diplomatic: _Option
    question: str = about(150)


def template_drafts(thread: Thread, profile: Profile, verdict: Verdict, voice: Voice) -> Drafts:
    manners = MANNERS.get(voice.language or "")
    if not manners or not _may_draft(verdict) or _stock_line_is_tactless(thread, profile, verdict):
        return Drafts((), "template")
    line = manners.stock[_occasion(thread, profile, verdict)]
    if voice.language == "de" and voice.greeting.endswith(","):
        line = line[0].lower() + line[1:]  # German carries the sentence on from the greeting
    text = "\n\n".join(part for part in (voice.greeting, line, voice.sign_off) if part)
    return Drafts(
        (Draft("template", text, LOW_CONFIDENCE, "promises nothing specific"),), "template"
    )


async def write_drafts(
    model: Model | None,
    thread: Thread,
    profile: Profile,
    verdict: Verdict,
    voice: Voice,
    now: datetime,
    *,
    instruction: str = "",
    revising: str = "",
    summary: str = "",
) -> Drafts:
    """`revising` is the text on the card, which an instruction such as "shorter" refers to."""
    if model is None or not _may_draft(verdict):
        return template_drafts(thread, profile, verdict, voice)
    # A thread under suspicion gets no past replies, which it might talk the model into repeating.
    examples = [one.text for one in voice.examples if not (one.private or verdict.warnings)]
    variables = {
        **thread_variables(thread, profile, summary),
        "name": safe_line(profile.name, 60),
        "context": safe_line(profile.context, 1500),
        "brand_voice": safe_line(_brand_voice(profile), 500),
        "style": voice.summary,
        "greeting": voice.greeting,
        "sign_off": voice.sign_off,
        "examples": examples,
        "now": local_time(now, profile),
        "goal": _goal(thread, profile, verdict),
        "suspicious": bool(verdict.warnings),
        "instruction": safe_line(instruction, 1000),
        "revising": revising,
    }
    try:
        answer = await ask(
            model, Task.DRAFT, _Options, thread, profile, variables, [summary, revising, *examples]
        )
        return _ranked(
            answer, thread, profile, voice, _confidence_penalty(thread, voice, instruction)
        )
    except ModelError as error:
        return replace(template_drafts(thread, profile, verdict, voice), note=error.reason)


def _may_draft(verdict: Verdict) -> bool:
    return verdict.can_reply and Risk.IMPERSONATION not in verdict.warnings


def _stock_line_is_tactless(thread: Thread, profile: Profile, verdict: Verdict) -> bool:
    recent = thread.messages[-3:]
    return (
        verdict.recommendation in (Recommendation.REPAIR, Recommendation.STOP)
        or verdict.kind is Kind.FAMILY
        or any(matching_pattern(message.sender.email, profile.family) for message in recent)
        or is_medical(recent)
        or _DELICATE.search(fold(f"{thread.last.subject}\n{thread.last.text}")) is not None
    )


def _occasion(thread: Thread, profile: Profile, verdict: Verdict) -> str:
    if profile.wrote(thread.last):
        return "nudge"
    if verdict.category is Category.URGENT:
        return "urgent"
    if not verdict.needs_reply:
        return "acknowledge"
    return "appointment" if verdict.kind is Kind.APPOINTMENT else "request"


def _goal(thread: Thread, profile: Profile, verdict: Verdict) -> Recommendation:
    if profile.wrote(thread.last) and verdict.recommendation is not Recommendation.STOP:
        return Recommendation.NUDGE
    return verdict.recommendation


def _brand_voice(profile: Profile) -> str:
    if isinstance(profile.brand_voice, str):
        return profile.brand_voice
    return "; ".join(
        f"{key}: {value if isinstance(value, str) else ', '.join(value)}"
        for key, value in profile.brand_voice.items()
    )


def _confidence_penalty(thread: Thread, voice: Voice, instruction: str) -> float:
    """Models are too sure of a draft to a stranger, or with little text and no instruction."""
    is_thin = sum(len(message.text.split()) for message in thread.messages) < _THIN_WORDS
    return _UNKNOWN_CORRESPONDENT * (not voice.known) + _THIN_THREAD * (is_thin and not instruction)


def _ranked(
    answer: _Options, thread: Thread, profile: Profile, voice: Voice, penalty: float
) -> Drafts:
    owner = owner_name(thread.messages, profile)
    options: dict[str, Draft] = {}
    for style in ("concise", "detailed", "diplomatic"):
        option: _Option = getattr(answer, style)
        text = re.sub(r"\n{3,}", "\n\n", redact(plain(option.text)))
        # A draft that is too long is dropped, since cutting it could change its meaning.
        if not any(map(str.isalpha, text)) or len(text) > MAX_DRAFT_CHARACTERS:
            continue
        if not (text.endswith(voice.sign_off) or is_signed_off(text, owner)):
            text = f"{text}\n\n{voice.sign_off}"
        # A model that ignores the scale has told us nothing.
        stated = option.confidence if 0 <= option.confidence <= 1 else 0
        confidence = round(max(0.0, stated - penalty), 2)
        options.setdefault(text, Draft(style, text, confidence, safe_line(option.reason, 100)))
    if not options:
        raise ModelError(INVALID)
    ranked = sorted(options.values(), key=lambda draft: draft.confidence, reverse=True)
    return Drafts(tuple(ranked), "model", question=safe_line(answer.question, 150))
