from bot.config import mail_address
from bot.errors import UserError
from bot.mailboxes.imap.discovery import Directory
from bot.setup import wizard
from bot.setup.background import Computer


def main(address: str | None, *, print_token: bool, connect: bool, browser: bool) -> None:
    try:
        address = None if address is None else mail_address(address)
    except ValueError as error:
        raise UserError(f"--address {error}.") from None
    if print_token:
        wizard.print_token(browser=browser)
    else:
        wizard.set_up(Directory(), Computer(), address=address, another=connect, browser=browser)
