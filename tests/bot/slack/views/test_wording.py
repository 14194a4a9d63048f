import pytest

from bot.domain.choices import SnoozeFor
from bot.domain.deeds import Deed
from bot.domain.offer import Obstacle
from bot.domain.report import Group
from bot.domain.states import Outcome
from bot.slack.views import cards, details_modal, offers, posts, reports

TABLES = {
    Outcome: cards.OUTCOMES,
    Deed: posts.DEEDS,
    Obstacle: offers.OBSTACLES,
    Group: reports.HEADINGS,
    SnoozeFor: details_modal.SNOOZES,
}


@pytest.mark.parametrize("kinds", TABLES)
def test_every_kind_has_its_words(kinds):
    assert TABLES[kinds].keys() == set(kinds)
