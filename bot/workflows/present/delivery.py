"""Getting a post into Slack exactly once, and keeping it current."""

import logging
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.domain.click import ResponseUrl
from bot.slack.client import TIMEOUT_SECONDS, Drawn
from bot.slack.errors import MessageGone, MessageTooBig, SlackError, SlackRefused, SlackUnclear
from bot.store.tables import Post, PostKind
from bot.store.transaction import Transaction
from bot.store.vault import WrongKey
from bot.workflows.owner import Owner
from bot.workflows.present.contents import content_of
from bot.workflows.present.pacing import LOOKUPS, UPDATES, Later, paced, posts_to
from bot.workflows.services import Services

log = logging.getLogger(__name__)

# After this long, a request that got no answer is taken to be dead.
SURELY_DEAD = timedelta(seconds=30)
# A request may leave only while it has time to end well before that.
CLAIM_LASTS = SURELY_DEAD - timedelta(seconds=2 * TIMEOUT_SECONDS)
FIRST_RETRY = timedelta(seconds=1)
LATER_RETRIES = timedelta(seconds=10)
LOOK_AGAIN = timedelta(seconds=3)
OWNER_WAITS = timedelta(minutes=2)
# How long a send usually takes at most, once its undo window is over.
SENT_WITHIN = timedelta(seconds=10)
# The message's other cards wait too.
LONGEST_HOLD = timedelta(seconds=30)
# Each time that Slack finds a message too big, it is drawn at half the size.
MOST_REFUSALS = 3


async def deliver(services: Services, owner: Owner, channel: str, post_id: int) -> None:
    async with services.database.reading(owner.account.id) as tx:
        post = await tx.posts.get(post_id)
        if not (held_until := await _held_for_a_send(tx, owner, post)):
            content = await content_of(tx, owner, post)
        behind = post.ts is None and await _follows_a_notice_in_doubt(tx, post)
    if held_until:
        async with services.database.writing(owner.account.id) as tx:
            await tx.posts.put_off(post, held_until)
        return
    drawn = services.slack.draw(content, owner.viewer(post.created_at), post.refusals)
    delivery = _Delivery(services, channel, post, drawn)
    try:
        if post.ts:
            await delivery.update(post.ts, tx.now - owner.account.active_at < OWNER_WAITS)
        elif behind:
            raise Later(tx.now + LOOK_AGAIN)
        else:
            await delivery.first_post()
    except Later as later:
        await delivery.save(draw_at=later.at)
    except SlackRefused as error:
        await delivery.refused(error)
    except SlackUnclear as error:
        # It may be this one message that Slack chokes on, so the others go ahead.
        log.warning("Slack gave no clear answer", extra={"post_id": post.id, "cause": str(error)})
        wait = LATER_RETRIES if post.attempted_at else FIRST_RETRY
        await delivery.save(draw_at=services.database.clock() + wait)


async def _held_for_a_send(tx: Transaction, owner: Owner, post: Post) -> datetime | None:
    """Undo is in the message that was clicked, so the card's other copies wait for the outcome.

    Each then costs one chat.update, where following every step would cost three.
    """
    if post.ts is None or post.has_news or post.good_urls(tx.now):
        return None
    wait = min(owner.undo_window + SENT_WITHIN, LONGEST_HOLD)
    approved_at = await tx.posts.approved_elsewhere_at(post, within=wait)
    return approved_at and approved_at + wait


async def _follows_a_notice_in_doubt(tx: Transaction, post: Post) -> bool:
    """Notices keep their order: "I can read it again" must not come before "I can't"."""
    return post.kind is PostKind.NOTICE and await tx.posts.any_notice_in_doubt(before=post)


@dataclass(frozen=True, slots=True)
class _Attempt:
    mark: str
    """Stands in for the post's fingerprint until Slack answers."""
    unanswered_at: datetime | None
    """When an earlier request left that may yet land."""
    url: ResponseUrl | None


