"""An answer is its words and their frame, and a post may be the preview of typed words."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_ROWS_AT_ONCE = 1000
# Only the chosen style had its flags.
_UNCHECKED = {"label": "⚠️ Not checked for promises, dates or sums", "supported": True}


def upgrade() -> None:
    op.add_column("posts", sa.Column("thread_ts", sa.Text()))
    op.add_column("posts", sa.Column("typed_ts", sa.Text()))
    op.add_column("posts", sa.Column("typed", sa.Text()))
    op.add_column(
        "posts", sa.Column("has_card", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("sends", sa.Column("typed_ts", sa.Text()))
    op.add_column(
        "messages", sa.Column("puts_off", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    connection, last_id = op.get_bind(), 0
    some = sa.text(
        "SELECT id, reply FROM items WHERE id > :last AND reply IS NOT NULL"
        " ORDER BY id LIMIT :limit"
    )
    while old := connection.execute(some, {"last": last_id, "limit": _ROWS_AT_ONCE}).all():
        rows = [
            {"id": row_id, "reply": json.dumps(_reply(json.loads(text)))} for row_id, text in old
        ]
        connection.execute(sa.text("UPDATE items SET reply = :reply WHERE id = :id"), rows)
        last_id = old[-1].id


def _reply(old: dict[str, Any]) -> dict[str, Any]:
    """Whatever an Approve in Slack names keeps its number and its text, to the letter."""
    signature, picked = old.get("signature", ""), old.get("picked", 0)
    chosen, other_styles = [], []
    for answer in old.get("answers", ()):
        is_stock = answer["drafts"]["source"] == "template"
        for style, draft in enumerate(answer["drafts"]["options"]):
            new = _answer(
                _signed(draft["text"], signature), signature, "rules" if is_stock else "model"
            )
            new["settles"] = not is_stock
            if style == answer["chosen"]:
                chosen.append(new | {"flags": answer["flags"]})
            else:
                other_styles.append(new | {"flags": [_UNCHECKED]})
    if old.get("edit") is not None:
        chosen.insert(picked, _answer(old["edit"], signature, "edited"))
    drafts = old["answers"][picked]["drafts"] if old.get("answers") else {}
    instruction, was_asked = old.get("instruction", ""), old.get("model_asked", False)
    return {
        "envelope": old["envelope"],
        "frame": {"signature": signature},
        "answers": [*chosen, *other_styles],
        "picked": picked,
        "model_asked": was_asked,
        "wishes": [{"instruction": instruction}] if instruction and not was_asked else [],
        "question": drafts.get("question", ""),
        "note": drafts.get("note", ""),
        "earlier_blanks": old.get("earlier_blanks", []),
    }


def _signed(draft: str, signature: str) -> str:
    above, _, name = draft.rpartition("\n")
    if above and signature.startswith((f"{name} ", f"{name}\n")):
        return f"{above}\n{signature}"
    return f"{draft}\n\n{signature}".strip()


def _answer(text: str, signature: str, source: str) -> dict[str, Any]:
    words = text.removesuffix(f"\n\n{signature}")
    return {"words": words, "source": source, "frame": {"signature": signature * (words != text)}}
