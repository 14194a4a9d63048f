"""Our messages in Slack."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Update, delete, func, select, update

from bot.domain.click import LASTS, Click
from bot.domain.item import Item
from bot.domain.notice import Notice
from bot.domain.states import Alert
from bot.store.errors import Gone
from bot.store.sql import Queries
from bot.store.statements import LIMIT, NOW, Among, blind_update, value
from bot.store.tables import DraftRow, Entry, ItemRow, Post, PostKind, Send

_LATEST_DIGESTS = (
    select(Post).where(Post.kind == PostKind.DIGEST).order_by(Post.id.desc()).limit(LIMIT)
)
_GROWING_LISTS = select(Post).where(Post.kind == PostKind.LIST, Post.grown_at.is_not(None))
_HELD = select(Post).where(Post.kind == PostKind.HELD).order_by(Post.id)
_TO_DRAW = (
    select(Post.id).where(Post.draw_at <= NOW).order_by(Post.ts.is_(None), Post.id).limit(LIMIT)
)
_NEXT_DRAW_AT = select(func.min(Post.draw_at))
_CLAIM = (
    blind_update(Post)
    .where(
        Post.id == value("post"),
        Post.ts.is_(None),
        Post.attempted_at.is_not_distinct_from(value("last_attempt")),
        Post.changes == value("changes_seen"),
    )
    .values(attempted_at=NOW)
)
_OUTDATE = blind_update(Post).values(changes=Post.changes + 1, draw_at=NOW)
_OUTDATE_ONE = _OUTDATE.where(Post.id == value("post"))
_OUTDATE_KIND = _OUTDATE.where(Post.kind == value("of_kind"))
_OUTDATE_SHOWING = _OUTDATE.where(
    Post.id.in_(select(Entry.post_id).where(Among(Entry.item_id, "items")))
)


class Posts(Queries):
    async def get(self, post_id: int) -> Post:
        return await self._sql.get(Post, post_id)

    async def find(self, token: str) -> Post | None:
        return await self._sql.first(select(Post).where(Post.token == token))

    async def with_token(self, token: str) -> Post:
        if post := await self.find(token):
            return post
        raise Gone("Post")

    async def add(self, post: Post) -> Post:
        self._sql.add(post)
        await self._sql.session.flush()
        return post

    async def latest_digests(self, limit: int) -> Sequence[Post]:
        return await self._sql.all(_LATEST_DIGESTS, limit=limit)

    async def latest_alert(self, alarm: str) -> Post | None:
        same = select(Post).where(Post.kind == PostKind.ALERT, Post.alarm == alarm)
        return await self._sql.first(same.order_by(Post.id.desc()))

    async def posted_at(self, ts: str) -> Post | None:
        return await self._sql.first(select(Post).where(Post.ts == ts))

    async def note_click(self, click: Click, item_id: int | None) -> None:
        if not (post := await self.posted_at(click.message_ts)):
            return
        if not (post.clicked_at and click.url.issued_at <= post.clicked_at):
            post.clicked_at = click.url.issued_at
            post.response_urls = post.good_urls(self._sql.now).adding(click.url)
        if item_id:
            post.work_on(item_id)

    async def forget_expired_urls(self) -> None:
        expired = (Post.response_urls.is_not(None), Post.clicked_at <= self._sql.now - LASTS)
        await self._sql.execute(update(Post).where(*expired).values(response_urls=None))

    async def approved_elsewhere_at(self, post: Post, within: timedelta) -> datetime | None:
        """When a reply that is about to go was approved, if a post clicked later shows it too."""
        now, recently = self._sql.now, self._sql.now - LASTS
        is_later = Post.clicked_at > max(recently, post.clicked_at or recently)
        its = select(Entry.item_id).where(Entry.post_id == post.id)
        going = (Send.approved_at > now - within, Send.due_at < now + within, ~Send.sent)
        approvals = select(Send.approved_at).join(Entry, Entry.item_id == Send.item_id).join(Post)
        return await self._sql.first(approvals.where(*going, Send.item_id.in_(its), is_later))

    async def preview_of(self, typed_ts: str) -> Post | None:
        its = (Post.kind == PostKind.PREVIEW, Post.typed_ts == typed_ts)
        return await self._sql.first(select(Post).where(*its))

    async def last_preview_in(self, thread_ts: str) -> Post | None:
        its = select(Post).where(Post.kind == PostKind.PREVIEW, Post.thread_ts == thread_ts)
        return await self._sql.first(its.order_by(Post.id.desc()))

    async def forget_typed(self, mailbox_id: int) -> None:
        """In every preview but those for another mailbox's card."""
        others = select(Entry.post_id).join(ItemRow).where(ItemRow.mailbox_id != mailbox_id)
        previews = update(Post).where(Post.kind == PostKind.PREVIEW, Post.id.not_in(others))
        await self._sql.execute(previews.values(typed=None, has_card=False))

    async def forget_drafts(self, mailbox_id: int, notice: Notice) -> None:
        """Their previews say this instead."""
        its = Post.draft_id.in_(select(DraftRow.id).where(DraftRow.mailbox_id == mailbox_id))
        await self._replace(its, notice)

    async def forget_draft(self, draft_id: int, notice: Notice) -> None:
        await self._replace(Post.draft_id == draft_id, notice)

    async def growing_lists(self) -> Sequence[Post]:
        return await self._sql.all(_GROWING_LISTS)

    async def next_to_try(self) -> Post | None:
        waiting = select(Post).where(Post.try_at.is_not(None))
        return await self._sql.first(waiting.order_by(Post.try_at, Post.id))

    async def ids_to_draw(self, limit: int) -> Sequence[int]:
        """Redraws come first: one of them may be the Undo button."""
        return await self._sql.all(_TO_DRAW, limit=limit)

    async def next_draw_at(self) -> datetime | None:
        return await self._sql.first(_NEXT_DRAW_AT)

    async def any_notice_in_doubt(self, before: Post) -> bool:
        in_doubt = (Post.kind == PostKind.NOTICE, Post.ts.is_(None), Post.attempted_at.is_not(None))
        return await self._sql.count(Post, *in_doubt, Post.id < before.id) > 0

    async def in_doubt_since(self, moment: datetime) -> Sequence[Post]:
        """Those at the top level that Slack may have shown by then, though it has not said so."""
        unconfirmed = (Post.ts.is_(None), Post.attempted_at <= moment)
        return await self._sql.all(select(Post).where(*unconfirmed, Post.thread_ts.is_(None)))

    async def held(self) -> Sequence[Post]:
        return await self._sql.all(_HELD)

    async def remove(self, post: Post) -> None:
        await self._sql.execute(delete(Post).where(Post.id == post.id))

    async def any_unposted_alert(self, item: Item, alert: Alert) -> bool:
        listing = select(Entry.post_id).where(Entry.item_id == item.id)
        waiting = (Post.alert == alert, Post.ts.is_(None), Post.id.in_(listing))
        return await self._sql.count(Post, *waiting) > 0

    async def claim(self, as_seen: Post) -> bool:
        """Notes an attempt to post it. False if another worker was quicker, or has added to it.

        Only the first drawing makes a sound, so that one must hold everything.
        """
        seen = {"last_attempt": as_seen.attempted_at, "changes_seen": as_seen.changes}
        return await self._sql.execute(_CLAIM, post=as_seen.id, now=self._sql.now, **seen) == 1

    async def put_off(self, as_seen: Post, until: datetime) -> None:
        """Unless it has changed since."""
        same = update(Post).where(Post.id == as_seen.id, Post.changes == as_seen.changes)
        await self._sql.execute(same.values(draw_at=until))

    async def save(self, post_id: int, **values: Any) -> None:
        await self._sql.execute(update(Post).where(Post.id == post_id).values(**values))

    async def replace_all(self, kind: PostKind, notice: Notice) -> None:
        await self._replace(Post.kind == kind, notice)

    async def replace(self, post_id: int, notice: Notice) -> None:
        await self._replace(Post.id == post_id, notice)

    async def _replace(self, which: ColumnElement[bool], notice: Notice) -> None:
        said = {"kind": PostKind.NOTICE, "notice": notice, "draw_at": self._sql.now}
        await self._sql.execute(update(Post).where(which).values(draft_id=None, **said))

    async def erase(self, *kinds: PostKind) -> None:
        await self._sql.execute(delete(Post).where(Post.kind.in_(kinds)))

    # Each of these returns whether there was any. The transaction's `redraw_…` call them.

    async def outdate(self, post_id: int) -> bool:
        return await self._outdate(_OUTDATE_ONE, post=post_id)

    async def outdate_all(self, kind: PostKind) -> bool:
        return await self._outdate(_OUTDATE_KIND, of_kind=kind)

    async def outdate_draft(self, draft_id: int) -> bool:
        return await self._outdate(_OUTDATE.where(Post.draft_id == draft_id))

    async def outdate_showing(self, item_ids: Sequence[int]) -> bool:
        return await self._outdate(_OUTDATE_SHOWING, items=item_ids)

    async def outdate_showing_mailbox(self, mailbox_id: int, since: datetime) -> bool:
        showing = select(Entry.post_id).join(ItemRow).where(ItemRow.mailbox_id == mailbox_id)
        return await self._outdate(_OUTDATE.where(Post.id.in_(showing), Post.created_at > since))

    async def _outdate(self, statement: Update, **given: object) -> bool:
        return await self._sql.execute(statement, now=self._sql.now, **given) > 0
