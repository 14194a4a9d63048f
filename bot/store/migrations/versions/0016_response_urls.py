"""What clicks on a post brought to redraw it with, and finding the post that was clicked."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("posts", sa.Column("clicked_at", sa.DateTime()))
    op.add_column("posts", sa.Column("response_urls", sa.Text()))
    op.create_index("ix_posts_account_id_ts", "posts", ["account_id", "ts"])
