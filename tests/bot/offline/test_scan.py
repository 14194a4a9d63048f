from pathlib import Path

import pytest

from bot.offline.markdown import escaped
from bot.offline.report import Section
from tests.bot.offline.exports import NOW, export, received, sent
from triage.mail.limits import MAX_THREAD_MESSAGES
from triage.pipeline import assess
from triage.verdict import Kind, Points, Recommendation, Verdict

HOSTILE = "=?utf-8?q?=1B]0;x=07<img_src=3Dx>[pay](https://evil.example)=0A#_{{7*7}}?="


def threads(run):
    return sorted(row["message_ids"] for row in run.rows)


def test_threads_are_put_in_time_order_whatever_the_file_s(inboxcue):
    mail = export(sent("b", 1, parent="a"), received("c"), received("a", 2), received("a", 2))
    run = inboxcue("scan", *mail, "--json")
    assert threads(run) == [["a", "b"], ["c"]]
    assert [row["needs_reply"] for row in run.rows] == [False, True]
    for row in run.rows:
        assert sum(row["signals"].values()) + sum(row["adjustments"].values()) == row["score"]


@pytest.mark.parametrize("label", ["Drafts", "Spam", "Trash", "Chat"])
def test_only_correspondence_is_triaged(inboxcue, label):
    mail = export(received("a", 1), received("b", parent="a", X_Gmail_Labels=label))
    assert threads(inboxcue("scan", *mail, "--json")) == [["a"]]


def test_now_hides_later_mail(inboxcue):
    mail = export(received("a", 5), sent("b", 1, parent="a"))
    [row] = inboxcue("scan", *mail, "--json", "--now", "2026-03-12T07:00-05:00").rows
    assert (row["message_ids"], row["needs_reply"]) == (["a"], True)


def test_days_count_back_from_the_newest_message_and_hide_no_undated_one(inboxcue):
    mail = export(
        received("old", 24 * 20),
        received("a", 24 * 20),
        received("b", parent="a"),
        received("undated", Date=None),
        received("future", -24 * 365 * 100),
    )
    run = inboxcue("scan", *mail, "--json", "--days", 7)
    assert threads(run) == [["a", "b"], ["future"], ["undated"]]


def test_the_report_sorts_threads_by_what_to_do(inboxcue):
    mail = export(
        received("Outage", 1, "Urgent: production is down. Can you call me immediately?"),
        received("Prices", 3),
        sent("Samples", 24 * 6, "Could you send the samples?", To="jo@clay.example"),
        received("Weekly", 0, "Notes on ash glazes.", From="newsletter@clay.example"),
    )
    _, critical, reply, nudge, rest = inboxcue("scan", *mail).out.split("\n## ")
    assert critical.startswith("Critical\n\n- **Outage** · Urgent")
    assert reply.startswith("Needs a reply\n\n- **Prices**")
    assert "3 h ago" in reply and "Why: " in reply
    assert nudge.startswith("Worth a nudge\n\n- **Samples**") and "6 days ago" in nudge
    assert rest.startswith("No action\n\n- **Weekly**")


@pytest.mark.parametrize(("score", "section"), [(70, Section.CRITICAL), (50, Section.NO_ACTION)])
def test_an_important_alert_is_critical_though_it_cannot_be_answered(score, section):
    signals = (Points("urgency", score, "payment failed"),)
    alert = Verdict(signals, (), Kind.NOTIFICATION, False, False, Recommendation.NONE, ())
    assert Section.of(alert) is section


def test_mail_stays_text_and_secrets_are_masked(inboxcue):
    card = "4111 1111 1111 1111"
    mail = export(
        received("a", Subject=HOSTILE, From=f"{HOSTILE} <x@evil.example>"),
        received("b", Subject=f"Card {card}", body=f"Could you charge {card} today?"),
    )
    report = inboxcue("scan", *mail).out
    assert "{{7\\*7}}" in report
    for harmful in ("\x1b", "\x07", "<img", "[pay]", "\n# {", card):
        assert harmful not in report
    assert card not in inboxcue("scan", *mail, "--json").out


@pytest.mark.parametrize(
    ("text", "expected"),
    [("# 1", "\\# 1"), ("1. a", "1\\. a"), ("_a_b_ | &lt;", "\\_a_b\\_ \\| &amp;lt;")],
)
def test_markdown_is_escaped_only_where_it_would_act(text, expected):
    assert escaped(text) == expected


def test_one_bad_message_does_not_stop_the_others(inboxcue):
    mail = export(received("a", Subject="=?" * 100_000), received("b"))
    good, bad = inboxcue("scan", *mail, "--json").rows
    assert "encoded words" in bad["error"] and good["message_ids"] == ["b"]
    assert "## Could not read\n\n- mail.mbox, message 1: " in inboxcue("scan", *mail).out


def test_a_fault_in_triage_costs_one_thread_and_is_reported(inboxcue, monkeypatch):
    def fragile(thread, *rest):
        if thread.subject == "a":
            raise IndexError("words from the mail")
        return assess(thread, *rest)

    monkeypatch.setattr("bot.offline.judge.assess", fragile)
    good, bad = inboxcue("scan", *export(received("a"), received("b")), "--json").rows
    assert (good["message_ids"], bad["message_ids"]) == (["b"], ["a"])
    assert bad["error"] == "a fault in Inboxcue stopped its triage (IndexError)"


def test_a_thread_past_the_limit_lists_all_its_messages(inboxcue):
    length = MAX_THREAD_MESSAGES + 20
    mail = export(*(received(str(n), length - n - 1, X_GM_THRID="1") for n in range(length)))
    [row] = inboxcue("scan", *mail, "--json").rows
    assert (len(row["message_ids"]), row["subject"], row["date"]) == (length, "0", NOW.isoformat())


def test_without_a_profile_the_owner_comes_from_sent(inboxcue):
    assert "no message is labelled Sent" in inboxcue("scan", export(received("a"))[0]).status
    assert "for sam@kiln.example" in inboxcue("scan", export(received("a"), sent("b"))[0]).out


def test_mistakes_get_one_line(inboxcue):
    mail = export(received("a"))
    assert "is not a time" in inboxcue("scan", *mail, "--now", "03/04/2026").status
    assert "--model needs a model" in inboxcue("scan", *mail, "--model").status
    Path("photo.jpg").write_bytes(b"\xff\xd8\xff")
    assert "no mail headers" in inboxcue("scan", "photo.jpg").status


def test_progress_goes_to_standard_error(inboxcue, monkeypatch):
    monkeypatch.setattr("bot.terminal._MANY", 2)
    run = inboxcue("scan", *export(received("a"), received("b")), "--json")
    assert len(run.rows) == 2
    assert "Triaging threads: 2 of 2, done" in run.err
