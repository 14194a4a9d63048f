"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("id", ID, nullable=False),
        sa.Column("slack_user_id", sa.Text(), nullable=False),
        sa.Column("channel_id", sa.Text(), nullable=True),
        sa.Column("slack_settings", sa.Text(), nullable=True),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("vips_added", sa.Text(), nullable=False),
        sa.Column("vips_removed", sa.Text(), nullable=False),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("active_at", sa.DateTime(), nullable=False),
        sa.Column("last_slot", sa.DateTime(), nullable=False),
        sa.Column("digest_wanted", sa.String(32), nullable=True),
        sa.Column("digest_wanted_at", sa.DateTime(), nullable=True),
        sa.Column("digest_drafting_since", sa.DateTime(), nullable=True),
        sa.Column("tidied_at", sa.DateTime(), nullable=False),
        sa.Column("home_opened_at", sa.DateTime(), nullable=True),
        sa.Column("home_changes", sa.Integer(), nullable=False),
        sa.Column("home_drawn", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_accounts")),
        sa.UniqueConstraint("slack_user_id", name=op.f("uq_accounts_slack_user_id")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "connect_links",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("state_hash", sa.Text(), nullable=False),
        sa.Column("sealed_secrets", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("used", sa.Boolean(), nullable=False),
        sa.Column("address", sa.Text(), nullable=True),
        sa.Column("sealed_token", sa.Text(), nullable=True),
        sa.Column("code_hash", sa.Text(), nullable=True),
        sa.Column("wrong_codes", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
            name=op.f("fk_connect_links_account_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_connect_links")),
        sa.UniqueConstraint("state_hash", name=op.f("uq_connect_links_state_hash")),
    )
    op.create_table(
        "mailboxes",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("sealed_token", sa.Text(), nullable=False),
        sa.Column("connected_at", sa.DateTime(), nullable=False),
        sa.Column("identities", sa.Text(), nullable=False),
        sa.Column("label_names", sa.Text(), nullable=False),
        sa.Column("has_calendar", sa.Boolean(), nullable=False),
        sa.Column("described_at", sa.DateTime(), nullable=True),
        sa.Column("cursor", sa.Text(), nullable=True),
        sa.Column("read_at", sa.DateTime(), nullable=True),
        sa.Column("changed_at", sa.DateTime(), nullable=True),
        sa.Column("poll_at", sa.DateTime(), nullable=False),
        sa.Column("watched", sa.Boolean(), nullable=False),
        sa.Column("watch_renews_at", sa.DateTime(), nullable=True),
        sa.Column("catching_up", sa.String(32), nullable=True),
        sa.Column("backlog_read", sa.Integer(), nullable=False),
        sa.Column("history_listed", sa.Boolean(), nullable=False),
        sa.Column("learned", sa.Boolean(), nullable=False),
        sa.Column("tuning", sa.Text(), nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("retry_at", sa.DateTime(), nullable=True),
        sa.Column("blind_since", sa.DateTime(), nullable=True),
        sa.Column("blindness_told", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
            name=op.f("fk_mailboxes_account_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_mailboxes")),
        sa.UniqueConstraint("address", name=op.f("uq_mailboxes_address")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_mailboxes_account_id"), "mailboxes", ["account_id"], unique=False)
    op.create_table(
        "posts",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("addresses", sa.Text(), nullable=False),
        sa.Column("occasion", sa.String(32), nullable=True),
        sa.Column("checked_at", sa.DateTime(), nullable=True),
        sa.Column("unread", sa.Integer(), nullable=False),
        sa.Column("grown_at", sa.DateTime(), nullable=True),
        sa.Column("showing", sa.String(32), nullable=False),
        sa.Column("offset", sa.Integer(), nullable=False),
        sa.Column("draw_at", sa.DateTime(), nullable=True),
        sa.Column("not_before", sa.DateTime(), nullable=True),
        sa.Column("changes", sa.Integer(), nullable=False),
        sa.Column("attempted_at", sa.DateTime(), nullable=True),
        sa.Column("ts", sa.Text(), nullable=True),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("refusals", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_posts_account_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_posts")),
        sa.UniqueConstraint("token", name=op.f("uq_posts_token")),
    )
    op.create_index(
        op.f("ix_posts_account_id_draw_at"), "posts", ["account_id", "draw_at"], unique=False
    )
    op.create_index(op.f("ix_posts_account_id_kind"), "posts", ["account_id", "kind"], unique=False)
    op.create_table(
        "spend",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("input_tokens", sa.Integer(), nullable=False),
        sa.Column("output_tokens", sa.Integer(), nullable=False),
        sa.Column("cost_usd", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_spend_account_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_spend")),
    )
    op.create_index(op.f("ix_spend_account_id_at"), "spend", ["account_id", "at"], unique=False)
    op.create_table(
        "usage",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("meter", sa.Text(), nullable=False),
        sa.Column("units", sa.Integer(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_usage_account_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_usage")),
    )
    op.create_index(
        op.f("ix_usage_meter_expires_at"), "usage", ["meter", "expires_at"], unique=False
    )
    op.create_table(
        "wakeups",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("job", sa.String(32), nullable=False),
        sa.Column("subject_id", ID, nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("calls", ID, nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_wakeups_account_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_wakeups")),
        sa.UniqueConstraint("job", "subject_id", name=op.f("uq_wakeups_job_subject_id")),
    )
    op.create_index(op.f("ix_wakeups_due_at"), "wakeups", ["due_at"], unique=False)
    op.create_table(
        "appointments",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("mailbox_id", ID, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("organizer", sa.Text(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("told_at", sa.DateTime(), nullable=False),
        sa.Column("wanted", sa.Boolean(), nullable=False),
        sa.Column("on_calendar", sa.Boolean(), nullable=False),
        sa.Column("clashes", sa.Boolean(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
            name=op.f("fk_appointments_account_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["mailbox_id"],
            ["mailboxes.id"],
            name=op.f("fk_appointments_mailbox_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_appointments")),
        sa.UniqueConstraint("mailbox_id", "key", name=op.f("uq_appointments_mailbox_id_key")),
    )
    op.create_index(
        op.f("ix_appointments_mailbox_id_due_at"),
        "appointments",
        ["mailbox_id", "due_at"],
        unique=False,
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_table(
        "examples",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("mailbox_id", ID, nullable=False),
        sa.Column("gmail_id", sa.Text(), nullable=False),
        sa.Column("recipient", sa.Text(), nullable=False),
        sa.Column("written_at", sa.DateTime(), nullable=False),
        sa.Column("example", sa.Text(), nullable=False),
        sa.Column("stored_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_examples_account_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["mailbox_id"],
            ["mailboxes.id"],
            name=op.f("fk_examples_mailbox_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_examples")),
        sa.UniqueConstraint("mailbox_id", "gmail_id", name=op.f("uq_examples_mailbox_id_gmail_id")),
    )
    op.create_index(
        op.f("ix_examples_mailbox_id_recipient"),
        "examples",
        ["mailbox_id", "recipient"],
        unique=False,
    )
    op.create_index(
        op.f("ix_examples_mailbox_id_written_at"),
        "examples",
        ["mailbox_id", "written_at"],
        unique=False,
    )
    op.create_table(
        "items",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("mailbox_id", ID, nullable=False),
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("outcome", sa.String(32), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("floor", sa.Integer(), nullable=False),
        sa.Column("verdict", sa.Text(), nullable=False),
        sa.Column("gist", sa.Text(), nullable=False),
        sa.Column("reply", sa.Text(), nullable=True),
        sa.Column("notice", sa.Text(), nullable=False),
        sa.Column("section", sa.String(32), nullable=False),
        sa.Column("needs_reply", sa.Boolean(), nullable=False),
        sa.Column("recommendation", sa.String(32), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("category", sa.String(32), nullable=True),
        sa.Column("search_text", sa.Text(), nullable=False),
        sa.Column("event_key", sa.Text(), nullable=True),
        sa.Column("seen", sa.Text(), nullable=False),
        sa.Column("last_at", sa.DateTime(), nullable=False),
        sa.Column("in_inbox", sa.Boolean(), nullable=False),
        sa.Column("pinned", sa.Boolean(), nullable=False),
        sa.Column("muted", sa.Boolean(), nullable=False),
        sa.Column("expired", sa.Boolean(), nullable=False),
        sa.Column("news_at", sa.DateTime(), nullable=True),
        sa.Column("remind_at", sa.DateTime(), nullable=True),
        sa.Column("alert", sa.String(32), nullable=True),
        sa.Column("arrived_at", sa.DateTime(), nullable=True),
        sa.Column("may_alert", sa.Boolean(), nullable=False),
        sa.Column("wake_at", sa.DateTime(), nullable=True),
        sa.Column("revisit_at", sa.DateTime(), nullable=True),
        sa.Column("labels", sa.Text(), nullable=False),
        sa.Column("label_at", sa.DateTime(), nullable=True),
        sa.Column("inbox_change", sa.String(32), nullable=True),
        sa.Column("archived_ids", sa.Text(), nullable=False),
        sa.Column("reading", sa.Text(), nullable=True),
        sa.Column("reading_at", sa.DateTime(), nullable=True),
        sa.Column("classified_at", sa.DateTime(), nullable=True),
        sa.Column("classified_id", sa.Text(), nullable=False),
        sa.Column("draft_at", sa.DateTime(), nullable=True),
        sa.Column("model_note", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_items_account_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["mailbox_id"], ["mailboxes.id"], name=op.f("fk_items_mailbox_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_items")),
        sa.UniqueConstraint("mailbox_id", "thread_id", name=op.f("uq_items_mailbox_id_thread_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(
        op.f("ix_items_account_id_alert"),
        "items",
        ["account_id", "alert"],
        unique=False,
        sqlite_where=sa.text("alert IS NOT NULL"),
        postgresql_where=sa.text("alert IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_items_account_id_draft_at"),
        "items",
        ["account_id", "draft_at"],
        unique=False,
        sqlite_where=sa.text("draft_at IS NOT NULL"),
        postgresql_where=sa.text("draft_at IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_items_account_id_last_at"), "items", ["account_id", "last_at"], unique=False
    )
    op.create_index(
        op.f("ix_items_account_id_news_at"),
        "items",
        ["account_id", "news_at"],
        unique=False,
        sqlite_where=sa.text("news_at IS NOT NULL"),
        postgresql_where=sa.text("news_at IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_items_account_id_reading_at"),
        "items",
        ["account_id", "reading_at"],
        unique=False,
        sqlite_where=sa.text("reading_at IS NOT NULL"),
        postgresql_where=sa.text("reading_at IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_items_account_id_revisit_at"),
        "items",
        ["account_id", "revisit_at"],
        unique=False,
        sqlite_where=sa.text("revisit_at IS NOT NULL"),
        postgresql_where=sa.text("revisit_at IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_items_account_id_state_section_score"),
        "items",
        ["account_id", "state", "section", "score"],
        unique=False,
    )
    op.create_index(
        op.f("ix_items_mailbox_id_event_key"),
        "items",
        ["mailbox_id", "event_key"],
        unique=False,
        sqlite_where=sa.text("event_key IS NOT NULL"),
        postgresql_where=sa.text("event_key IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_items_mailbox_id_label_at"),
        "items",
        ["mailbox_id", "label_at"],
        unique=False,
        sqlite_where=sa.text("label_at IS NOT NULL"),
        postgresql_where=sa.text("label_at IS NOT NULL"),
    )
    op.create_table(
        "messages",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("mailbox_id", ID, nullable=False),
        sa.Column("gmail_id", sa.Text(), nullable=False),
        sa.Column("thread_id", sa.Text(), nullable=False),
        sa.Column("purpose", sa.Integer(), nullable=False),
        sa.Column("fetch_at", sa.DateTime(), nullable=True),
        sa.Column("failed_fetches", sa.Integer(), nullable=False),
        sa.Column("content", sa.Text(), nullable=True),
        sa.Column("error", sa.Text(), nullable=False),
        sa.Column("label_ids", sa.Text(), nullable=False),
        sa.Column("received_at", sa.DateTime(), nullable=True),
        sa.Column("answers_at", sa.DateTime(), nullable=True),
        sa.Column("stored_at", sa.DateTime(), nullable=True),
        sa.Column("fresh", sa.Boolean(), nullable=False),
        sa.Column("observed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_messages_account_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["mailbox_id"],
            ["mailboxes.id"],
            name=op.f("fk_messages_mailbox_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_messages")),
        sa.UniqueConstraint("mailbox_id", "gmail_id", name=op.f("uq_messages_mailbox_id_gmail_id")),
    )
    op.create_index(
        op.f("ix_messages_account_id_stored_at"),
        "messages",
        ["account_id", "stored_at"],
        unique=False,
        sqlite_where=sa.text("stored_at IS NOT NULL"),
        postgresql_where=sa.text("stored_at IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_messages_mailbox_id_purpose_fetch_at"),
        "messages",
        ["mailbox_id", "purpose", "fetch_at"],
        unique=False,
        sqlite_where=sa.text("fetch_at IS NOT NULL"),
        postgresql_where=sa.text("fetch_at IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_messages_mailbox_id_thread_id"),
        "messages",
        ["mailbox_id", "thread_id"],
        unique=False,
    )
    op.create_table(
        "people",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("mailbox_id", ID, nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("written_to", sa.Boolean(), nullable=False),
        sa.Column("relationship", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_people_account_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["mailbox_id"], ["mailboxes.id"], name=op.f("fk_people_mailbox_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_people")),
        sa.UniqueConstraint("mailbox_id", "address", name=op.f("uq_people_mailbox_id_address")),
    )
    op.create_index(
        op.f("ix_people_mailbox_id_written_to"),
        "people",
        ["mailbox_id", "written_to"],
        unique=False,
    )
    op.create_table(
        "audit",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("actor", sa.String(32), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("item_id", ID, nullable=True),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_audit_account_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["item_id"], ["items.id"], name=op.f("fk_audit_item_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_audit")),
    )
    op.create_index(
        op.f("ix_audit_account_id_actor_at"), "audit", ["account_id", "actor", "at"], unique=False
    )
    op.create_index(op.f("ix_audit_item_id"), "audit", ["item_id"], unique=False)
    op.create_table(
        "corrections",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("mailbox_id", ID, nullable=False),
        sa.Column("item_id", ID, nullable=False),
        sa.Column("correction", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
            name=op.f("fk_corrections_account_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["item_id"], ["items.id"], name=op.f("fk_corrections_item_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["mailbox_id"],
            ["mailboxes.id"],
            name=op.f("fk_corrections_mailbox_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_corrections")),
    )
    op.create_index(op.f("ix_corrections_item_id"), "corrections", ["item_id"], unique=False)
    op.create_index(op.f("ix_corrections_mailbox_id"), "corrections", ["mailbox_id"], unique=False)
    op.create_table(
        "entries",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("post_id", ID, nullable=False),
        sa.Column("item_id", ID, nullable=False),
        sa.Column("section", sa.String(32), nullable=False),
        sa.Column("heading", sa.Text(), nullable=False),
        sa.Column("new", sa.Boolean(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("archived", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_entries_account_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["item_id"], ["items.id"], name=op.f("fk_entries_item_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["post_id"], ["posts.id"], name=op.f("fk_entries_post_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_entries")),
        sa.UniqueConstraint("post_id", "item_id", name=op.f("uq_entries_post_id_item_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_entries_item_id"), "entries", ["item_id"], unique=False)
    op.create_table(
        "judgements",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("item_id", ID, nullable=False),
        sa.Column("gmail_id", sa.Text(), nullable=False),
        sa.Column("received_at", sa.DateTime(), nullable=False),
        sa.Column("category", sa.String(32), nullable=False),
        sa.Column("surfaced", sa.Boolean(), nullable=False),
        sa.Column("attended", sa.Boolean(), nullable=False),
        sa.Column("features", sa.Text(), nullable=True),
        sa.Column("answered", sa.Boolean(), nullable=False),
        sa.Column("answered_by_another", sa.Boolean(), nullable=False),
        sa.Column("reported", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["accounts.id"],
            name=op.f("fk_judgements_account_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["item_id"], ["items.id"], name=op.f("fk_judgements_item_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_judgements")),
    )
    op.create_index(
        op.f("ix_judgements_account_id_received_at"),
        "judgements",
        ["account_id", "received_at"],
        unique=False,
    )
    op.create_index(op.f("ix_judgements_item_id"), "judgements", ["item_id"], unique=False)
    op.create_table(
        "sends",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("mailbox_id", ID, nullable=False),
        sa.Column("item_id", ID, nullable=False),
        sa.Column("envelope", sa.Text(), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("edited", sa.Boolean(), nullable=False),
        sa.Column("form_id", sa.Text(), nullable=True),
        sa.Column("approved_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("claim", sa.Integer(), nullable=False),
        sa.Column("setbacks", sa.Integer(), nullable=False),
        sa.Column("draft_requested", sa.Boolean(), nullable=False),
        sa.Column("draft_id", sa.Text(), nullable=True),
        sa.Column("draft_message_id", sa.Text(), nullable=True),
        sa.Column("attempted_at", sa.DateTime(), nullable=True),
        sa.Column("owner_asked", sa.Boolean(), nullable=False),
        sa.Column("sent", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_sends_account_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["item_id"], ["items.id"], name=op.f("fk_sends_item_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["mailbox_id"], ["mailboxes.id"], name=op.f("fk_sends_mailbox_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sends")),
    )
    op.create_index(
        op.f("ix_sends_account_id_approved_at"),
        "sends",
        ["account_id", "approved_at"],
        unique=False,
    )
    op.create_index(op.f("ix_sends_item_id"), "sends", ["item_id"], unique=False)
    op.create_index(
        op.f("ix_sends_mailbox_id_due_at"),
        "sends",
        ["mailbox_id", "due_at"],
        unique=False,
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_index(
        "uq_sends_live",
        "sends",
        ["item_id"],
        unique=True,
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_table(
        "todos",
        sa.Column("id", ID, nullable=False),
        sa.Column("account_id", ID, nullable=False),
        sa.Column("item_id", ID, nullable=False),
        sa.Column("gmail_id", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("due", sa.DateTime(), nullable=True),
        sa.Column("promised", sa.Boolean(), nullable=False),
        sa.Column("done_at", sa.DateTime(), nullable=True),
        sa.Column("ticked", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_todos_account_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["item_id"], ["items.id"], name=op.f("fk_todos_item_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_todos")),
    )
    op.create_index(
        op.f("ix_todos_account_id_done_at"), "todos", ["account_id", "done_at"], unique=False
    )
    op.create_index(op.f("ix_todos_item_id"), "todos", ["item_id"], unique=False)
