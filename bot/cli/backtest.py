import sys
from pathlib import Path

from bot.clock import system_clock
from bot.offline.backtest import answered_ids, json_row, outcome, report, verdicts
from bot.offline.export import open_export
from bot.offline.owner import given_profile, with_owner
from bot.terminal import inert, print_json, print_lines, progress


def main(path: Path, profile_file: Path | None, *, model: bool, as_json: bool) -> None:
    profile = given_profile(profile_file)
    with open_export(path, system_clock()) as export:
        profile = with_owner(profile, export)
        for skipped in export.unreadable:
            print(inert(f"Skipped {skipped.place}: {skipped.cause}."), file=sys.stderr)
        answered = answered_ids(map(export.load, export.slots), profile)
        pairs = export.pairs(progress(export.slots, "Replaying messages", len(export.slots)))
        outcomes = (outcome(*judged, answered) for judged in verdicts(pairs, profile, model))
        if as_json:
            for one in outcomes:
                print_json(json_row(one))
        else:
            print_lines(report(list(outcomes), profile))
