"""What was stored as a sentence is stored as its kind and its facts."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_ALERTS = {
    "Urgent": "urgent",
    "Needs you soon": "pressing",
    "About your reply": "not_sent",
    "Back from snooze": "snooze_over",
}
_GROUPS = {
    "You have owed an answer for over a day": "owed",
    "Worth a nudge": "worth_a_nudge",
    "Waiting on others": "waiting",
    "Snoozed": "snoozed",
    "Critical": "critical",
    "Needs a reply": "needs_a_reply",
    "No action": "no_action",
}
_REPORTS = {
    "Waiting": "waiting",
    "Snoozed": "snoozed",
    "I may have filed these too low": "filed_too_low",
}
# These are taken off a card when the trouble passes, so they must be known by their kind.
_PASSING = {
    "Not sent yet: Gmail is not taking it. I keep trying, for up to an hour.": "held_up",
    "Gmail has not moved this yet. I keep trying.": "not_moved",
}


def upgrade() -> None:
    _posts()
    _retype("items", "notice", sa.Text(), _notice)
    _retype("items", "sounded", sa.Text(), lambda old: json.dumps(old.split(" ", 1)))
    _retype("entries", "heading", sa.String(32), _GROUPS.get)
    _retype("mailboxes", "blindness_told", sa.String(32), str, name="outage")
    op.alter_column("items", "floor", new_column_name="valid_from")
    op.alter_column("mailboxes", "blind_since", new_column_name="failing_since")
    expired = """replace(gist, '"(text expired)"', '"","expired"\\:true')"""
    op.execute(f"UPDATE items SET gist = {expired} WHERE expired")
    _reasons()


def _reasons() -> None:
    """Of the kinds, only a deadline's changes what a card shows."""
    connection, rows = op.get_bind(), []
    for row_id, stored in connection.execute(sa.text("SELECT id, verdict FROM items")):
        verdict = json.loads(stored)
        is_dated = [reason.startswith(("due ", "was due ")) for reason in verdict["reasons"]]
        if any(is_dated):
            verdict["reason_kinds"] = ["deadline" if dated else "other" for dated in is_dated]
            rows.append({"id": row_id, "verdict": json.dumps(verdict)})
    if rows:
        connection.execute(sa.text("UPDATE items SET verdict = :verdict WHERE id = :id"), rows)


def _retype(
    table: str,
    column: str,
    kind: sa.types.TypeEngine[Any],
    convert: Callable[[str], str | None],
    name: str = "",
) -> None:
    """Through a new column, as SQLite alters none. An empty text becomes NULL."""
    op.add_column(table, sa.Column("converted", kind))
    connection = op.get_bind()
    old = connection.execute(sa.text(f"SELECT id, {column} FROM {table} WHERE {column} != ''"))
    if rows := [{"id": row_id, "value": convert(value)} for row_id, value in old]:
        connection.execute(sa.text(f"UPDATE {table} SET converted = :value WHERE id = :id"), rows)
    op.drop_column(table, column)
    op.alter_column(table, "converted", new_column_name=name or column)


def _notice(sentence: str) -> str:
    if kind := _PASSING.get(sentence):
        return json.dumps({"kind": kind})
    return json.dumps({"kind": "verbatim", "cause": sentence})


def _posts() -> None:
    op.add_column("posts", sa.Column("alert", sa.String(32)))
    op.add_column("posts", sa.Column("notice", sa.Text()))
    op.add_column("posts", sa.Column("report", sa.Text()))
    connection = op.get_bind()
    old = sa.text("SELECT id, kind, text, days, created_at, grown_at FROM posts")
    old_posts = connection.execute(old.columns(created_at=sa.DateTime)).mappings().all()
    rows = [
        {
            "id": post["id"],
            "alert": _ALERTS.get(post["text"]) if post["kind"] == "alert" else None,
            "notice": _notice(post["text"]) if post["kind"] == "notice" else None,
            "report": _report(dict(post)) if post["kind"] == "list" else None,
        }
        for post in old_posts
    ]
    if rows:
        filled = (
            "UPDATE posts SET alert = :alert, notice = :notice, report = :report WHERE id = :id"
        )
        connection.execute(sa.text(filled), rows)
    op.drop_column("posts", "text")
    op.drop_column("posts", "days")


def _report(post: Mapping[str, Any]) -> str:
    title, _, summary = post["text"].partition("\n")
    report: dict[str, Any] = {"kind": _REPORTS.get(title, "review")}
    if report["kind"] == "filed_too_low":
        report["sampled"], report["missed"] = map(int, re.findall("[0-9]+", summary))
    parts = (part.partition(": ") for part in summary.split(" · "))
    report["counts"] = {
        _GROUPS[name]: int(n.replace(",", "")) for name, _, n in parts if name in _GROUPS
    }
    if report["kind"] == "review":
        report["days"] = post["days"] or int(re.findall("[0-9]+", title)[0])
    if post["grown_at"]:  # It is still being filled, which will put this right within a minute.
        report["shortfall"] = {"read_since": f"{post['created_at'].isoformat()}Z", "unread": 0}
    return json.dumps(report)
