"""A thread is as private as any of its messages, so a hosted model waits until all are known."""

from contextlib import suppress
from dataclasses import replace

from sqlalchemy import select

from bot.domain.mailbox_errors import MailboxError, NotFound
from bot.mailboxes.gmail.quota import COST
from bot.mailboxes.gmail.resources import ThreadEntry
from bot.store.tables import ExampleRow, Item, Mail, Purpose
from bot.store.vault import WrongKey
from bot.workflows.assessment.conversation import label_names
from bot.workflows.owner import Owner
from bot.workflows.services import Services
from bot.workflows.sync import description, fetching, pace
from bot.workflows.sync.changes import NOT_MAIL
from triage.drafting.voice import Voice
from triage.mail.limits import MAX_THREAD_MESSAGES
from triage.model.call import PRIVATE, Completion, Failure, Model, ModelError, Request
from triage.model.privacy import is_private, is_private_circle

_NOT_READ_YET = "its earlier mail, which may be private, is not read yet"
_UNREADABLE = "some of its earlier mail, which may be private, cannot be read"


class WholeThreadFirst:
    """A model for one item. Nothing is fetched unless a request is about to leave."""

    def __init__(self, services: Services, model: Model, owner: Owner, item: Item) -> None:
        self._model = model
        self._check = _Check(services, owner, item.mailbox_id, item.thread_id)
        self.hosted = model.hosted
        self._cleared = not model.hosted

    async def complete(self, request: Request) -> Completion:
        if not self._cleared:
            await self._check.run()
            self._cleared = True
        return await self._model.complete(request)


async def without_private_examples(
    services: Services, owner: Owner, mailbox_id: int, voice: Voice
) -> Voice:
    """A past reply was judged by what was then known of its thread, and by the rules of then."""
    kept = []
    for example in voice.examples:
        same = (ExampleRow.mailbox_id == mailbox_id, ExampleRow.written_at == example.written_at)
        its = (Mail.mailbox_id == mailbox_id, Mail.gmail_id == ExampleRow.gmail_id)
        async with services.database.reading(owner.account.id) as tx:
            thread_ids = await tx.all(select(Mail.thread_id).where(*same, *its).distinct())
        with suppress(ModelError):
            for thread_id in thread_ids:
                await _Check(services, owner, mailbox_id, thread_id).run()
            kept += [example] * bool(thread_ids)
    return replace(voice, examples=tuple(kept))


class _Check:
    def __init__(self, services: Services, owner: Owner, mailbox_id: int, thread_id: str) -> None:
        self._services, self._account_id, self._thread_id = services, owner.account.id, thread_id
        self._profile, self._mailbox = owner.profile, owner.mailbox(mailbox_id)

    async def run(self) -> None:
        """Raises a ModelError unless the whole thread is known, and none of it is private."""
        rows = await self._rows()
        label_ids = {label for row in rows for label in row.label_ids}
        if not _is_whole(rows):
            try:
                label_ids |= await self._fetch_the_rest(rows)
            except (MailboxError, WrongKey):
                raise ModelError(_NOT_READ_YET, kind=Failure.PASSING) from None
            rows = await self._rows()
        if is_private_circle((), label_names(self._mailbox, label_ids), self._profile):
            raise ModelError(PRIVATE)
        if is_private((row.content for row in rows if row.content), self._profile):
            raise ModelError(PRIVATE)
        if any(row.error for row in rows):
            raise ModelError(_UNREADABLE)

    async def _rows(self) -> list[Mail]:
        thread = (Mail.mailbox_id == self._mailbox.id, Mail.thread_id == self._thread_id)
        async with self._services.database.reading(self._account_id) as tx:
            return list(await tx.all(select(Mail).where(*thread)))

    async def _fetch_the_rest(self, rows: list[Mail]) -> set[str]:
        """Returns the ids of the labels that the thread carries now."""
        connection = self._services.connect(self._mailbox)
        if not await self._afford(1, COST["threads.get"]):
            raise ModelError(_NOT_READ_YET, kind=Failure.PASSING)
        entries = await connection.gmail.thread(self._thread_id)
        label_ids = {label for entry in entries for label in entry.labels}
        if description.has_new_label(self._mailbox, label_ids):
            self._mailbox = await description.describe(self._services, connection, self._mailbox)
        if is_private_circle((), label_names(self._mailbox, label_ids), self._profile):
            return label_ids
        missing = _missing(entries, rows)
        if len(missing) > MAX_THREAD_MESSAGES:
            raise ModelError(_UNREADABLE)
        some = missing[: await self._afford(len(missing), COST["messages.get.raw"])]
        results = await fetching.fetch(connection.gmail, self._mailbox, some[::-1])
        fetched = {key: one for key, one in results.items() if isinstance(one, fetching.Fetched)}
        await self._store(fetched)
        if len(fetched) + sum(isinstance(one, NotFound) for one in results.values()) < len(missing):
            raise ModelError(_NOT_READ_YET, kind=Failure.PASSING)
        return label_ids

    async def _afford(self, calls: int, units: int) -> int:
        """Pays for as many of the calls as the mailbox's quota allows."""
        meter = pace.quota(self._mailbox.id)
        async with self._services.database.writing(self._account_id) as tx:
            spare = pace.CEILING[Purpose.NEW] - await meter.used(tx)
            if calls := max(0, min(calls, spare // units)):
                await meter.record(tx, calls * units)
        return calls

    async def _store(self, fetched: dict[str, fetching.Fetched]) -> None:
        async with self._services.database.writing(self._account_id) as tx:
            owner = await self._services.owner(tx)
            await fetching.store(tx, owner, owner.mailbox(self._mailbox.id), fetched)


def _is_whole(rows: list[Mail]) -> bool:
    """Gmail names a thread after its first message. If we saw that arrive, we saw the rest."""
    first = next((row for row in rows if row.gmail_id == row.thread_id), None)
    is_followed = first is not None and (len(rows) == 1 or first.purpose == Purpose.NEW)
    return is_followed and all(row.content for row in rows)


def _missing(entries: list[ThreadEntry], rows: list[Mail]) -> list[str]:
    """Whatever is newer than all that we hold is in no prompt, and is left to the poll."""
    held = {row.gmail_id for row in rows if row.stored_at}
    last = max((at for at, entry in enumerate(entries) if entry.id in held), default=0)
    return [one.id for one in entries[:last] if one.id not in held and not one.labels & NOT_MAIL]
