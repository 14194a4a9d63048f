"""A `Host` in a process of its own, so that the bot's memory is measured without the stand-ins."""

import asyncio
import gc
import logging
import subprocess
import sys
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path

from bot.cli import OBJECTS_BETWEEN_COLLECTIONS
from tests.simulation.host import Host


class RemoteHost:
    def __init__(self):
        self._pipe, theirs = Pipe()
        with theirs:
            command = [sys.executable, "-m", __name__, str(theirs.fileno())]
            self.process = subprocess.Popen(command, pass_fds=[theirs.fileno()])

    def __getattr__(self, name):
        async def call(*arguments):
            self._pipe.send((name, arguments))
            return await asyncio.to_thread(self._pipe.recv)

        return call

    def megabytes(self, field="VmRSS"):
        """Resident memory as Linux counts it. VmHWM is its peak."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) / 1024


async def _serve(pipe):
    host, name = Host(), ""
    while name != "close":
        name, arguments = await asyncio.to_thread(pipe.recv)
        pipe.send(await getattr(host, name)(*arguments))


if __name__ == "__main__":
    logging.getLogger().addHandler(logging.NullHandler())
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    gc.freeze()
    asyncio.run(_serve(Connection(int(sys.argv[1]))))
