"""The options that `scan` and `backtest` share."""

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
