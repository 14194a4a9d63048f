"""Settings that the owner changes in Slack. They lie over the profile file, key by key."""

from collections.abc import Mapping
from datetime import timedelta
from operator import attrgetter
from typing import Any

from bot.domain.jobs import Job
from bot.domain.notice import InvalidForm, Notice, NoticeKind
from bot.domain.states import Actor, Occasion
from bot.store.transaction import Transaction
from bot.workflows.accounts import profile_changes
from bot.workflows.owner import Owner, overlaid
from bot.workflows.requests import poll_now, want_digest
from triage.profile import Profile, ProfileError, build_profile
from triage.rules.notation import snippet_named

LONG_ABSENCE = timedelta(days=7)
EDITABLE = (
    *("name", "timezone", "digest_times", "quiet_hours", "working_hours", "alert_on", "holidays"),
    *("family", "keywords", "auto_archive", "private.senders", "private.labels", "private.topics"),
    *("when_done", "snippets", "brand_voice", "context"),
)
_ARCHIVING = ("auto_archive", "when_done")


def offered(owner: Owner) -> dict[str, str]:
    """Each setting that can have an effect, as it would be typed."""
    can_archive = any(mailbox.can_archive for mailbox in owner.mailboxes) or not owner.mailboxes
    typed = as_typed(owner.profile)
    return {key: typed[key] for key in typed if can_archive or key not in _ARCHIVING}


def as_typed(profile: Profile) -> dict[str, str]:
    return {key: _typed(key, attrgetter(key)(profile)) for key in EDITABLE}


def _typed(key: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if key == "snippets":
        texts = (
            one if name == " ".join(one.split()) else f"# {name}\n{one}"
            for name, one in value.items()
        )
        return "\n---\n".join(texts)
    if isinstance(value, dict):
        return "; ".join(f"{name}: {_typed(name, each)}" for name, each in value.items())
    if key in ("digest_times", "quiet_hours", "working_hours"):
        return (", " if key == "digest_times" else "-").join(f"{at:%H:%M}" for at in value or ())
    return ", ".join(map(str, value))


async def save_settings(tx: Transaction, owner: Owner, typed: Mapping[str, str]) -> None:
    account = owner.account
    await profile_changes.follow(tx, owner)
    base = build_profile(owner.base_settings)
    unchanged, errors = as_typed(base), {}
    settings = {key: value for key, value in account.settings.items() if key not in typed}
    for key in typed.keys() & EDITABLE:
        if (text := typed[key].strip()) == unchanged[key]:
            continue
        # An empty string would mean "the default", and for a list it means "none".
        is_list = key != "working_hours" and isinstance(attrgetter(key)(Profile()), tuple)
        value: Any = text or ([] if is_list else "")
        try:
            build_profile(overlaid({}, {key: value}))
            settings[key] = value
        except ProfileError as error:
            errors[key] = Notice(NoticeKind.VERBATIM, cause=error.problem)
    if not errors and (problem := _orphaned_rule(owner, settings)):
        errors["snippets"] = Notice(NoticeKind.VERBATIM, cause=problem)
    if errors:
        raise InvalidForm(**errors)
    account.settings = settings
    # The form showed these, so it now says which of them stay.
    account.private_kept = tuple(r for r in account.private_kept if f"private.{r[0]}" not in typed)
    account.last_slot = tx.now  # A time that has already passed today starts tomorrow.
    tx.audit(Actor.OWNER, "settings", changed=",".join(sorted(settings)))
    await tx.redraw_home()


def _orphaned_rule(owner: Owner, settings: Mapping[str, Any]) -> str:
    before, after = owner.profile, build_profile(overlaid(owner.base_settings, settings))
    for rule in before.rules:
        name = rule.then.snippet
        if snippet_named(name, before.snippets) and not snippet_named(name, after.snippets):
            return f"A rule offers “{name[:40]}”. Change that first, with /triage rules."
    return ""


async def set_paused(
    tx: Transaction, owner: Owner, paused: bool, length: timedelta | None = None
) -> None:
    owner.account.paused_until = tx.now + length if length else None
    tx.wake(Job.UPKEEP, at=owner.account.paused_until)
    if owner.account.paused != paused:
        owner.account.paused = paused
        tx.audit(Actor.OWNER, "pause" if paused else "resume")
        if not paused:
            want_digest(tx, owner.account, Occasion.CATCH_UP)
    await tx.redraw_home()


async def ask_for_digest(tx: Transaction, owner: Owner) -> None:
    account = owner.account
    # A poll that an earlier request still waits for must stay overdue.
    asked_at = account.digest_wanted_at if account.digest_wanted is Occasion.ASKED else None
    poll_now(tx, [one for one in owner.mailboxes if not asked_at or one.poll_at > asked_at])
    is_readable = any(not (mailbox.failures or mailbox.outage) for mailbox in owner.mailboxes)
    want_digest(tx, account, Occasion.ASKED, after_a_poll=is_readable)


async def open_home(tx: Transaction, owner: Owner) -> None:
    account = owner.account
    if owner.mailboxes and not account.paused and tx.now - account.active_at > LONG_ABSENCE:
        want_digest(tx, account, Occasion.CATCH_UP)
    account.home_opened_at = account.active_at = tx.now
    await tx.redraw_home()
