"""Crashes, stalls and races, drawn from the story's seed."""

from contextlib import asynccontextmanager

# How many steps each job takes, at most, for one send, post, slice or file.
STEPS = {"send": 14, "present": 14, "sync": 12, "consult": 6, "files": 6, "upkeep": 4}


@asynccontextmanager
async def accident_in(jobs, host, random, calm=1):
    """`calm` weighs the chance that there is none."""
    [kind] = random.choices(["crash", "stall", "race", "none"], [3, 3, 2, calm])
    job = random.choice(jobs)
    if kind == "race":
        await host.race(True)
    elif kind != "none":
        await host.plan(kind, job, random.randrange(STEPS[job]))
    yield
    await host.heal()
