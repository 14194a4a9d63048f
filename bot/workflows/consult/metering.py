"""An owner's use of the model: a daily budget, rate limits, and a record of what was spent."""

from datetime import datetime, time

from bot.store.meters import Meter
from bot.store.tables import Spend
from bot.store.transaction import Transaction
from bot.workflows.services import Services
from triage.model.call import Completion, Failure, Model, ModelError, Request
from triage.profile import Profile

LONGEST_REST = 60
DRAFTS_PER_MINUTE = 12
MODEL_CALLS = Meter("model")


def drafts_meter(account_id: int, *, owner_waits: bool) -> Meter:
    """What the owner asks for does not queue behind a long digest's drafts."""
    return Meter(f"{'wishes' if owner_waits else 'drafts'}:{account_id}")


async def spent_today(tx: Transaction, profile: Profile) -> float:
    today = tx.now.astimezone(profile.zone).date()
    return await tx.ledger.spent_since(datetime.combine(today, time(), profile.zone))


class MeteredModel:
    def __init__(self, services: Services, model: Model, account_id: int, profile: Profile) -> None:
        self._database, self._settings = services.database, services.settings
        self._model, self._account_id, self._profile = model, account_id, profile
        self.hosted = model.hosted

    async def complete(self, request: Request) -> Completion:
        await self._admit()
        try:
            completion = await self._model.complete(request)
        except ModelError as error:
            if error.retry_after:
                rest = min(error.retry_after, LONGEST_REST)
                await MODEL_CALLS.rest(self._database, self._account_id, rest)
            raise
        usage = completion.usage
        async with self._database.writing(self._account_id) as tx:
            tx.add(
                Spend(
                    at=tx.now,
                    task=request.task.value,
                    model=usage.model,
                    input_tokens=usage.input_tokens,
                    output_tokens=usage.output_tokens,
                    cost_usd=usage.cost_usd,
                )
            )
        return completion

    async def _admit(self) -> None:
        async with self._database.reading(self._account_id) as tx:
            spent = await spent_today(tx, self._profile)
        if self.hosted and spent >= self._settings.inboxcue_daily_budget_usd:
            raise ModelError("today's model budget is spent")
        limit = self._settings.inboxcue_model_calls_per_minute
        if await MODEL_CALLS.take(self._database, self._account_id, limit):
            raise ModelError("the model's rate limit was reached", kind=Failure.PASSING)
