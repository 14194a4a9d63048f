"""What the owner teaches the bot, and how each lesson is listed and taken back."""

from collections.abc import Collection
from dataclasses import replace
from fnmatch import fnmatchcase

from bot.domain.card import Ref
from bot.domain.choices import LessonKind
from bot.domain.deeds import Deed
from bot.domain.item import Item
from bot.domain.screens import Lesson
from bot.domain.states import Actor, Outcome
from bot.domain.tags import CATEGORY_TAGS
from bot.domain.transitions import by_owner
from bot.store.tables import PostKind
from bot.store.transaction import Transaction
from bot.workflows.assess.assessor import reassess
from bot.workflows.assess.conversation import thread_of
from bot.workflows.assess.reconsidering import promote, reassess_after
from bot.workflows.owner import Owner
from bot.workflows.review.clicks import clicked_post
from triage.history import Correction, Tuning
from triage.mail.message import Thread
from triage.profile import exactly
from triage.verdict import Category

_LESSONS_LISTED = 100
_RECENT_OPEN_THREADS = 1000


async def correct_card(tx: Transaction, owner: Owner, ref: Ref, category: Category) -> None:
    await _correct(tx, owner, await tx.items.get(ref.item_id), category)


async def _correct(tx: Transaction, owner: Owner, item: Item, category: Category) -> None:
    thread = await thread_of(tx, owner, item)
    received = [m for m in thread.messages if not owner.profile.wrote(m)] if thread else []
    if not received:
        return
    sender = Thread(tuple(received)).find(item.verdict.about).sender.email
    await tx.corrections.keep(item, Correction(sender, category, received[-1].key))
    tx.audit(Actor.OWNER, Deed.CORRECT, item, was=item.verdict.category.value, now=category.value)
    # It outweighs the priority that a rule gave.
    verdict = replace(item.verdict, ruling=replace(item.verdict.ruling, priority=None))
    item.assessment = replace(item.assessment, verdict=verdict, category=category)
    await reassess_after(tx, owner, {item: by_owner.correct(item)})


async def correct_by_label(
    tx: Transaction, owner: Owner, item: Item, names: Collection[str]
) -> None:
    """`names` are the thread's labels now. One of ours that we did not put there is a lesson."""
    theirs = [c for c in Category if CATEGORY_TAGS[c] in set(names) - item.filing.labels]
    if theirs and item.assessment.category:
        [thread] = await tx.items.threads_of([item])
        added = {CATEGORY_TAGS[category] for category in theirs}
        for each in thread:
            # Taken for ours from here on, so that those which are not wanted come off again.
            each.filing = replace(each.filing, labels=each.filing.labels | added, label_at=tx.now)
        await _correct(tx, owner, item, theirs[0])


async def set_sender_vip(tx: Transaction, owner: Owner, ref: Ref, is_vip: bool) -> None:
    item = await tx.items.get(ref.item_id)
    await set_vip(tx, owner, exactly(item.gist.correspondent.email), is_vip)


async def accept_vip(tx: Transaction, owner: Owner, token: str, position: int) -> None:
    await set_vip(tx, owner, exactly((await clicked_post(tx, token)).addresses[position]), True)


async def set_vip(tx: Transaction, owner: Owner, pattern: str, is_vip: bool) -> None:
    account = owner.account
    account.vips_added = tuple(vip for vip in account.vips_added if vip != pattern)
    account.vips_removed = tuple(vip for vip in account.vips_removed if vip != pattern)
    if is_vip != (pattern in owner.afresh().profile.vip_senders):
        if is_vip:
            account.vips_added += (pattern,)
        else:
            account.vips_removed += (pattern,)
    tx.audit(Actor.OWNER, "vip", is_vip=is_vip)
    await _judge_again(tx, owner.afresh(), pattern)
    tx.redraw_all(PostKind.VIP_PROPOSAL)


async def _judge_again(tx: Transaction, owner: Owner, pattern: str, *others: Item) -> None:
    """The open mail of these senders, and `others`."""
    items = await tx.items.latest_open(_RECENT_OPEN_THREADS)
    theirs = [item for item in items if fnmatchcase(item.gist.correspondent.email, pattern)]
    await reassess(tx, owner, [*theirs, *others])
    await promote(tx, [*theirs, *others])


async def lessons(tx: Transaction, owner: Owner) -> list[Lesson]:
    found, account = [], owner.account
    if received := sum(mailbox.tuning.received for mailbox in owner.mailboxes):
        found.append(Lesson(LessonKind.RANKING, count=received))
    if examples := await tx.examples.count():
        found.append(Lesson(LessonKind.VOICE, count=examples))
    found += [Lesson(LessonKind.VIP, vip, vip) for vip in account.vips_added]
    found += [Lesson(LessonKind.NOT_VIP, vip, vip) for vip in account.vips_removed]
    for row in await tx.corrections.latest(_LESSONS_LISTED):
        sender, category = row.correction.sender, row.correction.category
        found.append(Lesson(LessonKind.CORRECTION, str(row.id), sender, category=category))
    for item in await tx.items.muted(_LESSONS_LISTED):
        found.append(
            Lesson(
                LessonKind.MUTE, str(item.id), item.gist.subject or item.gist.correspondent.email
            )
        )
    return found


async def forget(tx: Transaction, owner: Owner, kind: LessonKind, key: str) -> None:
    tx.audit(Actor.OWNER, "forget", lesson=kind.value)
    match kind:
        case LessonKind.RANKING:
            # Whom the owner writes to stays, because look-alikes are told by it.
            await tx.people.erase_strangers()
            for mailbox in owner.mailboxes:
                mailbox.tuning = Tuning()
                for person in await tx.people.written_to(mailbox.id):
                    person.relationship = replace(
                        person.relationship,
                        received=0,
                        answered=0,
                        unattended=0,
                        automated=0,
                        delays={},
                    )
        case LessonKind.VOICE:
            await tx.examples.erase_all()
        case LessonKind.VIP | LessonKind.NOT_VIP:
            await set_vip(tx, owner, key, is_vip=kind is LessonKind.NOT_VIP)
        case LessonKind.CORRECTION:
            row = await tx.corrections.take_out(int(key))
            corrected = await tx.items.get(row.item_id)
            await _judge_again(tx, owner, exactly(row.correction.sender), corrected)
        case LessonKind.MUTE:
            [thread] = await tx.items.threads_of([await tx.items.get(int(key))])
            for item in thread:
                await tx.apply(item, by_owner.unmute(item))
            silenced = [
                i for i in thread if i.review.outcome is Outcome.MUTED and not i.assessment.expired
            ]
            await reassess_after(tx, owner, {item: by_owner.reopen(item) for item in silenced})
