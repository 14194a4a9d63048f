import pytest

from tests.flows.process.rig import open_rig


@pytest.fixture
async def rig(database_url, tmp_path):
    async with open_rig(database_url, tmp_path) as opened:
        yield opened
