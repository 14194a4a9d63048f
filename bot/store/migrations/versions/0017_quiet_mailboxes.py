"""A quiet mailbox is polled without a job."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("mailboxes", sa.Column("quiet_until", sa.DateTime()))
