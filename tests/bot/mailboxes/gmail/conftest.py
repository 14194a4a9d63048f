import pytest

from bot.demo.google import GoogleStandIn
from bot.mailboxes.gmail.client import Google
from tests.bot.mailboxes.support import OWNER, FakeClock, settings_for


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
async def stand_in(clock):
    async with GoogleStandIn(clock) as server:
        yield server


@pytest.fixture
def faults(stand_in):
    return stand_in.faults


@pytest.fixture
def settings(stand_in):
    return settings_for(stand_in.environment())


@pytest.fixture
def mailbox(stand_in):
    return stand_in.add_mailbox(OWNER, name="Dana", aliases=["help@firm.example"], calendar=True)


@pytest.fixture
def google(settings):
    client = Google(settings)
    yield client
    client.close()


@pytest.fixture
def gmail(google, mailbox):
    return google.connect(mailbox.refresh_token).gmail


@pytest.fixture
def calendar(google, mailbox):
    return google.connect(mailbox.refresh_token).calendar
