"""Each night: learn from what the owner answered, and own up to what was filed too low."""

from copy import deepcopy
from datetime import time, timedelta

from sqlalchemy import func, or_, select

from bot.domain.report import Report, ReportKind
from bot.domain.states import Actor
from bot.store.tables import Audit, Item, Judgement, PostKind
from bot.store.transaction import Transaction
from bot.workflows.owner import Owner
from bot.workflows.posting import list_in, queue_post
from triage.daytime import next_local, quiet_until
from triage.scoring.ranker import adapt
from triage.verdict import Category

SAMPLE = 50
MORNING = time(9)
LOOK_BACK = timedelta(days=14)
# Mail that has gone unanswered for this long, with the owner around, was passed over.
PASSED_OVER = timedelta(days=3)
LESSONS_A_NIGHT = 2000


async def run(tx: Transaction, owner: Owner) -> None:
    await _learn(tx, owner)
    if not owner.account.paused:
        await _report_misses(tx, owner)


async def _learn(tx: Transaction, owner: Owner) -> None:
    acted = select(Audit.at).where(Audit.actor == Actor.OWNER, Audit.at > tx.now - LOOK_BACK)
    days_around = {moment.date() for moment in await tx.all(acted)}
    settled = or_(Judgement.answered, Judgement.received_at < tx.now - PASSED_OVER)
    query = select(Judgement, Item.mailbox_id).join(Item)
    query = query.where(Judgement.features.is_not(None), settled).order_by(Judgement.id)
    tunings = {mailbox.id: deepcopy(mailbox.tuning) for mailbox in owner.mailboxes}
    for judgement, mailbox_id in await tx.session.execute(query.limit(LESSONS_A_NIGHT)):
        day = judgement.received_at.date()
        was_around = any(day + timedelta(days=n) in days_around for n in range(PASSED_OVER.days))
        if judgement.features and (judgement.answered or (judgement.attended and was_around)):
            adapt(tunings[mailbox_id], judgement.features, judgement.answered)
        judgement.features = None
    for mailbox in owner.mailboxes:
        mailbox.tuning = tunings[mailbox.id]


async def _report_misses(tx: Transaction, owner: Owner) -> None:
    filed_low = select(Judgement).where(
        Judgement.received_at > tx.now - LOOK_BACK,
        Judgement.category.in_([Category.LOW, Category.ARCHIVE]),
        ~Judgement.reported,
    )
    # Whether mail was answered is already known, so chance need not decide if a miss is seen.
    was_answered = or_(Judgement.answered, Judgement.answered_by_another)
    sample = await tx.all(filed_low.order_by(was_answered.desc(), func.random()).limit(SAMPLE))
    misses = [one for one in sample if one.answered or one.answered_by_another]
    tx.audit(Actor.BOT, "self_audit", sampled=len(sample), missed=len(misses))
    if not misses:
        return
    report = Report(ReportKind.FILED_TOO_LOW, sampled=len(sample), missed=len(misses))
    post = await queue_post(tx, PostKind.LIST, report=report)
    # It can wait for the morning, and for the end of quiet hours.
    morning = next_local(tx.now, min(owner.profile.digest_times, default=MORNING), owner.profile)
    post.not_before = post.draw_at = quiet_until(morning, owner.profile) or morning
    for judgement in misses:
        judgement.reported = True
    list_in(tx, post, await tx.all(select(Item).where(Item.id.in_([m.item_id for m in misses]))))
