"""The pages that connect a mailbox: on the way to Google and back, or the form for a password."""

from functools import cache
from importlib.resources import files

from aiohttp import web
from jinja2 import Template

from bot.domain.mailbox import Servers
from bot.errors import UserError
from bot.workflows.accounts import by_password, connecting
from bot.workflows.services import Services


@cache
def _template() -> Template:
    source = files("bot.web").joinpath("connect.html").read_text("utf-8")
    template: Template = Template(source, autoescape=True)
    return template


def _page(status: int = 200, **values: object) -> web.Response:
    return web.Response(status=status, text=_template().render(values), content_type="text/html")


def _done(consent: connecting.Consent) -> web.Response:
    return _page(consent=consent, minutes=connecting.CODE_LASTS.seconds // 60)


def routes(services: Services) -> list[web.RouteDef]:
    return [
        *(_consent_routes(services) if services.settings.team_uses_google else ()),
        *(_password_routes(services) if services.passwords.hosts else ()),
    ]


def _password_routes(services: Services) -> list[web.RouteDef]:
    async def form(request: web.Request) -> web.Response:
        """It asks for the address, and then for the password beneath that address's servers."""
        state, address, servers = request.query.get("state", ""), "", None
        try:
            await by_password.check_link(services, state)
            if typed := await _fields(request):
                address = by_password.allowed_address(services, typed.get("address", ""))
                servers = services.passwords.suggest(address)
            if servers and "password" in typed:
                password = typed["password"]
                # What is shown again must not hold a password that was put in a server's URL.
                asked = Servers(typed.get("imap", ""), typed.get("smtp", ""))
                servers = servers if "@" in asked.imap + asked.smtp else asked
                return _done(await by_password.complete(services, state, address, password, asked))
        except connecting.DeadLink as error:
            return _page(400, problem=str(error))
        except UserError as error:
            return ask(400, address, servers, str(error))
        return ask(200, address, servers)

    def ask(status: int, address: str, servers: Servers | None, mistake: str = "") -> web.Response:
        hosts = services.passwords.hosts
        return _page(status, hosts=hosts, address=address, servers=servers, mistake=mistake)

    path = f"/{connecting.PASSWORD_PATH}"
    return [web.get(path, form), web.post(path, form)]


async def _fields(request: web.Request) -> dict[str, str]:
    try:
        posted = await request.post()
    except (ValueError, LookupError):
        raise UserError("That form could not be read.") from None
    return {name: value for name, value in posted.items() if isinstance(value, str)}


def _consent_routes(services: Services) -> list[web.RouteDef]:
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
        return _done(consent)

    return [
        web.get(f"/{services.sign_in.path}/connect", start),
        web.get(f"/{services.sign_in.path}/callback", callback, allow_head=False),
    ]
