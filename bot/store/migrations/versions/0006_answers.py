"""A reply holds any number of answers, where it held one."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_ROWS_AT_ONCE = 1000


def upgrade() -> None:
    connection, last_id = op.get_bind(), 0
    some = sa.text(
        "SELECT id, reply FROM items WHERE id > :last AND reply IS NOT NULL"
        " ORDER BY id LIMIT :limit"
    )
    while old := connection.execute(some, {"last": last_id, "limit": _ROWS_AT_ONCE}).all():
        rows = [{"id": row_id, "reply": _with_answers(reply)} for row_id, reply in old]
        connection.execute(sa.text("UPDATE items SET reply = :reply WHERE id = :id"), rows)
        last_id = old[-1].id


def _with_answers(stored: str) -> str:
    reply = json.loads(stored)
    answer = {name: reply.pop(name) for name in ("drafts", "chosen", "flags")}
    return json.dumps({**reply, "answers": [answer] if answer["drafts"] else []})
