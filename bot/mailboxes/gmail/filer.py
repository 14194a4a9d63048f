"""Labelling and archiving in Gmail."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import accumulate

from bot.domain.mail import Place
from bot.domain.mailbox_errors import NotFound, Refused
from bot.mailboxes.gmail.api import Gmail
from bot.mailboxes.gmail.labels import LABEL_OF, Labels


class GmailFiler:
    def __init__(self, gmail: Gmail, labels: Labels) -> None:
        self._gmail, self._labels = gmail, labels

    async def tag(
        self,
        thread_id: str,
        known_ids: Sequence[str],
        add: Collection[str],
        remove: Collection[str],
    ) -> None:
        async def attempt() -> None:
            added = await self._labels.ensure(add)
            # Half the quota, and Gmail shows a thread under any label that one message has.
            if len(known_ids) == 1 and not remove:
                await self._gmail.modify_messages(known_ids, added)
            else:
                await self._gmail.modify_thread(thread_id, added, self._labels.existing(remove))

        try:
            await attempt()
        except (Refused, NotFound):
            await self._labels.reload()  # The owner may have deleted one of our labels.
            with suppress(NotFound):
                await attempt()

    async def label(self, name: str) -> str:
        # A label nests only under one that exists.
        await self._labels.ensure([*accumulate(name.split("/"), "{}/{}".format)])
        if found := self._labels.existing([name]):
            return found[0]
        raise Refused("Another label's name is too like it")

    async def archive(self, ids: Sequence[str], under: Sequence[str] = ()) -> None:
        await self._gmail.modify_messages(ids, remove=[LABEL_OF[Place.INBOX]])

    async def restore(self, ids: Sequence[str], under: Sequence[str] = ()) -> None:
        await self._gmail.modify_messages(ids, add=[LABEL_OF[Place.INBOX]])
