"""The mailbox contract, on a real account."""

import pytest

from tests.bot.mailboxes.test_contract import *  # noqa: F403

del test_every_provider_is_held_to_this_contract  # noqa: F821


@pytest.fixture
def scene(live_scene):
    return live_scene


@pytest.fixture
def rig(live_rig):
    return live_rig


@pytest.fixture
def calendar():
    pytest.skip("needs an invitation from another account, or an empty calendar")
