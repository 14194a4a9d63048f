import pytest
from sqlalchemy import delete, select, update

from bot.store.errors import Gone
from bot.store.tables import Account, ItemRow, Mailbox, Person
from bot.workflows.accounts.mailboxes import ensure_account


async def test_a_transaction_can_neither_see_nor_change_another_accounts_rows(world):
    mail = world.receive()
    await world.start()
    item = await world.item(mail)
    other = await ensure_account(world.services.database, world.stranger.id)

    async with world.services.database.writing(other) as tx:
        assert not await tx.sql.all(select(Mailbox.address))
        assert await tx.sql.count(ItemRow) == 0
        assert await tx.sql.execute(update(ItemRow).values(muted=True)) == 0
        assert await tx.sql.execute(delete(Person)) == 0
        for table, row_id in ((ItemRow, item.id), (Account, world.account_id)):
            with pytest.raises(Gone):
                await tx.sql.get(table, row_id)
    async with world.services.database.reading(world.account_id) as tx:
        assert await tx.sql.count(ItemRow) == await tx.sql.count(Person) == 1
