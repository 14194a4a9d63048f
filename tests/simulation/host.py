"""The machine under the simulation: the bot's processes, and the accidents that befall them.

It imports no stand-in, so that the soak can run it alone and weigh it. Every method takes and
returns plain values, so that it can be called across a pipe.
"""

import asyncio
import logging
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace

from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from bot.app import open_services, taking_clicks
from bot.config import Settings
from bot.domain.mailbox import Login
from bot.store.database import EVERYONE
from bot.store.tables import FilePiece
from bot.workflows.accounts.mailboxes import connect_mailbox, ensure_account
from tests.support.jobs import due_times, work_on
from triage.profile import build_profile

_job = ContextVar("job", default="click")
# The job's own task, for a step that it takes in another.
_worker = ContextVar("worker")


class Crash(BaseException):
    """No handler of the bot's catches it, and no `finally` gets to write."""


@dataclass
class Accident:
    """A step is the moment before a transaction, or after its commit. Requests lie between."""

    kind: str
    job: str
    steps_left: int


class _Process:
    def __init__(self, host):
        self.host, self.stack, self.dead = host, AsyncExitStack(), False

    async def start(self):
        host = self.host
        opening = open_services(host.settings, clock=lambda: host.now, profile=host.profile)
        self.services = await self.stack.enter_async_context(opening)
        self.services.reader.load()
        self._writing = self.services.database.writing
        self.services.database.writing = self.writing
        self.clicks = await self.stack.enter_async_context(taking_clicks(self.services))
        return self

    @asynccontextmanager
    async def writing(self, *arguments, **options):
        await self.host.step(self)
        async with self._writing(*arguments, **options) as tx:
            yield tx
            self.host.before_commit()
        await self.host.step(self)

    async def run(self, ticket):
        _job.set(ticket.job.value)
        _worker.set(asyncio.current_task())
        try:
            await work_on(self.services, ticket)
        except* (Crash, OperationalError):
            pass  # As in a runner, the job stays due.


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.unexpected = []

    def emit(self, record):
        error = record.exc_info and record.exc_info[1]
        causes = getattr(error, "exceptions", [error])
        if not all(isinstance(cause, OperationalError) for cause in causes):
            self.unexpected.append(self.format(record))


class Host:
    async def open(self, settings, profile, now, processes):
        """Two workers, in two processes or in one.

        A lone process is there to be weighed, so a crash ends its jobs but does not replace it.
        """
        self._jobs = {}
        self.settings, self.profile, self.now = Settings(**settings), build_profile(profile), now
        self._accident, self._racing = None, False
        self._refusals, self._happened = Counter(), Counter()
        self._stalled, self._frozen, self._thawed = None, asyncio.Event(), asyncio.Event()
        self._errors = _Errors()
        logging.getLogger("bot").addHandler(self._errors)
        self._processes = [await _Process(self).start() for _ in range(processes)]

    async def close(self):
        await self.heal()
        for process in self._processes:
            await process.stack.aclose()
        logging.getLogger("bot").removeHandler(self._errors)

    async def connect(self, user_id, address, token):
        services = self._processes[0].services
        account_id = await ensure_account(services.database, user_id)
        await connect_mailbox(
            services.database, services.vault, account_id, Login("gmail", address, token)
        )

    async def report(self):
        """The accidents that happened, and the errors that none of them explains."""
        return self._happened, self._errors.unexpected

    async def stored_files(self):
        """The beginning of each. Nothing outside the database can show that they are gone."""
        async with self._processes[0].services.database.reading(EVERYONE) as tx:
            pieces = await tx.sql.all(select(FilePiece).where(FilePiece.start == 0))
            return [piece.data[:100] for piece in pieces]

    async def set_clock(self, now):
        self.now = now

    async def plan(self, kind, job, step):
        """A `crash` or a `stall`, so many steps into the next runs of the job."""
        self._accident = Accident(kind, job, step)

    async def refuse_writes(self, whose, count):
        """The next commits of `jobs` or of a `click` fail, as on a locked or full database."""
        self._refusals[whose] = count

    async def race(self, racing):
        """While it lasts, both workers run each job at the same time."""
        self._racing = racing

    async def heal(self):
        self._accident, self._racing = None, False
        self._refusals.clear()
        await self.thaw()

    async def thaw(self):
        """The worker that was presumed dead goes on from where it stood."""
        self._stalled = None
        self._frozen.clear()
        self._thawed.set()
        await self._finish_jobs()

    async def step(self, process):
        accident = self._accident
        if accident and accident.job == _job.get() and not (process.dead or self._stalled):
            accident.steps_left -= 1
            if accident.steps_left < 0:
                self._accident = None
                self._happened[f"{accident.kind} in {accident.job}"] += 1
                if accident.kind == "stall":
                    await self._stall(process)
                else:
                    process.dead = True
        if process.dead and _job.get() != "click":
            raise Crash

    async def _stall(self, process):
        # Whoever takes over stands for another process, which would not share this lock.
        process.services = replace(process.services, large_mail=asyncio.Lock())
        self._stalled = _worker.get()
        self._thawed.clear()
        self._frozen.set()
        await self._thawed.wait()

    def before_commit(self):
        whose = "click" if _job.get() == "click" else "jobs"
        if self._refusals[whose] > 0:
            self._refusals[whose] -= 1
            self._happened["refused commit"] += 1
            cause = "database is locked" if self._refusals[whose] % 2 else "disk is full"
            raise OperationalError("COMMIT", None, Exception(cause))

    async def work(self):
        """Does all that is due. Returns when more is, and whether a worker is stalled."""
        for process in self._processes:
            await process.clicks.finish(within=30)
        for turn in range(2000):
            times = await due_times(self._processes[0].services.database)
            if not (tickets := [ticket for ticket, at in times.items() if at <= self.now]):
                return min(times.values(), default=None), bool(self._stalled)
            for ticket in tickets:
                free = [worker for worker in (0, -1) if (worker, ticket) not in self._jobs]
                # Racing workers take each other's claims for as long as both keep at it.
                racing = self._racing and turn < 3 and len(free) > 1
                self._happened["jobs run by two workers at once"] += racing
                for worker in free if racing else free[:1]:
                    run = self._processes[worker].run(ticket)
                    self._jobs[worker, ticket] = asyncio.create_task(run)
                await self._finish_jobs()
        raise AssertionError(f"These never stop being due: {tickets}")

    async def _finish_jobs(self):
        """Waits for all but a stalled one, and restarts what died."""
        while running := [task for task in self._jobs.values() if task is not self._stalled]:
            frozen = [] if self._stalled else [asyncio.create_task(self._frozen.wait())]
            done, _ = await asyncio.wait([*running, *frozen], return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
            self._jobs = {key: task for key, task in self._jobs.items() if task not in done}
            for task in frozen:
                task.cancel()
        for index, process in enumerate(self._processes):
            if process.dead and len(self._processes) == 1:
                process.dead = False
            elif process.dead:
                await process.stack.aclose()
                self._processes[index] = await _Process(self).start()
