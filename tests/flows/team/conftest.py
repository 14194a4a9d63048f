import socket
from dataclasses import dataclass

import aiohttp
import pytest

from bot.web.server import serving_http


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@dataclass
class Page:
    status: int
    text: str
    url: str
    headers: dict

    @property
    def code(self):
        return self.text.partition("<code>")[2].partition("</code>")[0]


class Browser:
    def __init__(self, world, session, root):
        self.world, self.session, self.root = world, session, root

    async def get(self, url, **options):
        async with self.session.get(url, **options) as answer:
            return Page(answer.status, await answer.text(), str(answer.url), answer.headers)

    async def link(self, user):
        return (await self.world.home(user)).control("Connect Gmail").element["url"]

    async def consent(self, link, mailbox):
        self.world.google.oauth.signed_in = mailbox
        page = await self.get(link)
        await self.world.settle()
        return page

    async def enter(self, user, code):
        await self.world.click(await self.world.home(user), "Enter code", user=user)
        return await self.world.submit({"Code": code}, user=user)

    async def connect(self, user, mailbox):
        page = await self.consent(await self.link(user), mailbox)
        assert await self.enter(user, page.code) == {}
        await self.world.advance(seconds=2)


@pytest.fixture
def team_settings():
    return {}


@pytest.fixture
async def browser(world, port, team_settings):
    """Opens the bot to the whole workspace. Nobody is connected yet."""
    root = f"http://127.0.0.1:{port}"
    world.settings |= {"inboxcue_public_url": root, "port": port, **team_settings}
    await world.boot()
    async with serving_http(world.services, port), aiohttp.ClientSession() as session:
        yield Browser(world, session, root)


@pytest.fixture
def sanas(world):
    return world.google.add_mailbox("sana@quarry.example", name="Sana Okafor")
