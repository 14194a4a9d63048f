"""A post as it should look now."""

from sqlalchemy import ColumnElement, and_, func, or_, select

from bot.domain.card import Card
from bot.domain.screens import (
    Cards,
    Content,
    Digest,
    DigestCounts,
    Page,
    Story,
    ThreadList,
    VipProposal,
    Why,
)
from bot.domain.states import Outcome, Section, State
from bot.store.tables import Audit, Entry, Item, Post, PostKind
from bot.store.transaction import Transaction
from bot.workflows.owner import Owner
from bot.workflows.present.cards import cards_of, tasks
from bot.workflows.present.digests import NEEDS_YOU
from triage.profile import matching_pattern
from triage.verdict import Category

CARDS_A_PAGE = 5
LINES_A_PAGE = 15
GLANCES = 6
TASKS_SHOWN = 25

ARCHIVABLE = (
    Entry.section == Section.CAN_GO,
    Item.section == Section.CAN_GO,
    Item.state == State.PENDING,
    Item.last_at == Entry.last_at,
    Item.news_at.is_(None),
)
ARCHIVED = (Entry.archived.is_(True), Item.outcome == Outcome.ARCHIVED)
_ORDER = (Entry.rank.desc(), Entry.id)
# What a rule archived is still to be read here.
_DEALT_WITH = and_(
    Item.state != State.PENDING, Item.outcome.is_distinct_from(Outcome.AUTO_ARCHIVED)
)


async def content_of(tx: Transaction, owner: Owner, post: Post) -> Content:
    match post.kind:
        case PostKind.DIGEST:
            return await _digest(tx, owner, post)
        case PostKind.ALERT | PostKind.CARD:
            return Cards(post.alert, await _page(tx, owner, post, CARDS_A_PAGE))
        case PostKind.LIST:
            assert post.report
            return ThreadList(post.report, await _page(tx, owner, post, LINES_A_PAGE))
        case PostKind.WHY:
            return Why(await _stories(tx, owner, post))
        case PostKind.TODO:
            return await tasks(tx, TASKS_SHOWN)
        case PostKind.VIP_PROPOSAL:
            vips = owner.profile.vip_senders
            people = [(a, matching_pattern(a, vips) is not None) for a in post.addresses]
            return VipProposal(post.token, people)
        case PostKind.NOTICE:
            assert post.notice
            return post.notice


async def _page(tx: Transaction, owner: Owner, post: Post, size: int) -> Page:
    """The page that the post is turned to."""
    listed = (Entry.post_id == post.id, Entry.section == post.showing)
    total = await tx.count(Entry, *listed)
    offset = post.offset if post.offset < total else 0
    query = select(Item, Entry.heading).join(Entry).where(*listed)
    rows = (await tx.session.execute(query.order_by(*_ORDER).offset(offset).limit(size))).all()
    return Page(
        token=post.token,
        section=post.showing,
        offset=offset,
        previous=max((start for start in post.trail if start < offset), default=0),
        total=total,
        cards=await cards_of(tx, owner, [item for item, _ in rows]),
        headings=[heading for _, heading in rows],
    )


async def _glances(tx: Transaction, owner: Owner, post: Post) -> list[Card]:
    listed = (Entry.post_id == post.id, Entry.section == Section.TO_KNOW)
    query = select(Item).join(Entry).where(*listed).order_by(_DEALT_WITH, *_ORDER)
    return await cards_of(tx, owner, await tx.all(query.limit(GLANCES)))


async def _digest(tx: Transaction, owner: Owner, post: Post) -> Digest:
    is_card = Entry.section == Section.NEEDS_YOU
    moving = Item.inbox_change.is_not(None)
    conditions: dict[str, list[ColumnElement[bool]]] = {
        "earlier": [~Entry.new],
        "open_cards": [is_card, or_(and_(*NEEDS_YOU), Item.state == State.UNKNOWN)],
        "urgent": [is_card, Entry.new.is_(True), *NEEDS_YOU, Item.category == Category.URGENT],
        "known": [Entry.section == Section.TO_KNOW, _DEALT_WITH],
        "archivable": [*ARCHIVABLE],
        "archived": [*ARCHIVED, ~moving],
        "archiving": [*ARCHIVED, moving],
        "stuck": [Entry.section == Section.CAN_GO, moving, Item.notice.is_not(None)],
        **{section.value: [Entry.new.is_(True), Entry.section == section] for section in Section},
    }
    totals = select(func.max(Entry.id), *(func.count().filter(*c) for c in conditions.values()))
    totals = totals.select_from(Entry).join(Item).where(Entry.post_id == post.id)
    last_id, *numbers = (await tx.session.execute(totals)).one()
    counts = dict(zip(conditions, numbers, strict=True))
    overview = post.showing is Section.NEEDS_YOU
    return Digest(
        occasion=post.occasion,
        checked_at=post.checked_at,
        counts=DigestCounts(
            {section: counts.pop(section) for section in Section},
            last_entry_id=last_id or 0,
            **counts,
        ),
        unread=post.unread,
        page=await _page(tx, owner, post, CARDS_A_PAGE if overview else LINES_A_PAGE),
        glances=await _glances(tx, owner, post) if overview else [],
    )


async def _stories(tx: Transaction, owner: Owner, post: Post) -> list[Story]:
    stories = []
    for card in (await _page(tx, owner, post, CARDS_A_PAGE)).cards:
        deeds = await tx.all(
            select(Audit).where(Audit.item_id == card.ref.item_id).order_by(Audit.id)
        )
        stories.append(Story(card, [(deed.at, deed.action) for deed in deeds]))
    return stories