class _Delivery:
    def __init__(self, services: Services, channel: str, post: Post, drawn: Drawn) -> None:
        self.services, self.slack, self.channel = services, services.slack, channel
        self.post, self.drawn, self.account_id = post, drawn, post.account_id

    async def save(self, **values: object) -> None:
        async with self.services.database.writing(self.account_id) as tx:
            await tx.posts.save(self.post.id, **values)

    async def _shown(self, ts: str, mark: str, unanswered_at: datetime | None = None) -> None:
        """Slack has what was drawn, unless another worker replaced the `mark` that we left."""
        async with self.services.database.writing(self.account_id) as tx:
            post = await tx.posts.get(self.post.id)
            post.ts, post.draw_at = ts, tx.now
            if post.fingerprint != mark:
                post.fingerprint = ""
                return
            post.fingerprint, post.attempted_at = self.drawn.fingerprint, unanswered_at
            if post.changes == self.post.changes:
                post.has_news = False
                # An update that got no answer may yet land on top of this one, so one more follows.
                post.draw_at = unanswered_at and unanswered_at + SURELY_DEAD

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
            asked_at = self.services.database.clock()
            if not await self._claim() or self.services.database.clock() > asked_at + CLAIM_LASTS:
                return
            try:
                ts = await self.slack.post(self.channel, self.drawn, post.token, post.thread_ts)
            except SlackError as error:
                if not isinstance(error, SlackUnclear):
                    await self.save(attempted_at=None)
                raise
        await self._shown(ts, post.fingerprint)

    async def _claim(self) -> bool:
        async with self.services.database.writing(self.account_id) as tx:
            return await tx.posts.claim(self.post)

    async def _look_for_it(self) -> str | None:
        async with paced(self.services, self.account_id, LOOKUPS):
            try:
                return await self.slack.find(self.channel, self.post.token, self.post.thread_ts)
            except SlackRefused as error:
                # A message that comes twice is better than one that never comes.
                log.warning("cannot look for a lost post", extra={"cause": str(error)})
                return None

    async def update(self, ts: str, owner_waits: bool) -> None:
        mark, unanswered_at = self.post.fingerprint, self.post.attempted_at
        now = self.services.database.clock()
        dead = unanswered_at and now >= unanswered_at + SURELY_DEAD
        if self.drawn.fingerprint == mark and not dead:
            await self._shown(ts, mark, unanswered_at)
        # News must not be lost in a deleted message, and only chat.update is sure to tell of one.
        elif self.post.good_urls(now) and not self.post.has_news:
            await self._update_by_response(ts)
        else:
            async with paced(self.services, self.account_id, UPDATES, owner_waits=owner_waits):
                attempt = await self._begin_update(takes_url=False)
                await self.slack.update(self.channel, ts, self.drawn)
            await self._shown(ts, attempt.mark, attempt.unanswered_at)

    async def _update_by_response(self, ts: str) -> None:
        """If this fails, the post is still due and has no address left, so chat.update follows."""
        attempt = await self._begin_update(takes_url=True)
        try:
            if attempt.url is None:
                raise SlackRefused("another worker used it up")
            url = self.services.vault.open(attempt.url.sealed)
            await self.slack.replace(url, self.drawn, self.post.token)
        except (SlackError, WrongKey) as error:
            cause = str(error) if isinstance(error, SlackError) else "sealed with another key"
            log.warning("a response_url failed", extra={"post_id": self.post.id, "cause": cause})
            await self._give_up_urls(attempt, may_land=isinstance(error, SlackUnclear))
        else:
            await self._shown(ts, attempt.mark, attempt.unanswered_at)

    async def _begin_update(self, *, takes_url: bool) -> _Attempt:
        """From here on, what Slack shows is unknown."""
        async with self.services.database.writing(self.account_id) as tx:
            post, mark = await tx.posts.get(self.post.id), secrets.token_hex(8)
            earlier, post.attempted_at, post.fingerprint = post.attempted_at, tx.now, mark
            urls = post.good_urls(tx.now)
            url = urls.urls[0] if takes_url and urls else None
            post.response_urls = (urls.after_a_use() if url else urls) or None
        return _Attempt(mark, earlier if earlier and tx.now < earlier + SURELY_DEAD else None, url)

    async def _give_up_urls(self, attempt: _Attempt, *, may_land: bool) -> None:
        async with self.services.database.writing(self.account_id) as tx:
            post = await tx.posts.get(self.post.id)
            post.response_urls, post.draw_at = None, tx.now
            if post.fingerprint != attempt.mark:
                post.fingerprint = ""
            elif not may_land:
                post.attempted_at = attempt.unanswered_at

    async def refused(self, error: SlackRefused) -> None:
        log.warning("Slack refused a post", extra={"post_id": self.post.id, "cause": str(error)})
        if isinstance(error, MessageTooBig) and self.post.refusals <= MOST_REFUSALS:
            await self.save(refusals=self.post.refusals + 1)
        elif isinstance(error, MessageGone) and self.post.has_news:
            token = secrets.token_hex(8)
            await self.save(
                ts=None, attempted_at=None, fingerprint="", token=token, response_urls=None
            )
        elif isinstance(error, MessageGone):
            await self.save(draw_at=None)
        else:
            await self.save(draw_at=self.services.database.clock() + timedelta(minutes=1))
