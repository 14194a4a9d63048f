from datetime import timedelta
from typing import Annotated

from typer import Option

from bot.clock import system_clock
from bot.offline.export import open_export
from bot.offline.judge import open_judge
from bot.offline.options import AsJson, Mailbox, ProfileFile, UseModel
from bot.offline.owner import given_profile, parse_now, with_owner
from bot.offline.report import json_row, markdown_report
from bot.offline.scan import Window, scan
from bot.terminal import print_json, print_lines

Days = Annotated[
    int | None,
    Option(min=1, max=36_500, metavar="N", help="Only threads with mail in the last N days."),
]
Now = Annotated[
    str | None,
    Option(
        metavar="ISO",
        help="Scan the mailbox as it stood then. Default: the time of its newest message.",
    ),
]


def command(
    path: Mailbox,
    days: Days = None,
    now: Now = None,
    profile_file: ProfileFile = None,
    model: UseModel = False,
    as_json: AsJson = False,
) -> None:
    """Triage an export of your mail into a Markdown report."""
    profile = given_profile(profile_file)
    chosen = None if now is None else parse_now(now, profile)
    with open_export(path, system_clock()) as export:
        profile = with_owner(profile, export)
        moment = chosen or export.present
        window = Window(moment, moment - timedelta(days=days) if days else None)
        slots = [slot for slot in export.slots if chosen is None or slot.sent_at <= chosen]
        with open_judge(profile, model, drafts=True) as judge:
            results = scan(export, slots, window, judge)
            if as_json:
                for message_ids, finding in results:
                    print_json(json_row(message_ids, finding, profile))
                for one in export.unreadable:
                    row = {"message_ids": one.message_ids, "place": one.place, "error": one.cause}
                    print_json(row)
            else:
                findings = (finding for _, finding in results)
                print_lines(markdown_report(findings, export.unreadable, window, profile))
