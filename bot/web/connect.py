"""The two stops of a browser that connects Gmail: on the way to Google, and on the way back."""

from functools import cache
from importlib.resources import files

from aiohttp import web
from jinja2 import Template

from bot.errors import UserError
from bot.workflows.accounts import connecting
from bot.workflows.services import Services


@cache
def _template() -> Template:
    source = files("bot.web").joinpath("connect.html").read_text("utf-8")
    template: Template = Template(source, autoescape=True)
    return template


def _page(status: int = 200, **values: object) -> web.Response:
    return web.Response(status=status, text=_template().render(values), content_type="text/html")


def routes(services: Services) -> list[web.RouteDef]:
    async def start(request: web.Request) -> web.Response:
        try:
            url = await connecting.start(services, request.query.get("state", ""))
        except UserError as error:
            return _page(400, problem=str(error))
        raise web.HTTPFound(url)

    async def callback(request: web.Request) -> web.Response:
        state, code = request.query.get("state", ""), request.query.get("code")
        try:
            consent = await connecting.complete(services, state, code)
        except UserError as error:
            return _page(400, problem=str(error))
        return _page(consent=consent, minutes=connecting.CODE_LASTS.seconds // 60)

    return [
        web.get(f"/{services.sign_in.path}/connect", start),
        web.get(f"/{services.sign_in.path}/callback", callback, allow_head=False),
    ]
