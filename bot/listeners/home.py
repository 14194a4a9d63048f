"""The Home tab being opened."""

from typing import Any

from slack_bolt.async_app import AsyncApp

from bot.domain.screens import Welcome
from bot.listeners.interaction import InProgress, persistently
from bot.workflows.accounts import mailboxes, preferences
from bot.workflows.services import Services

EVENT = "app_home_opened"


def register(app: AsyncApp, services: Services, in_progress: InProgress) -> None:
    async def on_home_opened(event: dict[str, Any]) -> None:
        in_progress.join()
        if event.get("tab", "home") == "home":
            await persistently(lambda: _open(services, event["user"]))

    app.event(EVENT)(on_home_opened)


async def _open(services: Services, user_id: str) -> None:
    account_id = await mailboxes.find_account(services.database, user_id)
    if account_id is None and not services.serves_a_team:
        await services.slack.welcome(user_id, Welcome())
        return
    account_id = account_id or await mailboxes.ensure_account(services.database, user_id)
    async with services.database.writing(account_id) as tx:
        await preferences.open_home(tx, await services.owner(tx))
