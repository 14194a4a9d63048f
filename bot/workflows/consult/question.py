"""One item as it stood when it was put to the model."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.domain.item import Item
from bot.domain.states import State
from bot.store.transaction import Transaction
from bot.workflows.assess.conversation import thread_of
from bot.workflows.consult.metering import (
    MeteredModel,
)
from bot.workflows.consult.privacy import WholeThreadFirst
from bot.workflows.owner import Owner
from bot.workflows.services import Services
from triage.mail.message import Thread
from triage.model.call import Model, ModelError
from triage.model.summary import Summary, summarize


@dataclass(frozen=True, slots=True)
class Question:
    model: Model
    owner: Owner
    item: Item
    thread: Thread

    async def summary(self, thread: Thread) -> Summary | None:
        with suppress(ModelError):
            return await summarize(
                self.model, thread, self.owner.profile, self.item.consultation.summary
            )
        return None

    def still_stands(self, item: Item) -> bool:
        return (
            item.state is State.PENDING
            and item.assessment.strand[-1:] == self.item.assessment.strand[-1:]
        )


async def question_about(services: Services, tx: Transaction, item: Item) -> Question | None:
    owner = await services.owner(tx)
    thread = await thread_of(tx, owner, item)
    if services.model and thread and item.state is State.PENDING:
        model = MeteredModel(services, services.model, tx.account_id, owner.profile)
        return Question(WholeThreadFirst(services, model, owner, item), owner, item, thread)
    item.consultation = item.consultation.called_off()
    tx.changed(item)
    return None


def keep_summary(item: Item, summary: Summary | None) -> None:
    item.consultation = replace(item.consultation, summary=summary or item.consultation.summary)
