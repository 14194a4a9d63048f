"""The accounts to test. Neither `.env` nor the bot's own variables are ever read."""

from pydantic import ValidationError

from bot.config import Settings
from bot.errors import UserError
from tests.support.world import settings_from

PREFIX = "INBOXCUE_LIVE_"
NEEDED = {
    "IMAP": ("MAIL_ADDRESS", "MAIL_PASSWORD"),
    "Gmail": ("GOOGLE_CLIENT_ID", "GOOGLE_CLIENT_SECRET", "GOOGLE_REFRESH_TOKEN"),
    "Slack": ("SLACK_BOT_TOKEN", "SLACK_USER_ID"),
}
_OPTIONAL = {
    "IMAP": ("IMAP_URL", "SMTP_URL"),
    "Gmail": ("GOOGLE_API_URL", "GOOGLE_TOKEN_URL"),
    "Slack": ("SLACK_API_URL",),
}


def listed(names):
    return ", ".join(PREFIX + name for name in names)


def read_variables(environment):
    """The settings, and which accounts they give. Raises UserError."""
    given, accounts = {}, []
    for account, needed in NEEDED.items():
        names = (*needed, *_OPTIONAL[account])
        if its := {name: value for name in names if (value := environment.get(PREFIX + name))}:
            if missing := [name for name in needed if name not in its]:
                raise UserError(f"{account} also needs {listed(missing)}.")
            given |= its
            accounts.append(account)
    if not accounts:
        lines = (f"  {account}: {listed(names)}" for account, names in NEEDED.items())
        raise UserError("\n".join(["Set the variables of at least one account to test:", *lines]))
    try:
        return settings_from({_field(name): value for name, value in given.items()}), accounts
    except ValidationError as error:  # Its own text would show the value.
        first = error.errors()[0]
        name = str(first["loc"][0]).upper().removeprefix("INBOXCUE_")
        raise UserError(f"{PREFIX}{name}: {first['msg'].removeprefix('Value error, ')}") from None


def _field(name):
    return name if name.lower() in Settings.model_fields else f"INBOXCUE_{name}"
