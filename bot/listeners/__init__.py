"""Slack's clicks, forms, commands and events. Each is acknowledged first, then handed on."""

from slack_bolt.async_app import AsyncApp

from bot.listeners import actions, commands, forms, home, messages, suggestions
from bot.listeners.interaction import InProgress
from bot.workflows.services import Services


def register(app: AsyncApp, services: Services) -> InProgress:
    in_progress = InProgress()
    # Bolt tries each listener in turn, so the kinds that have only one or two come first.
    for listeners in (commands, home, messages, suggestions, actions, forms):
        listeners.register(app, services, in_progress)
    return in_progress
