"""Slack's clicks, forms, commands and events. Each is acknowledged first, then handed on."""

from slack_bolt.async_app import AsyncApp

from bot.listeners import actions, commands, forms, home, messages, suggestions
from bot.listeners.interaction import InProgress
from bot.workflows.services import Services


def register(app: AsyncApp, services: Services) -> InProgress:
    in_progress = InProgress()
    for listeners in (actions, forms, commands, home, messages, suggestions):
        listeners.register(app, services, in_progress)
    return in_progress
