"""Facts about a mailbox that change rarely: its aliases, labels, calendar access and watch."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from bot.domain.mailbox_errors import MailboxError
from bot.mailboxes.gmail.client import Connection
from bot.mailboxes.gmail.resources import Alias
from bot.store.tables import Identity, Mailbox
from bot.workflows.services import Services
from triage.envelope import is_address
from triage.mail.html import visible_text
from triage.mail.message import Address

log = logging.getLogger(__name__)

STALE_AFTER = timedelta(hours=1)
WATCH_RENEWAL = timedelta(days=1)


def is_stale(mailbox: Mailbox, now: datetime) -> bool:
    return mailbox.described_at is None or now - mailbox.described_at > STALE_AFTER


def has_new_label(mailbox: Mailbox, label_ids: Iterable[str]) -> bool:
    """A label that we cannot name may be a correction, or one that marks mail as private."""
    return any(
        label.startswith("Label_") and label not in mailbox.label_names for label in label_ids
    )


async def describe(services: Services, connection: Connection, mailbox: Mailbox) -> Mailbox:
    aliases = sorted(await connection.gmail.aliases(), key=lambda alias: not alias.is_default)
    labels = await connection.gmail.labels()
    has_calendar = mailbox.has_calendar
    with suppress(MailboxError):  # Calendar's troubles must not keep the mail from being read.
        has_calendar = await connection.has_calendar()
    async with services.database.writing(mailbox.account_id) as tx:
        mailbox = await tx.get(Mailbox, mailbox.id)
        mailbox.identities = tuple(map(_identity, aliases))
        mailbox.label_names, mailbox.has_calendar = labels, has_calendar
        mailbox.described_at = tx.now
    return mailbox


def _identity(alias: Alias) -> Identity:
    signature = visible_text(alias.signature_html).strip()
    reply_to = alias.reply_to if is_address(alias.reply_to) else ""
    return Identity(Address(alias.address, alias.name), signature, reply_to)


async def keep_watch(services: Services, connection: Connection, mailbox: Mailbox) -> None:
    """A watch lasts a week, so renewing it daily leaves room for failures."""
    topic, now = services.settings.inboxcue_pubsub_topic, services.database.clock()
    if not topic or (mailbox.watch_renews_at and now < mailbox.watch_renews_at):
        return
    try:
        expires_at = await connection.gmail.watch(topic)
        watched, wait = True, min(WATCH_RENEWAL, (expires_at - now) / 2)
    except MailboxError:
        log.warning("Gmail refused to watch; polling instead", extra={"mailbox_id": mailbox.id})
        watched, wait = False, STALE_AFTER  # Asking costs fifty polls' worth of quota.
    async with services.database.writing(mailbox.account_id) as tx:
        mailbox = await tx.get(Mailbox, mailbox.id)
        mailbox.watched, mailbox.watch_renews_at = watched, now + wait
