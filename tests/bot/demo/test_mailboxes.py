"""What the demo opens on: the invented inbox, or an export at a chosen moment."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.demo.exported import exported_inbox
from bot.demo.invented import invented_inbox
from bot.demo.mail import compose
from bot.demo.stage import model_settings, staged
from bot.errors import UserError
from triage.mail.parse import parse_message
from triage.profile import Profile

NOW = datetime(2026, 5, 20, 10, tzinfo=UTC)
OWNER, OTHER = "Ola Berg <ola@berg.example>", "kim@lund.example"


def day(number):
    return datetime(2020, 3, number, 12, tzinfo=UTC)


def write_mbox(path, *lines):
    with path.open("wb") as file:
        for number, labels in lines:
            sender, to = (OWNER, OTHER) if labels == "Sent" else (OTHER, OWNER)
            mail = compose(sender, to, f"Day {number}", "Hello", day(number), dmarc=None)
            if labels:
                mail["X-Gmail-Labels"] = labels
            file.write(b"From - \n" + mail.as_bytes() + b"\n")
    return path


@pytest.fixture
def export(tmp_path):
    return write_mbox(
        tmp_path / "mail.mbox",
        (20, "Inbox,Unread,Category Promotions"),
        (1, "Archived,Opened,Legal,Triage/Low"),
        (2, "Sent"),
        (9, "Archived"),
        (21, "Sent"),
        (25, "Spam"),
    )


def contents(inbox):
    return [(one.at.day, *one.labels) for one in inbox.deliveries]


def test_an_export_opens_at_its_newest_received_message(export):
    inbox = exported_inbox(export, Profile(), None, NOW)
    assert (inbox.now, inbox.profile.addresses) == (day(20), ("ola@berg.example",))
    assert contents(inbox) == [
        (1, "legal"),
        (2, "SENT"),
        (9,),
        (20, "CATEGORY_PROMOTIONS", "INBOX", "UNREAD"),
    ]


def test_at_a_chosen_moment_later_mail_is_absent_and_new_mail_is_in_the_inbox(export):
    inbox = exported_inbox(export, Profile(), day(10), NOW)
    assert contents(inbox) == [(1, "legal"), (2, "SENT"), (9, "INBOX")]


def test_a_moment_before_the_first_message_is_refused(export):
    with pytest.raises(UserError, match="Choose a later --now"):
        exported_inbox(export, Profile(), day(1) - timedelta(days=1), NOW)


def test_mail_without_labels_needs_a_profile_and_lands_in_the_inbox(tmp_path):
    path = write_mbox(tmp_path / "plain.mbox", (3, ""))
    with pytest.raises(UserError, match="--profile"):
        exported_inbox(path, Profile(), None, NOW)
    inbox = exported_inbox(path, Profile(addresses=["ola@berg.example"]), None, NOW)
    assert contents(inbox) == [(3, "INBOX")]


def test_a_large_export_keeps_its_newest_mail_and_counts_the_rest(export, monkeypatch):
    monkeypatch.setattr("bot.demo.exported.MAX_BYTES", export.stat().st_size // 2)
    inbox = exported_inbox(export, Profile(), day(22), NOW)
    days = [one.at.day for one in inbox.deliveries]
    assert days[-2:] == [20, 21]
    assert inbox.left_out == 5 - len(days) > 0


def test_invented_mail_is_in_the_past_and_on_reserved_domains():
    inbox = invented_inbox(NOW, "Asia/Tokyo")
    messages = [parse_message(one.raw) for one in inbox.deliveries]
    people = [person for one in messages for person in (one.sender, *one.to, *one.cc)]
    assert all(person.domain.endswith(".example") for person in people)
    assert NOW - timedelta(hours=1) < max(one.sent_at for one in messages) < NOW
    assert "Lotte's swimming on Friday" in [one.subject for one in messages]


async def test_the_stage_takes_nothing_from_the_environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text("GOOGLE_REFRESH_TOKEN=theirs\n")
    for name in ("SLACK_BOT_TOKEN", "ANTHROPIC_API_KEY", "DATABASE_URL", "INBOXCUE_PUBSUB_TOPIC"):
        monkeypatch.setenv(name, "theirs")
    monkeypatch.setenv("PORT", "8080")

    def theirs(settings):
        fields = [name for name, value in settings if value is not None]
        return [name for name in fields if settings.require(name) in ("theirs", "8080")]

    async with staged(invented_inbox(NOW, "UTC"), {}) as stage:
        assert theirs(stage.settings) == []
        assert timedelta(0) < stage.clock() - NOW < timedelta(minutes=1)
    async with staged(invented_inbox(NOW, "UTC"), model_settings()) as stage:
        assert theirs(stage.settings) == ["anthropic_api_key"]
