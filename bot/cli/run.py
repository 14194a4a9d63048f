from bot.app import running
from bot.cli.serving import serve
from bot.config import load_settings
from bot.store.database import database_url, sqlite_file
from bot.store.disk import refuse_a_wiped_disk


def command() -> None:
    """Run the bot: read your mail, post to Slack, and send what you approve."""
    settings = load_settings()
    if file := sqlite_file(database_url(settings)):
        refuse_a_wiped_disk(file)
    serve(running(settings))
