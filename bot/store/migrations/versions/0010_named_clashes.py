"""An appointment names the event that it clashes with. One that is stored already has no name."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("appointments", sa.Column("clash", sa.Text()))
    op.execute("UPDATE appointments SET clash = '' WHERE clashes")
    op.drop_column("appointments", "clashes")
