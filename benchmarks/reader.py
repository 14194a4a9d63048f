"""How well mail is understood with no language model, and what reading it costs.

python -m benchmarks.reader [MAILBOX...]
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from typing import Any

import yaml

from benchmarks.table import Figure, report
from bot.offline.export import open_export
from bot.offline.owner import with_owner
from bot.profile_file import read_profile
from tests.support.reader import read
from tests.support.threads import mail, thread
from triage.history import History
from triage.mail.message import Thread
from triage.pipeline import assess
from triage.profile import Profile
from triage.replay import replay
from triage.verdict import Category, Verdict

BLIND = Path(__file__).with_name("blind")


def judged(folder: Path, reader: bool = True) -> Iterator[tuple[dict[str, Any], Thread, Verdict]]:
    suite = yaml.safe_load((folder / "cases.yaml").read_text("utf-8"))
    profile, owner, now = read_profile(folder / "profile.md"), suite["owner"], suite["now"]

    def named(people: list[str]) -> list[str]:
        return [owner if person == "owner" else person for person in people]

    for case in suite["cases"]:
        messages = []
        for one in case["messages"]:
            message = mail(
                named([one["from"]])[0],
                one["text"],
                subject=case["subject"],
                hours_ago=one["hours_ago"],
                to=named(one.get("to", ["owner"])),
                cc=named(one.get("cc", [])),
                after=messages[-1] if messages else None,
                headers=one.get("headers"),
                owner=owner,
                now=now,
                reader=reader,
            )
            messages.append(message)
        yield case, thread(*messages), assess(thread(*messages), profile, History(), now)


def is_right(expected: dict[str, Any], verdict: Verdict) -> bool:
    return all(
        getattr(verdict, key) in (wanted if isinstance(wanted, list) else [wanted])
        for key, wanted in expected.items()
    )


def blind(reader: bool) -> Iterator[Figure]:
    counts: Counter[str] = Counter()
    for folder in sorted(BLIND.iterdir()):
        for case, _, verdict in judged(folder, reader):
            accepted = set(case["expect"].get("category", Category))
            is_urgent, is_emergency = verdict.category is Category.URGENT, accepted == {"urgent"}
            matters = accepted <= {"urgent", "important"}
            counts.update(
                threads=1,
                right=is_right(case["expect"], verdict),
                emergencies=is_emergency,
                found=is_emergency and is_urgent,
                calm="urgent" not in accepted,
                alarmed="urgent" not in accepted and is_urgent,
                matters=matters,
                hidden=matters and verdict.category in (Category.LOW, Category.ARCHIVE),
            )
    for what, part, whole, target in (
        ("Blind threads wholly right", "right", "threads", 0.85),
        ("Blind emergencies that are Urgent", "found", "emergencies", 0.9),
        ("Other blind threads that are Urgent", "alarmed", "calm", 0),
        ("Blind threads that matter and are folded away", "hidden", "matters", 0),
    ):
        share = counts[part] / counts[whole]
        measured = f"{counts[part]} of {counts[whole]} ({share:.0%})"
        if reader:
            yield Figure(what, measured, f"{target:.0%}" if target else "", share >= target)
        else:
            yield Figure(f"{what}, with the reader off", measured)


def real(path: Path, milliseconds: list[float]) -> Figure:
    with open_export(path, datetime.now(UTC)) as export:
        profile, pairs = with_owner(Profile(), export), []
        for key, message in export.pairs(export.slots):
            started = time.process_time()
            pairs.append((key, read(message)))
            if message.automation is None and not profile.wrote(message):
                milliseconds.append(1000 * (time.process_time() - started))
    urgent = [verdict.category is Category.URGENT for _, verdict in replay(pairs, profile)]
    share = sum(urgent) / len(urgent)
    measured = f"{sum(urgent)} of {len(urgent):,} ({share:.1%})"
    return Figure(f"Urgent in {path.name}", measured, "under 0.5%", share < 0.005)


if __name__ == "__main__":
    figures, times = [*blind(reader=True), *blind(reader=False)], []
    figures += [real(Path(mailbox), times) for mailbox in sys.argv[1:]]
    if times:
        what = "CPU to read a person's message, median"
        figures.append(Figure(what, f"{median(times):.0f} ms", "30 ms", median(times) <= 30))
    report(figures)
