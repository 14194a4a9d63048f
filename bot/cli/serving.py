"""Running until the host says stop."""

import asyncio
import ctypes
import gc
import logging
import os
import platform
import signal
import threading
from contextlib import AbstractAsyncContextManager

from bot.logs import configure_logging

log = logging.getLogger(__name__)

EXIT_WITHIN_SECONDS = 24
# From glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGE_BYTES = 4 * 2**20


def serve(service: AbstractAsyncContextManager[object]) -> None:
    configure_logging()
    _give_large_blocks_back()
    asyncio.run(_until_signalled(service))


def _give_large_blocks_back() -> None:
    """Once glibc has seen a 25 MB file freed, it would keep blocks of that size, in each thread."""
    if platform.libc_ver()[0] == "glibc":
        for option in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(option, _LARGE_BYTES)


async def _until_signalled(service: AbstractAsyncContextManager[object]) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def on_signal(*_: object) -> None:
        # A thread that waits on a silent server can't be interrupted, and mustn't delay the exit.
        deadline = threading.Timer(EXIT_WITHIN_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, on_signal)
    async with service:
        gc.freeze()  # The libraries' objects live for ever, so walking them is wasted time.
        await stop.wait()
        log.info("stopping")
