"""Every subcommand's options and help.

The SDKs take seconds to import, so each command imports its work only when it is run.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Mailbox = Annotated[
    Path,
    Argument(
        metavar="PATH", help="An mbox (also gzipped), a Maildir, an .eml or a folder of them."
    ),
]
ProfileFile = Annotated[
    Path | None,
    Option("--profile", metavar="FILE", help="Your profile. Default: the owner is found in Sent."),
]
UseModel = Annotated[
    bool, Option("--model", help="Send masked mail to the configured model, as the bot would.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON Lines.")]


def demo(
    mbox: Annotated[
        Path | None,
        Option(
            metavar="PATH", help="Your own export (mbox, Maildir, .eml). Default: invented mail."
        ),
    ] = None,
    profile_file: ProfileFile = None,
    now: Annotated[
        str | None,
        Option(
            metavar="ISO",
            help="Open the mailbox as it stood then. Default: at its newest received message.",
        ),
    ] = None,
    port: Annotated[
        int,
        Option(min=0, max=65535, metavar="N", show_default=False, help="Default: any free port."),
    ] = 0,
    once: Annotated[
        bool,
        Option(
            "--once", help="No browser: print the digest, approve an answer, print the sent mail."
        ),
    ] = False,
    model: UseModel = False,
) -> None:
    """Try the bot against local stand-ins for Gmail and Slack. It needs no account."""
    from bot.cli.demo import main

    main(mbox, profile_file, now, port, once=once, model=model)


def init(
    address: Annotated[
        str | None,
        Option(
            "--address", metavar="ADDRESS", help="Connect this mailbox, or change its password."
        ),
    ] = None,
    print_token: Annotated[
        bool,
        Option(
            "--print-token", help="Only print a GOOGLE_REFRESH_TOKEN, for a host with no browser."
        ),
    ] = False,
    connect: Annotated[
        bool,
        Option("--connect", help="Connect another mailbox, or ask Google again for the calendar."),
    ] = False,
    browser: Annotated[
        bool, Option(help="Open Google's consent page, besides printing its address.")
    ] = True,
) -> None:
    """Set up Slack, your mailbox, .env and a profile. Run it again to resume or repair."""
    from bot.cli.init import main

    main(address, print_token=print_token, connect=connect, browser=browser)


def doctor() -> None:
    """Check every credential, scope and file, and say how to fix what fails."""
    from bot.cli.doctor import main

    main()


def run() -> None:
    """Run the bot: read your mail, post to Slack, and send what you approve."""
    from bot.cli.run import main

    main()


def worker() -> None:
    """Add capacity beside `inboxcue run`. Needs PostgreSQL."""
    from bot.cli.worker import main

    main()


def scan(
    path: Mailbox,
    days: Annotated[
        int | None,
        Option(min=1, max=36_500, metavar="N", help="Only threads with mail in the last N days."),
    ] = None,
    now: Annotated[
        str | None,
        Option(
            metavar="ISO",
            help="Scan the mailbox as it stood then. Default: the time of its newest message.",
        ),
    ] = None,
    profile_file: ProfileFile = None,
    model: UseModel = False,
    as_json: AsJson = False,
) -> None:
    """Triage an export of your mail into a Markdown report."""
    from bot.cli.scan import main

    main(path, days, now, profile_file, model=model, as_json=as_json)


def inspect(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Messages saved as .eml, or mboxes.")
    ],
    as_json: AsJson = False,
) -> None:
    """Show what triage reads in each message, and what a model would be sent."""
    from bot.cli.inspect import main

    main(files, as_json=as_json)


def backtest(
    path: Mailbox,
    profile_file: ProfileFile = None,
    model: UseModel = False,
    as_json: AsJson = False,
) -> None:
    """Replay a mailbox in time order: how much of what you answered was ranked high?"""
    from bot.cli.backtest import main

    main(path, profile_file, model=model, as_json=as_json)


def audit(
    user: Annotated[str | None, Option(help="Only this Slack member ID.")] = None,
    days: Annotated[int | None, Option(min=1, max=36500, help="Only the last N.")] = None,
) -> None:
    """Print the audit log as JSON Lines, oldest first. It holds ids and scores, never mail."""
    from bot.cli.audit import main

    main(user, days)


def rotate_key() -> None:
    """Encrypt the stored tokens with the first key in INBOXCUE_SECRET_KEY, or a new key file."""
    from bot.cli.rotate_key import main

    main()


def move_to_postgres(
    url: Annotated[str, Argument(help="An empty database: postgres://user@host/name")],
) -> None:
    """Copy this SQLite installation to PostgreSQL, whole. Stop the bot first."""
    from bot.cli.move_to_postgres import main

    main(url)


def hand_over(
    old: Annotated[str, Argument(help="The Slack member ID that has the mailboxes.")],
    new: Annotated[str, Argument(help="The one that gets them.")],
) -> None:
    """Give an owner's mailboxes, with all their stored mail, to another Slack user."""
    from bot.cli.hand_over import main

    main(old, new)


COMMANDS: tuple[Callable[..., None], ...] = (
    *(demo, init, doctor, run, worker, scan, inspect, backtest),
    *(audit, rotate_key, move_to_postgres, hand_over),
)
