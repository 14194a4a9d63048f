"""Mail that the reader has not seen waits for it, and so does all that is stored so far."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("accounts", sa.Column("reader_missed_at", sa.DateTime()))
    op.add_column("messages", sa.Column("awaits_reader_since", sa.DateTime()))
    op.execute("UPDATE messages SET awaits_reader_since = received_at WHERE content IS NOT NULL")
    waiting = sa.text("awaits_reader_since IS NOT NULL")
    op.create_index(
        "ix_messages_mailbox_id_awaits_reader_since",
        "messages",
        ["mailbox_id", "awaits_reader_since"],
        sqlite_where=waiting,
        postgresql_where=waiting,
    )
