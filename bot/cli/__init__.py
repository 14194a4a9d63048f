"""The `inboxcue` command. `commands` declares each subcommand, and a module of its name does it."""

import gc
import sys

import typer

from bot.cli.commands import COMMANDS
from bot.errors import UserError

# By default the collector runs every 700 objects, most of which imports make for good.
OBJECTS_BETWEEN_COLLECTIONS = 20_000


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="Review your mail from Slack.")(lambda: None)
    for command in COMMANDS:
        app.command()(command)
    try:
        app()
    except UserError as error:
        sys.exit(str(error))
