"""Fetching a message's bytes, without marking it read."""

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError

from bot.domain.mailbox_errors import MailboxError, Unavailable
from bot.mailboxes.imap.dialer import is_broken, translated
from triage.mail.limits import MAX_MESSAGE_BYTES


def fetch_body(client: IMAPClient, uid: int, size: int) -> bytes | MailboxError:
    """From the folder that is open. Of one that is too large, just enough to be refused."""
    part = f"<0.{MAX_MESSAGE_BYTES + 1}>" if size > MAX_MESSAGE_BYTES else ""
    try:
        told = client.fetch([uid], [f"BODY.PEEK[]{part}"]).get(uid, {})
    except IMAPClientError as error:
        if is_broken(error):
            raise
        return translated(error)
    raw = told.get(b"BODY[]<0>" if part else b"BODY[]")
    # Some servers answer with nothing for a message that has just been moved.
    is_whole = isinstance(raw, bytes) and bool(raw or not size)
    return raw if is_whole else Unavailable("the mail server did not hand it over")
