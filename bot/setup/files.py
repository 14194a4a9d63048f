"""The two files that set-up writes: `.env` and the starter profile."""

import os
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

import yaml
from dotenv import set_key
from dotenv.parser import parse_stream

from bot.config import ENV_FILE, Settings
from bot.errors import UserError

# A value without quotes ends at a space and a #; curly quotes stay in it; ${NAME} is filled in.
_MISREAD = re.compile(r"""^[^=]*=(?:[ \t]*(?:[^'"\s].*[ \t]#|[“”„‘’])|.*\$\{\w+\})""")

_PROFILE_HINTS = """\
digest_times: [09:00, 16:00]
# quiet_hours: 22:00-07:00
# working_hours: 09:00-17:00

# Addresses, or patterns in quotes such as '*@client.example'.
vip_senders: []
family: []

# Projects, products and subjects that matter to you.
keywords: []

# Archived without asking, when unimportant: newsletters, social-notifications, promotions, senders.
auto_archive: []

# Below the next line, say in a few sentences what you do and who matters. A model reads it.
"""


def save_setting(name: str, value: str) -> None:
    # dotenv fills in ${NAME} even between quotes. This spells the $ as a variable's default.
    value = value.replace("${", "${:-$}{")
    # Quotes only where they are needed, because `docker --env-file` would keep them.
    is_plain = next(parse_stream(StringIO(f"NAME={value}"))).value == value
    quoting = "never" if is_plain else "always"
    try:
        ENV_FILE.touch(0o600)
        ENV_FILE.chmod(0o600)
        set_key(ENV_FILE, name.upper(), value, quote_mode=quoting, follow_symlinks=True)
    except OSError as error:
        raise UserError(
            f"Cannot write {ENV_FILE}: {error.strerror}. Run this in a folder of your own."
        ) from None


def env_file_warnings() -> Iterator[str]:
    if not ENV_FILE.is_file():
        return
    if os.name == "posix" and ENV_FILE.stat().st_mode & 0o077:
        yield f"Other users can read it. Run `chmod 600 {ENV_FILE}`."
    known = [name.upper() for name in Settings.model_fields]
    with ENV_FILE.open(encoding="utf-8-sig") as lines:
        for entry in parse_stream(lines):
            name, text = (entry.key or "").upper(), entry.original.string
            line = entry.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            if entry.error or (name and entry.value is None):
                yield f"Line {line} is ignored. Write it as NAME=value."
            elif name == "INBOXCUE_MAIL_PASSWORD" and _MISREAD.match(text.strip()):
                yield (
                    f"The password on line {line} may be misread, for a #, a ${{…}} or curly"
                    " quotes. If it is refused, let `inboxcue init` write it."
                )
            elif name not in known and (meant := get_close_matches(name, known, 1, 0.9)):
                yield f"Line {line} sets {name}, which is ignored. Did you mean {meant[0]}?"


def write_profile(path: Path, name: str, addresses: Sequence[str], timezone: str) -> None:
    known = {"name": name, "addresses": list(addresses), "timezone": timezone}
    text = yaml.safe_dump(known, sort_keys=False, allow_unicode=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(f"---\n{text}{_PROFILE_HINTS}---\n")
    except OSError as error:
        raise UserError(
            f"Cannot write the profile {path}: {error.strerror}. Check INBOXCUE_PROFILE."
        ) from None
