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
from bot.setup.problems import Incomplete, Inconclusive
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
    follow_up: Question | None = None,
) -> T:
    """Returns what `check` found. Nothing is asked when the present settings pass it.

    `follow_up` is asked only when `check` raises Incomplete.
    """
    settings = load_settings()

    def attempt(answers: dict[str, str]) -> T:
        try:
            return asyncio.run(check(_with(answers)))
        except Incomplete as error:
            if follow_up is None:
                raise
            say(str(error))
        answers[follow_up.setting] = _ask(follow_up)
        return asyncio.run(check(_with(answers)))

    def save(answers: dict[str, str]) -> None:
        for name, answer in answers.items():
            if answer or getattr(settings, name):
                keep(**{name: answer})

    answers: dict[str, str] = {}
    if all(getattr(settings, question.setting) for question in questions):
        try:
            result = attempt(answers)
        except Inconclusive:
            raise
        except UserError as error:
            say(str(error))
        else:
            save(answers)
            return result
    say(guide)
    while True:
        answers = {question.setting: _ask(question) for question in questions}
        try:
            result = attempt(answers)
        except UserError as error:
            say(str(error))
            continue
        if accept(result):
            save(answers)
            return result


def _with(answers: dict[str, str]) -> Settings:
    given: dict[str, Any] = {name: answer or None for name, answer in answers.items()}
    return Settings(_env_file=ENV_FILE, **given)


def heading(text: str) -> None:
    typer.secho(f"\n{text}", bold=True)


def done(text: str) -> None:
    say(f"  ok: {text}")


def keep(**values: str) -> None:
    for name, value in values.items():
        save_setting(name, value)
    settings = load_settings()
    for name, value in values.items():
        if os.environ.get(name.upper(), "").strip() and settings.require(name) != value:
            raise UserError(
                f"{name.upper()} is now right in {ENV_FILE}, but the environment overrides it."
                " Unset it there, and run `inboxcue init` again."
            )


def ask_until(label: str, read: Callable[[str], T], default: str | None = None) -> T:
    """`read` raises ValueError, whose text follows the word "That"."""
    while True:
        try:
            return read(typer.prompt(label, default=default and inert(default)).strip())
        except ValueError as error:
            say(f"That {error}.")


def ask_exactly(label: str, *, secret: bool, optional: bool = False) -> str:
    hidden = secret and sys.stdin.isatty()
    typed: str = typer.prompt(
        label + (" (not shown)" if hidden else ""),
        default="" if optional else None,
        show_default=False,
        hide_input=hidden,
    )
    return typed


def _ask(question: Question) -> str:
    while True:
        typed = ask_exactly(question.label, secret=question.secret, optional=question.optional)
        answer = typed.strip().removeprefix(f"{question.setting.upper()}=").strip("\"'")
        if re.fullmatch(question.pattern, answer, re.ASCII) or (question.optional and not answer):
            return answer
        say("That is not what was asked for. Copy it again, with nothing around it.")
