"""The scheduler and its runner on the real clock, with jobs that do only what a test says."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta

import pytest

from bot import jobs
from bot.app import running_jobs
from bot.clock import system_clock
from bot.domain.jobs import Job
from bot.store.database import Database
from bot.workflows.accounts.mailboxes import ensure_account
from tests.support.world import open_world


class Work:
    def __init__(self, world):
        self.world, self.database = world, world.services.database
        self.started, self.finished, self.at_once = [], [], Counter()
        self.hanging, self.release = set(), asyncio.Event()
        self.again = {}
        """By subject, how soon its job wants to run again."""

    async def __call__(self, services, ticket):
        self.started.append((ticket.job, ticket.subject_id))
        self.at_once[ticket] += 1
        try:
            assert self.at_once[ticket] == 1
            await (self.release.wait() if ticket.job in self.hanging else asyncio.sleep(0))
        finally:
            self.at_once[ticket] -= 1
        self.finished.append((ticket.job, ticket.subject_id))
        wait = self.again.get(ticket.subject_id)
        return None if wait is None else services.database.clock() + wait

    @asynccontextmanager
    async def process(self):
        """With connections of its own. Gives its database, whose commits only it hears of."""
        database = Database(self.database.url, self.database.clock)
        try:
            async with running_jobs(replace(self.world.services, database=database)):
                yield database
        finally:
            await database.close()

    async def wake(self, job, *subjects, by=None, seconds=0):
        """Without `by`, as a process that then stops."""
        database = by or self.database
        async with database.writing(await ensure_account(database, "U1")) as tx:
            for subject in subjects:
                tx.wake(job, subject, tx.now + timedelta(seconds=seconds))


class Clock:
    ahead = timedelta()

    def __call__(self):
        return system_clock() + self.ahead


@pytest.fixture
async def work(database_url, monkeypatch):
    async with open_world(database_url, Clock()) as world:
        world.settings["inboxcue_reader"] = "off"
        await world.boot()
        work = Work(world)
        for job in Job:
            monkeypatch.setitem(jobs.WORK, job, work)
        yield work
