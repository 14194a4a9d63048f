from bot.errors import UserError


class Inconclusive(UserError):
    """The service gave no verdict, so the setting that was being checked may well be right."""
