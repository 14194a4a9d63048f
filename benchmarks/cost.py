"""What a model would cost on a real mailbox: python -m benchmarks.cost MAILBOX...

The real prompts are built and measured, but no model is called, so tokens are estimated.
"""

import argparse
import asyncio
import json
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from bot.config import Settings
from bot.errors import UserError
from bot.offline.export import open_export
from bot.offline.owner import with_owner
from bot.providers.prices import list_price
from tests.support.reader import read
from triage.drafting.drafts import write_drafts
from triage.drafting.voice import Example, example_from, voice_for
from triage.history import History
from triage.mail.message import Message, Thread
from triage.model.call import Completion, ModelError, Request, Task, Usage
from triage.model.classify import read_thread
from triage.model.privacy import is_private
from triage.model.prompting import RECENT
from triage.model.summary import Summary, summarize
from triage.pipeline import assess, worth_reading
from triage.profile import Profile
from triage.verdict import Category

CHARACTERS_PER_TOKEN = 3
# An answer at the word limits that its prompt sets, and as much again for thinking.
OUTPUT_TOKENS = {Task.CLASSIFY: 2 * 90, Task.SUMMARIZE: 2 * 170, Task.DRAFT: 2 * 420}
MONTH = 3000
RECENT_EXAMPLES = 300


class Meter:
    """Stands where a hosted model would, and answers nothing."""

    hosted = True

    def __init__(self) -> None:
        self.prompts: dict[Task, list[int]] = defaultdict(list)
        self.costs: dict[Task, float] = defaultdict(float)
        self.received = 0

    def add(self, other: "Meter") -> None:
        self.received += other.received
        for task, sizes in other.prompts.items():
            self.prompts[task] += sizes
            self.costs[task] += other.costs[task]

    async def complete(self, request: Request) -> Completion:
        setting = "draft" if request.task is Task.DRAFT else "triage"
        model = Settings.model_fields[f"inboxcue_{setting}_model"].default
        size = len(request.system) + len(request.prompt)
        tokens_in = (size + len(json.dumps(request.schema))) // CHARACTERS_PER_TOKEN
        tokens = tokens_in, OUTPUT_TOKENS[request.task]
        usage = Usage(model, *tokens, list_price(model, *tokens))
        self.prompts[request.task].append(size)
        self.costs[request.task] += usage.cost_usd
        return Completion("", usage, failure="only measured")


async def replay(pairs: Iterable[tuple[str, Message]], profile: Profile, meter: Meter) -> None:
    history = History()
    threads: dict[str, list[Message]] = defaultdict(list)
    summaries: dict[str, Summary] = {}
    examples: list[Example] = []
    for key, message in pairs:
        earlier = threads[key]
        if not profile.wrote(message):
            meter.received += 1
            thread, now = Thread((*earlier, message)), message.sent_at
            verdict = assess(thread, profile, history, now)
            pressing = verdict.category in (Category.URGENT, Category.IMPORTANT)
            reads, drafts = worth_reading(thread, verdict), pressing and verdict.needs_reply
            if (reads or drafts) and not is_private(thread.messages, profile):
                try:
                    await summarize(meter, thread, profile, summaries.get(key))
                except ModelError:
                    summaries[key] = Summary("summary " * 80, len(thread.messages) - RECENT)
                summary = summaries[key].text if key in summaries else ""
                if reads:
                    with suppress(ModelError):
                        await read_thread(meter, thread, profile, now, summary)
                if drafts:
                    sender = message.sender.email
                    theirs = [one for one in examples if sender in one.recipients]
                    voice = voice_for(
                        [sender], thread, profile, examples[-RECENT_EXAMPLES:] + theirs
                    )
                    await write_drafts(meter, thread, profile, verdict, voice, now, summary=summary)
        elif example := example_from(message, earlier[-1] if earlier else None, profile):
            examples.append(example)
        history.observe(message, earlier, profile)
        earlier.append(message)


def report(name: str, meter: Meter) -> None:
    print(f"\n{name}: {meter.received:,} received messages")
    if not meter.received:
        return
    costs = meter.costs
    for task, sizes in meter.prompts.items():
        size = f"median prompt {median(sizes):,.0f} characters"
        print(f"  {task:<10}{len(sizes):>6,} calls, {size}, ${costs[task]:.2f}")
    calls = sum(map(len, meter.prompts.values()))
    for label, figure, target in (
        ("calls for each received message", calls / meter.received, 0.7),
        ("median classification prompt", median(meter.prompts[Task.CLASSIFY] or [0]), 3000),
        (f"dollars for {MONTH:,} messages", sum(costs.values()) / meter.received * MONTH, 4),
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
            with open_export(path, datetime.now(UTC)) as export:
                profile = with_owner(Profile(), export)
                pairs = ((key, read(message)) for key, message in export.pairs(export.slots))
                asyncio.run(replay(pairs, profile, meter))
        except UserError as error:
            parser.exit(1, f"{error}\n")
        report(path.name, meter)
        total.add(meter)
    if len(paths) > 1:
        report("All together", total)


if __name__ == "__main__":
    main()
