"""The `inboxcue` command. Each subcommand is a module with a function called `command`."""

import sys
from importlib import import_module

import typer

from bot.errors import UserError

COMMANDS = (
    *("demo", "init", "doctor", "run", "worker", "scan", "inspect", "backtest"),
    *("audit", "rotate-key", "move-to-postgres", "hand-over"),
)


def main() -> None:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="Review your mail from Slack.")(lambda: None)
    # Importing every SDK takes seconds, so only the command that was asked for is loaded.
    for name in [name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS:
        app.command(name)(import_module(f"bot.cli.{name.replace('-', '_')}").command)
    try:
        app()
    except UserError as error:
        sys.exit(str(error))
