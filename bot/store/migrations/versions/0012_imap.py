"""Not every server can archive."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column(
        "mailboxes",
        sa.Column("can_archive", sa.Boolean(), nullable=False, server_default=sa.true()),
    )
