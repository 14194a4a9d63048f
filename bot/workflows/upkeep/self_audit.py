"""Each night: learn from what the owner answered, and own up to what was filed too low."""

from copy import deepcopy
from datetime import time, timedelta

from bot.domain.report import Report, ReportKind
from bot.domain.states import Actor
from bot.store.tables import PostKind
from bot.store.transaction import Transaction
from bot.workflows.owner import Owner
from bot.workflows.posting import queue_post
from triage.daytime import next_local, quiet_until
from triage.scoring.ranker import adapt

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
    days_around = await tx.ledger.days_the_owner_acted(tx.now - LOOK_BACK)
    settled = await tx.judgements.to_learn_from(tx.now - PASSED_OVER, LESSONS_A_NIGHT)
    tunings = {mailbox.id: deepcopy(mailbox.tuning) for mailbox in owner.mailboxes}
    for judgement, mailbox_id in settled:
        day = judgement.received_at.date()
        was_around = any(day + timedelta(days=n) in days_around for n in range(PASSED_OVER.days))
        if judgement.features and (judgement.answered or (judgement.attended and was_around)):
            adapt(tunings[mailbox_id], judgement.features, judgement.answered)
        judgement.features = None
    for mailbox in owner.mailboxes:
        mailbox.tuning = tunings[mailbox.id]


async def _report_misses(tx: Transaction, owner: Owner) -> None:
    sample = await tx.judgements.sample_filed_low(tx.now - LOOK_BACK, SAMPLE)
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
    tx.entries.add(post, await tx.items.with_ids([miss.item_id for miss in misses]))
