"""Asking for settings until they work. Only settings that work are saved."""

import asyncio
import os
import re
import sys
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import typer

from bot.config import ENV_FILE, Settings, load_settings
from bot.errors import UserError
from bot.setup.files import save_setting
from bot.setup.problems import Inconclusive
from bot.terminal import inert

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Question:
    setting: str
    label: str
    secret: bool = True
    pattern: str = r"[\w./~+=-]+"
    optional: bool = False


def say(text: str = "") -> None:
    typer.echo(inert(text))


def settle(
    questions: Sequence[Question],
    check: Callable[[Settings], Coroutine[Any, Any, T]],
    guide: str,
    accept: Callable[[T], bool] = lambda result: True,
) -> T:
    """Returns what `check` found. Nothing is asked when the present settings pass it."""
    settings = load_settings()
    if all(getattr(settings, question.setting) for question in questions):
        try:
            return asyncio.run(check(settings))
        except Inconclusive:
            raise
        except UserError as error:
            say(str(error))
    say(guide)
    while True:
        answers = {question.setting: _ask(question) for question in questions}
        given: dict[str, Any] = {name: answer or None for name, answer in answers.items()}
        try:
            result = asyncio.run(check(Settings(_env_file=ENV_FILE, **given)))
        except UserError as error:
            say(str(error))
            continue
        if accept(result):
            for name, answer in answers.items():
                if answer or getattr(settings, name):
                    keep(name, answer)
            return result


def keep(name: str, value: str) -> None:
    save_setting(name, value)
    if os.environ.get(name.upper(), "").strip() not in ("", value):
        raise UserError(
            f"{name.upper()} is now right in {ENV_FILE}, but the environment overrides it. Unset"
            " it there, and run `inboxcue init` again."
        )


def _ask(question: Question) -> str:
    hidden = question.secret and sys.stdin.isatty()
    while True:
        typed: str = typer.prompt(
            question.label + (" (not shown)" if hidden else ""),
            default="" if question.optional else None,
            show_default=False,
            hide_input=hidden,
        )
        answer = typed.strip().removeprefix(f"{question.setting.upper()}=").strip("\"'")
        if re.fullmatch(question.pattern, answer, re.ASCII) or (question.optional and not answer):
            return answer
        say("That is not what was asked for. Copy it again, with nothing around it.")
