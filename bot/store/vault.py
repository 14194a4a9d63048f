"""Encryption of stored tokens."""

from pathlib import Path
from tempfile import NamedTemporaryFile

from cryptography.fernet import Fernet, InvalidToken, MultiFernet

from bot.config import Settings
from bot.errors import UserError


class WrongKey(UserError):
    def __init__(self) -> None:
        super().__init__(
            "The mailbox's stored token was encrypted with another key. Restore INBOXCUE_SECRET_KEY"
            " (or the .key file beside the database), or connect it again."
        )


class Vault:
    """The first key encrypts and any of them decrypts, which is how keys are rotated."""

    def __init__(self, keys: str) -> None:
        self._fernet = MultiFernet([Fernet(key.strip()) for key in keys.split(",")])

    def seal(self, secret: str) -> str:
        return self._fernet.encrypt(secret.encode()).decode()

    def open(self, sealed: str) -> str:
        try:
            return self._fernet.decrypt(sealed).decode()
        except InvalidToken:
            raise WrongKey from None

    def reseal(self, sealed: str) -> str:
        return self.seal(self.open(sealed))


def open_vault(settings: Settings, database_file: Path | None) -> Vault:
    if settings.inboxcue_secret_key:
        return Vault(settings.inboxcue_secret_key.get_secret_value())
    if database_file is None:
        raise UserError(
            "INBOXCUE_SECRET_KEY is not set, and PostgreSQL needs it. Make one with"
            " `openssl rand -base64 32`."
        )
    path = key_file(database_file)
    try:
        if not path.exists():
            _create(path)
        return Vault(path.read_text("ascii"))
    except (OSError, ValueError):
        raise UserError(f"Cannot use the key in {path}. Restore it from a backup.") from None


def key_file(database_file: Path) -> Path:
    return database_file.with_suffix(".key")


def _create(path: Path) -> None:
    # A link appears whole or not at all, so of two processes that start at once, one key wins.
    with NamedTemporaryFile(dir=path.parent) as private:
        private.write(Fernet.generate_key())
        private.flush()
        try:
            path.hardlink_to(private.name)
        except FileExistsError:
            return
