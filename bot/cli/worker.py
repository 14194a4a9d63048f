from bot.app import working
from bot.cli.serving import serve
from bot.config import load_settings


def main() -> None:
    serve(working(load_settings()))
