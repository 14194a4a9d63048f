"""Reads the profile from disk, apart from the settings so that offline commands start quickly."""

from pathlib import Path

from bot.errors import UserError
from triage.profile import Profile, ProfileError, parse_profile


def read_profile(path: Path) -> Profile:
    try:
        return parse_profile(path.expanduser().read_text("utf-8-sig"))
    except OSError as error:
        raise UserError(
            f"Cannot read the profile {path}: {error.strerror}. Check the path."
        ) from None
    except UnicodeDecodeError:
        raise UserError(f"The profile {path} is not UTF-8 text. Save it as UTF-8.") from None
    except ProfileError as error:
        raise UserError(f"In the profile {path}, {error}") from None
