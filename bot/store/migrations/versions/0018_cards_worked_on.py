"""The cards that the owner has worked on in a post, which keep their place on its page."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("posts", sa.Column("worked_on", sa.Text(), nullable=False, server_default="[]"))
