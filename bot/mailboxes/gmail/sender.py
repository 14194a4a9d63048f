"""Sending once through Gmail.

Gmail has no idempotency key, but a draft can be sent only once. So staging makes a draft, and its
thread tells what became of it.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from bot.compose import is_copy
from bot.domain.mail import MessageRef, Place, Query
from bot.domain.mailbox import MailSource, Unsent
from bot.domain.mailbox_errors import MailboxError, NotFound
from bot.domain.outgoing import Outgoing, Seen
from bot.mailboxes.gmail.api import Gmail
from bot.mailboxes.gmail.resources import DraftRef
from bot.mailboxes.gmail.transport import SEND_TIMEOUT, Lane


class GmailSender:
    timeout = timedelta(seconds=SEND_TIMEOUT)

    def __init__(self, gmail: Gmail, source: MailSource) -> None:
        self._gmail, self._source = gmail, source

    async def stage(self, raw: bytes, thread_id: str | None) -> str:
        return _staged(await self._gmail.create_draft(raw, thread_id))

    async def send(self, staged: str) -> MessageRef:
        sent = await self._gmail.send_draft(_draft(staged).id)
        return MessageRef(sent.id, sent.thread_id)

    async def outcome(self, staged: str, outgoing: Outgoing, seen: Seen) -> MessageRef | Unsent:
        draft = _draft(staged)
        try:
            thread = await self._source.thread(draft.thread_id)
        except NotFound:  # Deleting a draft that began a thread deletes the thread.
            return Unsent.PERHAPS
        sent = (one.id for one in seen.written_since(thread) if Place.SENT in one.places)
        if copies := await self._copies(outgoing, sent):
            return MessageRef(copies[0], draft.thread_id)
        # Editing a draft in Gmail gives its message a new id.
        is_intact = any(one.id == draft.message_id and Place.DRAFTS in one.places for one in thread)
        return Unsent.SURELY if is_intact else Unsent.PERHAPS

    async def discard(self, staged: str) -> None:
        await self._gmail.delete_draft(_draft(staged).id)

    async def strays(self, outgoing: Outgoing, since: datetime) -> list[str]:
        if outgoing.thread_id:
            thread = await self._source.thread(outgoing.thread_id)
            ids = [
                one.id for one in thread if Place.DRAFTS in one.places and one.received_at > since
            ]
        else:
            ids = [ref.id for ref in await self._source.search(Query(since, place=Place.DRAFTS))]
        copies = await self._copies(outgoing, ids)
        drafts = await self._gmail.list_drafts() if copies else []
        return [_staged(draft) for draft in drafts if draft.message_id in copies]

    async def _copies(self, outgoing: Outgoing, ids: Iterable[str]) -> list[str]:
        """Gmail may replace the Message-ID and drop headers, so ours is known by what was shown."""
        answers = await self._gmail.fetch(ids, lambda one: is_copy(one.raw, outgoing), Lane.OUTBOX)
        for answer in answers.values():
            if isinstance(answer, MailboxError) and not isinstance(answer, NotFound):
                raise answer
        return [message_id for message_id, answer in answers.items() if answer is True]


def _staged(draft: DraftRef) -> str:
    return f"{draft.id} {draft.message_id} {draft.thread_id}"


def _draft(staged: str) -> DraftRef:
    return DraftRef(*staged.split(" "))
