"""Encrypting the stored secrets afresh, so that an old key can be dropped."""

import os
from pathlib import Path
from tempfile import NamedTemporaryFile

from cryptography.fernet import Fernet
from sqlalchemy import delete, select

from bot.errors import UserError
from bot.store.database import EVERYONE, Database
from bot.store.tables import Account, ConnectLink, Mailbox
from bot.store.vault import Vault, WrongKey


async def reseal(database: Database, vault: Vault) -> int:
    """Safe beside a running bot, and safe to repeat. Returns the number of mailboxes."""
    async with database.reading(EVERYONE) as tx:
        account_ids = await tx.sql.all(select(Account.id))
    done, unreadable = 0, []
    for account_id in account_ids:
        async with database.writing(account_id) as tx:
            for mailbox in await tx.sql.all(select(Mailbox)):
                try:
                    mailbox.sealed_token = vault.reseal(mailbox.sealed_token)
                    done += 1
                except WrongKey:
                    unreadable.append(mailbox.address)
            for link in await tx.sql.all(select(ConnectLink)):
                try:
                    link.sealed_secrets = vault.reseal(link.sealed_secrets)
                    link.sealed_token = link.sealed_token and vault.reseal(link.sealed_token)
                except WrongKey:
                    await tx.sql.execute(delete(ConnectLink).where(ConnectLink.id == link.id))
    if unreadable:
        raise UserError(
            f"No key opens {len(unreadable)} of the tokens, such as that of {unreadable[0]}. Set"
            " INBOXCUE_SECRET_KEY=NEW,OLD and run this again, or connect those mailboxes afresh."
        )
    return done


async def replace_key_file(database: Database, path: Path) -> int:
    """Until the last token is done the file holds both keys, so a crash loses nothing."""
    new = Fernet.generate_key().decode()
    both = f"{new},{path.read_text('ascii').strip()}"  # noqa: ASYNC240
    _overwrite(path, both)
    done = await reseal(database, Vault(both))
    _overwrite(path, new)
    return done


def _overwrite(path: Path, keys: str) -> None:
    with NamedTemporaryFile("w", dir=path.parent, delete=False) as private:
        private.write(keys)
        private.flush()
        os.fsync(private.fileno())
    Path(private.name).replace(path)
