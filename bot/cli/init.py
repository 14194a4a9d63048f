from typing import Annotated

from typer import Option

from bot.setup import wizard

PrintToken = Annotated[
    bool,
    Option("--print-token", help="Only print a GOOGLE_REFRESH_TOKEN, for a host with no browser."),
]
Connect = Annotated[
    bool,
    Option("--connect", help="Ask Google for access again: for the calendar, or another mailbox."),
]
Browser = Annotated[bool, Option(help="Open Google's consent page, besides printing its address.")]


def command(
    print_token: PrintToken = False, connect: Connect = False, browser: Browser = True
) -> None:
    """Set up Slack, Gmail, .env and a profile. Run it again to resume or repair."""
    if print_token:
        wizard.print_token(browser=browser)
    else:
        wizard.set_up(browser=browser, another=connect)
