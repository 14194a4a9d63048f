"""Nothing that is stored takes the mailbox for Gmail, or a send for a reply."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_ROWS_AT_ONCE = 5000
_PLACES = {
    "INBOX": "inbox",
    "SENT": "sent",
    "SPAM": "spam",
    "TRASH": "trash",
    "DRAFT": "drafts",
    "CHAT": "drafts",
}


def upgrade() -> None:
    op.add_column(
        "mailboxes", sa.Column("provider", sa.Text(), nullable=False, server_default="gmail")
    )
    op.execute("UPDATE usage SET meter = replace(meter, 'gmail', 'mailbox')")
    _rename_ids()
    _split_places_from_labels()
    _sends()


def _rename_ids() -> None:
    for table in ("messages", "examples", "judgements", "todos"):
        op.alter_column(table, "gmail_id", new_column_name="remote_id")
    for table in ("messages", "examples"):
        with op.batch_alter_table(table) as batch:
            batch.drop_constraint(f"uq_{table}_mailbox_id_gmail_id", type_="unique")
            batch.create_unique_constraint(
                f"uq_{table}_mailbox_id_remote_id", ["mailbox_id", "remote_id"]
            )


def _split_places_from_labels() -> None:
    op.alter_column("messages", "label_ids", new_column_name="labels")
    op.add_column("messages", sa.Column("places", sa.Text(), nullable=False, server_default="[]"))
    connection, last_id = op.get_bind(), 0
    some = sa.text("SELECT id, labels FROM messages WHERE id > :last ORDER BY id LIMIT :limit")
    split = sa.text("UPDATE messages SET places = :places, labels = :labels WHERE id = :id")
    while old := connection.execute(some, {"last": last_id, "limit": _ROWS_AT_ONCE}).all():
        rows = [
            {
                "id": row_id,
                "places": json.dumps([_PLACES[label] for label in labels if label in _PLACES]),
                "labels": json.dumps([label for label in labels if label not in _PLACES]),
            }
            for row_id, stored in old
            for labels in [json.loads(stored)]
        ]
        connection.execute(split, rows)
        last_id = old[-1].id


def _sends() -> None:
    op.add_column("sends", sa.Column("outgoing", sa.Text()))
    op.add_column("sends", sa.Column("staged", sa.Text()))
    op.alter_column("sends", "draft_requested", new_column_name="staging_began")
    op.alter_column("sends", "form_id", new_column_name="key")
    connection = op.get_bind()
    old = sa.text(
        "SELECT sends.id, envelope, text, thread_id, draft_id, draft_message_id"
        " FROM sends JOIN items ON items.id = item_id WHERE envelope IS NOT NULL"
    )
    rows = [
        {
            "id": send_id,
            "outgoing": json.dumps(
                {"envelope": json.loads(envelope), "text": text, "thread_id": thread_id}
            ),
            "staged": draft_id and f"{draft_id} {message_id} {thread_id}",
        }
        for send_id, envelope, text, thread_id, draft_id, message_id in connection.execute(old)
    ]
    if rows:
        filled = "UPDATE sends SET outgoing = :outgoing, staged = :staged WHERE id = :id"
        connection.execute(sa.text(filled), rows)
    with op.batch_alter_table("sends") as sends:
        for column in ("envelope", "text", "draft_id", "draft_message_id"):
            sends.drop_column(column)
        sends.alter_column("item_id", nullable=True)
