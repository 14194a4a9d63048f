"""On PostgreSQL: row-level security, and the job queue."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

# Null outside our transactions, so that a query which names no account sees nothing. 0 sees all.
ACCOUNT = "(SELECT nullif(current_setting('inboxcue.account', true), '')::bigint)"


def upgrade() -> None:
    connection = op.get_bind()
    if connection.dialect.name != "postgresql":
        return
    from procrastinate.schema import SchemaManager

    owned = [
        table
        for (_, table), keys in sa.inspect(connection).get_multi_foreign_keys().items()
        if any(key["referred_table"] == "accounts" for key in keys)
    ]
    for table, column in [("accounts", "id"), *((table, "account_id") for table in owned)]:
        op.execute(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY")
        op.execute(f"CREATE POLICY own_rows ON {table} USING ({ACCOUNT} IN (0, {column}))")
    connection.exec_driver_sql(SchemaManager.get_schema().replace("%", "%%"))
