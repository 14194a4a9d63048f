"""A query sees what its transaction has changed, though changes are written as late as can be."""

from dataclasses import replace

import pytest
from sqlalchemy import event, func, select

from bot.domain.item import Filing
from bot.store.tables import Audit, ItemRow, Mail, Mailbox, Person

_MUTED = select(ItemRow.mailbox_id).where(ItemRow.muted)


@pytest.mark.parametrize(
    "query",
    [
        _MUTED,
        select(func.count()).select_from(ItemRow).where(ItemRow.muted),
        select(Mailbox.id).join(ItemRow).offset(1),
        select(Mailbox.id).where(Mailbox.id.in_(_MUTED)),
        select(Mail.id).where(_MUTED.exists()),
        select(_MUTED.scalar_subquery()),
        select(_MUTED.subquery()),
    ],
    ids=["column", "count", "join", "in", "exists", "scalar", "subquery"],
)
async def test_however_a_query_names_a_table_it_sees_the_changes_to_it(world, query):
    mail = world.receive()
    await world.start()
    first = await world.item(mail)
    async with world.services.database.writing(world.account_id) as tx:
        assert not await tx.sql.first(query)
        item = await tx.items.add(first.mailbox_id, "another", first.assessment, Filing())
        item.review = replace(item.review, muted=True)
        assert await tx.sql.first(query)


async def test_changes_to_other_tables_wait_for_the_commit(world):
    await world.start()
    async with world.services.database.writing(world.account_id) as tx:
        tx.audit("bot", "waits")
        await tx.sql.all(select(Person))
        assert tx.sql.session.new
    assert await world.rows(Audit, Audit.action == "waits")


async def test_many_unwritten_items_get_ids_of_their_own_and_find_each_other(world):
    mail = world.receive()
    await world.start()
    first = await world.item(mail)
    thread = (first.mailbox_id, first.thread_id)
    async with world.services.database.writing(world.account_id) as tx:
        await tx.items.by_thread(first.mailbox_id, [first.thread_id])
        added = [await tx.items.add(*thread, first.assessment, Filing()) for _ in range(50)]
        [together] = await tx.items.threads_of(added[:1])
    ids = sorted({first.id, *(item.id for item in added)})
    assert len(ids) == 51
    assert sorted(item.id for item in together) == ids
    assert [row.id for row in await world.rows(ItemRow)] == ids


async def test_a_batch_of_new_mail_writes_its_items_once(world):
    await world.start()
    world.receive()
    for number in range(3):
        world.receive_notification(number)
    inserts = []

    @event.listens_for(world.services.database.engine.sync_engine, "before_cursor_execute")
    def note(_connection, _cursor, statement, *_):
        inserts.append(statement.startswith("INSERT INTO items"))

    await world.poll()
    assert len(await world.rows(ItemRow)) == 4
    assert sum(inserts) == 1
