"""What `scan` prints: a Markdown report, or a JSON row for each thread."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from enum import Enum

from bot.offline.export import Unreadable
from bot.offline.judge import Finding
from bot.offline.markdown import counted, escaped, masked, masked_phrase
from bot.offline.scan import Window
from triage.model.redaction import redact
from triage.profile import Profile
from triage.rules.rule import priority_name
from triage.verdict import Points, Recommendation, Risk, Ruling, Verdict

_ADVICE = {
    Recommendation.REPLY: "Reply",
    Recommendation.WAIT: "Wait for their answer",
    Recommendation.NUDGE: "Send one short reminder",
    Recommendation.REPAIR: "Reply calmly, and own your part",
    Recommendation.STOP: "Do not write again",
    Recommendation.NEED_CONTEXT: "Find out more before you answer",
    Recommendation.ESCALATE: "Call, or verify by another channel",
    Recommendation.NONE: "No reply needed",
}
_WARNINGS = {
    Risk.IMPERSONATION: "the sender may not be who they claim to be",
    Risk.PAYMENT_CHANGE: "it changes payment details",
    Risk.PROMPT_INJECTION: "it holds text aimed at an AI",
}


class Section(Enum):
    CRITICAL = "Critical"
    NEEDS_REPLY = "Needs a reply"
    NUDGE = "Worth a nudge"
    NO_ACTION = "No action"

    @classmethod
    def of(cls, verdict: Verdict) -> "Section":
        if verdict.ruling.put_away:
            return cls.NO_ACTION
        if verdict.is_critical or verdict.ruling.alerts_for:
            return cls.CRITICAL
        if verdict.needs_reply:
            return cls.NEEDS_REPLY
        return cls.NUDGE if verdict.recommendation is Recommendation.NUDGE else cls.NO_ACTION


def json_row(message_ids: list[str], finding: Finding, profile: Profile) -> dict[str, object]:
    verdict, last = finding.verdict, finding.thread.last
    row: dict[str, object] = {
        "message_ids": message_ids,
        "subject": redact(finding.thread.subject),
        "from": last.sender.email,
        "date": last.sent_at.isoformat(),
        "score": verdict.score,
        "category": verdict.category,
        "kind": verdict.kind,
        "needs_reply": verdict.needs_reply,
        "can_reply": verdict.can_reply,
        "recommendation": verdict.recommendation,
        "deadline": verdict.deadline and verdict.deadline.astimezone(profile.zone).isoformat(),
        "warnings": verdict.warnings,
        "reasons": [redact(reason) for reason in verdict.reasons],
        "signals": _points(verdict.signals),
        "adjustments": _points(verdict.adjustments),
    }
    extras = {
        "draft": finding.draft,
        "model_note": finding.model_note,
        "other_answers": finding.other_answers,
    }
    return (
        row | {key: value for key, value in extras.items() if value} | ruling_keys(verdict.ruling)
    )


def ruling_keys(ruling: Ruling) -> dict[str, object]:
    keys = {
        "rules": ruling.rules,
        "actions": _actions(ruling),
        "rules_held_back": ruling.held_back,
    }
    return {key: value for key, value in keys.items() if value}


def _actions(ruling: Ruling) -> list[str]:
    """As a rule spells them."""
    given = [
        "alert" * bool(ruling.alerts_for),
        ruling.priority and f"priority: {priority_name(ruling.priority)}",
        *(f"label: {label}" for label in ruling.labels),
        ruling.put_away,
        *(f"snippet: {name}" for name in ruling.snippets),
        *(f"forward: {address}" for address, _ in ruling.forwards),
    ]
    return [action for action in given if action]


def _rules(ruling: Ruling) -> Iterator[str]:
    if ruling.rules:
        titles, actions = "; ".join(ruling.rules), ", ".join(_actions(ruling))
        yield f"By rule ({escaped(titles, 400)}): {escaped(actions, 400)}"
    if ruling.held_back:
        yield f"Rule held back: {escaped('; '.join(ruling.held_back), 400)}"


def _points(lines: Iterable[Points]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for line in lines:
        totals[line.name] = totals.get(line.name, 0) + line.points
    return totals


def markdown_report(
    findings: Iterable[Finding], unreadable: Sequence[Unreadable], window: Window, profile: Profile
) -> Iterator[str]:
    """`findings` come oldest first. Each is rendered at once, so that its mail can be let go."""
    sections: dict[Section, list[tuple[int, bytes]]] = {section: [] for section in Section}
    notes: Counter[str] = Counter()
    put_away = 0
    for finding in findings:
        section = Section.of(finding.verdict)
        render = _line if section is Section.NO_ACTION else _entry
        sections[section].append((finding.verdict.score, render(finding, window, profile).encode()))
        notes[finding.model_note] += 1
        put_away += bool(finding.verdict.ruling.put_away)

    yield "# Inbox scan\n"
    since = f" since {_day(window.since, profile)}" if window.since else ""
    yield (
        f"{counted(notes.total(), 'thread')}{since}, as of {_moment(window.now, profile)}"
        f" ({escaped(profile.timezone)}), for {escaped(', '.join(profile.addresses))}.\n"
    )
    for section, entries in sections.items():
        ruled = f" ({put_away:,} put away by your rules)" * bool(
            put_away and section is Section.NO_ACTION
        )
        yield f"- {section.value}: {len(entries):,}{ruled}"
    if unreadable:
        yield f"- Could not read: {len(unreadable):,}"
    for note, count in notes.items():
        if note:
            yield f"\nThe model was not used for {counted(count, 'thread')}: {escaped(note)}"
    for section, entries in sections.items():
        yield f"\n## {section.value}\n"
        entries.sort(key=lambda entry: entry[0])
        yield from (text.decode() for _, text in reversed(entries)) if entries else ["Nothing."]
    if unreadable:
        yield "\n## Could not read\n"
        yield from (f"- {escaped(one.place, 500)}: {one.cause}" for one in unreadable)


def _entry(finding: Finding, window: Window, profile: Profile) -> str:
    verdict = finding.verdict
    lines = [
        _heading(finding),
        f"  - {_who(finding, window, profile)}",
        f"  - Why: {masked_phrase(' · '.join(verdict.reasons), 400)}",
    ]
    if verdict.ask:
        lines.append(f"  - Asked: “{masked(verdict.ask)}”")
    lines += (f"  - Also asked: “{masked(ask.text)}”" for ask in verdict.other_asks if ask.text)
    if verdict.warnings:
        lines.append(f"  - {_warning(verdict)}")
    lines += (f"  - {line}" for line in _rules(verdict.ruling))
    lines.append(f"  - Next: {_advice(verdict)}{_deadline(verdict, window, profile)}")
    if finding.draft:
        lines.append("  - Draft:")
        lines += (f"    > {escaped(line, 5000)}  " for line in finding.draft.splitlines())
    lines += (f"  - Or: {escaped(answer, 5000)}" for answer in finding.other_answers)
    return "\n".join(lines)


def _line(finding: Finding, window: Window, profile: Profile) -> str:
    verdict = finding.verdict
    parts = [
        _heading(finding),
        _who(finding, window, profile),
        masked_phrase(" · ".join(verdict.reasons), 400) + _deadline(verdict, window, profile),
    ]
    parts += _rules(verdict.ruling)
    if verdict.recommendation is not Recommendation.NONE and not verdict.ruling.put_away:
        parts.append(_advice(verdict))
    if verdict.warnings:
        parts.append(_warning(verdict))
    return " · ".join(parts)


def _heading(finding: Finding) -> str:
    subject = masked(finding.thread.subject, 120) or "(no subject)"
    return f"- **{subject}** · {finding.verdict.category.title()} {finding.verdict.score}"


def _who(finding: Finding, window: Window, profile: Profile) -> str:
    last = finding.thread.find(finding.verdict.about)
    when = f"{_day(last.sent_at, profile)}, {_span(window.now - last.sent_at)} ago"
    if profile.wrote(last):
        others = f" and {len(last.to) - 1} more" if len(last.to) > 1 else ""
        return f"You wrote{f' to {escaped(last.to[0].email)}' if last.to else ''}{others} · {when}"
    sender = filter(None, (masked_phrase(last.sender.name, 60), escaped(last.sender.email)))
    return f"{', '.join(sender) or 'Unknown sender'} · {when}"


def _advice(verdict: Verdict) -> str:
    if verdict.recommendation is Recommendation.NONE and Section.of(verdict) is Section.CRITICAL:
        return "Deal with it; no reply is needed"
    return _ADVICE[verdict.recommendation]


def _warning(verdict: Verdict) -> str:
    return f"**Warning:** {'; '.join(_WARNINGS[risk] for risk in verdict.warnings)}"


def _deadline(verdict: Verdict, window: Window, profile: Profile) -> str:
    if verdict.deadline is None:
        return ""
    left = verdict.deadline - window.now
    timing = f"in {_span(left)}" if left >= timedelta(0) else f"{_span(-left)} ago"
    return f" · when: {_moment(verdict.deadline, profile)}, {timing}"


def _span(length: timedelta) -> str:
    minutes = max(0, int(length.total_seconds()) // 60)
    if minutes < 60:
        return f"{minutes} min"
    return f"{minutes // 60} h" if minutes < 48 * 60 else f"{minutes // (24 * 60):,} days"


def _day(time: datetime, profile: Profile) -> str:
    return f"{time.astimezone(profile.zone):%a %Y-%m-%d}"


def _moment(time: datetime, profile: Profile) -> str:
    return f"{time.astimezone(profile.zone):%a %Y-%m-%d %H:%M}"
