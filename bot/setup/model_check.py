from contextlib import aclosing

from bot.config import Settings
from bot.errors import UserError
from bot.providers import configured_model
from triage.model.call import ModelError


async def check_model(settings: Settings) -> str:
    provider = configured_model(settings)
    if provider is None:
        return "none (optional), so rules and templates do the work"
    local = settings.inboxcue_local_model
    async with aclosing(provider):
        try:
            await provider.check()
        except ModelError as error:
            suspects = (
                "INBOXCUE_LOCAL_MODEL, and that the server at INBOXCUE_MODEL_URL is running"
                if local
                else "ANTHROPIC_API_KEY, its credit, and any model names that you set"
            )
            cause = error.reason[:1].upper() + error.reason[1:]
            raise UserError(f"{cause}. Check {suspects}.") from None
    return local or f"{settings.inboxcue_triage_model} and {settings.inboxcue_draft_model}"
