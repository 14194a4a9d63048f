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
from pathlib import Path

from benchmarks.arrivals import Arrival, arrivals
from benchmarks.rows import Row, read_rows, write_rows
from bot.errors import UserError
from triage.answers import stock_answers
from triage.drafting.voice import voice_for

SHOWN_CHARACTERS = 2_500


def row_of(mail: Arrival) -> Row:
    thread, verdict, profile = mail.thread, mail.verdict, mail.profile
    message = thread.last
    voice = voice_for([message.sender.email], thread, profile, [])
    return {
        "id": mail.id,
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
    # A card that is still about an earlier mail has its row already.
    return [
        row_of(mail)
        for mail in arrivals(path)
        if mail.verdict.needs_reply and mail.verdict.about == mail.thread.last.key
    ]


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


def _write(mailboxes: list[Path], out: Path) -> None:
    rows = [row for path in mailboxes for row in rows_of(path)]
    write_rows(out, rows)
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
            for name, (part, whole) in score(*map(read_rows, options.score)).items():
                print(f"{name:<44}{part:>5} of {whole:<5}{part / (whole or 1):>5.0%}")
        elif options.mailboxes and options.out:
            _write(options.mailboxes, options.out)
        else:
            parser.error("give mailboxes and --out, or --score")
    except (UserError, OSError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
