"""A post as it should look now."""

from sqlalchemy import ColumnElement, and_, func, or_, select

from bot.domain.states import Outcome, Section, State
from bot.slack.blocks import MESSAGE_CHARACTERS, Message
from bot.slack.views import posts
from bot.slack.views.digest import GLANCES, Digest, digest_message
from bot.slack.views.paging import CARDS_A_PAGE, LINES_A_PAGE, Page
from bot.slack.views.wording import Calendar
from bot.store.tables import Audit, Entry, Item, Post, PostKind
from bot.store.transaction import Transaction
from bot.workflows.present.cards import cards_of, tasks
from bot.workflows.present.digests import NEEDS_YOU
from bot.workflows.services import Owner
from triage.profile import matching_pattern

TASKS_SHOWN = 25

ARCHIVABLE = (
    Entry.section == Section.CAN_GO,
    Item.section == Section.CAN_GO,
    Item.state == State.PENDING,
    Item.floor <= Entry.revision,
)
ARCHIVED = (Entry.archived.is_(True), Item.outcome == Outcome.ARCHIVED)


async def draw(tx: Transaction, owner: Owner, post: Post) -> Message:
    calendar = Calendar(owner.profile.zone, post.created_at)
    room = MESSAGE_CHARACTERS >> post.refusals
    match post.kind:
        case PostKind.DIGEST:
            return digest_message(await _digest(tx, owner, post), calendar, room)
        case PostKind.ALERT | PostKind.CARD:
            page = await _page(tx, owner, post, CARDS_A_PAGE)
            return posts.cards_message(post.text, page, calendar, room)
        case PostKind.LIST:
            page = await _page(tx, owner, post, LINES_A_PAGE)
            return posts.list_message(post.text, page, calendar, room)
        case PostKind.WHY:
            return posts.why_message(await _stories(tx, owner, post), calendar, room)
        case PostKind.TODO:
            return posts.todo_message(*await tasks(tx, TASKS_SHOWN), calendar, room)
        case PostKind.VIP_PROPOSAL:
            vips = owner.profile.vip_senders
            people = [(a, matching_pattern(a, vips) is not None) for a in post.addresses]
            return posts.vip_proposal(post.token, people)
        case PostKind.NOTICE:
            return posts.notice(post.text)


async def _page(
    tx: Transaction, owner: Owner, post: Post, size: int, section: Section | None = None
) -> Page:
    """The page that the post is turned to, or else the start of `section`."""
    offset, section = (0, section) if section else (post.offset, post.showing)
    listed = (Entry.post_id == post.id, Entry.section == section)
    total = await tx.count(Entry, *listed)
    offset = offset if offset < total else 0
    query = select(Item, Entry.heading).join(Entry).where(*listed)
    query = query.order_by(Entry.rank.desc(), Entry.id).offset(offset).limit(size)
    rows = (await tx.session.execute(query)).all()
    cards = await cards_of(tx, owner, [item for item, _ in rows])
    return Page(post.token, section, offset, total, cards, [heading for _, heading in rows])


async def _digest(tx: Transaction, owner: Owner, post: Post) -> Digest:
    def tally(*conditions: ColumnElement[bool]) -> ColumnElement[int]:
        return func.count().filter(*conditions)

    totals = select(
        func.max(Entry.id),
        tally(~Entry.new),
        tally(
            Entry.section == Section.NEEDS_YOU, or_(and_(*NEEDS_YOU), Item.state == State.UNKNOWN)
        ),
        tally(*ARCHIVABLE),
        tally(*ARCHIVED),
        *(tally(Entry.new.is_(True), Entry.section == section) for section in Section),
    )
    totals = totals.select_from(Entry).join(Item).where(Entry.post_id == post.id)
    last_id, earlier, open_cards, archivable, archived, *new = (
        await tx.session.execute(totals)
    ).one()
    overview = post.showing is Section.NEEDS_YOU
    return Digest(
        occasion=post.occasion,
        checked_at=post.checked_at,
        new=dict(zip(Section, new, strict=True)),
        earlier=earlier,
        open_cards=open_cards,
        unread=post.unread,
        page=await _page(tx, owner, post, CARDS_A_PAGE if overview else LINES_A_PAGE),
        glances=(await _page(tx, owner, post, GLANCES, Section.TO_KNOW)).cards if overview else [],
        archivable=archivable,
        archived=archived,
        last_entry_id=last_id or 0,
    )


async def _stories(tx: Transaction, owner: Owner, post: Post) -> list[posts.Story]:
    stories = []
    for card in (await _page(tx, owner, post, CARDS_A_PAGE)).cards:
        deeds = await tx.all(select(Audit).where(Audit.item_id == card.id).order_by(Audit.id))
        stories.append(posts.Story(card, [(deed.at, deed.action) for deed in deeds]))
    return stories
