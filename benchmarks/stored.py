"""Whether a digest, Home and new mail take longer when many threads are stored.

    python -m benchmarks.stored

Real threads go through the bot, and their rows are then copied: most as dealt with, a third as low
mail left alone, and one in fifty as ignored mail that still needs the owner.
"""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.table import Figure, report
from tests.support.world import World, open_world

FEW, MANY = 1_000, 100_000
ROUNDS = 9
NEW_EACH_ROUND = 20


def copy_rows(path: Path, threads: int) -> None:
    with closing(sqlite3.connect(path)) as database, database:

        def copy(table: str, where: str, **changes: str) -> None:
            names = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            names = [name for name in names if name != "id" or name in changes]
            values = ", ".join(changes.get(name, f'"{name}"') for name in names)
            database.execute(
                f"WITH RECURSIVE copies(n) AS (SELECT 1000 UNION ALL SELECT n + 1 FROM copies"
                f" WHERE n < {threads + 999}) INSERT INTO {table} ({', '.join(names)})"
                f" SELECT {values} FROM copies, (SELECT * FROM {table} WHERE {where} LIMIT 1)"
            )

        copy(
            "items",
            "section = 'needs_you'",
            id="n",
            thread_id="'t' || n",
            remind_at="NULL",
            revisit_at="NULL",
            score="n % 70",
            state="CASE WHEN n % 3 = 0 OR n % 50 = 0 THEN 'pending' ELSE 'closed' END",
            section="CASE WHEN n % 50 = 0 THEN 'needs_you' ELSE 'can_go' END",
        )
        copy("messages", "1", remote_id="'m' || n", thread_id="'t' || n")
        copy("people", "1", address="n || '@old.example'", written_to="n % 200 = 0")
        for table in ("judgements", "audit"):
            copy(table, "1", item_id="n")


async def prepared(stack: AsyncExitStack, path: Path, threads: int) -> World:
    world = await stack.enter_async_context(open_world(f"sqlite:///{path}"))
    world.receive()
    await world.start()
    await world.advance(minutes=1)
    copy_rows(path, threads)
    await world.restart()  # SQLite measures its tables, as it would have while they grew.
    return world


async def one_round(world: World, number: int) -> list[float]:
    async def timed(step: Callable[[], Awaitable[object]]) -> float:
        started = time.perf_counter()
        await step()
        return time.perf_counter() - started

    for each in range(NEW_EACH_ROUND - 2):
        world.receive_notification(each)
    for each in range(2):
        world.receive(subject=f"Layouts {number}.{each}")
    seconds = [await timed(step) for step in (world.poll, world.digest, world.home)]
    assert f"{NEW_EACH_ROUND} new" in world.latest.text
    return seconds


async def measure() -> list[Figure]:
    with TemporaryDirectory() as folder:
        async with AsyncExitStack() as stack:
            worlds = [await prepared(stack, Path(folder, f"{n}.db"), n) for n in (FEW, MANY)]
            rounds = [[await one_round(world, n) for world in worlds] for n in range(ROUNDS)]
    figures = []
    for step, name in enumerate((f"Reading {NEW_EACH_ROUND} new messages", "A digest", "Home")):
        few, many = (median(each[size][step] for each in rounds) * 1000 for size in (0, 1))
        what = f"{name}, with {FEW:,} and {MANY:,} stored threads"
        figures.append(Figure(what, f"{few:.0f} ms, {many:.0f} ms", "twice", many <= 2 * few))
    return figures


if __name__ == "__main__":
    report(asyncio.run(measure()))
