"""A model on an OpenAI-compatible server: Ollama, llama.cpp, vLLM."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import openai
from openai.types import ReasoningEffort

from bot.providers import failures
from bot.providers.trial import try_out
from triage.model.call import INVALID, Completion, Failure, ModelError, Request, Usage

if TYPE_CHECKING:
    import httpx2

_FAILURES = {"stop": "", "length": failures.CUT_OFF, "content_filter": failures.REFUSED}
_NEEDED_HEADERS = {"host", "accept", "content-type", "content-length", "user-agent"}
_WANTS_A_KEY = "the model's server refuses Inboxcue, which sends no key; let it in without one"
_UNKNOWN = "the server has no model of that name; check INBOXCUE_LOCAL_MODEL and INBOXCUE_MODEL_URL"


class LocalModel:
    def __init__(
        self,
        name: str,
        url: str,
        *,
        hosted: bool,
        reasoning: ReasoningEffort = None,
        deadline: float = 180,
    ) -> None:
        logging.getLogger("openai").setLevel(logging.WARNING)
        self.hosted = hosted
        self._name = name
        self._reasoning = reasoning
        self._deadline = deadline
        self._turn = asyncio.Lock()
        self._client = openai.AsyncOpenAI(
            api_key="unused",
            base_url=url,
            max_retries=0,
            # A proxy or a redirect would carry private mail off the private network.
            http_client=openai.DefaultAsyncHttpxClient(
                trust_env=hosted,
                follow_redirects=False,
                event_hooks={"request": [_drop_ambient_headers]},
            ),
        )

    async def complete(self, request: Request) -> Completion:
        # Ollama serves one request at a time. In its queue, a call would use up its deadline.
        async with self._turn:
            return await failures.within(self._deadline, partial(self._complete, request))

    async def check(self) -> None:
        await try_out(self)

    async def aclose(self) -> None:
        await self._client.close()

    async def _complete(self, request: Request) -> Completion:
        with _as_model_errors():
            response = await self._client.chat.completions.create(
                model=self._name,
                max_tokens=request.max_tokens,
                messages=[
                    {"role": "system", "content": request.system},
                    {"role": "user", "content": request.prompt},
                ],
                # No value suits every server: some refuse "none", and some then ignore the schema.
                reasoning_effort=self._reasoning or openai.omit,
                response_format={
                    "type": "json_schema",
                    "json_schema": {"name": request.task, "schema": request.schema, "strict": True},
                },
            )
        choice, usage = response.choices[0], response.usage
        tokens = (usage.prompt_tokens, usage.completion_tokens) if usage else (0, 0)
        failure = _FAILURES.get(choice.finish_reason, INVALID)
        return Completion(
            text=choice.message.content or "",
            usage=Usage(self._name, *tokens, cost_usd=0.0),
            failure=failures.REFUSED if choice.message.refusal else failure,
        )


async def _drop_ambient_headers(request: "httpx2.Request") -> None:
    """The SDK copies OPENAI_* variables into headers, and they are meant for another server."""
    for name in request.headers.keys() - _NEEDED_HEADERS:
        del request.headers[name]


@contextmanager
def _as_model_errors() -> Iterator[None]:
    try:
        yield
    except (openai.AuthenticationError, openai.PermissionDeniedError):
        raise ModelError(_WANTS_A_KEY, kind=Failure.SETUP) from None
    except openai.NotFoundError:
        raise ModelError(_UNKNOWN, kind=Failure.SETUP) from None
    except openai.APIStatusError as error:
        raise failures.status_error(error.status_code, error.response.headers) from None
    except openai.APIConnectionError:
        raise ModelError(failures.UNREACHABLE, kind=Failure.PASSING) from None
    except openai.OpenAIError:
        raise ModelError(failures.UNREADABLE) from None
