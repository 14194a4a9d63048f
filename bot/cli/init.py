from typing import Annotated

from typer import Option

from bot.config import mail_address
from bot.errors import UserError
from bot.mailboxes.imap.discovery import Directory
from bot.setup import wizard
from bot.setup.background import Computer

Address = Annotated[
    str | None,
    Option("--address", metavar="ADDRESS", help="Connect this mailbox, or change its password."),
]
PrintToken = Annotated[
    bool,
    Option("--print-token", help="Only print a GOOGLE_REFRESH_TOKEN, for a host with no browser."),
]
Connect = Annotated[
    bool,
    Option("--connect", help="Connect another mailbox, or ask Google again for the calendar."),
]
Browser = Annotated[bool, Option(help="Open Google's consent page, besides printing its address.")]


def command(
    address: Address = None,
    print_token: PrintToken = False,
    connect: Connect = False,
    browser: Browser = True,
) -> None:
    """Set up Slack, your mailbox, .env and a profile. Run it again to resume or repair."""
    try:
        address = None if address is None else mail_address(address)
    except ValueError as error:
        raise UserError(f"--address {error}.") from None
    if print_token:
        wizard.print_token(browser=browser)
    else:
        wizard.set_up(Directory(), Computer(), address=address, another=connect, browser=browser)
