from bot.app import running
from bot.cli.serving import serve
from bot.config import load_settings


def command() -> None:
    """Run the bot: read Gmail, post to Slack, and send what you approve."""
    serve(running(load_settings()))
