"""What an IMAP server lacks, and connecting one from Slack."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column(
        "mailboxes",
        sa.Column("can_archive", sa.Boolean(), nullable=False, server_default=sa.true()),
    )
    op.add_column(
        "mailboxes",
        sa.Column("has_folders", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column(
        "connect_links",
        sa.Column("password_tries", sa.Integer(), nullable=False, server_default="0"),
    )
    op.add_column("connect_links", sa.Column("provider", sa.Text(), nullable=True))
