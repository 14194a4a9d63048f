"""Making row-level security bind a PostgreSQL role that is exempt from it, such as a superuser."""

from contextlib import suppress

from sqlalchemy import text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import EVERYONE, Database
from bot.store.tables import Base

ROLE = "inboxcue_confined"
UNCONFINED = (
    "Row-level security is OFF: the role in DATABASE_URL bypasses it, and cannot switch to one"
    " that does not. Use a role without BYPASSRLS, or give this one CREATEROLE."
)
_BINDS = text("SELECT row_security_active('accounts')")


async def confine(database: Database) -> bool:
    """Has each transaction take on a plain role, if need be. Returns whether the policies bind."""
    if database.file:
        return True
    try:
        async with database.writing(EVERYONE) as tx:
            connection = await tx.sql.session.connection()
            if await connection.scalar(_BINDS):
                return True
            await _prepare_role(connection)
            await connection.execute(text(f"SET LOCAL ROLE {ROLE}"))
            binds = bool(await connection.scalar(_BINDS))
    except DBAPIError as error:
        if error.connection_invalidated:
            raise
        return False
    database.role = ROLE
    return binds


async def _prepare_role(connection: AsyncConnection) -> None:
    # Roles belong to the whole server, so another database may have made this one.
    for statement in (f"CREATE ROLE {ROLE} NOLOGIN", f"GRANT {ROLE} TO CURRENT_USER"):
        with suppress(DBAPIError):
            async with connection.begin_nested():
                await connection.execute(text(statement))
    schema = await connection.scalar(text("SELECT quote_ident(current_schema())"))
    for grant in (
        f"USAGE ON SCHEMA {schema}",
        f"SELECT, INSERT, UPDATE, DELETE ON {', '.join(Base.metadata.tables)}",
        f"USAGE, UPDATE ON ALL SEQUENCES IN SCHEMA {schema}",
    ):
        await connection.execute(text(f"GRANT {grant} TO {ROLE}"))
