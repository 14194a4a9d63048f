"""The cards that keep their place on a post's page, and the mailboxes that a digest may lack."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    for name in ("worked_on", "unchecked"):
        op.add_column("posts", sa.Column(name, sa.Text(), nullable=False, server_default="[]"))
