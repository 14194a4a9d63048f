"""How well the answers offered with no model fit real mail.

    python -m benchmarks.stock_answers MAILBOX... --out ROWS
    python -m benchmarks.stock_answers --score ROWS LABELS

ROWS has a line of JSON for each received mail that needs a reply. It holds mail, so it is written
outside the project. LABELS has a line for each row:

    {"id": "3f9c2a71d0", "closed": true, "fits": [true, false]}

`closed`: the mail puts a single question or request to the owner, small talk aside, and yes, no or
one of its named options answers it. `fits`: for each answer in turn, whether someone who had
decided that way could send it unchanged as the reply.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

from bot.errors import UserError
from bot.offline.export import open_export
from bot.offline.owner import with_owner
from tests.support.reader import read
from triage.answers import stock_answers
from triage.drafting.voice import voice_for
from triage.history import History
from triage.mail.message import Message, Thread
from triage.pipeline import assess
from triage.profile import Profile
from triage.verdict import Verdict

PROJECT = Path(__file__).resolve().parents[1]
SHOWN_CHARACTERS = 2_500

Row = dict[str, Any]


def cards(
    pairs: Iterable[tuple[str, Message]], profile: Profile
) -> Iterator[tuple[Thread, Verdict]]:
    """Each received mail that needs a reply on arrival, with the mail before it."""
    history = History()
    threads: dict[str, list[Message]] = defaultdict(list)
    for key, message in pairs:
        earlier = threads[key]
        if not profile.wrote(message):
            thread = Thread((*earlier, message))
            verdict = assess(thread, profile, history, message.sent_at)
            # Otherwise the card is still about an earlier mail, which has its row.
            if verdict.needs_reply and verdict.about == message.key:
                yield thread, verdict
        history.observe(message, earlier, profile)
        earlier.append(message)


def row_of(thread: Thread, verdict: Verdict, profile: Profile) -> Row:
    message = thread.last
    voice = voice_for([message.sender.email], thread, profile, [])
    return {
        "id": sha256(message.key.encode()).hexdigest()[:10],
        "owner": profile.name or profile.addresses[0],
        "from": message.sender.name or message.sender.email,
        "recipients": len(message.to) + len(message.cc),
        "subject": message.subject,
        "text": message.text[:SHOWN_CHARACTERS],
        "ask": verdict.ask,
        "other_asks": [ask.text for ask in verdict.other_asks],
        "answers": [answer.words for answer in stock_answers(thread, verdict, profile, voice)],
    }


def rows_of(path: Path) -> list[Row]:
    with open_export(path, datetime.now(UTC)) as export:
        profile = with_owner(Profile(), export)
        pairs = ((key, read(message)) for key, message in export.pairs(export.slots))
        return [row_of(thread, verdict, profile) for thread, verdict in cards(pairs, profile)]


def score(rows: list[Row], labels: list[Row]) -> dict[str, tuple[int, int]]:
    """Each figure as a part and its whole."""
    by_id = {label["id"]: label for label in labels}
    for row in rows:
        label = by_id.get(row["id"], {})
        if "closed" not in label or len(label.get("fits", ())) != len(row["answers"]):
            raise UserError(f"{row['id']} needs `closed`, and one of `fits` for each answer.")
    fits = [by_id[row["id"]]["fits"] for row in rows if row["answers"]]
    closed = [row for row in rows if by_id[row["id"]]["closed"]]
    return {
        "mails with answers": (len(fits), len(rows)),
        "answers that fit (target 90%)": (sum(map(sum, fits)), sum(map(len, fits))),
        "mails whose answers all fit": (sum(map(all, fits)), len(fits)),
        "closed asks with answers (target over 50%)": (
            sum(bool(row["answers"]) for row in closed),
            len(closed),
        ),
    }


def _load(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def _write(mailboxes: list[Path], out: Path) -> None:
    if out.resolve().is_relative_to(PROJECT):
        raise UserError("The rows hold real mail. Write them outside the project.")
    rows = [row for path in mailboxes for row in rows_of(path)]
    out.write_text("".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows), "utf-8")
    print(f"{len(rows)} mails need a reply, {sum(bool(r['answers']) for r in rows)} with answers")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("mailboxes", nargs="*", type=Path)
    parser.add_argument("--out", type=Path, metavar="ROWS")
    parser.add_argument("--score", nargs=2, type=Path, metavar=("ROWS", "LABELS"))
    options = parser.parse_args()
    try:
        if options.score:
            for name, (part, whole) in score(*map(_load, options.score)).items():
                print(f"{name:<44}{part:>5} of {whole:<5}{part / (whole or 1):>5.0%}")
        elif options.mailboxes and options.out:
            _write(options.mailboxes, options.out)
        else:
            parser.error("give mailboxes and --out, or --score")
    except (UserError, OSError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
