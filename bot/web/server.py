import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from bot.errors import UserError
from bot.store.database import EVERYONE
from bot.store.tables import Account
from bot.web import connect, metrics
from bot.workflows.services import Services

log = logging.getLogger(__name__)

HEALTHY_WITHIN_SECONDS = 5

# Addresses here hold secrets, and one page holds a code.
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'"
    ),
}


def _application(services: Services) -> web.Application:
    async def health(_: web.Request) -> web.Response:
        try:
            async with (
                asyncio.timeout(HEALTHY_WITHIN_SECONDS),
                services.database.reading(EVERYONE) as tx,
            ):
                await tx.sql.first(select(Account.id))
        except (SQLAlchemyError, TimeoutError):
            return web.Response(status=503, text="The database does not answer.\n")
        return web.Response(text="ok\n")

    async def protect(_: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)

    app = web.Application()
    app.on_response_prepare.append(protect)
    app.add_routes([web.get("/health", health), web.get("/healthz", health)])
    app.add_routes(metrics.routes(services))
    if services.serves_a_team:
        app.add_routes(connect.routes(services))
    return app


@asynccontextmanager
async def serving_http(services: Services, port: int) -> AsyncIterator[None]:
    runner = web.AppRunner(_application(services), access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, port=port).start()
        except OSError:
            raise UserError(
                f"Cannot listen on port {port}: it is taken or reserved. Set PORT to another."
            ) from None
        log.info("listening", extra={"port": port})
        yield
    finally:
        await runner.cleanup()
