import gc
from datetime import timedelta
from pathlib import Path

from bot.clock import system_clock
from bot.offline.export import open_export
from bot.offline.judge import open_judge
from bot.offline.owner import given_profile, parse_now, with_owner
from bot.offline.report import json_row, markdown_report
from bot.offline.scan import Window, scan
from bot.terminal import print_json, print_lines


def main(
    path: Path,
    days: int | None,
    now: str | None,
    profile_file: Path | None,
    *,
    model: bool,
    as_json: bool,
) -> None:
    # What the imports made stays to the end, so no collection need look at it, not even the last.
    gc.freeze()
    profile = given_profile(profile_file)
    chosen = None if now is None else parse_now(now, profile)
    # Links are a tenth of the work on a newsletter, and no verdict or prompt reads them.
    with open_export(path, system_clock(), with_links=False) as export:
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
