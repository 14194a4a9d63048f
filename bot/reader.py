"""Finds the reader's pretrained encoder, and downloads it the first time."""

import asyncio
import logging
import os
import sys
from concurrent.futures import Future
from datetime import timedelta
from functools import cache
from io import StringIO
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from dotenv import dotenv_values

from bot.errors import UserError
from triage.mail.message import Message
from triage.reader import ENCODER, REVISION, VOCABULARY, WEIGHTS

if TYPE_CHECKING:
    from triage.reader.reader import Reader

log = logging.getLogger(__name__)

VARIABLE = "INBOXCUE_READER"
RETRY_AFTER = timedelta(minutes=15)


def reader_setting() -> str | None:
    """For commands that take no other setting, and must not stop at a mistake in one."""
    file = Path(".env")
    try:
        text = file.read_text("utf-8-sig") if file.is_file() else ""
    except UnicodeDecodeError:
        raise UserError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
    settings = [*os.environ.items(), *dotenv_values(stream=StringIO(text)).items()]
    return next(
        (value.strip() for name, value in settings if name.upper() == VARIABLE and value), None
    )


@cache
def open_reader(choice: str | None) -> "Reader | None":
    """`choice` is the value of INBOXCUE_READER. Raises a UserError that gives the remedy."""
    if _is_off(choice):
        return None
    # These take 100 MB, which is not spent where the reader is off.
    from triage.reader.encoder import Encoder
    from triage.reader.pretrained import Pretrained, WrongEncoder
    from triage.reader.reader import Reader

    # `Path.expanduser` would raise for an unknown user.
    folder = Path(os.path.expanduser(choice)) if choice else downloaded()  # noqa: PTH111
    try:
        return Reader(Encoder(Pretrained(folder)))
    except WrongEncoder as error:
        # The cache keeps links to its files, so deleting one link would fetch nothing.
        remedy = f"Correct {VARIABLE}, or unset it" if choice else f"Delete {folder.parents[1]}"
        raise UserError(f"{error}. {remedy} to download the encoder.") from None


def _is_off(choice: str | None) -> bool:
    return (choice or "").lower() == "off"


def downloaded() -> Path:
    """The encoder's folder in the Hugging Face cache. Once it is there, nothing is asked online."""
    # Otherwise Hugging Face's client reports which tools it runs under. It looks at import.
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    for name in (VOCABULARY, WEIGHTS):
        path = try_to_load_from_cache(ENCODER, name, revision=REVISION)
        if not isinstance(path, str):
            print(
                f"Downloading {name} for the reader, once. {VARIABLE}=off skips it.",
                file=sys.stderr,
            )
            try:
                path = hf_hub_download(ENCODER, name, revision=REVISION, token=False)
            # Its failures come from several HTTP libraries and from the disk, with no common base.
            except Exception as error:
                raise UserError(
                    f"The encoder could not be downloaded ({type(error).__name__}). It needs"
                    f" huggingface.co and 480 MB of disk, or set {VARIABLE} to a folder that holds"
                    f" {ENCODER}."
                ) from None
    return Path(str(path)).parent


class ReaderSlot:
    """The reader, or why there is none. Without it, messages pass through unread."""

    def __init__(self, choice: str | None) -> None:
        self._choice = choice
        self._reader: Reader | None = None
        self.trouble = ""
        self.tried = asyncio.Event()
        """Set once a first `load_aside` has ended, however it went."""

    @property
    def is_wanted(self) -> bool:
        return not _is_off(self._choice)

    @property
    def is_ready(self) -> bool:
        return self._reader is not None

    def load(self) -> None:
        try:
            self._reader, self.trouble = open_reader(self._choice), ""
        except UserError as error:
            self.trouble = str(error)
        except Exception as error:
            log.exception("the reader could not start")
            self.trouble = f"The reader could not start ({type(error).__name__})."

    async def load_aside(self) -> None:
        """Not in asyncio's own threads, which would hold up a stop until the download is over."""
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()

        def load() -> None:
            self.load()
            done.set_result(None)

        Thread(target=load, daemon=True).start()
        await asyncio.wrap_future(done)
        self.tried.set()

    async def keep_trying(self) -> None:
        await self.load_aside()
        while self.trouble:
            log.warning("the reader is missing", extra={"cause": self.trouble})
            await asyncio.sleep(RETRY_AFTER.total_seconds())
            await self.load_aside()

    def read(self, message: Message) -> Message:
        """Takes some tens of milliseconds, so it is no work for the event loop."""
        try:
            return self._reader.read(message) if self._reader else message
        except Exception:
            # Keywords still judge it, and it is not said to ask nothing.
            log.exception("the reader failed on a message")
            return message

    async def read_all(self, messages: list[Message]) -> list[Message]:
        return await asyncio.to_thread(lambda: list(map(self.read, messages)))
