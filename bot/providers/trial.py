"""A tiny request of the kind that the bot makes. Only a real one meets billing and the schema."""

from triage.model.call import Answer, Model, Request, Task, about, read_answer


class _Summary(Answer):
    summary: str = about(60)


async def try_out(model: Model, *, is_hard: bool = False) -> None:
    """Raises ModelError unless the small model, or else the large one, gives a usable answer."""
    request = Request(
        Task.SUMMARIZE,
        system="Summarize the note in a few words.",
        prompt="Lunch has moved from one o'clock to noon.",
        schema=_Summary.model_json_schema(),
        max_tokens=2000,  # Thinking counts against it.
        is_hard=is_hard,
    )
    read_answer(await model.complete(request), _Summary)
