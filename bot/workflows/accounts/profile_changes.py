"""What follows when the profile is no longer what it was, in its file or in Slack."""

from dataclasses import replace
from zoneinfo import ZoneInfo

from bot.domain.jobs import Job
from bot.domain.notice import Notice, NoticeKind
from bot.domain.states import Actor
from bot.store.tables import PostKind
from bot.store.transaction import Transaction
from bot.workflows.owner import Owner
from bot.workflows.posting import tell
from triage.deadlines import is_absolute


async def follow(tx: Transaction, owner: Owner) -> None:
    await _keep_privacy_rules(tx, owner)
    account, zone = owner.account, owner.profile.timezone
    if account.read_in_zone not in (None, zone):
        await _read_times_again(tx, ZoneInfo(account.read_in_zone or zone), owner.profile.zone)
    account.read_in_zone = zone


async def _keep_privacy_rules(tx: Transaction, owner: Owner) -> None:
    """A profile can go missing with a move to another host. Only the owner ends a rule."""
    account = owner.account
    stated = owner.stated_privacy
    if stated == set(account.private_stated):
        return
    lost = sorted(value for _, value in set(account.private_stated) - stated)
    account.private_kept = tuple(sorted(owner.kept_privacy))
    account.private_stated = tuple(sorted(stated))
    if lost:
        tx.audit(Actor.BOT, "privacy_rules_lost", count=len(lost))
        await tell(tx, Notice(NoticeKind.PRIVACY_RULES_LOST, names=tuple(lost)))


async def _read_times_again(tx: Transaction, old: ZoneInfo, new: ZoneInfo) -> None:
    """A time in mail means the owner's own clock, unless it names a zone."""
    for todo in await tx.todos.open_with_a_date():
        if todo.due and not is_absolute(todo.text):
            todo.due = todo.due.astimezone(old).replace(tzinfo=new)
    for item in await tx.items.open_and_shown():
        item.assessment = replace(item.assessment, revisit_at=tx.now)
        words, reading = item.verdict.ask or item.gist.excerpt, item.consultation.reading
        if reading and (due := reading.deadline) and not is_absolute(words):
            reading = replace(reading, deadline=due.astimezone(old).replace(tzinfo=new))
            item.consultation = replace(item.consultation, reading=reading)
    tx.wake(Job.UPKEEP)
    tx.redraw_all(PostKind.TODO)
