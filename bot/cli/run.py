from bot.app import running
from bot.cli.serving import serve
from bot.config import load_settings
from bot.store.database import database_url, sqlite_file
from bot.store.disk import refuse_a_wiped_disk


def main() -> None:
    settings = load_settings()
    if file := sqlite_file(database_url(settings)):
        refuse_a_wiped_disk(file)
    serve(running(settings))
