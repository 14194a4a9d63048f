import pytest

from bot.providers.claude import Claude
from bot.providers.local import LocalModel
from tests.support.model_server import LOCAL_MODEL, ModelServer


@pytest.fixture
async def server():
    async with ModelServer() as server:
        yield server


@pytest.fixture
async def claude(server):
    model = Claude(server.api_key, server.url, "claude-haiku-5-5", "claude-sonnet-5-6")
    yield model
    await model.aclose()


@pytest.fixture
async def local(server):
    model = LocalModel(LOCAL_MODEL, f"{server.url}/v1", hosted=False)
    yield model
    await model.aclose()


@pytest.fixture(params=["claude", "local"])
def model(request):
    return request.getfixturevalue(request.param)
