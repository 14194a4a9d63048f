"""The `inboxcue` command. `commands` declares each subcommand, and a module of its name does it."""

import gc
import sys

import typer

from bot.cli.commands import COMMANDS
from bot.errors import UserError


def main() -> None:
    # By default the collector runs every 700 objects, most of which imports make for good.
    gc.set_threshold(20_000)
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="Review your mail from Slack.")(lambda: None)
    for command in COMMANDS:
        app.command()(command)
    try:
        app()
    except UserError as error:
        sys.exit(str(error))
