import asyncio

import typer

from bot.config import Settings, load_settings
from bot.setup.doctor import Status, examine
from bot.terminal import inert

_COLOURS = {Status.OK: "green", Status.WARNING: "yellow", Status.FAILED: "red"}


def main() -> None:
    if failures := asyncio.run(_report(load_settings())):
        typer.echo(f"\n{failures} to fix.")
        raise typer.Exit(1)
    typer.echo("\nEverything works.")


async def _report(settings: Settings) -> int:
    failures = 0
    async for finding in examine(settings):
        status = typer.style(f"{finding.status:4}", fg=_COLOURS[finding.status])
        typer.echo(f"{status}  {finding.subject:18} {inert(finding.text)}")
        failures += finding.status is Status.FAILED
    return failures
