"""Connecting a mailbox by its password, which is typed on our own page and never in Slack."""

from bot.config import mail_address
from bot.domain.mailbox import Servers
from bot.domain.mailbox_errors import MailboxError
from bot.errors import UserError
from bot.store.database import EVERYONE
from bot.workflows.accounts import connecting
from bot.workflows.services import Services

TRIES = 3


async def check_link(services: Services, state: str) -> int:
    """Returns its account's id."""
    async with services.database.reading(EVERYONE) as tx:
        return (await connecting.live_link(tx, state)).account_id


def allowed_address(services: Services, typed: str) -> str:
    try:
        address = mail_address(typed)
    except ValueError as error:
        raise UserError(f"That {error}.") from None
    connecting.check_domain(services, address)
    return address


async def complete(
    services: Services, state: str, address: str, password: str, servers: Servers
) -> connecting.Consent:
    login = services.passwords.prepare(allowed_address(services, address), password, servers)
    account_id = await check_link(services, state)
    # Counted first, so that tries made all at once are no more than those made in turn.
    async with services.database.writing(account_id) as tx:
        link = await connecting.live_link(tx, state)
        link.password_tries += 1
    if link.password_tries > TRIES:
        await connecting.use_link(services, state)
        raise connecting.DeadLink
    try:
        await services.passwords.verify(login)
    except MailboxError as error:
        cause = f"{str(error).rstrip('.')}."
        if link.password_tries < TRIES:
            raise UserError(f"Could not sign in: {cause}") from None
        await connecting.use_link(services, state)
        raise connecting.DeadLink(f"Could not sign in: {cause} That was the last try.") from None
    link = await connecting.use_link(services, state)
    try:
        return await connecting.claim(services, link, login)
    except UserError as error:
        raise connecting.DeadLink(str(error)) from None
