import sys

from bot.clock import system_clock
from bot.offline.backtest import answered_ids, outcome, report
from bot.offline.export import open_export
from bot.offline.options import AsJson, Mailbox, ProfileFile
from bot.offline.owner import given_profile, with_owner
from bot.terminal import inert, print_json, progress
from triage.replay import replay


def command(path: Mailbox, profile_file: ProfileFile = None, as_json: AsJson = False) -> None:
    """Replay a mailbox in time order: how much of what you answered was ranked high?"""
    profile = given_profile(profile_file)
    with open_export(path, system_clock()) as export:
        profile = with_owner(profile, export)
        for skipped in export.unreadable:
            print(inert(f"Skipped {skipped.place}: {skipped.cause}."), file=sys.stderr)
        answered = answered_ids(map(export.load, export.slots), profile)
        pairs = export.pairs(progress(export.slots, "Replaying messages", len(export.slots)))
        outcomes = []
        for message, verdict in replay(pairs, profile):
            result = outcome(message, verdict, answered)
            if as_json:
                print_json(
                    {
                        "message_id": result.message_id,
                        "score": result.score,
                        "category": verdict.category,
                        "rubric": result.rubric,
                        "answered": result.answered,
                    }
                )
            else:
                outcomes.append(result)
    if not as_json:
        print(*report(outcomes, profile), sep="\n")
