"""A post as it should look now."""

from dataclasses import replace

from bot.domain.commands import Spoken
from bot.domain.notice import Notice, NoticeKind
from bot.domain.screens import (
    Cards,
    Content,
    Digest,
    Page,
    Preview,
    RulePreview,
    Story,
    ThreadList,
    VipProposal,
    WhichCard,
    Why,
)
from bot.domain.states import Section
from bot.store.tables import Post, PostKind
from bot.store.transaction import Transaction
from bot.workflows.owner import Owner
from bot.workflows.present.cards import cards_of, tasks
from bot.workflows.present.outbound import preview_of
from bot.workflows.present.paging import turned_to
from bot.workflows.present.results import found_card, results_of
from triage.profile import matching_pattern

CARDS_A_PAGE = 8
LINES_A_PAGE = 15
TRIED_A_PAGE = 6
GLANCES = 6
TASKS_SHOWN = 25


async def content_of(tx: Transaction, owner: Owner, post: Post) -> Content:
    match post.kind:
        case PostKind.DIGEST:
            return await _digest(tx, owner, post)
        case PostKind.ALERT | PostKind.CARD:
            return Cards(post.alert, await _page(tx, owner, post, CARDS_A_PAGE))
        case PostKind.LIST:
            assert post.report
            return ThreadList(post.report, await _page(tx, owner, post, LINES_A_PAGE))
        case PostKind.SEARCH:
            return await results_of(tx, owner, post)
        case PostKind.TALK:
            talk = await tx.talks.answered_in(post)
            return Spoken(post.token, talk.response, talk.done_ts not in (None, talk.changed_ts))
        case PostKind.FOUND_CARD:
            for item in await tx.entries.items_of(post):
                return await found_card(tx, owner, item)
            return Notice(NoticeKind.MAILBOX_GONE)
        case PostKind.RULE:
            return await _rule_preview(tx, owner, post)
        case PostKind.WHY:
            return Why(await _stories(tx, owner, post))
        case PostKind.TODO:
            return await tasks(tx, TASKS_SHOWN)
        case PostKind.VIP_PROPOSAL:
            vips = owner.profile.vip_senders
            people = [(a, matching_pattern(a, vips) is not None) for a in post.addresses]
            return VipProposal(post.token, people)
        case PostKind.PREVIEW:
            return await _preview(tx, owner, post)
        case PostKind.DRAFT:
            assert post.draft_id
            return await preview_of(tx, owner, await tx.drafts.get(post.draft_id))
        case PostKind.NOTICE:
            assert post.notice
            return post.notice
        case PostKind.HELD:
            raise AssertionError("Held words are never due to be drawn.")


async def _page(tx: Transaction, owner: Owner, post: Post, size: int) -> Page:
    """The page that the post is turned to."""
    page = turned_to(post, await tx.entries.count_showing(post))
    rows = await tx.entries.page(post, page.offset, size)
    cards = await cards_of(tx, owner, [item for _, item in rows])
    headings = [entry.heading for entry, _ in rows]
    return replace(page, cards=cards, headings=headings, worked_on=post.worked_on)


async def _digest(tx: Transaction, owner: Owner, post: Post) -> Digest:
    overview = post.showing is Section.NEEDS_YOU
    to_know = await tx.entries.first_to_know(post, GLANCES) if overview else []
    return Digest(
        occasion=post.occasion,
        checked_at=post.checked_at,
        unchecked=tuple(one.address for one in owner.mailboxes if one.id in post.unchecked),
        unread=post.unread,
        counts=await tx.entries.digest_counts(post),
        page=await _page(tx, owner, post, CARDS_A_PAGE if overview else LINES_A_PAGE),
        glances=await cards_of(tx, owner, to_know),
    )


async def _preview(tx: Transaction, owner: Owner, post: Post) -> Preview | WhichCard | Notice:
    if post.typed is None:
        return Notice(NoticeKind.MAILBOX_GONE)
    cards = await cards_of(tx, owner, await tx.entries.cards_of(post))
    if not (post.has_card and cards):
        return WhichCard(post.token, post.typed, cards)
    send = await tx.sends.of_typed(cards[0].ref.item_id, post.typed.ts)
    return Preview(
        post.token, post.typed, cards[0], send.outgoing if send else None, bool(send and send.sent)
    )


async def _rule_preview(tx: Transaction, owner: Owner, post: Post) -> RulePreview:
    assert post.proposal
    return RulePreview(
        post.proposal,
        await _page(tx, owner, post, TRIED_A_PAGE),
        *await tx.entries.trial_counts(post),
        is_in_force=post.proposal.rule in owner.profile.rules,
        has_model=owner.has_model,
        has_folders=any(mailbox.has_folders for mailbox in owner.mailboxes),
        can_archive=all(mailbox.can_archive for mailbox in owner.mailboxes),
    )


async def _stories(tx: Transaction, owner: Owner, post: Post) -> list[Story]:
    stories = []
    for card in (await _page(tx, owner, post, CARDS_A_PAGE)).cards:
        deeds = await tx.ledger.history_of(card.ref.item_id)
        stories.append(Story(card, [(deed.at, deed.action) for deed in deeds]))
    return stories
