"""What a model would cost on a real mailbox: python -m benchmarks.cost MAILBOX...

The real prompts are built and measured, but no model is called, so tokens are estimated.
"""

import argparse
import asyncio
import json
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median

from benchmarks.arrivals import arrivals
from bot.config import Settings
from bot.errors import UserError
from bot.providers.prices import list_price
from triage.drafting.drafts import write_answers
from triage.model.call import Completion, ModelError, Request, Task, Usage
from triage.model.classify import read_thread
from triage.model.privacy import is_private
from triage.model.prompting import RECENT
from triage.model.summary import Summary, summarize
from triage.pipeline import worth_reading

CHARACTERS_PER_TOKEN = 3
# An answer at the word limits that its prompt sets, and as much again for thinking.
OUTPUT_TOKENS = {Task.CLASSIFY: 2 * 90, Task.SUMMARIZE: 2 * 170, Task.DRAFT: 2 * 180}
MONTH = 3000


class Meter:
    """Stands where a hosted model would, and answers nothing."""

    hosted = True

    def __init__(self) -> None:
        self.prompts: dict[str, list[int]] = defaultdict(list)
        self.costs: dict[str, float] = defaultdict(float)
        self.received = 0

    def add(self, other: "Meter") -> None:
        self.received += other.received
        for task, sizes in other.prompts.items():
            self.prompts[task] += sizes
            self.costs[task] += other.costs[task]

    async def complete(self, request: Request) -> Completion:
        setting = "draft" if request.is_hard else "triage"
        model = Settings.model_fields[f"inboxcue_{setting}_model"].default
        size = len(request.system) + len(request.prompt)
        tokens_in = (size + len(json.dumps(request.schema))) // CHARACTERS_PER_TOKEN
        tokens = tokens_in, OUTPUT_TOKENS[request.task]
        usage = Usage(model, *tokens, list_price(model, *tokens))
        kind = f"{request.task}, large" if request.is_hard else request.task
        self.prompts[kind].append(size)
        self.costs[kind] += usage.cost_usd
        return Completion("", usage, failure="only measured")


async def replay(path: Path, meter: Meter) -> None:
    summaries: dict[str, Summary] = {}
    for mail in arrivals(path):
        meter.received += 1
        key, thread, profile = mail.key, mail.thread, mail.profile
        reads = worth_reading(thread, mail.verdict)
        if not (reads or mail.gets_answers) or is_private(thread.messages, profile):
            continue
        try:
            await summarize(meter, thread, profile, summaries.get(key))
        except ModelError:
            summaries[key] = Summary("summary " * 80, len(thread.messages) - RECENT)
        summary = summaries[key].text if key in summaries else ""
        if reads:
            with suppress(ModelError):
                await read_thread(meter, thread, profile, thread.last.sent_at, summary)
        if mail.gets_answers and (request := mail.draft_request(summary)):
            with suppress(ModelError):
                await write_answers(meter, request[1])


def report(name: str, meter: Meter) -> None:
    print(f"\n{name}: {meter.received:,} received messages")
    if not meter.received:
        return
    costs = meter.costs
    for task, sizes in meter.prompts.items():
        size = f"median prompt {median(sizes):,.0f} characters"
        print(f"  {task:<14}{len(sizes):>6,} calls, {size}, ${costs[task]:.2f}")
    calls = sum(map(len, meter.prompts.values()))
    for label, figure, target in (
        ("calls for each received message", calls / meter.received, 0.7),
        ("median classification prompt", median(meter.prompts[Task.CLASSIFY] or [0]), 3000),
        (f"dollars for {MONTH:,} messages", sum(costs.values()) / meter.received * MONTH, 1.5),
    ):
        outcome = "met" if figure <= target else "MISSED"
        print(f"  {label:<32}{figure:>9,.2f}   target {target:,}: {outcome}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mailboxes", nargs="+", type=Path)
    paths = parser.parse_args().mailboxes
    outputs = ", ".join(f"{tokens} to {task}" for task, tokens in OUTPUT_TOKENS.items())
    print(f"Input tokens: characters of the prompt and its schema / {CHARACTERS_PER_TOKEN}.")
    print(f"Output tokens, thinking included: {outputs}.")
    print("Rules alone choose what is read and drafted, and no call is saved by waiting.")
    total = Meter()
    for path in paths:
        meter = Meter()
        try:
            asyncio.run(replay(path, meter))
        except UserError as error:
            parser.exit(1, f"{error}\n")
        report(path.name, meter)
        total.add(meter)
    if len(paths) > 1:
        report("All together", total)


if __name__ == "__main__":
    main()
