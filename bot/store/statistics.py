"""Fixed statistics for SQLite's query planner.

Left to guess, it takes `account_id = ?` for a rare match, though one owner has every row, and
reads whole tables through it. Measured statistics would go stale as a mailbox grows; these
describe a large one from the start (sqlite.org/lang_analyze.html, "Fixed Results").
"""

from sqlalchemy import Connection

from bot.store.tables import Base

_ROWS = 100_000
_ROWS_IN_A_PARTIAL_INDEX = 100
_NARROWS_BY = {"account_id": 1, "mailbox_id": 1, "state": 100, "section": 10, "written_to": 100}
_ANY_OTHER_COLUMN = 10_000


def describe_a_large_mailbox(connection: Connection) -> None:
    run = connection.exec_driver_sql
    run("ANALYZE sqlite_schema")  # Makes the statistics table, and later reloads it.
    run("DELETE FROM sqlite_stat1")
    for table in Base.metadata.tables:
        for index in run(f"PRAGMA index_list({table})").all():
            rows = [_ROWS_IN_A_PARTIAL_INDEX if index.partial else _ROWS]
            for column in run(f"PRAGMA index_info({index.name})").all():
                rows.append(max(1, rows[-1] // _NARROWS_BY.get(column.name, _ANY_OTHER_COLUMN)))
            statistic = (table, index.name, " ".join(map(str, rows)))
            run("INSERT INTO sqlite_stat1 VALUES (?, ?, ?)", statistic)
    run("ANALYZE sqlite_schema")
