from contextlib import aclosing

from bot.config import Settings
from bot.errors import UserError
from bot.providers import configured_model
from bot.providers.claude_errors import KeyRefused, WorkspaceRefused
from bot.reader import ReaderSlot
from bot.setup.problems import Incomplete, Inconclusive
from triage.model.call import Failure, ModelError

# By whether the model is local. A failure of the kind SETUP brings its own remedy.
_ADVICE = {
    (Failure.PASSING, False): "Check the network, and try again.",
    (Failure.PASSING, True): "Check that the server at INBOXCUE_MODEL_URL is running.",
    (Failure.FINAL, False): "Check any model names that you set, and INBOXCUE_MODEL_URL.",
    (Failure.FINAL, True): (
        "Check that the server keeps to a JSON schema. INBOXCUE_LOCAL_REASONING=none stops a model"
        " from thinking too long, but not every server takes it."
    ),
}


async def check_model(settings: Settings) -> str:
    provider = configured_model(settings)
    if provider is None:
        return "none (optional), so rules do the work"
    local = settings.inboxcue_local_model
    async with aclosing(provider):
        try:
            await provider.check()
        except WorkspaceRefused as error:
            raise Incomplete(_sentence(error)) from None
        except KeyRefused as error:
            raise UserError(_sentence(error)) from None
        except ModelError as error:
            advice = _ADVICE.get((error.kind, bool(local)), "")
            raise Inconclusive(f"{_sentence(error)} {advice}".rstrip()) from None
    return local or f"{settings.inboxcue_triage_model} and {settings.inboxcue_draft_model}"


def _sentence(error: ModelError) -> str:
    return f"{error.reason[:1].upper()}{error.reason[1:]}."


async def check_reader(settings: Settings) -> str:
    """Downloads its encoder if need be."""
    reader = ReaderSlot(settings.inboxcue_reader)
    await reader.load_aside()
    if reader.trouble:
        raise UserError(reader.trouble)
    if not reader.is_ready:
        return "off, so keywords alone judge mail that no model reads"
    return f"ready, from {settings.inboxcue_reader or 'the Hugging Face cache'}"
