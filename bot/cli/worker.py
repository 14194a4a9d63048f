from bot.app import working
from bot.cli.serving import serve
from bot.config import load_settings


def command() -> None:
    """Add capacity beside `inboxcue run`. Needs PostgreSQL."""
    serve(working(load_settings()))
