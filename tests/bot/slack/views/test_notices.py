import pytest

from bot.domain.jobs import Job
from bot.domain.notice import Notice, NoticeKind
from bot.slack.views.notices import sentence


# That one is worded from its event.
@pytest.mark.parametrize("kind", sorted(set(NoticeKind) - {NoticeKind.EVENT_CHANGED}))
def test_every_kind_has_words_and_none_takes_the_mailbox_for_gmail(kind):
    words = sentence(Notice(kind, "subject", ("name",), "cause", job=Job.SYNC), "Postbox")

    assert words
    assert "Gmail" not in words


def test_what_a_notice_quotes_stays_as_it_is():
    assert "{app} {0}" in sentence(Notice(NoticeKind.BLANK_LEFT, "[{app} {0}]"))
