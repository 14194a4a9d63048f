"""Claude, through Anthropic's SDK."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import anthropic
from anthropic.types import OutputConfigParam

from bot.providers import failures
from bot.providers.claude_errors import setup_error
from bot.providers.prices import list_price
from bot.providers.trial import try_out
from triage.model.call import INVALID, Completion, Failure, ModelError, Request, Usage

_FAILURES: dict[str | None, str] = {
    "end_turn": "",
    "refusal": failures.REFUSED,
    "max_tokens": failures.CUT_OFF,
    "model_context_window_exceeded": failures.CUT_OFF,
}


class Claude:
    hosted = True

    def __init__(
        self,
        api_key: str,
        url: str,
        triage_model: str,
        draft_model: str,
        *,
        workspace_id: str | None = None,
        deadline: float = 60,
    ) -> None:
        # At DEBUG the SDK logs whole requests.
        logging.getLogger("anthropic").setLevel(logging.WARNING)
        self._client = anthropic.AsyncAnthropic(
            api_key=api_key,
            base_url=url,
            max_retries=0,
            open_telemetry=False,
            http_client=anthropic.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        self._triage_model = triage_model
        self._draft_model = draft_model
        self._workspace_id = workspace_id
        self._deadline = deadline

    async def complete(self, request: Request) -> Completion:
        return await failures.within(self._deadline, partial(self._complete, request))

    async def check(self) -> None:
        await try_out(self)
        if self._draft_model != self._triage_model:
            await try_out(self, is_hard=True)

    async def aclose(self) -> None:
        await self._client.close()

    async def _complete(self, request: Request) -> Completion:
        model = self._draft_model if request.is_hard else self._triage_model
        output: OutputConfigParam = {
            "format": {"type": "json_schema", "schema": anthropic.transform_schema(request.schema)}
        }
        if not model.startswith("claude-haiku-4"):  # it does not think unless asked to
            output["effort"] = "low"
        # `messages.parse` would raise on a refusal, and hide the usage that we must record.
        with self._as_model_errors(request.is_hard):
            message = await self._client.messages.create(
                model=model,
                max_tokens=request.max_tokens,
                system=request.system,
                messages=[{"role": "user", "content": request.prompt}],
                output_config=output,
                workspace_id=self._workspace_id or anthropic.omit,
            )
        tokens = message.usage.input_tokens, message.usage.output_tokens
        return Completion(
            text="".join(block.text for block in message.content if block.type == "text"),
            usage=Usage(model, *tokens, cost_usd=list_price(model, *tokens)),
            failure=_FAILURES.get(message.stop_reason, INVALID),
        )

    @contextmanager
    def _as_model_errors(self, is_hard: bool) -> Iterator[None]:
        try:
            yield
        except anthropic.APIStatusError as error:
            status = error.status_code
            needs_a_person = setup_error(
                status,
                error.error_code,
                str(error.api_message),
                "INBOXCUE_DRAFT_MODEL" if is_hard else "INBOXCUE_TRIAGE_MODEL",
                has_workspace=bool(self._workspace_id),
            )
            raise needs_a_person or failures.status_error(status, error.response.headers) from None
        except anthropic.APIConnectionError:
            raise ModelError(failures.UNREACHABLE, kind=Failure.PASSING) from None
        except anthropic.AnthropicError:
            raise ModelError(failures.UNREADABLE) from None
