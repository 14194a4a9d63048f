"""Every kind of mailbox that this program can serve."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from bot.clock import Clock
from bot.config import Settings
from bot.domain.mailbox import Provider, SignIn
from bot.mailboxes.gmail.provider import GmailProvider
from bot.mailboxes.imap.provider import ImapProvider
from bot.mailboxes.imap.services import SERVICES


@contextmanager
def open_providers(
    settings: Settings, clock: Clock
) -> Iterator[tuple[Mapping[str, Provider], SignIn]]:
    """All of them by key, and the one that Home's Connect button leads to."""
    gmail = GmailProvider(settings)
    providers: list[Provider] = [gmail, *(ImapProvider(service, clock) for service in SERVICES)]
    try:
        yield {provider.key: provider for provider in providers}, gmail
    finally:
        for provider in providers:
            provider.close()
