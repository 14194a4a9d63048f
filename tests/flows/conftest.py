import pytest

from tests.support.imap_mail import ImapCorrespondence
from tests.support.model_server import ModelServer
from tests.support.world import DRAFT


@pytest.fixture
async def model(world):
    async with ModelServer() as server:
        world.settings |= {"anthropic_api_key": server.api_key, "inboxcue_model_url": server.url}
        server.draft(DRAFT)
        yield server
        await world.stop()


@pytest.fixture
async def post(world, dovecot, request):
    """A mailbox on Dovecot, of the kind that a test names, which is not connected yet."""
    await world.boot()
    return ImapCorrespondence(dovecot(getattr(request, "param", "full")), world.clock)
