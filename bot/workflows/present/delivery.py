"""Getting a post into Slack exactly once, and keeping it current."""

import json
import logging
from datetime import datetime, timedelta
from hashlib import sha256

from sqlalchemy import update

from bot.slack.blocks import Message
from bot.slack.client import Refused, SlackError, Unclear
from bot.store.tables import Post
from bot.workflows.present.drawing import draw
from bot.workflows.present.pacing import LOOKUPS, UPDATES, Later, paced, posts_to
from bot.workflows.services import Owner, Services

log = logging.getLogger(__name__)

# After this long, a request that got no answer is taken to be dead.
SURELY_DEAD = timedelta(seconds=30)
LOOK_AGAIN = timedelta(seconds=3)
OWNER_WAITS = timedelta(minutes=2)
_TOO_BIG = {"msg_blocks_too_long", "msg_too_long", "invalid_blocks"}
_MOST_REFUSALS = 3
_DELETED = {"message_not_found", "cant_update_message"}


async def deliver(services: Services, owner: Owner, channel: str, post_id: int) -> None:
    async with services.database.reading(owner.account.id) as tx:
        post = await tx.get(Post, post_id)
        message = await draw(tx, owner, post)
    delivery = _Delivery(services, channel, post, message)
    try:
        if post.ts:
            await delivery.update(post.ts, tx.now - owner.account.active_at < OWNER_WAITS)
        else:
            await delivery.first_post()
    except Later as later:
        await delivery.save(draw_at=later.at)
    except Refused as error:
        await delivery.refused(str(error))


class _Delivery:
    def __init__(self, services: Services, channel: str, post: Post, message: Message) -> None:
        self.services, self.slack, self.channel = services, services.slack, channel
        self.post, self.message, self.account_id = post, message, post.account_id
        self.fingerprint = sha256(json.dumps([message.text, message.blocks]).encode()).hexdigest()

    async def save(self, **values: object) -> None:
        async with self.services.database.writing(self.account_id) as tx:
            await tx.execute(update(Post).where(Post.id == self.post.id).values(**values))

    async def _shown(self, ts: str, unanswered_at: datetime | None = None) -> None:
        """Slack has what was drawn. The post is done, unless it has changed since."""
        # An update that got no answer may yet land on top of this one, so one more will follow.
        again = unanswered_at and unanswered_at + SURELY_DEAD
        async with self.services.database.writing(self.account_id) as tx:
            post = await tx.get(Post, self.post.id)
            post.ts, post.fingerprint, post.attempted_at = ts, self.fingerprint, unanswered_at
            if post.changes == self.post.changes:
                post.draw_at = again

    async def first_post(self) -> None:
        post, now = self.post, self.services.database.clock()
        if post.not_before and now < post.not_before:
            raise Later(post.not_before)
        if post.attempted_at:
            if ts := await self._look_for_it():
                await self.save(ts=ts, attempted_at=None)
                return
            if now < post.attempted_at + SURELY_DEAD:
                raise Later(now + LOOK_AGAIN)
        async with paced(self.services, self.account_id, posts_to(self.account_id)):
            if not await self._claim():
                return
            try:
                ts = await self.slack.post(self.channel, self.message, post.token)
            except SlackError as error:
                if not isinstance(error, Unclear):
                    await self.save(attempted_at=None)
                raise
        await self._shown(ts)

    async def _claim(self) -> bool:
        async with self.services.database.writing(self.account_id) as tx:
            as_seen = Post.attempted_at.is_not_distinct_from(self.post.attempted_at)
            unposted = update(Post).where(Post.id == self.post.id, Post.ts.is_(None), as_seen)
            return await tx.execute(unposted.values(attempted_at=tx.now)) == 1

    async def _look_for_it(self) -> str | None:
        async with paced(self.services, self.account_id, LOOKUPS):
            try:
                return await self.slack.find(self.channel, self.post.token)
            except Refused as error:
                # A message that comes twice is better than one that never comes.
                log.warning("cannot look for a lost post", extra={"cause": str(error)})
                return None

    async def update(self, ts: str, owner_waits: bool) -> None:
        post, now = self.post, self.services.database.clock()
        settled = post.attempted_at is not None and now >= post.attempted_at + SURELY_DEAD
        if self.fingerprint != post.fingerprint or settled:
            async with paced(self.services, self.account_id, UPDATES, owner_waits=owner_waits):
                try:
                    await self.slack.update(self.channel, ts, self.message)
                except Unclear:
                    await self.save(attempted_at=self.services.database.clock(), fingerprint="")
                    raise
        await self._shown(ts, None if settled else post.attempted_at)

    async def refused(self, code: str) -> None:
        log.warning("Slack refused a post", extra={"post_id": self.post.id, "cause": code})
        if code in _TOO_BIG and self.post.refusals < _MOST_REFUSALS:
            await self.save(refusals=self.post.refusals + 1)
        elif code in _DELETED:
            await self.save(draw_at=None)
        else:
            await self.save(draw_at=self.services.database.clock() + timedelta(minutes=1))
